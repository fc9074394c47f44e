//! The board, which is a universe together with its history.

mod budget;
mod resume;
mod seek;
mod undo;

use std::{mem, sync::Arc, time::Duration};

pub use self::resume::StoredRun;
use self::{
    seek::Seek,
    undo::{Place, UndoStacks},
};
use super::Cursor;
use crate::{
    Commentary, Deadline, Edit, History, LimitError, Moment, Options, Rule, Snapshot, Timeline,
    Universe, deadline::Instant,
};

/// Stepping must take this many times as long as the last snapshot did before another is taken,
/// which keeps snapshots near 3% of the time.
const WORK_PER_SNAPSHOT: u32 = 32;

/// Stepping must take this many times as long as the last count of the population did before the
/// cells are counted again.
const WORK_PER_COUNT: u32 = 50;

/// The least stepping time between two snapshots. Less work is so quick to replay that a snapshot
/// would not help.
const MIN_WORK: Duration = Duration::from_millis(5);

/// A [`Universe`] together with its [`History`]. Every change goes through the board, so that any
/// generation can be shown again and any edit undone.
///
/// Going to another moment can take a long time, so [`seek`](Self::seek), [`undo`](Self::undo) and
/// [`redo`](Self::redo) only begin a *seek*, and [`travel`](Self::travel) does the work. Stepping
/// or editing during a seek first returns the board to where the seek began.
///
/// ```
/// use lifelapse_core::{Board, Deadline, Options, Pattern};
///
/// let r_pentomino = "b2o$2o$bo!".parse::<Pattern>()?.snapshot;
/// let mut board = Board::new(r_pentomino, Options::default())?;
/// board.advance(2000, Deadline::NEVER)?;
///
/// board.seek(1103);
/// board.travel(Deadline::NEVER)?;
/// assert_eq!(board.universe().generation(), 1103);
/// assert_eq!(board.universe().population(), 116);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Board {
    cursor: Cursor,
    history: History,
    /// The first moment of each segment of the timeline.
    path: Vec<Moment>,
    commentary: Arc<Commentary>,
    stacks: UndoStacks,
    seek: Option<Seek>,
    budget: budget::Budget,
    snapshots: PeriodicWork,
    counts: PeriodicWork,
    last_count: u128,
}

/// The timing of a task that is done now and then while stepping, so that it takes a fixed share of
/// the time.
#[derive(Default)]
struct PeriodicWork {
    /// The time spent stepping since the task was last done.
    work: Duration,
    /// The time that the task took when it was last done.
    cost: Duration,
    /// The time that the task has taken so far, while it is paused at a deadline.
    spent: Duration,
}

impl Default for Board {
    /// An empty board under [`Rule::LIFE`].
    fn default() -> Self {
        let universe = Universe::empty(Rule::LIFE, Options::default().watched());
        let mut history = History::default();
        let moment = history.push_snapshot(None, Snapshot::empty(Rule::LIFE));
        Self::with(Cursor { universe, moment }, history)
    }
}

impl Board {
    /// Starts a run from `start`.
    pub fn new(start: Snapshot, options: Options) -> Result<Self, LimitError> {
        let universe = Universe::new(&start, options.watched())?;
        let mut history = History::default();
        let moment = history.push_snapshot(None, start);
        Ok(Self::with(Cursor { universe, moment }, history))
    }

    fn with(cursor: Cursor, history: History) -> Self {
        let (commentary, stacks, budget, snapshots, counts) = Default::default();
        let path = history.path_to(cursor.moment);
        Self {
            cursor,
            history,
            path,
            commentary,
            stacks,
            seek: None,
            budget,
            snapshots,
            counts,
            last_count: 0,
        }
    }

    /// Gives a new board the labels and the tour that it starts with.
    #[must_use]
    pub fn with_commentary(self, commentary: Arc<Commentary>) -> Self {
        Self { commentary, ..self }
    }

    /// The board's labels and tour, which are the same in every generation.
    pub fn commentary(&self) -> &Arc<Commentary> {
        &self.commentary
    }

