//! The arena, which stores the tile engine's tiles and links each to its neighbours.

use std::{
    borrow::Cow,
    sync::atomic::{AtomicU16, Ordering::Relaxed},
};

use rustc_hash::FxHashMap;

use crate::{
    CellRect, Grid, Rule,
    cells::tile::{Tile, TilePos, clipped, counted},
};

/// A tile's index in the arena.
pub(super) type Slot = u32;

/// The slot that stands for every tile that is not stored. Its cells are always dead.
pub(super) const VOID: Slot = 0;

/// The offsets of a tile and its eight neighbours, in reading order, so that direction `8 - d` is
/// opposite to `d`.
pub(super) const DIRECTIONS: [(i64, i64); 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The index in [`DIRECTIONS`] of the tile itself.
pub(super) const ITSELF: usize = 4;

const UNCOUNTED: u16 = u16::MAX;

/// The tile engine's tiles, in two buffers: one for even steps and one for odd.
pub(super) struct Arena {
    /// In each buffer, the planes of each slot in turn.
    pub buffers: [Vec<Tile>; 2],
    pub planes: usize,
    pub has_marks: bool,
    /// The rectangle of a bounded grid. Cells beyond it are not counted.
    pub edge: Option<CellRect>,
    pub positions: Vec<TilePos>,
    /// For each slot, the slot in each of the [`DIRECTIONS`]. A free slot's links are all [`VOID`].
    pub links: Vec<[Slot; 9]>,
    /// The cached population of each slot in each buffer, counted on demand. They are atomic only
    /// so that reading needs no `&mut`.
    populations: Vec<[AtomicU16; 2]>,
    index: FxHashMap<TilePos, Slot>,
    free: Vec<Slot>,
}

impl Arena {
    /// The memory that one tile takes: both buffers, and an allowance for the links, the index and
    /// the schedules.
    pub fn bytes_per_tile(&self) -> u64 {
        (2 * self.planes * size_of::<Tile>() + 160) as u64
    }

    pub fn new(rule: Rule) -> Self {
        let mut arena = Self {
            buffers: [Vec::new(), Vec::new()],
            planes: rule.planes(),
            has_marks: rule.has_marks(),
            edge: (rule.grid() != Grid::INFINITE).then(|| rule.grid().rect()),
            positions: Vec::new(),
            links: Vec::new(),
            populations: Vec::new(),
            index: FxHashMap::default(),
            free: Vec::new(),
        };
        arena.grow();
        arena
    }

    pub fn reserve(&mut self, tiles: usize) {
        self.buffers.iter_mut().for_each(|buffer| buffer.reserve_exact(tiles * self.planes));
        self.index.reserve(tiles);
    }

    fn grow(&mut self) -> Slot {
        // The buffers grow by a quarter. Growing aligned memory copies it, so they cannot grow for
        // each tile, and doubling would overshoot the memory limit by far.
        if self.buffers[0].len() == self.buffers[0].capacity() {
            self.reserve(self.slot_count() / 4 + 16);
        }
        self.buffers
            .iter_mut()
            .for_each(|buffer| buffer.resize(buffer.len() + self.planes, Tile::EMPTY));
        self.positions.push(TilePos::default());
        self.links.push([VOID; 9]);
        self.populations.push([UNCOUNTED.into(), UNCOUNTED.into()]);
        (self.links.len() - 1) as Slot
    }

    /// The number of tiles stored.
    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// One more than the highest slot.
    pub fn slot_count(&self) -> usize {
        self.links.len()
    }

    /// The slots that hold a tile.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.links.iter().map(|links| links[ITSELF]).filter(|&slot| slot != VOID)
    }

    pub fn find(&self, pos: TilePos) -> Option<Slot> {
        self.index.get(&pos).copied()
    }

    /// Adds an empty tile at `pos`, which must not have one yet.
    pub fn insert(&mut self, pos: TilePos) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| self.grow());
        self.index.insert(pos, slot);
        self.positions[slot as usize] = pos;
        for (direction, offset) in DIRECTIONS.into_iter().enumerate() {
            if let Some(neighbour) = self.find(pos.offset(offset)) {
                self.links[slot as usize][direction] = neighbour;
                self.links[neighbour as usize][8 - direction] = slot;
            }
        }
        slot
    }

    /// Frees the tiles that are empty in both buffers, except those for which `keep` is true.
    pub fn sweep(&mut self, keep: impl Fn(Slot) -> bool) {
        let is_empty =
            |slot: Slot| (0..2).all(|buffer| self.cells(slot, buffer).iter().all(Tile::is_empty));
        let doomed: Vec<Slot> =
            self.slots().filter(|&slot| !keep(slot) && is_empty(slot)).collect();
        for slot in doomed {
            let links = std::mem::replace(&mut self.links[slot as usize], [VOID; 9]);
            for (direction, neighbour) in links.into_iter().enumerate() {
                self.links[neighbour as usize][8 - direction] = VOID;
            }
            self.index.remove(&self.positions[slot as usize]);
            self.free.push(slot);
        }
    }

    #[inline(always)]
    pub fn cells(&self, slot: Slot, buffer: usize) -> &[Tile] {
        &self.buffers[buffer][slot as usize * self.planes..][..self.planes]
    }

    pub fn cells_mut(&mut self, slot: Slot, buffer: usize) -> &mut [Tile] {
        self.forget_population(slot, buffer);
        &mut self.buffers[buffer][slot as usize * self.planes..][..self.planes]
    }

    /// A slot's cells, without the images that are kept beyond a joined edge.
    #[inline(always)]
    pub fn visible(&self, slot: Slot, buffer: usize) -> Cow<'_, [Tile]> {
        let cells = self.cells(slot, buffer);
        self.edge.map_or(Cow::Borrowed(cells), |edge| {
            clipped(cells, self.positions[slot as usize], edge)
        })
    }

    #[inline(always)]
    pub fn population(&self, slot: Slot, buffer: usize) -> u16 {
        let cached = &self.populations[slot as usize][buffer];
        if cached.load(Relaxed) == UNCOUNTED {
            cached.store(
                counted(&self.visible(slot, buffer), self.has_marks).population() as u16,
                Relaxed,
            );
        }
        cached.load(Relaxed)
    }

    /// Discards a tile's cached population. This must be called after writing to the tile.
    pub fn forget_population(&mut self, slot: Slot, buffer: usize) {
        *self.populations[slot as usize][buffer].get_mut() = UNCOUNTED;
    }
}
