//! Seeking, which takes a board to another moment in slices of work that each end at a deadline.

use std::time::Duration;

use super::{Board, Place};
use crate::{Deadline, LimitError, Moment, Snapshot, deadline::Instant};

/// A seek beyond the end of the timeline stops about this many times to count the population, so
/// that the plot has no gap. It gives up counting after `COUNTING_TIME`.
const COUNTS_ON_THE_WAY: u64 = 256;
const COUNTING_TIME: Duration = Duration::from_millis(40);

pub(super) struct Seek {
    target: Moment,
    /// Where the board was when the seek began. Cancelling returns to this place and to `snapshot`.
    origin: Place,
    snapshot: Snapshot,
    /// For each undo or redo since the seek began, whether it was an undo. Cancelling reverses
    /// them.
    swaps: Vec<bool>,
    /// Whether the target is beyond the timeline, which makes going there a step to undo.
    is_onward: bool,
    /// The generation that the seek's first slice reached, from which its progress is measured.
    from: Option<u64>,
    spent: Duration,
}

impl Seek {
    pub fn origin(&self) -> Place {
        self.origin.clone()
    }
}

impl Board {
    /// Begins a seek to a generation of the [`timeline`](Self::timeline), or one beyond it.
    pub fn seek(&mut self, generation: u64) {
        self.begin_seek(Place { moment: self.timeline().moment_at(generation), ..self.place() });
    }

    /// Makes the next step the point that [`undo`](Self::undo) returns to.
    pub fn mark_resumption(&mut self) {
        self.stacks.note_seek();
    }

    /// Begins a seek to where stepping last began, or else to just before the last edit. Returns
    /// whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        self.swap(true)
    }

    /// Begins a seek to the moment that the last [`undo`](Self::undo) left. Returns whether there
    /// was anything to redo.
    pub fn redo(&mut self) -> bool {
        self.swap(false)
    }

    /// Clears the undo and redo stacks.
    pub fn forget_undo(&mut self) {
        self.stacks = Default::default();
        self.seek.iter_mut().for_each(|seek| seek.swaps.clear());
    }

    /// Whether there is anything to undo.
    pub fn can_undo(&self) -> bool {
        self.undo_destination().is_some()
    }

    /// Whether there is anything to redo.
    pub fn can_redo(&self) -> bool {
        self.redo_destination().is_some()
    }

    /// The moment that [`undo`](Self::undo) would go to.
    pub fn undo_destination(&self) -> Option<Moment> {
        self.stacks.next(true)
    }

    /// The moment that [`redo`](Self::redo) would go to.
    pub fn redo_destination(&self) -> Option<Moment> {
        self.stacks.next(false)
    }

    /// The moment that the board is at, or is on its way to.
    pub fn destination(&self) -> Moment {
        self.seek.as_ref().map_or(self.moment(), |seek| seek.target)
    }

    /// How far a seek has got, from 0 to 1, if one is under way.
    pub fn seek_progress(&self) -> Option<f32> {
        let seek = self.seek.as_ref()?;
        let share = |from: u64| {
            let done = self.moment().generation().saturating_sub(from);
            (done as f32 / seek.target.generation().saturating_sub(from).max(1) as f32).min(1.0)
        };
        Some(seek.from.map_or(0.0, share))
    }

    /// Works on the current seek until the deadline, and returns whether it is finished. After an
    /// error, the board is back where the seek began.
    pub fn travel(&mut self, deadline: Deadline) -> Result<bool, LimitError> {
        while let Some(Seek { target, spent, .. }) = self.seek {
            let (first, last) = (self.timeline().first(), self.timeline().last());
            let stride = ((target.generation() - first) / COUNTS_ON_THE_WAY).max(1);
            let stop = target.generation().min(last.saturating_add(1 << stride.ilog2()));
            let is_counting = target.generation() > last && spent < COUNTING_TIME;

            let started = Instant::now();
            let (stop, slice) = match is_counting {
                true => (target.at(stop), deadline.or_at(started + COUNTING_TIME)),
                false => (target, deadline),
            };
            if let Err(limit) = self.work_toward(stop, slice) {
                self.cancel_seek()?;
                return Err(limit);
            }
            let here = self.moment();
            if let Some(seek) = self.seek.take_if(|_| here == target).filter(|seek| seek.is_onward)
            {
                self.stacks.note_step(seek.origin);
                self.stacks.note_seek();
            }
            if let Some(seek) = &mut self.seek {
                seek.spent += started.elapsed();
                seek.from.get_or_insert(here.generation());
            }
            if deadline.has_passed() {
                break;
            }
        }
        Ok(self.seek.is_none())
    }

    /// Returns the board to where the current seek began, if there is one.
    pub fn cancel_seek(&mut self) -> Result<(), LimitError> {
        let Some(seek) = &self.seek else { return Ok(()) };
        let origin = seek.origin();
        self.cursor.universe.restart(&seek.snapshot)?;
        self.abandon_seek();
        (self.cursor.moment, self.commentary) = (origin.moment, origin.commentary);
        self.path = self.history.path_to(origin.tip);
        Ok(())
    }

    /// Ends the current seek, restores the undo and redo stacks, and returns the snapshot from
    /// which the seek began.
    pub(super) fn abandon_seek(&mut self) -> Option<Snapshot> {
        let mut place = Place { moment: self.destination(), ..self.place() };
        let seek = self.seek.take()?;
        for was_undo in seek.swaps.into_iter().rev() {
            place = self.stacks.swap(!was_undo, place.clone()).unwrap_or(place);
        }
        Some(seek.snapshot)
    }

    fn swap(&mut self, is_undo: bool) -> bool {
        let here = Place { moment: self.destination(), ..self.place() };
        let Some(there) = self.stacks.swap(is_undo, here) else { return false };
        self.begin_seek(there);
        self.seek.iter_mut().for_each(|seek| seek.swaps.push(is_undo));
        true
    }

    fn begin_seek(&mut self, to: Place) {
        self.stacks.note_seek();
        let (origin, snapshot, swaps) = match self.seek.take() {
            Some(Seek { origin, snapshot, swaps, .. }) => (origin, snapshot, swaps),
            None => (self.place(), self.take_snapshot(false), Vec::new()),
        };
        if to.tip.segment != self.place().tip.segment {
            self.path = self.history.path_to(to.tip);
        }
        self.commentary = to.commentary;
        let is_onward = to.moment.generation() > self.timeline().last();
        self.seek = Some(Seek {
            target: to.moment,
            origin,
            snapshot,
            swaps,
            is_onward,
            from: None,
            spent: Duration::ZERO,
        });
    }
}
