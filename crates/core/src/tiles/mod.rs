//! The tile engine: bit-packed tiles that sleep while they repeat.
//!
//! The front buffer holds generation *g* and the back buffer *g − 1*. A step writes *g + 1* over
//! the back buffer and then swaps them, so it can stop anywhere without touching what is shown.
//!
//! Where a cell's neighbourhood is as it was two generations ago, its next state is the one
//! already in the back buffer. So only rows next to a difference between *g + 1* and *g − 1* are
//! scheduled for the following step, and still lifes and blinkers cost nothing.

mod arena;
mod batch;
mod kernel;
mod schedule;
mod step;

use fearless_simd::{Level, dispatch};

use self::{
    arena::{Arena, Slot},
    schedule::Schedule,
    step::Workers,
};
use crate::{
    Cell, CellRect, LimitError, Options, Rule, Snapshot,
    tile::{Tile, TilePos, within_tile},
};

/// Where a tile changed: a bit for each row, and a bit for each column, with a changed cell.
#[derive(Clone, Copy, Default)]
struct Changes {
    rows: u64,
    columns: u64,
}

pub(crate) struct TileEngine {
    rule: Rule,
    generation: u64,
    arena: Arena,
    /// Which of the arena's buffers holds `generation`.
    front: usize,
    /// The work for the coming step.
    current: Schedule,
    /// The work known so far for the step after that.
    following: Schedule,
    /// How many of `current`'s tiles the step in flight has computed.
    computed: usize,
    /// The kernel's reports, kept for their allocation.
    changes: Vec<Changes>,
    /// Empty tiles are freed when the arena has grown to this many.
    sweep_at: usize,
    memory_mebibytes: u64,
    level: Level,
    workers: Workers,
}

impl TileEngine {
    pub fn new(snapshot: &Snapshot, options: Options) -> Result<Self, LimitError> {
        let mut engine = Self::empty(snapshot.rule(), options);
        engine.generation = snapshot.generation();
        engine.ensure_room(snapshot.tiles().len())?;
        engine.arena = Arena::with_capacity(snapshot.tiles().len());
        let slots: Vec<Slot> = snapshot.tiles().map(|(pos, _)| engine.insert(pos)).collect();
        for (slot, (_, tile)) in slots.into_iter().zip(snapshot.tiles()) {
            engine.arena.buffers[engine.front][slot as usize].clone_from(tile);
            engine.edited(slot, Changes { rows: tile.rows(), columns: tile.columns() });
        }
        Ok(engine)
    }

    pub fn empty(rule: Rule, options: Options) -> Self {
        Self {
            rule,
            generation: 0,
            arena: Arena::with_capacity(0),
            front: 0,
            current: Schedule::default(),
            following: Schedule::default(),
            computed: 0,
            changes: Vec::new(),
            sweep_at: 0,
            memory_mebibytes: options.memory_mebibytes,
            level: Level::new(),
            workers: Workers::new(options.threads),
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn population(&self) -> u128 {
        // Dispatched for the processor's own bit count.
        dispatch!(self.level, _ => {
            let mut total = 0u64;
            for slot in self.arena.slots() {
                total += u64::from(self.arena.population(slot, self.front));
            }
            total.into()
        })
    }

    pub fn snapshot(&self) -> Snapshot {
        let occupied =
            self.arena.slots().filter(|&slot| self.arena.population(slot, self.front) > 0);
        let tiles = occupied.map(|slot| (self.arena.positions[slot as usize], self.tile(slot)));
        Snapshot::from_tiles(self.rule, self.generation, tiles)
    }

    /// Calls `visit` with the position, cells and population of each occupied tile that meets
    /// `rect`, which must not be empty.
    pub fn for_each_tile(&self, rect: CellRect, mut visit: impl FnMut(TilePos, &Tile, u16)) {
        let first = TilePos::of(Cell::new(rect.left, rect.top));
        let last = TilePos::of(Cell::new(rect.right - 1, rect.bottom - 1));
        let (columns, rows) = (first.x..=last.x, first.y..=last.y);
        let visit_slot = |slot: Slot| {
            let pos = self.arena.positions[slot as usize];
            if columns.contains(&pos.x) && rows.contains(&pos.y) {
                match self.arena.population(slot, self.front) {
                    0 => {}
                    population => visit(pos, self.tile(slot), population),
                }
            }
        };
        // Walk whichever is shorter: the rectangle or the arena.
        let area = (last.x - first.x + 1).saturating_mul(last.y - first.y + 1);
        if area < self.arena.len() as i64 {
            let positions =
                rows.clone().flat_map(|y| columns.clone().map(move |x| TilePos { x, y }));
            positions.filter_map(|pos| self.arena.find(pos)).for_each(visit_slot);
        } else {
            self.arena.slots().for_each(visit_slot);
        }
    }

    pub fn is_alive(&self, cell: Cell) -> bool {
        let row = |slot| self.tile(slot).0[within_tile(cell.y)];
        self.arena
            .find(TilePos::of(cell))
            .is_some_and(|slot| row(slot) >> within_tile(cell.x) & 1 == 1)
    }

    /// Sets all of the cells that are inside the grid, or none.
    pub fn set_cells(&mut self, cells: &[Cell], alive: bool) -> Result<(), LimitError> {
        let grid = self.rule.grid();
        let inside = || cells.iter().copied().filter(|&cell| grid.contains(cell));
        if alive {
            self.store_tiles(inside().map(TilePos::of).collect())?;
        }
        for cell in inside() {
            if let Some(slot) = self.arena.find(TilePos::of(cell)) {
                let (row, bit) = (within_tile(cell.y), 1 << within_tile(cell.x));
                let word = &mut self.arena.buffers[self.front][slot as usize].0[row];
                *word = if alive { *word | bit } else { *word & !bit };
                self.edited(slot, Changes { rows: 1 << row, columns: bit });
            }
        }
        Ok(())
    }

    fn tile(&self, slot: Slot) -> &Tile {
        &self.arena.buffers[self.front][slot as usize]
    }

    /// After an edit the front buffer does not follow from the back one, so neither of the next two
    /// steps may rely on a repeat there. The step in flight starts again; what it has already
    /// scheduled stays, since it has overwritten the states that it was compared with.
    fn edited(&mut self, slot: Slot, changes: Changes) {
        self.arena.forget_population(slot, self.front);
        self.current.wake_around(&self.arena, slot, changes);
        self.following.wake(slot, changes.rows);
        self.computed = 0;
    }

    /// Stores an empty tile at each of `positions` that has none, or fails and stores nothing.
    fn store_tiles(&mut self, mut positions: Vec<TilePos>) -> Result<(), LimitError> {
        positions.sort_unstable();
        positions.dedup();
        positions.retain(|&pos| self.arena.find(pos).is_none());
        self.ensure_room(positions.len())?;
        for pos in positions {
            self.insert(pos);
        }
        Ok(())
    }

    fn ensure_room(&self, new_tiles: usize) -> Result<(), LimitError> {
        let allowed = self.memory_mebibytes.saturating_mul(1 << 20) / Arena::BYTES_PER_TILE;
        if (self.arena.len() + new_tiles) as u64 > allowed.min(u64::from(Slot::MAX - 1)) {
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
