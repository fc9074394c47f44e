//! The tile engine: bit-packed tiles that sleep while they repeat.
//!
//! The front buffer holds generation *g* and the back buffer *g − 1*. A step writes *g + 1* over
//! the back buffer and then swaps them, so it can stop anywhere without touching what is shown.
//!
//! Where a cell's neighbourhood is as it was two generations ago, its next state is the one
//! already in the back buffer. So only rows next to a difference between *g + 1* and *g − 1* are
//! scheduled for the following step, and still lifes and blinkers cost nothing.
//!
//! The same goes for steps of [several generations](stride).

mod arena;
mod batch;
mod byte_batch;
mod long_step;
mod piece_memo;
mod range;
mod schedule;
mod seams;
mod step;
mod stride;
mod strip;
mod torus;
mod variety;

use std::ops::Range;

use fearless_simd::dispatch;

use self::{
    arena::{Arena, ITSELF, Slot},
    piece_memo::PieceMemo,
    schedule::Schedule,
    stride::{LongSteps, Stride},
};
use super::kernel::{Kernel, Program};
use super::workers::Workers;
use crate::{
    Cell, CellRect, LimitError, Options, Rule, Snapshot,
    cells::{
        packed::Packed,
        tile::{Tile, TilePos, set_state, state_at, within_tile},
    },
};

/// Where a tile changed, as a mask of the rows and a mask of the columns that have a changed cell.
#[derive(Clone, Copy, Default)]
struct Changes {
    rows: u64,
    columns: u64,
}

impl Changes {
    /// Notes that the cells with a bit in `columns` have changed in `row`.
    #[inline(always)]
    fn add(&mut self, row: usize, columns: u64) {
        self.rows |= u64::from(columns != 0) << row;
        self.columns |= columns;
    }
}

pub(crate) struct TileEngine {
    rule: Rule,
    generation: u64,
    arena: Arena,
    /// Which of the arena's buffers holds `generation`.
    front: usize,
    stride: Stride,
    long_steps: LongSteps,
    /// How many steps the engine has made, counting a long step as one.
    steps: u64,
    /// The work for the coming step.
    current: Schedule,
    /// The work known so far for the step after that.
    following: Schedule,
    /// How many of `current`'s tiles the step in flight has computed.
    computed: usize,
    /// Where each tile of the latest batch changed. It is a field only to reuse its allocation.
    changes: Vec<Changes>,
    piece_memos: Vec<PieceMemo>,
    /// Empty tiles are freed when the arena has grown to this many tiles.
    sweep_at: usize,
    memory_mebibytes: u64,
    kernel: Kernel,
    /// About how many times as long a tile takes to step under this rule as under Life.
    cost: usize,
    workers: Workers,
}

impl TileEngine {
    pub fn new(snapshot: &Snapshot, options: Options) -> Result<Self, LimitError> {
        Self::empty(snapshot.rule(), options).ensure_room(snapshot.tile_count())?;
        Ok(Self::unchecked(snapshot, options))
    }

    /// Creates an engine without checking the memory limit.
    pub fn unchecked(snapshot: &Snapshot, options: Options) -> Self {
        let mut engine = Self::empty(snapshot.rule(), options);
        engine.generation = snapshot.generation();
        engine.reserve(snapshot.tile_count());
        snapshot.for_each_tile(|pos, planes| engine.add_tile(pos, planes));
        engine.wake_all();
        engine
    }

    pub fn reserve(&mut self, tiles: u64) {
        // Room is reserved for the tiles' empty neighbours too, since those are added next and
        // growing the arena would copy it all.
        self.arena.reserve((2 * tiles + 16).min(self.allowed_tiles()) as usize);
    }

    /// Adds a tile at `pos`, which must not have one yet. Its cells are not stepped until
    /// [`wake_all`](Self::wake_all) is called.
    pub fn add_tile(&mut self, pos: TilePos, planes: &[Tile]) {
        let slot = self.insert(pos);
        self.arena.cells_mut(slot, self.front).clone_from_slice(planes);
    }

    /// The number of slots in the arena, which is the end of the range that [`Self::tiles_at`]
    /// takes.
    pub fn places(&self) -> usize {
        self.arena.slot_count()
    }

    /// The non-empty tiles in a range of the arena's slots.
    pub fn tiles_at(&self, places: Range<usize>) -> impl Iterator<Item = (TilePos, &[Tile])> {
        let tile = |slot| (self.arena.positions[slot], self.arena.cells(slot as Slot, self.front));
        let tiles = (places.start..places.end.min(self.places())).map(tile);
        tiles.filter(|(_, planes)| !planes.iter().all(Tile::is_empty))
    }

    pub fn bytes_for(&self, tiles: u64) -> u64 {
        tiles.saturating_mul(self.arena.bytes_per_tile())
    }

