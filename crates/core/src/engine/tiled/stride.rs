//! Steps of one generation, and *long steps* of six.
//!
//! A long step works out the margins around each tile again, but saves loading, comparing, scheduling
//! and waiting for other threads in five generations out of six. And whatever has a period that
//! divides 12 sleeps.

use super::{Changes, TileEngine, arena::Slot};
use crate::{
    Grid, Rule,
    cells::tile::{Tile, occupied},
    engine::kernel::{Kernel, Program},
};

/// The generations in a long step, and so the cells that a change reaches.
pub(super) const LONG: usize = 6;

const EVEN_BITS: u64 = u64::MAX / 3;

/// A change of stride wakes every tile. That is repaid in about this many generations of each.
const GENERATIONS_TO_REPAY: u64 = 32;

/// Single steps before the first trial of long ones. A trial that is lost wastes about 30.
const FIRST_TRIAL: u64 = 128;

/// Two long steps wake everything, and the next shows what stays awake.
const STEPS_TO_JUDGE: u64 = 3;

/// How many generations a step makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stride {
    /// A schedule has a bit for each row of a tile.
    Single,
    /// A schedule has an even bit for each pair of rows, and an odd one for each pair of columns.
    Long,
}

impl Stride {
    pub fn generations(self) -> u64 {
        if self == Self::Long { LONG as u64 } else { 1 }
    }

    /// About how many rows a generation computes for what is `scheduled` of a tile, margins included.
    fn work(self, scheduled: u64) -> u64 {
        if self == Self::Single {
            let runs = (scheduled & !(scheduled << 1)).count_ones();
            return (scheduled.count_ones() + 10 * runs).min(72).into();
        }
        let Changes { rows, columns } = self::scheduled(scheduled);
        let width = columns.ilog2() + 1 - columns.trailing_zeros();
        let [height, width] = [rows.count_ones() + 10, width + 2 * LONG as u32 + 4];
        // A row of a strip needs no loading or comparing, and threads wait for each other less.
        u64::from(height * width) / 96
    }

    /// What `changes` wake in each of the nine directions.
    #[inline(always)]
    pub fn spread(self, Changes { rows, columns }: Changes) -> [u64; 9] {
        if self == Self::Single {
            let bands = [rows << 63, rows | rows << 1 | rows >> 1, rows >> 63];
            let reaches = [(columns & 1).wrapping_neg(), u64::MAX, (columns >> 63).wrapping_neg()];
            return std::array::from_fn(|direction| bands[direction / 3] & reaches[direction % 3]);
        }
        // The pairs of lines that are reached: in the tile before, in their own, and in the one after.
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

/// The rows and the columns that a long step's schedule has for a tile.
#[inline(always)]
pub(super) fn scheduled(pairs: u64) -> Changes {
    Changes { rows: (pairs & EVEN_BITS) * 3, columns: (pairs >> 1 & EVEN_BITS) * 3 }
}

/// When long steps are taken.
pub(super) enum LongSteps {
    /// The rule or the grid does not allow them, or one has failed.
    Never,
    /// Margins cost less than single steps do.
    Always,
    /// Only if they let enough sleep, which takes a trial to tell.
    OnTrial(LongStepTrial),
}

/// Its times are counts of the engine's steps.
pub(super) struct LongStepTrial {
    /// When to begin the next, or in long steps, to judge it.
    due: u64,
    /// The steps between the last two.
    wait: u64,
    /// What a generation took when it began.
    single_work: u64,
}

impl LongSteps {
    pub fn new(rule: Rule, kernel: &Kernel) -> Self {
        let grid = rule.grid();
        // A torus's images are one copy of its edge, which has to be as deep as the margin.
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
    /// The stride for the next step, with so many generations to go.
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
        // A board that has come from elsewhere has had its time to settle.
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

    /// Schedules the cells as if they had just been drawn on an empty board, which the back buffer must be.
    pub fn wake_all(&mut self) {
        Vec::from_iter(self.arena.slots()).into_iter().for_each(|slot| self.wake_cells(slot));
    }

    fn wake_cells(&mut self, slot: Slot) {
        self.arena.forget_population(slot, self.front ^ 1);
        let cells = occupied(self.arena.cells(slot, self.front));
        self.edited(slot, Changes { rows: cells.rows(), columns: cells.columns() });
    }
}
