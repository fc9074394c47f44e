//! Replaying a history, which brings a universe to a given moment by stepping and editing from a
//! checkpoint.

use super::{History, Moment, Opening};
use crate::{Deadline, Edit, LimitError, Options, Snapshot, Universe};

/// A universe, and the moment of a history that it shows.
pub(crate) struct Cursor {
    pub universe: Universe,
    pub moment: Moment,
}

/// The way to a moment: the snapshot to restart from, unless the current state is closer, and the
/// edits to apply on the way.
struct Route<'a> {
    snapshot: Option<(Moment, &'a Snapshot)>,
    /// The edits to apply, latest first, each with the moment that it leads to.
    edits: Vec<(Moment, &'a [Edit])>,
}

impl History {
    fn route(&self, here: Option<Moment>, target: Moment) -> Result<Route<'_>, LimitError> {
        let mut edits = Vec::new();
        for (segment, end) in
            self.ancestry(target).take_while(|(segment, end)| segment.start <= *end)
        {
            let first = segment.snapshot().map(|snapshot| (segment.start, snapshot));
            let snapshot = self.checkpoints.before(end).or(first);
            let earliest = snapshot.map_or(segment.start, |(moment, _)| moment);
            if here.is_some_and(|here| (earliest..=end).contains(&here)) {
                return Ok(Route { snapshot: None, edits });
            }
            match &segment.opening {
                Opening::Edits(opening) if snapshot.is_none() => {
                    edits.push((segment.start, opening))
                }
                _ => return Ok(Route { snapshot, edits }),
            }
        }
        Err(LimitError::Forgotten)
    }
}

impl Cursor {
    /// Works toward `target` until the deadline, and returns whether it has arrived. It never stops
    /// between two edits of one generation, unless `target` lies between them.
    pub fn seek(
        &mut self,
        history: &History,
        target: Moment,
        deadline: Deadline,
    ) -> Result<bool, LimitError> {
        let Route { snapshot, mut edits } = history.route(Some(self.moment), target)?;
        if let Some((moment, snapshot)) = snapshot {
            self.universe.restart(snapshot)?;
            self.moment = moment;
        }
        loop {
            let stop = edits.last().map_or(target, |&(start, _)| start).generation;
            if self.moment.generation < stop {
                let outcome = self.universe.advance(stop - self.moment.generation, deadline);
                self.moment = self.moment.at(self.universe.generation());
                outcome?;
            }
            match edits.pop() {
                Some((start, edits)) if self.moment.generation == stop => {
                    Edit::apply(edits, &mut self.universe)?;
                    self.moment = start;
                }
                _ => return Ok(self.moment == target),
            }
        }
    }
}

/// Shows moments of a [`History`] again, on a universe of its own.
pub struct Replay {
    history: History,
    options: Options,
    cursor: Option<Cursor>,
    /// The snapshots that [`Replay::seek_back`] has kept, earliest first.
    kept: Vec<(Moment, Snapshot)>,
    /// The moment that [`Replay::seek_back`] is on its way to, so that a call after a pause does
    /// not start again.
    waypoint: Option<Moment>,
}

impl Replay {
    /// A replay of `history`. It does no work until the first [`seek`](Self::seek).
    pub fn new(history: History, options: Options) -> Self {
        Self { history, options, cursor: None, kept: Vec::new(), waypoint: None }
    }

    /// Works toward `target`, and returns the universe at that moment. Returns `None` if the
    /// deadline passes first, and the next call continues the work.
    pub fn seek(
        &mut self,
        target: Moment,
        deadline: Deadline,
    ) -> Result<Option<&Universe>, LimitError> {
        let cursor = match self.cursor.take() {
            Some(cursor) => cursor,
            None => {
                let route = self.history.route(None, target)?;
                let (moment, snapshot) = route.snapshot.ok_or(LimitError::Forgotten)?;
                Cursor { universe: Universe::new(snapshot, self.options)?, moment }
            }
        };
        let cursor = self.cursor.insert(cursor);
        Ok(cursor.seek(&self.history, target, deadline)?.then_some(&cursor.universe))
    }

    /// Works as [`seek`](Self::seek) does, but returns a snapshot. If the history already holds one
    /// of that moment, this usually avoids making a universe, which takes several times the memory.
    pub fn snapshot(
        &mut self,
        target: Moment,
        deadline: Deadline,
    ) -> Result<Option<Snapshot>, LimitError> {
        match self.history.route(None, target)?.snapshot {
            // Repetitive cells still go through a universe, which returns them as a quadtree that
            // makes a far smaller file.
            Some((moment, cells)) if moment == target && !cells.is_repetitive() => {
                Ok(Some(cells.clone()))
            }
            _ => Ok(self.seek(target, deadline)?.map(Universe::snapshot)),
        }
    }

    /// Seeks to the last of `moments`, which must be in order, for a caller that will go on to ask
    /// for the earlier ones.
    ///
    /// It keeps a snapshot halfway to the target, another halfway from there, and so on. Going back
    /// through n moments then takes log₂ n snapshots, and steps past each moment at most that many
    /// times.
    pub fn seek_back(
        &mut self,
        moments: &[Moment],
        deadline: Deadline,
    ) -> Result<Option<&Universe>, LimitError> {
        let &target = moments.last().ok_or(LimitError::Forgotten)?;
        self.kept.retain(|&(moment, _)| moment <= target);
        loop {
            let latest = self.kept.last();
            let passed =
                latest.map_or(0, |&(kept, _)| moments.partition_point(|&moment| moment <= kept));
            let halfway =
                moments.get(latest.map_or(0, |_| passed.midpoint(moments.len()))).copied();
            let waypoint = halfway.unwrap_or(target);
            if let (Some(cursor), Some((moment, snapshot))) = (&mut self.cursor, latest)
                && self.waypoint.replace(waypoint) != Some(waypoint)
                && cursor.moment != *moment
            {
                cursor.universe.restart(snapshot)?;
                cursor.moment = *moment;
            }
            if waypoint == target {
                return self.seek(target, deadline);
            }
            let Some(snapshot) = self.seek(waypoint, deadline)?.map(Universe::snapshot) else {
                return Ok(None);
            };
            self.kept.push((waypoint, snapshot));
        }
    }
}

impl std::fmt::Debug for Replay {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replay").finish_non_exhaustive()
    }
}
