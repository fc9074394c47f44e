//! Stepping every cell of two-state boards, with no tracking of what has changed.

use std::{num::NonZeroUsize, sync::Arc};

use super::{
    part::{Part, Round, stride},
    stack::{BANDS, Stack},
};
use crate::{
    Deadline,
    engine::{kernel::BitKernel, workers::Helpers},
};

/// The generations in a round. The columns are divided into parts, and each part is stepped alone
/// for a round, with a halo of as many columns copied from its neighbours on each side.
const ROUND: u64 = 44;

/// To stay in the cache, a part has at most this many columns.
const MAX_PART_COLUMNS: usize = 1024;

/// Small boards are stacked until a part's buffer has about this many bytes, so that both of its
/// buffers fit in the nearest cache.
const STACK_BYTES: usize = 14 << 10;

/// Threads are started only for this many cells times generations between two looks at the cells,
/// since on a busy machine starting one can cost milliseconds. Each gets at least
/// `MIN_THREAD_COLUMNS` columns.
const SHARED_FROM_CELL_STEPS: u128 = 1 << 30;
const MIN_THREAD_COLUMNS: usize = 128;

/// How many boards of this size are best stepped together.
pub fn boards_in_stack([width, height]: [usize; 2]) -> usize {
    match BANDS * STACK_BYTES / stride(width) / (height + 2) {
        few @ ..BANDS => few.max(1),
        many => many - many % BANDS,
    }
}

pub struct Dense {
    pub stack: Stack,
    pub packed: Arc<Vec<u8>>,
    kernel: Arc<BitKernel>,
    helpers: Helpers,
    parts: Vec<Part>,
    /// The most generations in a round, for which the halos are sized.
    round: u64,
}

impl Dense {
    /// Packs `states`. `leap` is the most generations that will be asked for at once.
    pub fn new(
        kernel: Arc<BitKernel>,
        stack: Stack,
        states: &[u8],
        leap: u64,
        threads: Option<NonZeroUsize>,
    ) -> Self {
        let is_shared = states.len() as u128 * u128::from(leap) >= SHARED_FROM_CELL_STEPS;
        let most = if is_shared { stack.width / MIN_THREAD_COLUMNS } else { 1 };
        let helpers = Helpers::new(threads, most);
        let count = stack.width.div_ceil(MAX_PART_COLUMNS).next_multiple_of(helpers.threads());
        let (packed, round) = (Arc::new(stack.pack(states)), leap.clamp(1, ROUND));
        let mut parts = Vec::from_iter((0..count).map(|index| part(stack, index, count, round)));
        if let [whole] = &mut parts[..] {
            whole.take(&packed);
        }
        Self { stack, packed, kernel, helpers, parts, round }
    }

    /// Steps up to `generations` generations, and returns how many it made by the deadline.
    pub fn advance(&mut self, generations: u64, deadline: Deadline) -> u64 {
        let Self { stack, round: most, .. } = *self;
        let (count, mut made) = (self.parts.len(), 0);
        while made < generations && (made == 0 || !deadline.has_passed()) {
            let round = (generations - made).min(most);
            made += round;
            if let [whole] = &mut self.parts[..] {
                self.kernel.with_logic(Round(whole, round));
                continue;
            }
            let (kernel, packed) = (Arc::clone(&self.kernel), Arc::clone(&self.packed));
            let spare = |index| part(stack, index, count, most);
            self.helpers.outrun(&mut self.parts, spare, move |part| {
                part.take(&packed);
                kernel.with_logic(Round(part, round));
            });
            self.gather();
        }
        if count == 1 {
            self.gather();
        }
        made
    }

    fn gather(&mut self) {
        let packed = &mut Arc::make_mut(&mut self.packed)[..];
        self.parts.iter().for_each(|part| part.give_back(packed));
    }
}

fn part(stack: Stack, index: usize, count: usize, round: u64) -> Part {
    let border = |index| index * stack.width / count;
    Part::new(stack, border(index)..border(index + 1), round as usize)
}
