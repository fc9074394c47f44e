//! Finding the cells in which snapshots differ.

use rustc_hash::FxHashMap;

use super::tile::{Tile, TilePos, set_bits};
use crate::{Cell, LimitError, Snapshot};

impl Snapshot {
    /// Counts the cells whose states differ between this snapshot and `other`, whatever their rules.
    /// It fails if either is too large to be gone through cell by cell.
    pub fn count_differences(&self, other: &Self) -> Result<u64, LimitError> {
        self.ensure_listable()?;
        other.ensure_listable()?;
        Ok(unmatched(&[self, other]).values().map(|tile| u64::from(tile.population())).sum())
    }

    /// The cells in which this snapshot is not simply all of `parts` together, in reading order.
    /// They must be small enough to list.
    pub(crate) fn differences(&self, parts: &[&Self]) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (pos, tile) in unmatched(&[&[self], parts].concat()) {
            for (row, &word) in tile.0.iter().enumerate() {
                let cell = |column: usize| pos.rect().corner().offset(column as i64, row as i64);
                cells.extend(set_bits(word).map(cell));
            }
        }
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells
    }
}

/// The cells whose states do not cancel out when those of all the `snapshots` are combined by XOR.
fn unmatched(snapshots: &[&Snapshot]) -> FxHashMap<TilePos, Tile> {
    let mut planes: FxHashMap<(TilePos, usize), Tile> = FxHashMap::default();
    for snapshot in snapshots {
        snapshot.for_each_tile(|pos, tiles| {
            for (plane, tile) in tiles.iter().enumerate() {
                planes.entry((pos, plane)).or_insert(Tile::EMPTY).combine(tile, |a, b| a ^ b);
            }
        });
    }
    let mut tiles = FxHashMap::default();
    for ((pos, _), tile) in planes.iter().filter(|(_, tile)| !tile.is_empty()) {
        tiles.entry(*pos).or_insert(Tile::EMPTY).combine(tile, |a, b| a | b);
    }
    tiles
}
