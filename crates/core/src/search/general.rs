//! The general path of the soup search, for the soups that the fast path gives up. It runs and
//! separates a soup as the census of any pattern does, but on a budget, and it names any growth.
//!
//! The budget is in work and not in time, so that every machine gives the same haul.

use std::{mem, num::NonZeroUsize};

use super::{
    growth,
    tally::{Code, Codes},
};
use crate::{
    Deadline, Engine, Kind, LimitError, Options, Snapshot, Universe,
    analysis::{Classifier, Separation, Shape},
};

/// These three are the budget for one soup: its generations, the tiles stepped, and the engine's
/// memory.
const MAX_GENERATIONS: u64 = 1 << 16;
const MAX_TILE_STEPS: u64 = 1 << 24;
const MEMORY_MEBIBYTES: u64 = 32;

/// A soup that is growing irregularly at this generation is run no further if it is more than an
/// eighth as many cells across. No soup that is going to settle spreads so fast.
const SPREAD_GENERATIONS: u64 = 1 << 14;

/// The same test is made from this generation on, at each power of two, if the population also
/// collapses as a replicator's does. A switch engine's growth may still look irregular so early.
const FIRST_SPREAD_GENERATIONS: u64 = 1 << 12;

/// If a growing soup has more cells than this, only its growth is counted, and not the objects
/// beside it.
const MAX_SEPARATED_CELLS: u128 = 8192;

/// The objects beside a linear growth are watched for this many generations, which most periods
/// divide, or until this many cells have been stepped.
const LINEAR_WATCH: (u64, u64) = (240, 1 << 22);

/// Irregular growth never stops running into things, so the objects beside it are watched for only
/// this many generations.
const IRREGULAR_WATCH: u64 = 48;

/// Up to this many of a growing soup's largest parts are run alone, each for `PART_GENERATIONS`.
const MAX_PARTS: usize = 16;
const PART_GENERATIONS: u64 = 1 << 14;

pub fn options() -> Options {
    let threads = Some(NonZeroUsize::MIN);
    Options { threads, memory_mebibytes: MEMORY_MEBIBYTES, ..Options::default() }
}

pub enum Outcome {
    /// The soup settled. This has its objects, and an upper bound on the generation in which it
    /// did.
    Settled(Vec<Code>, u64),
    Grows(Vec<Code>),
    Unresolved,
}

pub struct GeneralPath {
    soup: Snapshot,
    stage: Stage,
    objects: Vec<Code>,
    /// The name of the whole soup's growth, which is used if none of its parts grows by itself.
    growth: Option<String>,
    has_growing_part: bool,
    /// The parts that do not repeat and are still to be run alone, with the largest last.
    parts: Vec<Snapshot>,
}

enum Stage {
    Starting,
    Running(Box<Classifier>),
    Separating(Box<Separation>),
    RunningPart(Box<Classifier>),
}

impl GeneralPath {
    pub fn new(soup: Snapshot) -> Self {
        Self {
            soup,
            stage: Stage::Starting,
            objects: Vec::new(),
            growth: None,
            has_growing_part: false,
            parts: Vec::new(),
        }
    }

    /// Does a little work on the soup, and returns the outcome once there is one.
    pub fn advance(&mut self, codes: &mut Codes, deadline: Deadline) -> Option<Outcome> {
        self.try_advance(codes, deadline).unwrap_or(Some(Outcome::Unresolved))
    }

