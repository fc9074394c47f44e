//! Points of the board that need not be on a cell's corner.

use crate::{Cell, CellRect};

/// The number of steps into which a cell's side is divided.
const STEPS: i128 = 1000;

/// A point of the board, which is exact to a thousandth of a cell however far out it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot([i128; 2]);

impl Spot {
    /// The point that lies so many `cells` to the right of and below the top-left corner of `cell`.
    pub fn near(cell: Cell, cells: [f64; 2]) -> Self {
        Self([cell.x, cell.y].map(|at| i128::from(at) * STEPS)).moved(cells)
    }

    /// The middle of `cell`.
    pub fn middle_of(cell: Cell) -> Self {
        Self::near(cell, [0.5; 2])
    }

    /// The cell that holds this point.
    pub fn cell(self) -> Cell {
        let [x, y] = self.0.map(|steps| steps.div_euclid(STEPS) as i64);
        Cell::new(x, y)
    }

    /// How far this point is from the top-left corner of its cell, in cells.
    pub fn fraction(self) -> [f64; 2] {
        self.0.map(|steps| steps.rem_euclid(STEPS) as f64 / STEPS as f64)
    }

    /// How many cells this point is to the right of and below `other`.
    pub fn from(self, other: Self) -> [f64; 2] {
        [0, 1].map(|axis| (self.0[axis] - other.0[axis]) as f64 / STEPS as f64)
    }

    /// Returns the point that is a whole number of cells to the right and down.
    #[must_use]
    pub fn offset(self, right: i64, down: i64) -> Self {
        self.plus([right, down].map(|cells| i128::from(cells) * STEPS))
    }

    /// Returns the point that is so many `cells` to the right and down.
    #[must_use]
    pub fn moved(self, cells: [f64; 2]) -> Self {
        self.plus(cells.map(|cells| (cells * STEPS as f64).round() as i128))
    }

    /// Adds thousandths of a cell. The result stays inside the universe.
    pub(super) fn plus(self, steps: [i128; 2]) -> Self {
        let reach = i128::from(CellRect::WORLD.right) * STEPS;
        Self([0, 1].map(|axis| self.0[axis].saturating_add(steps[axis]).clamp(-reach, reach)))
    }

    /// Writes how far this point is from `other` along each axis, as exact decimals.
    pub(super) fn text_from(self, other: Self) -> [String; 2] {
        [0, 1].map(|axis| {
            let steps = self.0[axis] - other.0[axis];
            let sign = if steps < 0 { "-" } else { "" };
            let text = format!("{sign}{}.{:03}", steps.abs() / STEPS, steps.abs() % STEPS);
            text.trim_end_matches('0').trim_end_matches('.').into()
        })
    }
}

/// Converts a number of a script, whose text is `word`, to thousandths of a cell. Its whole part is
/// read as an integer, since a float would round a far coordinate.
pub(super) fn steps_of(word: &str, number: f64) -> i128 {
    let (whole, digits) = word.split_once('.').unwrap_or((word, "0"));
    let exact = whole.parse::<i64>().ok().zip(format!("0.{digits}").parse::<f64>().ok());
    let (whole, rest) = match exact.filter(|_| !word.contains(['e', 'E'])) {
        Some((whole, fraction)) => (whole, fraction.copysign(number)),
        None => (0, number),
    };
    (i128::from(whole) * STEPS).saturating_add((rest * STEPS as f64).round() as i128)
}
