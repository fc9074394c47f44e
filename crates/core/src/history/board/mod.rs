//! A universe that remembers how it got here.

mod budget;
mod resume;
mod seek;
mod undo;

use std::{mem, time::Duration};

pub use self::resume::StoredRun;
use self::{
    seek::Seek,
    undo::{Place, UndoStacks},
};
use super::Cursor;
use crate::{
    Deadline, Edit, History, LimitError, Moment, Options, Rule, Snapshot, Timeline, Universe,
    deadline::Instant,
};

/// Stepping must cost this many times what the last snapshot did before another is taken, which
/// keeps snapshots near 3% of the time. Likewise for counting the population.
const WORK_PER_SNAPSHOT: u32 = 32;
const WORK_PER_COUNT: u32 = 50;

/// Replaying this much is too quick to be worth a snapshot.
const MIN_WORK: Duration = Duration::from_millis(5);

/// A [`Universe`] together with its [`History`]. Every change goes through here, so that any
/// generation can be shown again and any edit taken back.
///
/// Going to another moment can take long. [`seek`](Self::seek), [`undo`](Self::undo) and
/// [`redo`](Self::redo) only begin, and [`travel`](Self::travel) does the work. A change made on
/// the way first returns to where the seek began.
pub struct Board {
    cursor: Cursor,
    history: History,
    /// The first moment of each segment of the timeline.
    path: Vec<Moment>,
    stacks: UndoStacks,
    seek: Option<Seek>,
    budget: budget::Budget,
    snapshots: PeriodicWork,
    counts: PeriodicWork,
    last_count: u128,
}

/// Something done now and then while stepping, at a set share of the time.
#[derive(Default)]
struct PeriodicWork {
    /// Time spent stepping since it was last done.
    work: Duration,
    /// What it cost then.
    cost: Duration,
    /// What it has cost so far this time.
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
        let (stacks, budget, snapshots, counts) = Default::default();
        let path = history.path_to(cursor.moment);
        Self { cursor, history, path, stacks, seek: None, budget, snapshots, counts, last_count: 0 }
    }

    /// The present. During a seek, it is some moment on the way.
    pub fn universe(&self) -> &Universe {
        &self.cursor.universe
    }

    /// A copy of the present, or `None` if the deadline comes first. The next call carries on, unless
    /// the board has changed meanwhile.
    pub fn snapshot_by(&mut self, deadline: Deadline) -> Option<Snapshot> {
        self.cursor.universe.snapshot_by(deadline)
    }

    /// Where the present is in the history.
    pub fn moment(&self) -> Moment {
        self.cursor.moment
    }

    /// All that is remembered, other runs and abandoned futures included.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The run that the present is part of.
    pub fn timeline(&self) -> Timeline<'_> {
        Timeline { history: &self.history, path: &self.path }
    }

    /// Steps as [`Universe::advance`] does. In the past, the edits are made again on the way, and
    /// forgotten generations are passed over.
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

    /// Makes `edits` as one step to undo, or fails and makes none. In the past, this starts a new
    /// future.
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

    /// As [`edit`](Self::edit), but if nothing has happened since the last edit, as part of that.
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

    /// Goes over to the run of `other`, as one step to undo.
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
        self.snapshots = PeriodicWork::default();
        self.counts = PeriodicWork::default();
        self.stacks.note_edit(before);
        self.stacks.note_seek();
        self.keep_to_budget();
    }

    /// Carries on with other options, if the cells fit within them.
    pub fn set_options(&mut self, options: Options) -> Result<(), LimitError> {
        self.cursor.universe = Universe::new(&self.universe().snapshot(), options.watched())?;
        Ok(())
    }

    fn place(&self) -> Place {
        Place { moment: self.moment(), tip: *self.path.last().unwrap_or(&self.cursor.moment) }
    }

    /// Says whether `target` was reached by the deadline.
    fn work_toward(&mut self, target: Moment, deadline: Deadline) -> Result<bool, LimitError> {
        loop {
            // Before stepping, so that its time comes out of the caller's budget.
            if !self.take_snapshot_if_due(deadline) {
                return Ok(false);
            }
            let (started, from) = (Instant::now(), self.moment());
            let slice = deadline.or_at(started + self.work_per_snapshot());
            let has_arrived = self.cursor.seek(&self.history, target, slice);
            // A snapshot passed on the way makes the work before it count for nothing.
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
        /// The interface counts the population for each frame anyway.
        const NEGLIGIBLE: Duration = Duration::from_micros(100);
        /// So few take less than that, whatever a browser's coarse clock says.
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

    /// Says whether none is due any more.
    fn take_snapshot_if_due(&mut self, deadline: Deadline) -> bool {
        self.snapshots.work < self.work_per_snapshot()
            || self.checkpoint_by(false, deadline).is_some()
    }

    /// The present, which becomes a checkpoint.
    fn take_snapshot(&mut self, is_anchor: bool) -> Snapshot {
        self.checkpoint_by(is_anchor, Deadline::NEVER)
            .unwrap_or_else(|| unreachable!("there is no deadline"))
    }

    /// The same, unless the deadline comes first.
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
