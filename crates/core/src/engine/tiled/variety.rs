//! Telling a board that is still chaotic from one that is made of a few kinds of object. The
//! chooser gives HashLife a head start on the second.

use rustc_hash::FxHashSet;

use super::TileEngine;
use crate::cells::tile::{Tile, occupied};

/// About how many tiles are sampled.
const SAMPLE_TILES: usize = 512;

/// A sample with fewer blocks than this is too small to call random.
const MIN_BLOCKS: usize = 2048;

impl TileEngine {
    /// Whether most of the board's blocks of 8 × 8 cells are unlike any other, not counting those
    /// that are empty or full.
    pub fn looks_random(&self) -> bool {
        let (mut kinds, mut blocks) = (FxHashSet::default(), 0);
        for slot in self.arena.slots().step_by(self.arena.len() / SAMPLE_TILES + 1) {
            let Tile(rows) = &*occupied(self.arena.cells(slot, self.front));
            for rows in rows.as_chunks::<8>().0 {
                let columns = (0..8).map(|byte| rows.map(|row| row.to_le_bytes()[byte]));
                for block in columns.filter(|&block| block != [0; 8] && block != [u8::MAX; 8]) {
                    kinds.insert(u64::from_le_bytes(block));
                    blocks += 1;
                }
            }
        }
        blocks >= MIN_BLOCKS && kinds.len() > blocks / 3 * 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Options, Rule, Snapshot, engine::random_cells};

    #[test]
    fn a_soup_looks_random_and_a_field_of_blocks_does_not() {
        let looks_random =
            |cells: &Snapshot| TileEngine::new(cells, Options::default()).unwrap().looks_random();
        let lines = || (0..600).filter(|line| line % 5 < 2);
        let blocks = lines().flat_map(|y| lines().map(move |x| (Cell::new(x, y), 1)));
        assert!(looks_random(&random_cells(Rule::LIFE, 600)));
        assert!(!looks_random(&Snapshot::from_cells(Rule::LIFE, blocks).unwrap()));
    }
}
