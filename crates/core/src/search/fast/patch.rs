//! A small island as 8 × 8 cells in one word, where it can be flood-filled with no loop over its
//! rows.

use super::grid::{GROUP_ROWS, Grid, MARGIN, STRIP_COLUMNS};

/// The row and the column in a patch of the cell that the island is grown from. Most of an island
/// lies below that cell.
const SEED: (usize, usize) = (2, 3);

/// The outermost cells of a patch. An island that reaches them may go on beyond it.
const RIM: u64 = 0xff81_8181_8181_81ff;

/// An island's envelope and cells, each with a byte for each row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Patch {
    envelope: u64,
    cells: u64,
}

impl Patch {
    /// Finds the island of `envelope` that holds the lowest bit of `seeds`, and removes its cells
    /// from `cells`. It returns `None` if the island does not fit in a patch. The seeds are cells
    /// in row `y` of `strip`, and must be well inside the arena.
    #[inline(always)]
    pub fn take_island(
        envelope: &Grid,
        cells: &mut Grid,
        (strip, y): (usize, usize),
        seeds: u32,
    ) -> Option<Self> {
        let left = strip * STRIP_COLUMNS + seeds.trailing_zeros() as usize - SEED.1;
        let (strip, shift, top) = (left / STRIP_COLUMNS, left % STRIP_COLUMNS, y - SEED.0);
        let (around, mut island) = (read(envelope, strip, shift, top), 1 << (8 * SEED.0 + SEED.1));
        // A bit that is shifted into another row comes from the rim, and an island on the rim is
        // refused anyway.
        let grown = |island: u64| {
            let wider = island | island << 1 | island >> 1;
            (wider | wider << 8 | wider >> 8) & around
        };
        island = grown(grown(grown(grown(island))));
        while grown(island) != island {
            island = grown(island);
        }
        if island & RIM != 0 {
            return None;
        }
        let taken = island & read(cells, strip, shift, top);
        for row in 1..7 {
            let (y, both) = (top + row, (taken >> (8 * row) & 0xff) << shift);
            let halves = [both & ((1 << STRIP_COLUMNS) - 1), both >> STRIP_COLUMNS];
            for (index, half) in halves.into_iter().enumerate() {
                cells.0[strip + 1 + index].0[y % GROUP_ROWS][y / GROUP_ROWS + 1] ^=
                    (half as u32) << MARGIN;
            }
        }
        Some(Self { envelope: island, cells: taken })
    }

    /// The patch's rows, each with the envelope in its low half and the cells in its high half.
    pub fn rows(self) -> [u64; 8] {
        let (envelope, cells) = (self.envelope.to_le_bytes(), self.cells.to_le_bytes());
        std::array::from_fn(|row| u64::from(envelope[row]) | u64::from(cells[row]) << 32)
    }
}

#[inline(always)]
fn read(grid: &Grid, strip: usize, shift: usize, top: usize) -> u64 {
    (0..8).fold(0, |patch, row| {
        let both = grid.row(strip, top + row) | grid.row(strip + 1, top + row) << STRIP_COLUMNS;
        patch | u64::from(both >> shift & 0xff) << (8 * row)
    })
}