    /// Replaces the commentary, as one step to undo. With `is_amendment`, the change joins the
    /// previous edit's step if nothing has happened since that edit.
    pub fn set_commentary(
        &mut self,
        commentary: Commentary,
        is_amendment: bool,
    ) -> Result<(), LimitError> {
        self.cancel_seek()?;
        if !is_amendment || !self.stacks.is_amendable() {
            self.stacks.note_edit(self.place());
        }
        self.commentary = commentary.into();
        Ok(())
    }

    /// The universe at the present moment. During a seek, that is some moment on the way to the
    /// target.
    pub fn universe(&self) -> &Universe {
        &self.cursor.universe
    }

    /// Returns a snapshot of the present, or `None` if the deadline passes first. The next call
    /// continues the work, unless the board has changed meanwhile.
    pub fn snapshot_by(&mut self, deadline: Deadline) -> Option<Snapshot> {
        self.cursor.universe.snapshot_by(deadline)
    }

    /// Where the present is in the history.
    pub fn moment(&self) -> Moment {
        self.cursor.moment
    }

    /// Everything that the board remembers, including other runs and abandoned branches.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The timeline of the run and the branch that the present moment is on.
    pub fn timeline(&self) -> Timeline<'_> {
        Timeline { history: &self.history, path: &self.path }
    }

    /// Steps as [`Universe::advance`] does. If the board was rewound, later edits happen again at
    /// the generations where they were made, and forgotten generations are skipped.
    pub fn advance(&mut self, generations: u64, deadline: Deadline) -> Result<u64, LimitError> {
        self.cancel_seek()?;
        let from = self.moment().generation();
        let target = from.checked_add(generations).ok_or(LimitError::Generations)?;
        if generations > 0 {
            self.stacks.note_step(self.place());
            self.work_toward(self.timeline().moment_at(target), deadline)?;
        }
        Ok(self.moment().generation() - from)
    }

    /// Applies `edits` as one step to undo, or fails and applies none. If the board was rewound,
    /// this starts a new branch of the history.
    pub fn edit(&mut self, edits: Vec<Edit>) -> Result<(), LimitError> {
        self.cancel_seek()?;
        let before = self.place();
        if self.budget.wants_anchor() {
            self.take_snapshot(true);
        }
        self.make(edits)?;
        self.stacks.note_edit(before);
        self.keep_to_budget();
        Ok(())
    }

    /// Applies `edits` as [`edit`](Self::edit) does, except that they join the previous edit's undo
    /// step if nothing has happened since that edit.
    pub fn amend(&mut self, edits: Vec<Edit>) -> Result<(), LimitError> {
        if self.seek.is_some() || !self.stacks.is_amendable() {
            return self.edit(edits);
        }
        self.make(edits)?;
        self.keep_to_budget();
        Ok(())
    }

    fn make(&mut self, edits: Vec<Edit>) -> Result<(), LimitError> {
        self.take_snapshot_if_due(Deadline::NEVER);
        let (started, here) = (Instant::now(), self.moment());
        Edit::apply(&edits, &mut self.cursor.universe)?;
        self.snapshots.work += started.elapsed();

        let bytes = self.history.fixed_bytes();
        let population = Some(self.universe().population());
        self.cursor.moment = self.history.push_edits(here, edits, population);
        self.budget.note_edit(self.history.fixed_bytes() - bytes);
        self.path.truncate(self.path.partition_point(|&start| start <= here));
        self.path.push(self.cursor.moment);
        Ok(())
    }

    /// Replaces the current run with that of `other`, as one step to undo.
    pub fn replace(&mut self, other: Self) {
        let before = self.seek.as_ref().map_or(self.place(), Seek::origin);
        match self.abandon_seek() {
            Some(snapshot) => {
                self.history.checkpoints.insert(before.moment, snapshot, Duration::ZERO, false)
            }
            None => drop(self.take_snapshot(false)),
        }
        self.history.absorb(other.history);
        self.cursor = other.cursor;
        self.path = other.path;
        self.commentary = other.commentary;
        self.snapshots = PeriodicWork::default();
        self.counts = PeriodicWork::default();
        self.stacks.note_edit(before);
        self.stacks.note_seek();
        self.keep_to_budget();
    }

    /// Changes the engine's options. It fails and changes nothing if the cells do not fit within
    /// the new limits.
    pub fn set_options(&mut self, options: Options) -> Result<(), LimitError> {
        self.cursor.universe = Universe::new(&self.universe().snapshot(), options.watched())?;
        Ok(())
    }

    fn place(&self) -> Place {
        let tip = *self.path.last().unwrap_or(&self.cursor.moment);
        Place { moment: self.moment(), tip, commentary: Arc::clone(&self.commentary) }
    }

    /// Steps and replays toward `target`, taking snapshots on the way. Returns whether it arrived
    /// before the deadline.
    fn work_toward(&mut self, target: Moment, deadline: Deadline) -> Result<bool, LimitError> {
        loop {
            // The snapshot is taken before stepping, so that its time counts against the caller's
            // deadline.
            if !self.take_snapshot_if_due(deadline) {
                return Ok(false);
            }
            let (started, from) = (Instant::now(), self.moment());
            let slice = deadline.or_at(started + self.work_per_snapshot());
            let has_arrived = self.cursor.seek(&self.history, target, slice);
            // After passing a checkpoint or going backward, the time spent earlier is no longer the
            // cost of replaying to here, so it is reset.
            if self.history.checkpoints.before(self.moment()).is_some_and(|(at, _)| at > from)
                || self.moment() < from
            {
                self.snapshots.work = Duration::ZERO;
            }
            self.snapshots.work += started.elapsed();
            self.counts.work += started.elapsed();
            self.record_progress();
            if has_arrived? {
                return Ok(true);
            } else if deadline.has_passed() {
                return Ok(false);
            }
        }
    }

    fn record_progress(&mut self) {
        /// A population count that is faster than this is never skipped, since the interface makes
        /// one for each frame anyway.
        const NEGLIGIBLE: Duration = Duration::from_micros(100);
        /// Counting fewer cells than this is always negligible, whatever a browser's coarse clock
        /// reports.
        const FEW_CELLS: u128 = 1 << 14;
        let Self { history, cursor, counts, last_count, path, .. } = self;
        history.note_reached(cursor.moment);
        let is_cheap = counts.cost < NEGLIGIBLE || *last_count < FEW_CELLS;
        if is_cheap || counts.work >= counts.cost * WORK_PER_COUNT {
            history.note_population(path, cursor.moment, || {
                let (started, population) = (Instant::now(), cursor.universe.population());
                *counts = PeriodicWork { work: Duration::ZERO, cost: started.elapsed(), ..*counts };
                *last_count = population;
                population
            });
        }
    }

    fn work_per_snapshot(&self) -> Duration {
        MIN_WORK.max(self.snapshots.cost * WORK_PER_SNAPSHOT)
    }

    /// Takes a snapshot if one is due. Returns false if the deadline interrupted it.
    fn take_snapshot_if_due(&mut self, deadline: Deadline) -> bool {
        self.snapshots.work < self.work_per_snapshot()
            || self.checkpoint_by(false, deadline).is_some()
    }

    /// Takes a snapshot of the present, and keeps it as a checkpoint.
    fn take_snapshot(&mut self, is_anchor: bool) -> Snapshot {
        self.checkpoint_by(is_anchor, Deadline::NEVER)
            .unwrap_or_else(|| unreachable!("there is no deadline"))
    }

    /// Takes a snapshot of the present and keeps it as a checkpoint, or returns `None` if the
    /// deadline passes first.
    fn checkpoint_by(&mut self, is_anchor: bool, deadline: Deadline) -> Option<Snapshot> {
        let (started, here) = (Instant::now(), self.moment());
        let snapshot = match self.history.checkpoints.before(here) {
            Some((at, known)) if at == here => known.clone(),
            _ => {
                let made = self.cursor.universe.snapshot_by(deadline);
                self.snapshots.spent += started.elapsed();
                let made = made?;
                self.snapshots.cost = mem::take(&mut self.snapshots.spent);
                made
            }
        };
        let work = mem::take(&mut self.snapshots.work);
        self.history.checkpoints.insert(here, snapshot.clone(), work, is_anchor);
        self.thin_snapshots();
        Some(snapshot)
    }
}

impl std::fmt::Debug for Board {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Board")
            .field("universe", &self.universe())
            .field("timeline", &self.timeline())
            .finish_non_exhaustive()
    }
}
