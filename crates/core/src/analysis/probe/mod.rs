//! Probes, which test a guess about the population by running far ahead.
//!
//! A population can repeat for a long time while a glider is still on its way to a collision. A
//! probe runs a copy of the board for long enough for any such collision to happen. It is limited
//! by the work that it does and not by time, so that every machine gives the same answer.

mod jumps;
mod steps;

use self::{jumps::Jumps, steps::Steps};
use super::guess::Guess;
use crate::{Deadline, Grid, LimitError, Options, Snapshot};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Holds,
    /// The guess is wrong, though it still held after this many generations.
    Fails(u64),
    /// The probe reached its limit of work before it could decide.
    Undecided,
}

impl Outcome {
    /// Returns the number of elapsed generations at which to test another guess, given that this
    /// one was made after `elapsed`. The wait grows with `elapsed`, so that probes take a bounded
    /// share of the time.
    pub fn next_try(self, elapsed: u64) -> u64 {
        let (shortest, longest) = (elapsed / 4, elapsed.saturating_mul(3));
        elapsed.saturating_add(match self {
            Self::Fails(calm) => calm.clamp(shortest, longest),
            _ => longest,
        })
    }
}

/// The longer side of the pattern's bounding box, or 64 cells if that is more.
fn size_of_pattern(cells: &Snapshot) -> u64 {
    cells.bounds().map_or(0, |bounds| bounds.width().max(bounds.height())).max(64)
}

pub(super) struct Probe {
    pub guess: Guess,
    method: Method,
}

enum Method {
    Jumps(Box<Jumps>),
    Steps(Box<Steps>),
}

impl Probe {
    pub fn new(start: Snapshot, guess: Guess, options: Options) -> Result<Self, LimitError> {
        if start.rule().grid() == Grid::INFINITE {
            let horizon = jumps::horizon(&start);
            return Self::as_if_unbounded(&start, guess, horizon, options);
        }
        Ok(Self { guess, method: Method::Steps(Box::new(Steps::new(start, guess, options)?)) })
    }

    /// Tests the guess on the infinite plane, for at least `horizon` generations.
    pub fn as_if_unbounded(
        start: &Snapshot,
        guess: Guess,
        horizon: u64,
        options: Options,
    ) -> Result<Self, LimitError> {
        if start.rule().is_long_range() {
            let steps = Steps::new(start.unbounded(), guess, options)?;
            return Ok(Self { guess, method: Method::Steps(Box::new(steps)) });
        }
        let jumps = Jumps::new(&start.unbounded(), guess, horizon, options)?;
        Ok(Self { guess, method: Method::Jumps(Box::new(jumps)) })
    }

    /// Works until the deadline, and returns the outcome once there is one.
    pub fn advance(&mut self, deadline: Deadline) -> Option<Outcome> {
        let outcome = match &mut self.method {
            Method::Jumps(jumps) => jumps.advance(deadline),
            Method::Steps(steps) => steps.advance(deadline),
        };
        outcome.unwrap_or(Some(Outcome::Undecided))
    }

    /// The board as far ahead as it has been run.
    pub fn end(&self) -> Snapshot {
        match &self.method {
            Method::Jumps(jumps) => jumps.engine.snapshot(),
            Method::Steps(steps) => steps.universe.snapshot(),
        }
    }
}
