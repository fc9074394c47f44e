//! The tile, which is the unit of storage: 64 × 64 cells at one bit each.
//!
//! Under a rule with more than two states, a square of cells takes several tiles, called its
//! *planes*. The first plane marks the cells in state 1. For a cell in any higher state, the other
//! planes hold that state minus one, in binary.

use std::{borrow::Cow, iter, num::NonZero};

use crate::{Cell, CellRect, Orientation, geometry::PIVOT};

/// The base-2 logarithm of [`SIDE`].
pub(crate) const SIDE_LOG2: u32 = 6;
/// The number of cells along a tile's edge.
pub(crate) const SIDE: usize = 1 << SIDE_LOG2;

/// The position of a tile: a cell's offset from the [`PIVOT`], divided by [`SIDE`] and rounded
/// down. Positions sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TilePos {
    pub y: i64,
    pub x: i64,
}

impl TilePos {
    pub fn of(cell: Cell) -> Self {
        Self { x: cell.x >> SIDE_LOG2, y: cell.y.saturating_sub(PIVOT.y) >> SIDE_LOG2 }
    }

    /// The positions of the tiles that overlap `rect`, which must not be empty.
    pub fn covering(rect: CellRect) -> impl Iterator<Item = Self> {
        let first = Self::of(rect.corner());
        let last = Self::of(Cell::new(rect.right - 1, rect.bottom - 1));
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Self { x, y }))
    }

    pub fn offset(self, (dx, dy): (i64, i64)) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    pub fn rect(self) -> CellRect {
        CellRect::of_square(
            Cell::new(self.x << SIDE_LOG2, (self.y << SIDE_LOG2) + PIVOT.y),
            SIDE as i64,
        )
    }

    /// The smallest rectangle around some rows and columns of this tile, each given as a bit mask.
    pub fn bounds_of(self, rows: u64, columns: u64) -> Option<CellRect> {
        let whole = self.rect();
        (columns != 0).then(|| CellRect {
            left: whole.left + i64::from(columns.trailing_zeros()),
            top: whole.top + i64::from(rows.trailing_zeros()),
            right: whole.right - i64::from(columns.leading_zeros()),
            bottom: whole.bottom - i64::from(rows.leading_zeros()),
        })
    }
}

/// A cell's column and row within its tile.
pub(crate) fn within_tile(cell: Cell) -> (usize, usize) {
    (cell.x as usize % SIDE, cell.y.wrapping_sub(PIVOT.y) as usize % SIDE)
}

/// The most planes that a rule can need.
pub(crate) const MAX_PLANES: usize = 9;

/// A mask with a bit for each plane in which a cell of this state is set.
pub(crate) fn planes_of(state: u8) -> u16 {
    if state < 2 { state.into() } else { u16::from(state - 1) << 1 }
}

/// The state of the cell in `column` of a row that has one word in each plane.
pub(crate) fn state_in(words: impl DoubleEndedIterator<Item = u64>, column: usize) -> u8 {
    let bits = words.rev().fold(0u16, |bits, word| bits << 1 | (word >> column & 1) as u16);
    (bits >> 1) as u8 + u8::from(bits != 0)
}

pub(crate) fn state_at(planes: &[Tile], cell: Cell) -> u8 {
    let (column, row) = within_tile(cell);
    state_in(planes.iter().map(|plane| plane.0[row]), column)
}

pub(crate) fn set_state(planes: &mut [Tile], cell: Cell, state: u8) {
    let (column, row) = within_tile(cell);
    for (index, Tile(rows)) in planes.iter_mut().enumerate() {
        rows[row] = rows[row] & !(1 << column) | u64::from(planes_of(state) >> index & 1) << column;
    }
}

/// The union of `planes`, which marks the non-empty cells.
#[inline(always)]
pub(crate) fn occupied(planes: &[Tile]) -> Cow<'_, Tile> {
    let mut union = Cow::Borrowed(&planes[0]);
    planes[1..].iter().for_each(|plane| union.to_mut().combine(plane, |a, b| a | b));
    union
}

/// The cells that count towards the population: all non-empty cells, or under a rule with marks,
/// those in an odd state.
#[inline(always)]
pub(crate) fn counted(planes: &[Tile], has_marks: bool) -> Cow<'_, Tile> {
    let mut cells = occupied(planes);
    if has_marks {
        cells.to_mut().combine(&planes[1], |cells, even| cells & !even);
    }
    cells
}

