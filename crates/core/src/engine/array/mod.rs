//! Stepping boards that are passed in and out as a byte for each cell, as an array library holds
//! them.

mod dense;
mod general;
mod part;
mod stack;
mod task;

use std::{
    fmt,
    num::NonZeroUsize,
    sync::{Mutex, OnceLock, PoisonError},
};

use self::{
    general::General,
    task::{Method, Sink, Task},
};
use super::{kernel::BitKernel, workers::Helpers};
use crate::{Deadline, LimitError, Options, Rule, rule::Family};

/// The longest run that steps every cell, unless a board's cells times its generations are within
/// the second limit. For a longer one it pays to keep track of what is changing, as a
/// [`Universe`](crate::Universe) does.
const MAX_DENSE_GENERATIONS: u64 = 2048;
const MAX_DENSE_CELL_STEPS: u128 = 1 << 28;

/// Tasks are shared among threads only if there is as much work as this many steps of one cell,
/// which take about 5 ms. On a busy machine, a helper can keep the caller waiting that long.
const SHARED_FROM_CELL_STEPS: u128 = 1 << 29;

/// How many such steps take as long as writing one cell out, and as stepping one in a universe.
const WRITE_COST: u128 = 12;
const GENERAL_COST: u128 = 16;

/// One or more rectangles of one size, with dead cells beyond their edges or with those joined.
#[derive(Clone, Copy, Debug)]
pub struct Boards<'a> {
    /// The rule, whose own grid is ignored.
    pub rule: Rule,
    /// The cells of each board in turn, row by row. Under a rule with two states, any value but 0 is
    /// alive.
    pub states: &'a [u8],
    /// The width and the height of one board.
    pub size: [usize; 2],
    /// Whether each board is a torus.
    pub wraps: bool,
}

impl Boards<'_> {
    fn area(&self) -> usize {
        self.size[0].saturating_mul(self.size[1])
    }

    fn count(&self) -> usize {
        self.states.len() / self.area()
    }
}