    fn try_advance(
        &mut self,
        codes: &mut Codes,
        deadline: Deadline,
    ) -> Result<Option<Outcome>, LimitError> {
        match &mut self.stage {
            Stage::Starting => match trial_of(&self.soup, FIRST_SPREAD_GENERATIONS)? {
                Some(trial) => self.stage = Stage::Running(trial),
                None => return Ok(Some(Outcome::Settled(Vec::new(), 0))),
            },
            Stage::Running(trial) => {
                let Some(kind) = trial.advance(deadline)? else { return Ok(None) };
                let (end, period) = (trial.universe.snapshot(), kind.period().unwrap_or(1));
                self.growth = growth_of(trial, kind);
                let has_spread = || {
                    (trial.limit == SPREAD_GENERATIONS || growth::collapses(&trial.populations))
                        && end
                            .main_body()
                            .is_some_and(|body| 8 * body.width().max(body.height()) > trial.limit)
                };
                if kind == (Kind::Unknown { limit: trial.limit })
                    && trial.limit < MAX_GENERATIONS
                    && !trial.is_explosion
                    && !(self.growth.is_some() && has_spread())
                {
                    let is_early = trial.limit < SPREAD_GENERATIONS;
                    trial.limit = if is_early { 2 * trial.limit } else { MAX_GENERATIONS };
                    return Ok(None);
                }
                let separation = match (&self.growth, kind) {
                    (None, Kind::Unknown { .. }) => return Ok(Some(Outcome::Unresolved)),
                    (None, _) => Separation::new(&end, period)?,
                    _ if end.population() > MAX_SEPARATED_CELLS => return self.next_part(codes),
                    (_, Kind::Unknown { .. }) => {
                        let cell_steps = IRREGULAR_WATCH * end.population() as u64;
                        Separation::among_growth(&end, IRREGULAR_WATCH, cell_steps)?
                    }
                    _ => {
                        let (window, cell_steps) = LINEAR_WATCH;
                        Separation::among_growth(&end, window.next_multiple_of(period), cell_steps)?
                    }
                };
                self.stage = Stage::Separating(Box::new(separation));
            }
            Stage::Separating(separation) => {
                let Some(census) = separation.advance()? else { return Ok(None) };
                let objects = codes.of_census(&census);
                let mut parts = mem::take(&mut separation.unnamed);
                let Some(growth) = &self.growth else {
                    return Ok(Some(match parts[..] {
                        [] => Outcome::Settled(objects, census.generation),
                        _ => Outcome::Unresolved,
                    }));
                };
                self.objects = objects;
                // Only linear growth, whose names start with `yl`, is split into parts. The copies
                // of a replicator are one growth, while two switch engines are two.
                if growth.starts_with("yl") {
                    parts.sort_by_key(|part| part.0.len());
                    let largest = parts.split_off(parts.len().saturating_sub(MAX_PARTS));
                    let alone = |Shape(cells)| {
                        Snapshot::from_cells_at(self.soup.rule(), census.generation, cells)
                    };
                    self.parts = largest.into_iter().map(alone).collect::<Result<_, _>>()?;
                }
                return self.next_part(codes);
            }
            Stage::RunningPart(trial) => {
                let Some(kind) = trial.advance(deadline)? else { return Ok(None) };
                if let Some(name) = growth_of(trial, kind).filter(|name| name.starts_with("yl")) {
                    self.objects.push(codes.of(&name));
                    self.has_growing_part = true;
                }
                return self.next_part(codes);
            }
        }
        Ok(None)
    }

    fn next_part(&mut self, codes: &mut Codes) -> Result<Option<Outcome>, LimitError> {
        if let Some(part) = self.parts.pop()
            && let Some(trial) = trial_of(&part, PART_GENERATIONS)?
        {
            self.stage = Stage::RunningPart(trial);
            return Ok(None);
        }
        let whole = self.growth.as_ref().filter(|_| !self.has_growing_part);
        self.objects.extend(whole.map(|name| codes.of(name)));
        Ok(Some(Outcome::Grows(mem::take(&mut self.objects))))
    }
}

/// Prepares to run `start` for up to `generations`, or returns `None` if it has no cells.
fn trial_of(start: &Snapshot, generations: u64) -> Result<Option<Box<Classifier>>, LimitError> {
    let Some(bounds) = start.bounds() else { return Ok(None) };
    let universe = Universe::new(start, Options { engine: Engine::Tiles, ..options() })?;
    let mut trial = Classifier::new(universe, start, bounds, generations, options());
    trial.max_tile_steps = MAX_TILE_STEPS;
    trial.tells_guns = false;
    Ok(Some(Box::new(trial)))
}

/// The name of the growth that a trial ended in, or `None` if it found none.
fn growth_of(trial: &Classifier, kind: Kind) -> Option<String> {
    match kind {
        Kind::LinearGrowth { period, .. } => {
            growth::linear_name(&trial.populations, period as usize)
        }
        Kind::Unknown { .. } if trial.is_explosion => Some(growth::EXPLOSIVE.into()),
        Kind::Unknown { .. } => growth::irregular_name(&trial.populations).map(String::from),
        _ => None,
    }
}
