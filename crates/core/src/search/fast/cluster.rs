//! Finding connected groups of cells by flood fill. An *island* is cells that touch, and a
//! *cluster* is cells within two of each other, which can share a neighbour and so interact.

use super::grid::{GROUP_ROWS, GROUPS, Grid, OVERHANG, STRIP_COLUMNS};
use crate::{Cell, CellRect};

/// A small pattern as a word for each row, in which bit 0 is the leftmost cell. Its first row and
/// its first column each have a live cell.
#[derive(Clone, Copy)]
pub struct Bitmap<'a> {
    pub corner: Cell,
    pub rows: &'a [u64],
}

impl<'a> Bitmap<'a> {
    /// Trims `rows`, whose top left is at `corner`, to their live cells. It returns `None` if there
    /// are none.
    #[inline(always)]
    pub fn trimmed(corner: Cell, rows: &'a mut [u64]) -> Option<Self> {
        let top = rows.iter().position(|&row| row != 0)?;
        let bottom = rows.iter().rposition(|&row| row != 0)?;
        let rows = &mut rows[top..=bottom];
        let left = rows.iter().fold(0, |all, row| all | row).trailing_zeros();
        rows.iter_mut().for_each(|row| *row >>= left);
        Some(Self { corner: corner.offset(left.into(), top as i64), rows })
    }

    pub fn bounds(self) -> CellRect {
        let width = u64::BITS - self.rows.iter().fold(0, |all, row| all | row).leading_zeros();
        CellRect::of_size(self.corner, width.into(), self.rows.len() as i64)
    }

    pub fn cells(self) -> impl Iterator<Item = (Cell, u8)> {
        self.rows.iter().zip(0..).flat_map(move |(&row, y)| {
            super::grid::ones(row.into()).map(move |x| (self.corner.offset(x as i64, y), 1))
        })
    }
}

/// A cluster can reach this many rows above and below the cell that it is grown from.
const MAX_REACH: usize = 32;

/// Spaceships within this many cells of each other are taken as one flotilla, since it is hard to
/// prove that they never meet.
pub const FLOTILLA_CELLS: usize = 6;

const ROWS: usize = 2 * MAX_REACH + 4 * FLOTILLA_CELLS + 1;

/// Scratch space for the flood fill that finds a cluster.
pub struct Finder {
    /// The cluster's [wide rows](Grid::wide_row). The row of the cell that it is grown from is in
    /// the middle.
    rows: [u64; ROWS],
    /// The first and the last of `rows` that may have cells in them.
    used: (usize, usize),
}

/// A cluster's wide rows, of which the first is row `top` of the arena.
pub struct Cluster<'a> {
    strip: usize,
    top: usize,
    rows: &'a mut [u64],
}

impl Finder {
    pub fn new() -> Self {
        Self { rows: [0; ROWS], used: (0, 0) }
    }

    /// Grows a cluster in `grid` from the lowest bit of `seeds`, which are cells in row `y` of
    /// `strip`. Cells join it from up to `DISTANCE` away. It returns `None` if the cluster is too
    /// wide, or goes more than `reach` rows up or down.
    #[inline(always)]
    pub fn grow<const DISTANCE: usize>(
        &mut self,
        grid: &Grid,
        (strip, y): (usize, usize),
        seeds: u32,
        reach: usize,
    ) -> Option<Cluster<'_>> {
        const MIDDLE: usize = ROWS / 2;
        const SIDES: u64 = 0b11 | 0b11 << 62;
        let room = y.min(GROUPS * GROUP_ROWS - y).checked_sub(DISTANCE + 1)?;
        let (rows, reach) = (&mut self.rows, reach.min(MAX_REACH).min(room));
        rows[self.used.0..=self.used.1].fill(0);
        rows[MIDDLE] = u64::from(seeds & seeds.wrapping_neg()) << OVERHANG;
        let (mut top, mut bottom) = (MIDDLE, MIDDLE);
        loop {
            let (mut index, mut gained) = (top - DISTANCE, 0);
            while index <= bottom.min(MIDDLE + reach) + DISTANCE {
                let near =
                    rows[index - DISTANCE..=index + DISTANCE].iter().fold(0, |all, row| all | row);
                let near = (0..DISTANCE).fold(near, |near, _| near | near << 1 | near >> 1);
                let row = grid.wide_row(strip, y + index - MIDDLE) & near;
                gained |= row ^ rows[index];
                rows[index] = row;
                top = if row == 0 { top } else { top.min(index) };
                bottom = if row == 0 { bottom } else { bottom.max(index) };
                index += 1;
            }
            self.used = (top, bottom);
            if gained & SIDES != 0 || top < MIDDLE - reach || bottom > MIDDLE + reach {
                return None;
            } else if gained == 0 {
                return Some(Cluster {
                    strip,
                    top: y + top - MIDDLE,
                    rows: &mut rows[top..=bottom],
                });
            }
        }
    }
}

impl<'a> Cluster<'a> {
    fn corner(&self) -> Cell {
        Cell::new((self.strip * STRIP_COLUMNS - OVERHANG) as i64, self.top as i64)
    }

    #[inline(always)]
    pub fn bitmap(self) -> Option<Bitmap<'a>> {
        Bitmap::trimmed(self.corner(), self.rows)
    }

    /// Removes from `grid` its live cells within this cluster, and returns them.
    #[inline(always)]
    pub fn take_from(self, grid: &mut Grid) -> Option<Bitmap<'a>> {
        for (y, row) in (self.top..).zip(&mut *self.rows) {
            *row &= grid.wide_row(self.strip, y);
            grid.flip(self.strip, y, *row);
        }
        self.bitmap()
    }

    /// Removes from `grid` its live cells within this cluster. Each returned row has those cells in
    /// its high half, and the cluster's own cells in its low half. It returns `None` if the cluster
    /// is wider than 32 cells.
    #[inline(always)]
    pub fn take_with_envelope(self, grid: &mut Grid) -> Option<&'a [u64]> {
        let columns = self.rows.iter().fold(0, |all, row| all | row);
        let left = columns.trailing_zeros() % 64;
        u32::try_from(columns >> left).ok()?;
        for (y, row) in (self.top..).zip(&mut *self.rows) {
            let cells = *row & grid.wide_row(self.strip, y);
            grid.flip(self.strip, y, cells);
            *row = *row >> left | cells >> left << 32;
        }
        Some(self.rows)
    }
}
