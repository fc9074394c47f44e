//! The past of a board, kept as edits and occasional snapshots, and replayed on demand.

use std::{sync::Arc, time::Duration};

use crate::{Cell, Deadline, LimitError, Options, Rule, Snapshot, Universe};

/// The most snapshots in a run.
const MAX_CHECKPOINTS: usize = 64;

/// The most memory for snapshots, beyond a run's first and latest.
const CHECKPOINT_BYTES: usize = 256 << 20;

/// A replay steps on rather than start again from a later snapshot, unless that saves this much.
/// A new engine has to learn the pattern again.
const WORTH_A_FRESH_START: Duration = Duration::from_millis(250);

/// A point in a [`Run`]. Later moments compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// The number of edits made so far. Each starts a new segment of the run.
    pub(crate) segment: usize,
    pub(crate) generation: u64,
}

impl Moment {
    /// The generation count at this moment.
    pub fn generation(self) -> u64 {
        self.generation
    }
}

/// A change made from outside the rule.
pub(crate) enum Edit {
    Cells { cells: Vec<Cell>, state: u8 },
    Rule(Rule),
}

impl Edit {
    pub fn apply(&self, universe: &mut Universe, options: Options) -> Result<(), LimitError> {
        match self {
            Self::Cells { cells, state } => universe.set_cells(cells, *state)?,
            Self::Rule(rule) => {
                *universe = Universe::new(&universe.snapshot().with_rule(*rule)?, options)?
            }
        }
        Ok(())
    }
}

#[derive(Clone)]
struct Checkpoint {
    moment: Moment,
    snapshot: Snapshot,
    /// Time spent stepping from the start of the run to here.
    work: Duration,
}

/// Everything that has happened to a board since it was cleared, filled or opened.
///
/// Its size follows the edits made and not the generations stepped. A clone shares the cells, and
/// can go to another thread.
#[derive(Clone)]
pub struct Run {
    /// Each edit with the generation it was made in. Edit `n` ends segment `n`.
    edits: Vec<(u64, Arc<Edit>)>,
    /// In order. The first is the start of the run.
    checkpoints: Vec<Checkpoint>,
}

impl Run {
    pub(crate) fn new(start: Snapshot) -> Self {
        let moment = Moment { segment: 0, generation: start.generation() };
        let checkpoints = vec![Checkpoint { moment, snapshot: start, work: Duration::ZERO }];
        Self { edits: Vec::new(), checkpoints }
    }

    pub(crate) fn segment(&self) -> usize {
        self.edits.len()
    }

    pub(crate) fn push_edit(&mut self, generation: u64, edit: Edit) {
        self.edits.push((generation, Arc::new(edit)));
    }

    /// Adds a snapshot of the latest segment, `work` of stepping after the one before.
    pub(crate) fn push_snapshot(&mut self, snapshot: Snapshot, work: Duration) {
        let moment = Moment { segment: self.segment(), generation: snapshot.generation() };
        let work = self.checkpoints.last().map_or(work, |previous| previous.work + work);
        self.checkpoints.push(Checkpoint { moment, snapshot, work });

        // Drop the snapshot whose loss leaves the smallest gap for its age. That keeps the recent
        // past dense, and any moment's replay a small share of the time since.
        while self.is_over_budget() {
            let gap_for_age = |index: usize| {
                let (before, after) = (&self.checkpoints[index - 1], &self.checkpoints[index + 1]);
                (after.work - before.work).div_duration_f64(work - before.work)
            };
            let inner = 1..self.checkpoints.len() - 1;
            match inner.min_by(|&a, &b| gap_for_age(a).total_cmp(&gap_for_age(b))) {
                Some(index) => self.checkpoints.remove(index),
                None => break,
            };
        }
    }

    fn is_over_budget(&self) -> bool {
        let inner = self.checkpoints.iter().skip(1).rev().skip(1);
        self.checkpoints.len() > MAX_CHECKPOINTS
            || inner.map(|checkpoint| checkpoint.snapshot.bytes()).sum::<usize>() > CHECKPOINT_BYTES
    }

    /// The latest checkpoint that is not after `moment`.
    fn checkpoint_for(&self, moment: Moment) -> &Checkpoint {
        let later = self.checkpoints.partition_point(|checkpoint| checkpoint.moment <= moment);
        &self.checkpoints[later.saturating_sub(1)]
    }
}

/// Shows moments of a [`Run`] again, on a universe of its own.
pub struct Replay {
    run: Run,
    options: Options,
    /// The universe, and the segment it is in.
    position: Option<(Universe, usize)>,
}

impl Replay {
    /// A replay of `run`. It does no work until the first [`seek`](Self::seek).
    pub fn new(run: Run, options: Options) -> Self {
        Self { run, options, position: None }
    }

    /// Works toward `target`, a moment of this run. Returns the universe as it was then, or `None`
    /// if the deadline came first; call again to carry on.
    pub fn seek(
        &mut self,
        target: Moment,
        deadline: Deadline,
    ) -> Result<Option<&Universe>, LimitError> {
        let checkpoint = self.run.checkpoint_for(target);
        let on_the_way = self.position.take().filter(|(universe, segment)| {
            let here = Moment { segment: *segment, generation: universe.generation() };
            here <= target
                && checkpoint.work.saturating_sub(self.run.checkpoint_for(here).work)
                    < WORTH_A_FRESH_START
        });
        let (universe, segment) = self.position.insert(match on_the_way {
            Some(position) => position,
            None => (Universe::new(&checkpoint.snapshot, self.options)?, checkpoint.moment.segment),
        });
        loop {
            let edit = self.run.edits.get(*segment).filter(|_| *segment < target.segment);
            let stop = edit.map_or(target.generation, |&(generation, _)| generation);
            let remaining = stop.saturating_sub(universe.generation());
            if universe.advance(remaining, deadline)? < remaining {
                return Ok(None);
            }
            match edit {
                Some((_, edit)) => edit.apply(universe, self.options)?,
                None => return Ok(Some(universe)),
            }
            *segment += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_keeps_few_snapshots_with_the_recent_ones_dense() {
        let mut universe = Universe::empty(Rule::LIFE, Options::default());
        let mut run = Run::new(universe.snapshot());
        for _ in 0..10_000 {
            universe.advance(1, Deadline::NEVER).unwrap();
            run.push_snapshot(universe.snapshot(), Duration::from_millis(10));
        }
        assert_eq!(run.checkpoints.len(), MAX_CHECKPOINTS);
        assert_eq!(run.checkpoints[0].moment.generation, 0);
        for generation in 0..=10_000 {
            let found = run.checkpoint_for(Moment { segment: 0, generation }).moment.generation;
            assert!(generation - found <= (10_000 - generation) / 2, "{generation} from {found}");
        }
    }
}
