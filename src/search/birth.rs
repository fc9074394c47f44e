//! Finding an object in the soup that made it, and the generation since which it has been there.

use anyhow::{Context, Result};
use lifelapse_core::{
    Analysis, Cell, CellRect, Deadline, Identity, Snapshot, Universe, finds,
    job::{Job, Progress},
    periodic::{Repeat, repeat_of, small_options},
};

/// A soup that grows for ever is shown at this generation, when the growth has nearly always left
/// the rest behind.
const GROWN: u64 = 6000;

/// The birth of an object with a longer period is not traced, and its soup is shown where it has
/// settled.
const MAX_PERIOD: u64 = 1024;

/// Where an object is, in every generation from its birth on.
#[derive(Clone, Copy)]
pub struct Track {
    pub born: u64,
    /// Whether the soup grows for ever. The track is then the soup's main body at a late
    /// generation, rather than one object.
    pub is_whole_soup: bool,
    /// A generation in which the object was seen, and its place then.
    seen: (u64, CellRect),
    /// What an oscillator covers in all its phases.
    reach: Option<CellRect>,
    repeat: Repeat,
}

impl Track {
    fn fixed(generation: u64, place: CellRect) -> Self {
        Self {
            born: generation,
            is_whole_soup: false,
            seen: (generation, place),
            reach: None,
            repeat: Repeat { period: 1, shift: [0, 0] },
        }
    }

    /// The object's place in a generation. Before its birth, this is where it will be born.
    pub fn place_at(self, generation: u64) -> CellRect {
        self.reach.unwrap_or_else(|| self.seen_place_at(generation))
    }

    /// The bounding box of the phase that the object was seen in, moved to where the object is in
    /// `generation`.
    fn seen_place_at(self, generation: u64) -> CellRect {
        let (Repeat { period, shift }, (seen, place)) = (self.repeat, self.seen);
        let since = i128::from(generation.max(self.born)) - i128::from(seen);
        let [right, down] = shift
            .map(|shift| (i128::from(shift).saturating_mul(since) / i128::from(period)) as i64);
        place.moved_to(place.corner().offset(right, down))
    }

    /// The states of the cells in the object's place, and of the cells next to that.
    fn cells_in(self, universe: &Universe) -> Vec<u8> {
        let CellRect { left, top, right, bottom } = self.seen_place_at(universe.generation());
        let cells =
            (top - 1..=bottom).flat_map(|y| (left - 1..=right).map(move |x| Cell::new(x, y)));
        cells.map(|cell| universe.state(cell)).collect()
    }
}

pub struct Birth {
    soup: Snapshot,
    apgcode: String,
    stage: Stage,
}

enum Stage {
    Counting(Box<Analysis>),
    Growing(Box<Universe>),
    /// The soup is being run again, and the cells in the object's place are compared once in each
    /// period.
    Replaying {
        universe: Box<Universe>,
        track: Track,
        since: u64,
        cells: Vec<u8>,
    },
}

impl Birth {
    pub fn of(apgcode: String, soup: Snapshot) -> Result<Self> {
        let stage = match finds::is_growth(&apgcode) {
            true => Stage::Growing(Universe::new(&soup, small_options())?.into()),
            false => Stage::Counting(
                Analysis::new(soup.clone(), Default::default()).with_census()?.into(),
            ),
        };
        Ok(Self { soup, apgcode, stage })
    }

    fn after_census(&self, identity: &Identity) -> Result<Stage> {
        let universe = Box::new(Universe::new(&self.soup, small_options())?);
        // A soup that grows has no census, and what lies beside its growth is not singled out.
        let Some(census) = &identity.census else { return Ok(Stage::Growing(universe)) };
        let species =
            census.species.iter().find(|species| species.apgcode.as_ref() == Some(&self.apgcode));
        let (species, &place) = species
            .and_then(|it| Some((it, it.places.first()?)))
            .context("it is not in that soup")?;
        let fixed = Track::fixed(census.generation, place);
        let track = match repeat_of(&species.specimen, MAX_PERIOD)? {
            Some(repeat) => {
                Track { born: 0, repeat, reach: reach(&species.specimen, repeat, place)?, ..fixed }
            }
            None => fixed,
        };
        Ok(Stage::Replaying { universe, track, since: 0, cells: Vec::new() })
    }
}

/// What `specimen` covers in all its phases when it lies at `place`, unless it is a spaceship.
fn reach(specimen: &Snapshot, repeat: Repeat, place: CellRect) -> Result<Option<CellRect>> {
    let Some(first) = specimen.bounds().filter(|_| repeat.shift == [0, 0]) else { return Ok(None) };
    let (mut universe, mut all) = (Universe::new(specimen, small_options())?, first);
    for _ in 1..repeat.period {
        universe.advance(1, Deadline::NEVER)?;
        all = universe.snapshot().bounds().map_or(all, |phase| all.union(phase));
    }
    Ok(Some(all.moved_to(place.corner().offset(all.left - first.left, all.top - first.top))))
}

impl Job for Birth {
    type Output = Track;

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<Track>> {
        loop {
            match &mut self.stage {
                Stage::Counting(analysis) => {
                    if let Some(identity) = analysis.advance(deadline)? {
                        self.stage = self.after_census(&identity)?;
                    }
                }
                Stage::Growing(universe) if universe.generation() < GROWN => {
                    universe.advance(GROWN - universe.generation(), deadline)?;
                }
                Stage::Growing(universe) => {
                    let body = universe.snapshot().main_body().context("that soup dies out")?;
                    let track = Track { is_whole_soup: true, ..Track::fixed(GROWN, body) };
                    return Ok(Progress::Done(track));
                }
                Stage::Replaying { universe, track, since, cells } => {
                    let left = track.seen.0 - universe.generation();
                    if left.is_multiple_of(track.repeat.period) {
                        let now = track.cells_in(universe);
                        if now != *cells {
                            (*since, *cells) = (universe.generation(), now);
                        }
                    }
                    if left == 0 {
                        let born = track.born.max(*since);
                        return Ok(Progress::Done(Track { born, ..*track }));
                    }
                    universe.advance(1, Deadline::NEVER)?;
                }
            }
            if deadline.has_passed() {
                return Ok(Progress::Working(0.0));
            }
        }
    }
}