/// The cells that are in `state`.
pub(crate) fn in_state(planes: &[Tile], state: u8) -> Tile {
    let mut cells = Tile::FULL;
    for (index, plane) in planes.iter().enumerate() {
        let clear = u64::from(planes_of(state) >> index & 1).wrapping_sub(1);
        cells.combine(plane, |cells, bits| cells & (bits ^ clear));
    }
    cells
}

/// The planes of the tile at `pos`, with the cells outside `rect` cleared.
pub(crate) fn clipped(planes: &[Tile], pos: TilePos, rect: CellRect) -> Cow<'_, [Tile]> {
    let mut planes = Cow::Borrowed(planes);
    if !rect.encloses(pos.rect()) {
        let mask = Tile::mask(pos, rect);
        planes.to_mut().iter_mut().for_each(|plane| plane.combine(&mask, |a, b| a & b));
    }
    planes
}

/// Copies `from` into the planes of a rule with `states` states. Cells in a state that the rule
/// lacks are cleared.
pub(crate) fn convert_states(from: &[Tile], to: &mut [Tile], states: u16) {
    // This is a bit-sliced comparison of each cell's state with the rule's highest, from the lowest
    // binary digit up.
    let mut beyond = Tile::EMPTY;
    for (place, digit) in from[1..].iter().enumerate() {
        beyond.combine(digit, |beyond, digit| {
            if (states - 2) >> place & 1 == 1 { beyond & digit } else { beyond | digit }
        });
    }
    let is_roomier = (states - 2) >> (from.len() - 1) != 0;
    to.fill(Tile::EMPTY);
    for (to, from) in iter::zip(to, from) {
        to.clone_from(from);
        if !is_roomier {
            to.combine(&beyond, |cells, beyond| cells & !beyond);
        }
    }
}

/// A word with `count` bits set from bit `first` upward. `count` is 1 to 64.
pub(crate) fn bit_run(first: usize, count: usize) -> u64 {
    (u64::MAX >> (SIDE - count)) << first
}

/// The indices of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(move || {
        let bit = NonZero::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(bit as usize)
    })
}

/// One bit plane of 64 × 64 cells, with a word for each row from the top. Bit 0 is the leftmost
/// cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Tile(pub [u64; SIDE]);

impl Tile {
    pub const EMPTY: Self = Self([0; SIDE]);
    pub const FULL: Self = Self([u64::MAX; SIDE]);

    /// The tile at `pos` in which exactly the cells inside `rect` are set.
    pub fn mask(pos: TilePos, rect: CellRect) -> Self {
        let mut mask = Self::EMPTY;
        if let Some(inside) = pos.rect().intersection(rect) {
            let (column, row) = within_tile(inside.corner());
            mask.0[row..][..inside.height() as usize]
                .fill(bit_run(column, inside.width() as usize));
        }
        mask
    }

    #[inline(always)]
    pub fn combine(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        iter::zip(&mut self.0, &other.0).for_each(|(row, other)| *row = operation(*row, *other));
    }

    /// Rotates or reflects the cells about the tile's centre.
    pub fn turn(&mut self, Orientation { swaps, reverses }: Orientation) {
        let rows = &mut self.0;
        if swaps {
            // To transpose the tile, exchange the north-east and south-west quarters of ever
            // smaller squares.
            let mut west = u64::from(u32::MAX);
            for half in [32, 16, 8, 4, 2, 1] {
                for row in (0..SIDE).filter(|row| row & half == 0) {
                    let differences = (rows[row] >> half ^ rows[row + half]) & west;
                    rows[row] ^= differences << half;
                    rows[row + half] ^= differences;
                }
                west ^= west << (half / 2);
            }
        }
        if reverses[0] {
            rows.iter_mut().for_each(|row| *row = row.reverse_bits());
        }
        if reverses[1] {
            rows.reverse();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.columns() == 0
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// A bit for each column that holds a live cell.
    pub fn columns(&self) -> u64 {
        self.0.iter().fold(0, |columns, row| columns | row)
    }

    /// A bit for each row that holds a live cell.
    pub fn rows(&self) -> u64 {
        self.0.iter().rev().fold(0, |rows, &row| rows << 1 | u64::from(row != 0))
    }

    /// The smallest rectangle around the live cells, given that the tile is at `pos`.
    pub fn bounds(&self, pos: TilePos) -> Option<CellRect> {
        pos.bounds_of(self.rows(), self.columns())
    }
}
