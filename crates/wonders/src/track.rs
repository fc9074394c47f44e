//! The paths of gliders, and running a few cells to see what they do.

use std::sync::LazyLock;

use lifelapse_core::{Cell, Rule, Snapshot, workbench::Glider};

/// One of the four ways that a glider can head, as quarter turns clockwise from south-east.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Heading(u8);

impl Heading {
    pub const SE: Self = Self(0);
    pub const SW: Self = Self(1);
    pub const NW: Self = Self(2);
    pub const NE: Self = Self(3);
    pub const ALL: [Self; 4] = [Self::SE, Self::SW, Self::NW, Self::NE];

    /// Returns this heading after the turn that takes south-east to `by`.
    pub fn turned(self, by: Self) -> Self {
        Self((self.0 + by.0) % 4)
    }

    /// Returns the turn that takes `other` to this heading.
    pub fn from(self, other: Self) -> Self {
        Self((self.0 + 4 - other.0) % 4)
    }

    /// The number of quarter turns from south-east.
    pub fn quarters(self) -> i64 {
        self.0.into()
    }

    /// Which of the two diagonals it lies along.
    pub fn axis(self) -> usize {
        usize::from(self.0 % 2)
    }

    /// Turns a cell about the origin, as south-east is turned to this heading.
    #[inline]
    pub fn turn(self, Cell { x, y }: Cell) -> Cell {
        let (x, y) = [(x, y), (-y, x), (-x, -y), (y, -x)][usize::from(self.0 % 4)];
        Cell::new(x, y)
    }

    /// The lane of this heading that `cell` is on, and how many diagonal steps along it that is.
    #[inline]
    pub fn place_of(self, cell: Cell) -> [i64; 2] {
        let Cell { x, y } = Self::SE.from(self).turn(cell);
        [x - y, y]
    }
}

/// A glider that flies for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track {
    pub heading: Heading,
    pub lane: i64,
    /// The generation in which it is at step 0 of its lane.
    pub time: i64,
}

impl Track {
    /// Recognises five cells as a glider in generation `time`.
    pub fn of(cells: &[Cell], time: i64) -> Option<Self> {
        let first = *cells.first().filter(|_| cells.len() == 5)?;
        let phases = Heading::ALL.into_iter().flat_map(|it| (0..4).map(move |age| (it, age)));
        let mut tracks = phases.flat_map(|(heading, age)| {
            let track = Self { heading, lane: 0, time: time - age };
            track.cells(time).map(|own| track.moved(first.offset(-own.x, -own.y)))
        });
        tracks.find(|track| track.cells(time).iter().all(|cell| cells.contains(cell)))
    }

    #[inline]
    pub fn moved(self, by: Cell) -> Self {
        let [lanes, steps] = self.heading.place_of(by);
        Self { lane: self.lane + lanes, time: self.time - 4 * steps, ..self }
    }

    pub fn delayed(self, generations: i64) -> Self {
        Self { time: self.time + generations, ..self }
    }

    /// Returns the track after the plane has been turned about the origin.
    pub fn turned(self, by: Heading) -> Self {
        Self { heading: self.heading.turned(by), ..self }
    }

    /// The generation in which the glider is at `cell`, which must be on or beside its lane.
    #[inline]
    pub fn arrival(self, cell: Cell) -> i64 {
        self.time + 4 * self.heading.place_of(cell)[1]
    }

    #[inline]
    fn glider(self) -> Glider {
        Glider { heading: [1, 1], lane: self.lane, crossing: self.time }
    }

    /// A cell that is at most two from each of the glider's own.
    #[inline]
    pub fn middle(self, time: i64) -> Cell {
        self.heading.turn(self.glider().middle(time))
    }

    #[inline]
    pub fn cells(self, time: i64) -> [Cell; 5] {
        self.glider().cells(time).map(|cell| self.heading.turn(cell))
    }
}

/// Returns the cells of all the `tracks` in one generation.
pub fn cells_of(tracks: &[Track], time: i64) -> Vec<Cell> {
    sorted(tracks.iter().flat_map(|track| track.cells(time)))
}

pub fn sorted(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable();
    cells
}

pub fn moved(cells: &[Cell], by: Cell) -> Vec<Cell> {
    cells.iter().map(|cell| cell.offset(by.x, by.y)).collect()
}

pub fn without(cells: &[Cell], others: &[Cell]) -> Vec<Cell> {
    cells.iter().filter(|cell| !others.contains(cell)).copied().collect()
}

/// The small patterns of this crate are far within every limit of the engine.
const IS_SMALL: &str = "a part is within the engine's limits";

pub fn snapshot_of(cells: &[Cell]) -> Snapshot {
    Snapshot::from_cells(Rule::LIFE, cells.iter().map(|&cell| (cell, 1))).expect(IS_SMALL)
}

pub fn live_cells(snapshot: &Snapshot) -> Vec<Cell> {
    sorted(snapshot.cells().expect(IS_SMALL).into_iter().map(|(cell, _)| cell))
}

/// Runs some cells under Life's rule, and returns the result in order.
pub fn run(cells: &[Cell], generations: i64) -> Vec<Cell> {
    live_cells(&snapshot_of(cells).advanced(generations as u64).expect(IS_SMALL))
}

/// Two gliders that cross at the origin are whole this many generations before, and whatever they
/// do is judged this many after.
pub const SPAN: i64 = 48;

/// Two gliders that cross further apart than this many generations do not touch.
pub const MOST_LAG: i64 = 24;

/// Each way in which a glider that heads south-west can cross the one that heads south-east through
/// the origin at time 0, near enough to touch, with the cells that there are at [`SPAN`].
pub static CROSSINGS: LazyLock<Vec<([Track; 2], Vec<Cell>)>> = LazyLock::new(|| {
    let first = Track { heading: Heading::SE, lane: 0, time: 0 };
    let second =
        |lane| (-MOST_LAG..=MOST_LAG).map(move |time| Track { heading: Heading::SW, lane, time });
    let outcome = |it| ([first, it], run(&cells_of(&[first, it], -SPAN), 2 * SPAN));
    second(0).chain(second(1)).map(outcome).collect()
});
