//! One frozen generation.

use std::{collections::hash_map::Entry, fmt, iter, sync::Arc};

use rustc_hash::FxHashMap;

use crate::{
    Cell, CellRect, LimitError, Rule,
    limits::MAX_PATTERN_TILES,
    tile::{SIDE, Tile, TilePos, bit_run, within_tile},
};

/// The live cells of one generation, with their rule. Immutable, cheap to clone, and tied to no
/// engine.
#[derive(Clone, PartialEq, Eq)]
pub struct Snapshot {
    rule: Rule,
    generation: u64,
    cells: Arc<Packed>,
}

/// Tiles with a live cell, in reading order, all inside the rule's grid.
#[derive(Default, PartialEq, Eq)]
struct Packed {
    positions: Vec<TilePos>,
    tiles: Vec<Tile>,
}

impl Snapshot {
    /// Generation 0 with no live cell.
    pub fn empty(rule: Rule) -> Self {
        Self { rule, generation: 0, cells: Arc::default() }
    }

    /// Generation 0 with these cells alive, less any that are outside the rule's grid.
    pub fn from_cells(
        rule: Rule,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, LimitError> {
        let mut canvas = Canvas::default();
        cells.into_iter().try_for_each(|cell| canvas.fill_run(cell, 1))?;
        Ok(canvas.finish(rule, 0))
    }

    /// Copies `tiles`, cut down to the rule's grid.
    pub(crate) fn from_tiles<'a>(
        rule: Rule,
        generation: u64,
        tiles: impl Iterator<Item = (TilePos, &'a Tile)>,
    ) -> Self {
        let mut sorted: Vec<_> = tiles.collect();
        sorted.sort_unstable_by_key(|&(pos, _)| pos);
        let grid = rule.grid();
        let mut cells = Packed::default();
        cells.tiles.reserve_exact(sorted.len());
        for (pos, tile) in sorted {
            let mut tile = tile.clone();
            if !grid.encloses(pos.rect()) {
                iter::zip(&mut tile.0, Tile::mask(pos, grid).0)
                    .for_each(|(row, mask)| *row &= mask);
            }
            if !tile.is_empty() {
                cells.positions.push(pos);
                cells.tiles.push(tile);
            }
        }
        Self { rule, generation, cells: Arc::new(cells) }
    }

    /// The same generation under another rule, less any cells outside that rule's grid.
    #[must_use]
    pub fn with_rule(&self, rule: Rule) -> Self {
        Self::from_tiles(rule, self.generation, self.tiles())
    }

    /// The rule that the cells follow.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The generation count.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.cells.tiles.iter().map(|tile| u128::from(tile.population())).sum()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<CellRect> {
        self.tiles().filter_map(|(pos, tile)| tile.bounds(pos)).reduce(CellRect::union)
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.runs().flat_map(|(first, length)| {
            (first.x..first.x + i64::from(length)).map(move |x| Cell::new(x, first.y))
        })
    }

    /// Horizontal runs of live cells in reading order, as first cell and length.
    /// A run that crosses a tile's edge comes in pieces.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Cell, u32)> + '_ {
        let mut tiles = self.cells.tiles.as_slice();
        self.cells.positions.chunk_by(|a, b| a.y == b.y).flat_map(move |positions| {
            let strip;
            (strip, tiles) = tiles.split_at(positions.len());
            (0..SIDE).flat_map(move |row| {
                iter::zip(positions, strip).flat_map(move |(pos, tile)| {
                    let corner = pos.rect();
                    word_runs(Cell::new(corner.left, corner.top + row as i64), tile.0[row])
                })
            })
        })
    }

    pub(crate) fn tiles(&self) -> impl ExactSizeIterator<Item = (TilePos, &Tile)> {
        iter::zip(self.cells.positions.iter().copied(), &self.cells.tiles)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.cells.tiles.capacity() * (size_of::<Tile>() + size_of::<TilePos>())
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("rule", &format_args!("{}", self.rule))
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish()
    }
}

fn word_runs(start: Cell, mut word: u64) -> impl Iterator<Item = (Cell, u32)> {
    iter::from_fn(move || {
        let first = word.trailing_zeros();
        let length = word.checked_shr(first)?.trailing_ones();
        word &= !bit_run(first as usize, length as usize);
        Some((Cell::new(start.x + i64::from(first), start.y), length))
    })
}

/// A snapshot being drawn, in any order.
#[derive(Default)]
pub(crate) struct Canvas {
    index: FxHashMap<TilePos, usize>,
    tiles: Vec<Tile>,
    /// Most writes land in the same tile as the one before.
    latest: Option<(TilePos, usize)>,
}

impl Canvas {
    /// Sets `length` cells, from `first` to the right.
    pub fn fill_run(&mut self, first: Cell, length: u64) -> Result<(), LimitError> {
        if length > (MAX_PATTERN_TILES * SIDE) as u64 {
            return Err(LimitError::PatternSize);
        }
        let end = first.x.saturating_add(length as i64);
        if !CellRect::WORLD.contains(first) || end > CellRect::WORLD.right {
            return Err(LimitError::Coordinates);
        }
        let mut cell = first;
        while cell.x < end {
            let column = within_tile(cell.x);
            let count = (SIDE - column).min((end - cell.x) as usize);
            self.tile(TilePos::of(cell))?.0[within_tile(cell.y)] |= bit_run(column, count);
            cell.x += count as i64;
        }
        Ok(())
    }

    /// Sets the cells whose bits are set in `word`, bit 0 being `first`.
    pub fn fill_word(&mut self, first: Cell, word: u64) -> Result<(), LimitError> {
        let (pos, row) = (TilePos::of(first), within_tile(first.y));
        let spread = u128::from(word) << within_tile(first.x);
        for (pos, part) in [(pos, spread as u64), (pos.offset((1, 0)), (spread >> SIDE) as u64)] {
            if part != 0 {
                self.tile(pos)?.0[row] |= part;
            }
        }
        Ok(())
    }

    fn tile(&mut self, pos: TilePos) -> Result<&mut Tile, LimitError> {
        let index = match self.latest {
            Some((latest, index)) if latest == pos => index,
            _ => match self.index.entry(pos) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(_) if self.tiles.len() == MAX_PATTERN_TILES => {
                    return Err(LimitError::PatternSize);
                }
                Entry::Vacant(entry) => {
                    self.tiles.push(Tile::EMPTY);
                    *entry.insert(self.tiles.len() - 1)
                }
            },
        };
        self.latest = Some((pos, index));
        Ok(&mut self.tiles[index])
    }

    pub fn population(&self) -> u128 {
        self.tiles.iter().map(|tile| u128::from(tile.population())).sum()
    }

    pub fn finish(self, rule: Rule, generation: u64) -> Snapshot {
        let tiles = self.index.iter().map(|(&pos, &index)| (pos, &self.tiles[index]));
        Snapshot::from_tiles(rule, generation, tiles)
    }
}
