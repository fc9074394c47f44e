//! Choosing between steps of one generation and *long steps* of six.
//!
//! A long step computes the margins around each tile more than once, but in five generations out of
//! six it saves loading, comparing, scheduling and waiting for other threads. It also lets anything
//! sleep whose period divides 12.

use super::{Changes, TileEngine, arena::Slot};
use crate::{
    Grid, Rule,
    cells::tile::{Tile, occupied},
    engine::kernel::{Kernel, Program},
};

/// The generations in a long step, which is also how many cells a change can spread in one.
pub(super) const LONG: usize = 6;

const EVEN_BITS: u64 = u64::MAX / 3;

/// A change of stride wakes every tile, and long steps take about this many generations to repay
/// that.
const GENERATIONS_TO_REPAY: u64 = 32;

/// How many single steps come before the first trial of long ones. A lost trial wastes the time of
/// about 30.
const FIRST_TRIAL: u64 = 128;

/// A trial is judged after this many long steps. The first two wake everything, and the third shows
/// what stays awake.
const STEPS_TO_JUDGE: u64 = 3;

/// How many generations a step makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stride {
    /// One generation. A tile's mask in the schedule has a bit for each row.
    Single,
    /// [`LONG`] generations. A tile's mask in the schedule has an even bit for each pair of rows,
    /// and an odd bit for each pair of columns.
    Long,
}

impl Stride {
    pub fn generations(self) -> u64 {
        if self == Self::Long { LONG as u64 } else { 1 }
    }

    /// Estimates the rows computed per generation, margins included, for a tile whose mask is
    /// `scheduled`.
    fn work(self, scheduled: u64) -> u64 {
        if self == Self::Single {
            let runs = (scheduled & !(scheduled << 1)).count_ones();
            return (scheduled.count_ones() + 10 * runs).min(72).into();
        }
        let Changes { rows, columns } = self::scheduled(scheduled);
        let width = columns.ilog2() + 1 - columns.trailing_zeros();
        let [height, width] = [rows.count_ones() + 10, width + 2 * LONG as u32 + 4];
        // A row of a strip counts for less, since it needs no loading or comparing and threads wait
        // for each other less.
        u64::from(height * width) / 96
    }

    /// The masks to schedule, in the tile itself and its eight neighbours, after these changes in a
    /// tile.
    #[inline(always)]
    pub fn spread(self, Changes { rows, columns }: Changes) -> [u64; 9] {
        if self == Self::Single {
            let bands = [rows << 63, rows | rows << 1 | rows >> 1, rows >> 63];
            let reaches = [(columns & 1).wrapping_neg(), u64::MAX, (columns >> 63).wrapping_neg()];
            return std::array::from_fn(|direction| bands[direction / 3] & reaches[direction % 3]);
        }
        // `reached` has the pairs of rows and of columns that a change can reach: in the tile
        // before, in its own tile, and in the tile after.
        const { assert!(LONG == 6) };
        let pairs = |lines: u64| (lines | lines >> 1) & EVEN_BITS;
        let changed = pairs(rows) | pairs(columns) << 1;
        let near = changed | changed << 2 | changed >> 2;
        let reached = [
            changed << 58 | changed << 60 | changed << 62,
            near | near << 4 | near >> 4,
            changed >> 58 | changed >> 60 | changed >> 62,
        ];
        let any = |lines: u64| u64::from(lines != 0).wrapping_neg();
        let mut spread = [0; 9];
        for (direction, spread) in spread.iter_mut().enumerate() {
            let rows = reached[direction / 3] & EVEN_BITS;
            let columns = reached[direction % 3] & !EVEN_BITS;
            *spread = rows & any(columns) | columns & any(rows);
        }
        spread
    }
}

/// Expands a tile's mask in a long step's schedule into its rows and its columns.
#[inline(always)]
pub(super) fn scheduled(pairs: u64) -> Changes {
    Changes { rows: (pairs & EVEN_BITS) * 3, columns: (pairs >> 1 & EVEN_BITS) * 3 }
}