/// What an [`ArrayRun`] writes, and where.
#[derive(Debug)]
pub enum Output<'a> {
    /// The boards in the last generation.
    Last(&'a mut [u8]),
    /// The boards in each generation from 0 to the last.
    Every(&'a mut [u8]),
    /// For each board in turn, its population in each generation from 0 to the last.
    Populations(&'a mut [i64]),
}

/// A run of [`Boards`] for a given number of generations.
///
/// Unlike in a [`Universe`](crate::Universe), a rule with B0 is run as it is written, so that empty
/// cells flash.
///
/// ```
/// use lifelapse_core::{ArrayRun, Boards, Deadline, Options, Output, Rule};
///
/// let (states, mut after) = (&[0, 0, 0, 1, 1, 1, 0, 0, 0], [0; 9]);
/// let boards = Boards { rule: Rule::LIFE, states, size: [3, 3], wraps: false };
/// ArrayRun::new(boards, 1, Output::Last(&mut after), Options::default())?.advance(Deadline::NEVER)?;
/// assert_eq!(after, [0, 1, 0, 0, 1, 0, 0, 1, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ArrayRun<'a> {
    method: Method,
    /// The unfinished tasks, with the next one last.
    tasks: Mutex<Vec<Task<'a>>>,
    helpers: Helpers,
    options: Options,
}

impl<'a> ArrayRun<'a> {
    /// Prepares a run. `output` must have exactly the length that it needs.
    pub fn new(
        boards: Boards<'a>,
        generations: u64,
        output: Output<'a>,
        mut options: Options,
    ) -> Result<Self, LimitError> {
        let (area, cells, frames) =
            (boards.area(), boards.states.len(), u128::from(generations) + 1);
        if cells == 0 || !cells.is_multiple_of(area) {
            return Err(LimitError::ArraySize);
        }
        let (length, needed, written) = match &output {
            Output::Last(to) => (to.len(), cells as u128, cells),
            Output::Every(to) => (to.len(), cells as u128 * frames, to.len()),
            Output::Populations(to) => (to.len(), boards.count() as u128 * frames, 0),
        };
        if length as u128 != needed {
            return Err(LimitError::ArraySize);
        }
        let is_dense = !matches!(output, Output::Last(_))
            || generations <= MAX_DENSE_GENERATIONS
            || area as u128 * frames <= MAX_DENSE_CELL_STEPS;
        let (method, together, cost) = match boards.rule.family() {
            Family::LifeLike(rule) if rule.states == 2 && (is_dense || rule.lives(0)) => {
                let kernel = BitKernel::as_written(rule).into();
                (Method::Dense(kernel), dense::boards_in_stack(boards.size), 1)
            }
            Family::LifeLike(_) | Family::Marked(..) | Family::Range(_) | Family::Table(_) => {
                (Method::General(General::rule_for(&boards)?), 1, GENERAL_COST)
            }
        };
        let groups =
            boards.states.chunks(together * area).map(|states| Boards { states, ..boards });

        // Stepping takes far less time than writing every generation out, so each thread can step from
        // the start and write only its own stretch of them.
        let has_stretches = matches!((&output, &method), (Output::Every(_), Method::Dense(_)));
        let work = (cells as u128 * frames).saturating_mul(cost) + written as u128 * WRITE_COST;
        let most = groups.len() * if has_stretches { 4 } else { 1 };
        let helpers =
            Helpers::new(options.threads, if work < SHARED_FROM_CELL_STEPS { 1 } else { most });
        if helpers.threads() > 1 || groups.len() > 1 {
            options.threads = Some(NonZeroUsize::MIN);
        }
        let mut tasks = Vec::new();
        match output {
            Output::Last(to) => push_frames(&mut tasks, groups, generations, to, cells),
            Output::Every(to) => {
                let stretch = (frames as usize).div_ceil(helpers.threads().div_ceil(groups.len()));
                for (to, first) in to.chunks_mut(stretch * cells).zip((0..).step_by(stretch)) {
                    push_frames(&mut tasks, groups.clone(), first, to, cells);
                }
            }
            Output::Populations(to) => {
                let sinks = to.chunks_mut(together * frames as usize);
                let task = |(group, to)| Task::new(group, 0, Sink::Populations(to, 0));
                tasks.extend(groups.zip(sinks).map(task));
            }
        }
        tasks.reverse();
        Ok(Self { method, tasks: tasks.into(), helpers, options })
    }

    /// Steps until the deadline, and returns whether the output is complete.
    pub fn advance(&mut self, deadline: Deadline) -> Result<bool, LimitError> {
        let tasks = || self.tasks.lock().unwrap_or_else(PoisonError::into_inner);
        let (next, error) = (|| tasks().pop(), OnceLock::new());
        self.helpers.on_each_thread(|_| {
            while let Some(mut task) = next() {
                match task.advance(&self.method, self.options, deadline) {
                    Ok(true) => {}
                    Ok(false) => tasks().push(task),
                    Err(limit) => _ = error.set(limit),
                }
                if deadline.has_passed() || error.get().is_some() {
                    break;
                }
            }
        });
        error.into_inner().map_or(Ok(tasks().is_empty()), Err)
    }
}

/// Adds a task for each group of boards, which writes that group's part of each frame of `to`. A
/// frame has `cells` bytes, and the first is for the generation `first`.
fn push_frames<'a>(
    tasks: &mut Vec<Task<'a>>,
    groups: impl Iterator<Item = Boards<'a>>,
    first: u64,
    to: &'a mut [u8],
    cells: usize,
) {
    let mut frames = Vec::from_iter(to.chunks_mut(cells));
    for group in groups {
        let own = frames.iter_mut().filter_map(|frame| frame.split_off_mut(..group.states.len()));
        tasks.push(Task::new(group, first, Sink::Frames(Vec::from_iter(own).into_iter())));
    }
}

impl fmt::Debug for ArrayRun<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ArrayRun").finish_non_exhaustive()
    }
}
