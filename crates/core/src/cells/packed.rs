//! A generation stored as a sorted list of tiles.

use std::{hash::BuildHasher, iter};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::tile::{MAX_PLANES, SIDE, Tile, TilePos, clipped, counted, occupied};
use crate::{Cell, CellRect, Rule};

/// The non-empty tiles of one generation, in reading order.
pub(crate) struct Packed {
    planes: usize,
    has_marks: bool,
    positions: Vec<TilePos>,
    tiles: Vec<Tile>,
}

impl Packed {
    /// Copies `tiles`, leaving out any cells beyond the rule's grid.
    pub fn new<'a>(rule: Rule, tiles: impl Iterator<Item = (TilePos, &'a [Tile])>) -> Self {
        let mut sorted: Vec<_> = tiles.collect();
        sorted.sort_unstable_by_key(|&(pos, _)| pos);
        let (planes, grid) = (rule.planes(), rule.grid().rect());
        let mut packed = Self {
            planes,
            has_marks: rule.has_marks(),
            positions: Vec::new(),
            tiles: Vec::with_capacity(sorted.len() * planes),
        };
        for (pos, planes) in sorted {
            let planes = clipped(planes, pos, grid);
            if !planes.iter().all(Tile::is_empty) {
                packed.positions.push(pos);
                packed.tiles.extend_from_slice(&planes);
            }
        }
        packed
    }

    pub fn tiles(&self) -> impl ExactSizeIterator<Item = (TilePos, &[Tile])> {
        iter::zip(self.positions.iter().copied(), self.tiles.chunks_exact(self.planes))
    }

    pub fn tile(&self, pos: TilePos) -> Option<&[Tile]> {
        let index = self.positions.binary_search(&pos).ok()?;
        Some(&self.tiles[index * self.planes..][..self.planes])
    }

    pub fn population(&self) -> u128 {
        self.tiles()
            .map(|(_, planes)| u128::from(counted(planes, self.has_marks).population()))
            .sum()
    }

    pub fn bounds(&self) -> Option<CellRect> {
        self.tiles()
            .filter_map(|(pos, planes)| occupied(planes).bounds(pos))
            .reduce(CellRect::union)
    }

    /// Visits every row of every tile in reading order. `visit` gets the row's first cell, and its
    /// word in each plane.
    pub fn try_for_each_row<E>(
        &self,
        mut visit: impl FnMut(Cell, &[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut tiles, mut words) = (self.tiles.as_slice(), [0; MAX_PLANES]);
        for positions in self.positions.chunk_by(|a, b| a.y == b.y) {
            let strip;
            (strip, tiles) = tiles.split_at(positions.len() * self.planes);
            for row in 0..SIDE {
                for (pos, planes) in iter::zip(positions, strip.chunks_exact(self.planes)) {
                    iter::zip(&mut words, planes).for_each(|(word, plane)| *word = plane.0[row]);
                    visit(
                        Cell::new(pos.rect().left, pos.rect().top + row as i64),
                        &words[..self.planes],
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Estimates how repetitive the cells are. The result is the share of non-empty 32 × 32
    /// quarters, in a sample of tiles, that equal an earlier quarter.
    pub fn repetition(&self) -> f64 {
        const SAMPLE: usize = 1024;
        let (mut seen, mut count) = (FxHashSet::default(), 0);
        for planes in
            self.tiles.chunks_exact(self.planes).step_by((self.positions.len() / SAMPLE) | 1)
        {
            for (rows, column) in [(0, 0), (0, 32), (32, 0), (32, 32)] {
                let quarter = planes
                    .iter()
                    .flat_map(|plane| &plane.0[rows..][..32])
                    .map(|row| (row >> column) as u32);
                if quarter.clone().any(|row| row != 0) {
                    seen.insert(quarter.fold(0, |hash, row| FxBuildHasher.hash_one((hash, row))));
                    count += 1;
                }
            }
        }
        1.0 - seen.len() as f64 / f64::from(count.max(1))
    }

    pub fn bytes(&self) -> usize {
        self.tiles.capacity() * size_of::<Tile>() + self.positions.len() * size_of::<TilePos>()
    }
}