/// When the tile engine takes long steps.
pub(super) enum LongSteps {
    /// Never, because the rule or the grid does not allow them, or because one has failed.
    Never,
    /// Whenever enough generations are wanted, because their margins cost less than single steps
    /// do.
    Always,
    /// Only while they let enough of the board sleep, which takes a trial to find out.
    OnTrial(LongStepTrial),
}

/// The timetable for trying long steps against single ones. Its times are counts of the engine's
/// steps.
pub(super) struct LongStepTrial {
    /// In single steps, when to begin the next trial. In long steps, when to judge the current one.
    due: u64,
    /// The steps to wait between trials, which grows after each that is lost.
    wait: u64,
    /// The work of one generation in single steps, when the trial began.
    single_work: u64,
}

impl LongSteps {
    pub fn new(rule: Rule, kernel: &Kernel) -> Self {
        let grid = rule.grid();
        // A torus's images are a single copy of the opposite edge, so the torus must be at least as
        // wide as a long step's margin.
        let has_margins = grid == Grid::INFINITE
            || grid.is_plain_torus()
                && grid.size().iter().all(|side| !(1..LONG as u32).contains(side));
        match &kernel.program {
            Program::Bits(kernel) if !kernel.has_decay() && has_margins => {
                let trial = LongStepTrial { due: FIRST_TRIAL, wait: FIRST_TRIAL, single_work: 0 };
                if kernel.is_quick_in_strips() { Self::Always } else { Self::OnTrial(trial) }
            }
            _ => Self::Never,
        }
    }
}

impl TileEngine {
    /// Chooses the stride of the next step, with `remaining` generations still to make.
    pub(super) fn next_stride(&mut self, remaining: u64) -> Stride {
        let work = remaining.saturating_mul(self.current.awake.len() as u64);
        let is_wanted = match self.stride {
            Stride::Long => remaining >= LONG as u64,
            Stride::Single => {
                remaining >= GENERATIONS_TO_REPAY
                    && work >= GENERATIONS_TO_REPAY * self.tile_count().max(1)
            }
        };
        let trial = match &mut self.long_steps {
            LongSteps::Always if is_wanted => return Stride::Long,
            LongSteps::OnTrial(trial) if is_wanted => trial,
            _ => return Stride::Single,
        };
        // A board that arrives at a late generation has already had time to settle, so its first
        // trial comes at once.
        if self.steps == STEPS_TO_JUDGE && self.generation > FIRST_TRIAL && trial.due == FIRST_TRIAL
        {
            trial.due = self.steps;
        }
        if self.steps < trial.due {
            return self.stride;
        }
        let scheduled = self.current.awake.iter().map(|&slot| self.current.rows[slot as usize]);
        let work = scheduled.map(|rows| self.stride.work(rows)).sum();
        if self.stride == Stride::Single {
            trial.single_work = work;
        } else if work > trial.single_work {
            trial.wait = trial.wait.saturating_mul(4);
            trial.due = self.steps.saturating_add(trial.wait);
            return Stride::Single;
        }
        trial.due = self.steps + STEPS_TO_JUDGE;
        Stride::Long
    }

    pub(super) fn set_stride(&mut self, stride: Stride) {
        if stride != self.stride {
            self.stride = stride;
            self.current.clear();
            self.following.clear();
            self.remove_images();
            self.arena.buffers[self.front ^ 1].fill(Tile::EMPTY);
            self.wake_all();
        }
    }

    /// Schedules all the cells, as if they had just been drawn on an empty board. The back buffer
    /// must be empty.
    pub fn wake_all(&mut self) {
        Vec::from_iter(self.arena.slots()).into_iter().for_each(|slot| self.wake_cells(slot));
    }

    fn wake_cells(&mut self, slot: Slot) {
        self.arena.forget_population(slot, self.front ^ 1);
        let cells = occupied(self.arena.cells(slot, self.front));
        self.edited(slot, Changes { rows: cells.rows(), columns: cells.columns() });
    }
}
