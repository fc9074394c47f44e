//! Advancing the tile engine, a batch of tiles at a time.

use std::{iter, mem};

use super::{
    Changes, TileEngine,
    batch::{Batch, Output, TILES_PER_TASK},
    stride::{LONG, LongSteps, Stride},
};
use crate::{CellRect, Deadline, LimitError, engine::kernel::Program};

/// How many tiles are computed between two checks of the deadline. Under Life they take about half
/// a millisecond.
const TILES_PER_BATCH: usize = 6144;

/// The fixed cost of a step, as the number of tiles that would take as long.
const GENERATION_OVERHEAD: usize = 2;

/// The most memory for the piece memos of all the threads together.
const MAX_MEMO_BYTES: u64 = 64 << 20;

/// Threads are used only when the awake tiles make at least this many tasks.
const PARALLEL_FROM: usize = 3;

impl TileEngine {
    /// Steps until generation `target` or the deadline, whichever comes first.
    pub fn advance_to(&mut self, target: u64, deadline: Deadline) -> Result<(), LimitError> {
        match self.run(target, deadline) {
            // Single steps need less room, and can go right up to the world's edge.
            Err(_) if self.stride == Stride::Long => {
                self.set_stride(Stride::Single);
                self.long_steps = LongSteps::Never;
                self.run(target, deadline)
            }
            outcome => outcome,
        }
    }