    pub fn empty(rule: Rule, options: Options) -> Self {
        let kernel = Kernel::new(rule);
        Self {
            rule,
            generation: 0,
            arena: Arena::new(rule),
            front: 0,
            stride: Stride::Single,
            long_steps: LongSteps::new(rule, &kernel),
            steps: 0,
            current: Schedule::default(),
            following: Schedule::default(),
            computed: 0,
            changes: Vec::new(),
            piece_memos: Vec::new(),
            sweep_at: 0,
            memory_mebibytes: options.memory_mebibytes,
            kernel,
            cost: rule.family().cost(),
            workers: Workers::new(options.threads),
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Adds `generations` to the count without stepping. They must be an even number that would
    /// leave the cells as they are.
    pub fn skip(&mut self, generations: u64) {
        self.generation += generations;
    }

    pub fn population(&self) -> u128 {
        // The loop is dispatched so that it can use the processor's population-count instruction.
        dispatch!(self.kernel.level, _ => {
            let mut total = 0u64;
            for slot in self.arena.slots() {
                total += u64::from(self.arena.population(slot, self.front));
            }
            total.into()
        })
    }

    /// The number of tiles stored, some of which may be empty.
    pub fn tile_count(&self) -> u64 {
        self.arena.len() as u64
    }

    pub fn snapshot(&self) -> Snapshot {
        let tiles = self
            .arena
            .slots()
            .map(|slot| (self.arena.positions[slot as usize], self.arena.cells(slot, self.front)));
        Snapshot::from_packed(self.rule, self.generation, Packed::new(self.rule, tiles))
    }

    /// Calls `visit` with the position, cells and population of each occupied tile that meets
    /// `rect`, which must not be empty.
    pub fn for_each_tile(&self, rect: CellRect, mut visit: impl FnMut(TilePos, &[Tile], u16)) {
        let first = TilePos::of(Cell::new(rect.left, rect.top));
        let last = TilePos::of(Cell::new(rect.right - 1, rect.bottom - 1));
        let (columns, rows) = (first.x..=last.x, first.y..=last.y);
        let visit_slot = |slot: Slot| {
            let pos = self.arena.positions[slot as usize];
            if columns.contains(&pos.x) && rows.contains(&pos.y) {
                match self.arena.population(slot, self.front) {
                    0 if !self.arena.has_marks => {}
                    0 if self.arena.visible(slot, self.front).iter().all(Tile::is_empty) => {}
                    population => visit(pos, &self.arena.visible(slot, self.front), population),
                }
            }
        };
        // Walk whichever is shorter: the rectangle or the arena.
        let area = (last.x - first.x + 1).saturating_mul(last.y - first.y + 1);
        if area < self.arena.len() as i64 {
            TilePos::covering(rect).filter_map(|pos| self.arena.find(pos)).for_each(visit_slot);
        } else {
            self.arena.slots().for_each(visit_slot);
        }
    }

    /// The state of `cell`, which must be inside the grid.
    pub fn state(&self, cell: Cell) -> u8 {
        self.arena
            .find(TilePos::of(cell))
            .map_or(0, |slot| state_at(self.arena.cells(slot, self.front), cell))
    }

    /// Puts `cells`, which must be inside the grid, in `state`. After an error none of them has
    /// changed.
    pub fn set_cells(&mut self, cells: &[Cell], state: u8) -> Result<(), LimitError> {
        self.set_stride(Stride::Single);
        if state != 0 {
            self.store_tiles(cells.iter().copied().map(TilePos::of).collect())?;
        }
        for cells in cells.chunk_by(|&a, &b| TilePos::of(a) == TilePos::of(b)) {
            let Some(slot) = self.arena.find(TilePos::of(cells[0])) else { continue };
            let mut changes = Changes::default();
            for &cell in cells {
                set_state(self.arena.cells_mut(slot, self.front), cell, state);
                let (column, row) = within_tile(cell);
                changes.add(row, 1 << column);
            }
            self.edited(slot, changes);
        }
        Ok(())
    }

    /// Schedules the cells around an edit. The front buffer no longer follows from the back one
    /// there, so neither of the next two steps may rely on a repeat. The step in flight starts
    /// again. What that step has already scheduled stays, because it has overwritten the cells that
    /// it compared with.
    fn edited(&mut self, slot: Slot, changes: Changes) {
        if self.has_seams() && self.is_on_seam(slot) {
            self.current.unsewn.push((slot, changes));
        }
        let spread = self.stride.spread(changes);
        match self.kernel.program {
            Program::Bits(_) | Program::Bytes(_) => {
                self.current.wake_around(&self.arena, slot, spread)
            }
            Program::Range(rule) => {
                self.current.wake_within(
                    &self.arena,
                    slot,
                    changes,
                    rule.reach(),
                    self.rule.grid(),
                );
            }
        }
        let own = if self.stride == Stride::Long { spread[ITSELF] } else { changes.rows };
        self.following.wake(slot, own);
        self.computed = 0;
    }

    /// Stores an empty tile at each of `positions` that has none, or fails and stores nothing.
    fn store_tiles(&mut self, mut positions: Vec<TilePos>) -> Result<(), LimitError> {
        positions.sort_unstable();
        positions.dedup();
        positions.retain(|&pos| self.arena.find(pos).is_none());
        self.ensure_room(positions.len() as u64)?;
        for pos in positions {
            self.insert(pos);
        }
        Ok(())
    }

    fn allowed_tiles(&self) -> u64 {
        (self.memory_mebibytes.saturating_mul(1 << 20) / self.arena.bytes_per_tile())
            .min(u64::from(Slot::MAX - 1))
    }

    fn ensure_room(&self, new_tiles: u64) -> Result<(), LimitError> {
        if self.tile_count().saturating_add(new_tiles) > self.allowed_tiles() {
            return Err(LimitError::Memory { mebibytes: self.memory_mebibytes });
        }
        Ok(())
    }

    fn insert(&mut self, pos: TilePos) -> Slot {
        let slot = self.arena.insert(pos);
        self.current.rows.resize(self.arena.slot_count(), 0);
        self.following.rows.resize(self.arena.slot_count(), 0);
        slot
    }
}
