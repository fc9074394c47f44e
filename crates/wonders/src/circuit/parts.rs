//! The library's gun, eater and reflector, with the lanes and the timing that running them shows.

use std::sync::LazyLock;

use lifelapse_core::{Cell, CellRect, library};

use crate::track::{
    CROSSINGS, Heading, SPAN, Track, cells_of, live_cells, moved, run, snapshot_of, sorted, without,
};

/// The generations from each glider of a stream to the next.
pub const PERIOD: i64 = 120;

const IS_KNOWN: &str = "the library's part does what its entry says";

/// A part, with a glider that it takes or fires, which heads south-east.
struct Part {
    cells: Vec<Cell>,
    track: Track,
}

impl Part {
    /// Returns the part moved onto a lane, with its middle beside this step of that lane.
    fn shift(&self, lane: i64, step: i64) -> Cell {
        let centre = bounds(&self.cells).centre().offset(lane - self.track.lane, 0);
        let steps = step - (centre.x - lane + centre.y).div_euclid(2);
        Cell::new(lane - self.track.lane + steps, steps)
    }
}

fn bounds(cells: &[Cell]) -> CellRect {
    snapshot_of(cells).bounds().expect(IS_KNOWN)
}

fn turned(cells: &[Cell], by: Heading) -> Vec<Cell> {
    sorted(cells.iter().map(|&cell| by.turn(cell)))
}

/// The cells of a library pattern in each of its eight orientations.
fn orientations(name: &str) -> impl Iterator<Item = Vec<Cell>> {
    let pattern = library::named(name).and_then(|it| it.pattern(None).ok()).expect(IS_KNOWN);
    let cells = live_cells(&pattern.snapshot);
    let mirrored = Vec::from_iter(cells.iter().map(|cell| Cell::new(-cell.x, cell.y)));
    [cells, mirrored].into_iter().flat_map(|cells| Heading::ALL.map(|by| turned(&cells, by)))
}

/// The gun and its mirror image, each with all the cells that its working comes to.
static GUNS: LazyLock<Vec<(Part, Vec<Cell>)>> = LazyLock::new(|| {
    let gun = |cells: Vec<Cell>| {
        let track = Track::of(&without(&run(&cells, PERIOD), &cells), PERIOD)?;
        (track.heading == Heading::SE).then(|| {
            let (frame, mut now) = (bounds(&cells).with_margin(6), cells.clone());
            let mut envelope = sorted((0..PERIOD).flat_map(|_| {
                now = run(&now, 1);
                Vec::from_iter(now.iter().copied().filter(|&cell| frame.contains(cell)))
            }));
            envelope.dedup();
            (Part { cells, track }, envelope)
        })
    };
    orientations("Simkin glider gun").filter_map(gun).collect()
});

/// A gun that fires a glider along a track, and another every period.
#[derive(Clone, Copy)]
pub struct Gun {
    pub track: Track,
    /// The step of the track's lane that the gun's middle is beside.
    pub step: i64,
    pub is_mirrored: bool,
}

impl Gun {
    fn part(self) -> (&'static Part, &'static [Cell], Cell) {
        let (part, envelope) = &GUNS[usize::from(self.is_mirrored)];
        (part, envelope, part.shift(self.track.lane, self.step))
    }

    /// Its cells in generation 0.
    pub fn cells(self) -> Vec<Cell> {
        let (part, _, shift) = self.part();
        let phase = (part.track.moved(shift).time - self.track.time).rem_euclid(PERIOD);
        turned(&moved(&run(&part.cells, phase), shift), self.track.heading)
    }

    /// The cells that are ever alive in it.
    pub fn envelope(self) -> Vec<Cell> {
        let (_, envelope, shift) = self.part();
        turned(&moved(envelope, shift), self.track.heading)
    }
}

static EATER: LazyLock<Part> = LazyLock::new(|| {
    let eating = |cells: Vec<Cell>| {
        let tracks = (-12..12).map(|lane| Track { heading: Heading::SE, lane, time: 0 });
        let is_eaten =
            |it: &Track| run(&[&cells[..], &it.cells(-SPAN)].concat(), 2 * SPAN) == cells;
        Some(Part { track: tracks.into_iter().find(is_eaten)?, cells })
    };
    orientations("Eater 1").find_map(eating).expect(IS_KNOWN)
});

/// Returns an eater on a track's lane, at this step of it.
pub fn eater(track: Track, step: i64) -> Vec<Cell> {
    turned(&moved(&EATER.cells, EATER.shift(track.lane, step)), track.heading)
}

/// The reflectors that turn right and left, each with the glider that leaves it.
static REFLECTORS: LazyLock<Vec<(Part, Track)>> = LazyLock::new(|| {
    let reflector = |shown: Vec<Cell>| {
        // The library shows the reflector with a glider that is about to hit it.
        let later = run(&shown, 2 * PERIOD);
        let (entry, exit) = (without(&shown, &later), without(&later, &shown));
        let part = Part { cells: without(&shown, &entry), track: Track::of(&entry, 0)? };
        Some((part, Track::of(&exit, 2 * PERIOD)?)).filter(|it| it.0.track.heading == Heading::SE)
    };
    orientations("Snark").filter_map(reflector).collect()
});

/// A reflector that takes a glider onto a lane at right angles to its own.
pub struct Reflector {
    part: &'static Part,
    shift: Cell,
    entry: Heading,
    /// The glider after the turn.
    pub exit: Track,
}

impl Reflector {
    /// Fails if the two lanes are of different colours, since a reflector keeps a glider's colour.
    pub fn new(entry: Track, heading: Heading, lane: i64) -> Option<Self> {
        let (part, exit) =
            REFLECTORS.iter().find(|it| it.1.heading == heading.from(entry.heading))?;
        let sideways = Cell::new(entry.lane - part.track.lane, 0);
        let lanes = lane - exit.moved(sideways).lane;
        let steps = lanes / exit.heading.place_of(Cell::new(1, 1))[0];
        let shift = sideways.offset(steps, steps);
        let exit = exit.moved(shift).delayed(entry.time - part.track.moved(shift).time);
        (exit.lane == lane).then_some(Self {
            part,
            shift,
            entry: entry.heading,
            exit: exit.turned(entry.heading),
        })
    }

    pub fn cells(&self) -> Vec<Cell> {
        turned(&moved(&self.part.cells, self.shift), self.entry)
    }
}

/// What two streams do where they cross.
#[derive(Clone, Copy, PartialEq)]
pub enum Crossing {
    Pass,
    /// Both gliders vanish.
    Vanish,
    Crash,
}

impl Crossing {
    /// What happens where two streams at right angles cross.
    pub fn of(one: Track, other: Track) -> Self {
        let (first, second) = if other.heading.from(one.heading) == Heading::SW {
            (one, other)
        } else {
            (other, one)
        };
        // The two are turned and moved until they are one of the crossings that have been run.
        let second = Track { heading: Heading::SW, ..second }.moved(Cell::new(-first.lane, 0));
        let steps = -second.lane.div_euclid(2);
        let second = second.moved(Cell::new(steps, steps)).delayed(4 * steps - first.time);
        let time = (second.time + PERIOD / 2).rem_euclid(PERIOD) - PERIOD / 2;
        match CROSSINGS.iter().find(|(pair, _)| pair[1] == Track { time, ..second }) {
            Some((_, left)) if left.is_empty() => Self::Vanish,
            Some((pair, left)) if *left != cells_of(pair, SPAN) => Self::Crash,
            _ => Self::Pass,
        }
    }
}