    fn run(&mut self, target: u64, deadline: Deadline) -> Result<(), LimitError> {
        let mut tiles_since_clock = 0;
        while self.generation < target {
            let pool = if self.is_busy() { self.workers.pool() } else { None };
            match pool {
                // Staying inside the pool keeps its threads from sleeping between generations.
                Some(pool) => pool.install(|| {
                    tiles_since_clock = TILES_PER_BATCH;
                    loop {
                        self.run_batch(target, pool.current_num_threads())?;
                        if self.generation == target || !self.is_busy() || deadline.has_passed() {
                            return Ok(());
                        }
                    }
                })?,
                None => {
                    tiles_since_clock +=
                        self.run_batch(target, 1)? * self.step_cost() + GENERATION_OVERHEAD
                }
            }
            if tiles_since_clock >= TILES_PER_BATCH {
                tiles_since_clock = 0;
                if deadline.has_passed() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn is_busy(&self) -> bool {
        self.current.awake.len() >= PARALLEL_FROM * self.tiles_per_task()
    }

    /// The fewest tiles that are worth handing to another thread. It falls more slowly than a
    /// rule's cost rises, because under a costly rule most tiles have few rows awake.
    fn tiles_per_task(&self) -> usize {
        TILES_PER_TASK / self.step_cost().min(4)
    }

    /// About how many times as long a tile's step takes as one generation of Life.
    fn step_cost(&self) -> usize {
        self.cost * if self.stride == Stride::Long { LONG / 2 } else { 1 }
    }

    /// Computes the next tiles of the step in flight, commits the step if they were its last, and
    /// returns how many there were.
    fn run_batch(&mut self, target: u64, threads: usize) -> Result<usize, LimitError> {
        let stride = self.next_stride(target - self.generation);
        self.set_stride(stride);
        if self.current.is_empty() && self.following.is_empty() {
            // With nothing scheduled, the board repeats every two steps for ever, so the rest can
            // be skipped.
            let steps = (target - self.generation) / self.stride.generations();
            self.front ^= (steps & 1) as usize;
            self.generation += steps * self.stride.generations();
            return Ok(0);
        }
        if self.computed == 0 {
            self.begin_step()?;
        }
        let most = TILES_PER_BATCH.div_ceil(self.step_cost());
        let count = match self.kernel.program {
            Program::Bits(_) | Program::Bytes(_) => self.run_tiles(most, threads),
            Program::Range(rule) => self.run_blocks(rule, most, threads),
        };
        self.computed += count;
        if self.computed == self.current.awake.len() {
            self.commit_step();
        }
        Ok(count)
    }

    /// Computes up to `most` tiles, and returns how many.
    fn run_tiles(&mut self, most: usize, threads: usize) -> usize {
        let waiting = &self.current.awake[self.computed..];
        let tiles_per_task = self.tiles_per_task();
        let slots = &waiting[..waiting.len().min(most)];
        self.changes.resize(slots.len(), Changes::default());
        self.piece_memos.resize_with(threads.max(self.piece_memos.len()), Default::default);
        let memo_bytes = (self.memory_mebibytes.saturating_mul(1 << 20) / 16).min(MAX_MEMO_BYTES);
        let [even, odd] = &mut self.arena.buffers;
        let (front, back) = if self.front == 0 { (even, odd) } else { (odd, even) };
        let batch = Batch {
            kernel: &self.kernel,
            parity: (self.generation & 1) as usize,
            stride: self.stride,
            planes: self.arena.planes,
            tiles_per_task,
            memo_bytes: memo_bytes as usize / self.piece_memos.len(),
            edge: self.arena.edge,
            front,
            positions: &self.arena.positions,
            links: &self.arena.links,
            rows: &self.current.rows,
        };
        let output = Output {
            first_slot: 0,
            tiles: back,
            changes: &mut self.changes,
            memos: &mut self.piece_memos,
        };
        batch.run(slots, output, threads);
        let (is_dense, has_seams) = (self.current.is_dense(), self.has_seams());
        for (&slot, &changes) in iter::zip(slots, &self.changes) {
            if changes.rows != 0 {
                self.arena.forget_population(slot, self.front ^ 1);
                if is_dense {
                    self.following.mark_around(&self.arena, slot, self.stride.spread(changes));
                } else {
                    self.following.wake_around(&self.arena, slot, self.stride.spread(changes));
                }
                if has_seams && self.is_on_seam(slot) {
                    self.following.unsewn.push((slot, changes));
                }
            }
        }
        slots.len()
    }

    /// Stores every tile that the step can touch. This is the only part of a step that can fail.
    fn begin_step(&mut self) -> Result<(), LimitError> {
        if !self.current.unsewn.is_empty() {
            self.sew()?;
        }
        if !self.current.missing.is_empty() {
            self.store_missing_tiles()?;
        }
        self.current.relist();
        if let Program::Range(rule) = self.kernel.program {
            self.sort_into_blocks(rule);
        }
        Ok(())
    }

    fn store_missing_tiles(&mut self) -> Result<(), LimitError> {
        // Tiles beyond a bounded side are dropped. An infinite direction has no such side, and
        // reaching the edge of the world there is an error.
        let ([width, height], grid) = (self.rule.grid().size(), self.rule.grid().rect());
        self.current.missing.retain(|(pos, _)| {
            let tile = pos.rect();
            (width == 0 || (tile.left < grid.right && tile.right > grid.left))
                && (height == 0 || (tile.top < grid.bottom && tile.bottom > grid.top))
        });
        if !self.current.missing.iter().all(|(pos, _)| CellRect::WORLD.encloses(pos.rect())) {
            return Err(LimitError::Coordinates);
        }

        if self.arena.len() >= self.sweep_at
            || self.ensure_room(self.current.missing.len() as u64).is_err()
        {
            let scheduled =
                |slot| self.current.rows[slot as usize] | self.following.rows[slot as usize];
            self.arena.sweep(|slot| scheduled(slot) != 0);
            self.sweep_at = self.arena.len() + self.arena.len() / 4 + 32;
        }
        self.store_tiles(self.current.missing.iter().map(|&(pos, _)| pos).collect())?;
        while let Some((pos, rows)) = self.current.missing.pop() {
            if let Some(slot) = self.arena.find(pos) {
                self.current.wake(slot, rows);
            }
        }
        Ok(())
    }

    fn commit_step(&mut self) {
        self.current.clear();
        mem::swap(&mut self.current, &mut self.following);
        self.current.relist();
        self.computed = 0;
        self.front ^= 1;
        self.steps += 1;
        self.generation += self.stride.generations();
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::{Cell, Options, Rule, Snapshot, engine::random_cells};

    fn life<const N: usize>(cells: [(i64, i64); N]) -> Snapshot {
        Snapshot::from_cells(Rule::LIFE, cells.map(|(x, y)| (Cell::new(x, y), 1))).unwrap()
    }

    #[test]
    fn a_glider_leaves_no_tiles_behind() {
        let glider = life([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
        let mut engine = TileEngine::new(&glider, Options::default()).unwrap();
        engine.advance_to(400_000, Deadline::NEVER).unwrap();
        assert_eq!(engine.population(), 5);
        assert!(engine.arena.slot_count() < 64, "{} slots", engine.arena.slot_count());
    }

    #[test]
    fn still_lifes_and_blinkers_sleep() {
        let ash = life([(0, 0), (1, 0), (0, 1), (1, 1), (7, 0), (8, 0), (9, 0)]);
        let mut engine = TileEngine::new(&ash, Options::default()).unwrap();
        engine.advance_to(3, Deadline::NEVER).unwrap();
        assert!(engine.current.is_empty() && engine.following.is_empty());
    }

    #[test]
    fn the_baseline_instruction_set_agrees_with_the_best() {
        for rule in [
            "Life",
            "B3678/S34678:P150,90",
            "tlife",
            "345/2/4:T70,130",
            "Bosco",
            "LifeInvestigator",
        ] {
            let rule = rule.parse().unwrap();
            let soup = random_cells(rule, 200);
            let [baseline, best] = [Level::baseline(), Level::new()].map(|level| {
                let mut engine = TileEngine::new(&soup, Options::default()).unwrap();
                engine.kernel.level = level;
                engine.advance_to(200, Deadline::NEVER).unwrap();
                engine.snapshot()
            });
            assert_eq!(baseline, best);
        }
    }
}
