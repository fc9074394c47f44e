//! A universe that remembers how it got here.

use std::{mem, time::Duration};

use crate::{
    Cell, Deadline, LimitError, Moment, Options, Rule, Run, Snapshot, Universe, deadline::Instant,
    history::Edit,
};

/// Stepping must cost this many times what the last snapshot did before another is taken, which
/// keeps snapshots near 5% of the time.
const WORK_PER_SNAPSHOT: u32 = 20;

/// Replaying this much is too quick to be worth a snapshot.
const MIN_WORK: Duration = Duration::from_millis(10);

/// A [`Universe`] together with its [`Run`]. Every change goes through here, so the run is complete.
pub struct Board {
    universe: Universe,
    run: Run,
    options: Options,
    /// Time spent stepping since the last snapshot.
    work: Duration,
    /// What the last snapshot cost.
    snapshot_cost: Duration,
}

impl Default for Board {
    /// An empty board under [`Rule::LIFE`].
    fn default() -> Self {
        let options = Options::default().watched();
        Self::start(Universe::empty(Rule::LIFE, options), Snapshot::empty(Rule::LIFE), options)
    }
}

impl Board {
    /// Starts a new run from `start`.
    pub fn new(start: Snapshot, options: Options) -> Result<Self, LimitError> {
        let options = options.watched();
        Ok(Self::start(Universe::new(&start, options)?, start, options))
    }

    fn start(universe: Universe, start: Snapshot, options: Options) -> Self {
        let (work, snapshot_cost) = (Duration::ZERO, Duration::ZERO);
        Self { universe, run: Run::new(start), options, work, snapshot_cost }
    }

    /// The present.
    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// The past.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Where the present is in the run.
    pub fn moment(&self) -> Moment {
        Moment { segment: self.run.segment(), generation: self.universe.generation() }
    }

    /// Steps as [`Universe::advance`] does.
    pub fn advance(&mut self, generations: u64, deadline: Deadline) -> Result<u64, LimitError> {
        let started = Instant::now();
        // Taken before stepping, so that its time comes out of the caller's budget.
        if self.work >= MIN_WORK.max(self.snapshot_cost * WORK_PER_SNAPSHOT) {
            self.run.push_snapshot(self.universe.snapshot(), mem::take(&mut self.work));
            self.snapshot_cost = started.elapsed();
        }
        let started = Instant::now();
        let stepped = self.universe.advance(generations, deadline);
        self.work += started.elapsed();
        stepped
    }

    /// Sets `cells` as [`Universe::set_cells`] does, as a new edit.
    pub fn set_cells(&mut self, cells: &[Cell], state: u8) -> Result<(), LimitError> {
        self.edit(Edit::Cells { cells: cells.to_vec(), state })
    }

    /// Changes the rule, as a new edit. Cells outside its grid, or in states that it lacks, die.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), LimitError> {
        self.edit(Edit::Rule(rule))
    }

    /// Carries on with other options, if the cells fit within them.
    pub fn set_options(&mut self, options: Options) -> Result<(), LimitError> {
        self.universe = Universe::new(&self.universe.snapshot(), options.watched())?;
        self.options = options.watched();
        Ok(())
    }

    fn edit(&mut self, edit: Edit) -> Result<(), LimitError> {
        edit.apply(&mut self.universe, self.options)?;
        self.run.push_edit(self.universe.generation(), edit);
        Ok(())
    }
}
