//! The duel's board, and the places on it.

use anyhow::{Context, Error, Result};
use lifelapse_core::{Cell, CellRect};

pub(crate) const WIDTH: usize = 18;
pub(crate) const HEIGHT: usize = 16;
pub(crate) const SPOTS: usize = WIDTH * HEIGHT;

/// The cells of the board.
pub const BOARD: CellRect = CellRect { left: -9, top: -8, right: 9, bottom: 8 };

/// One cell of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot(u16);

impl Spot {
    /// Every spot, column by column.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..SPOTS as u16).map(Self)
    }

    pub(crate) fn column(self) -> usize {
        usize::from(self.0) / HEIGHT
    }

    /// The spot's bit in its column.
    pub(crate) fn bit(self) -> u16 {
        1 << (usize::from(self.0) % HEIGHT)
    }

    /// Where a half turn of the board takes this spot.
    pub(crate) fn opposite(self) -> Self {
        Self(SPOTS as u16 - 1 - self.0)
    }

    /// The spot's place in the universe.
    pub fn cell(self) -> Cell {
        BOARD.corner().offset(self.column() as i64, self.bit().ilog2().into())
    }
}

impl TryFrom<Cell> for Spot {
    type Error = Error;

    fn try_from(cell @ Cell { x, y }: Cell) -> Result<Self> {
        let index = || Self(((x - BOARD.left) * HEIGHT as i64 + y - BOARD.top) as u16);
        BOARD.contains(cell).then(index).with_context(|| format!("({x}, {y}) is off the board"))
    }
}
