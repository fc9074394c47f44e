//! Telling when a board has settled.
//!
//! Most soups throw off gliders, so their cells never repeat exactly. Their population does repeat,
//! so that is what is watched.

use std::{collections::VecDeque, task::Poll};

use super::{
    Kind,
    guess::{Guess, MIN_PERIODS, regular_span},
    probe::{Outcome, Probe},
    shape::lone_spaceship,
};
use crate::{Deadline, LimitError, Options, Universe};

/// The number of populations that are remembered, which makes 4,096 the longest period that can be
/// found.
const MEMORY: usize = 4096 * MIN_PERIODS;

/// The number of generations between two searches for a period.
const SEARCH_EVERY: u64 = 256;

/// Watches the population, generation by generation, until it has become periodic.
#[derive(Default)]
pub struct Settling {
    /// The recent populations, latest first.
    populations: VecDeque<u128>,
    seen: u64,
    /// The probe that is testing a periodic population far ahead, with the result to report if it
    /// holds.
    probe: Option<(Probe, Settled)>,
    /// No probe starts until this many generations have been seen.
    probe_after: u64,
}

/// How a population repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settled {
    /// The population's period, in generations.
    pub period: u64,
    /// The number of generations since the population began to repeat.
    pub age: u64,
    /// The [`Kind::Spaceship`] that the board holds, if it holds nothing else.
    pub spaceship: Option<Kind>,
}

impl Settling {
    /// Looks at the next generation of `universe`, and reports whether it has settled, which means
    /// that its population is periodic and no objects will ever collide.
    ///
    /// If the result is [`Poll::Pending`], the deadline passed during the check, and the caller
    /// must pass the same generation again.
    pub fn watch(
        &mut self,
        universe: &Universe,
        options: Options,
        deadline: Deadline,
    ) -> Result<Poll<Option<Settled>>, LimitError> {
        if self.probe.is_none()
            && let Some(settled) = self.observe(universe.population())
            && self.seen >= self.probe_after
        {
            let (cells, guess) = (universe.snapshot().unmarked()?, Guess::steady(settled.period));
            let spaceship = lone_spaceship(&cells, settled.period);
            self.probe =
                Some((Probe::new(cells, guess, options)?, Settled { spaceship, ..settled }));
        }
        let Some((probe, settled)) = &mut self.probe else { return Ok(Poll::Ready(None)) };
        let Some(outcome) = probe.advance(deadline) else { return Ok(Poll::Pending) };
        let settled = Some(*settled).filter(|_| outcome == Outcome::Holds);
        self.probe = None;
        self.probe_after = outcome.next_try(self.seen);
        Ok(Poll::Ready(settled))
    }

    /// Records the next generation's population, and reports whether the population has become
    /// periodic. A spaceship may still be on its way to a collision, which [`watch`](Self::watch)
    /// goes on to check.
    fn observe(&mut self, population: u128) -> Option<Settled> {
        self.populations.push_front(population);
        self.populations.truncate(MEMORY);
        self.seen += 1;
        if !self.seen.is_multiple_of(SEARCH_EVERY) {
            return None;
        }

        // Knuth, Morris and Pratt's failure function gives the shortest period of every prefix.
        let populations = self.populations.make_contiguous();
        let mut borders = vec![0; populations.len()];
        let mut settled = None;
        for (age, population) in populations.iter().enumerate().skip(1) {
            let mut border = borders[age - 1];
            while border > 0 && populations[border] != *population {
                border = borders[border - 1];
            }
            borders[age] = border + usize::from(populations[border] == *population);
            let period = age + 1 - borders[age];
            if age + 1 >= regular_span(period) {
                settled = Some(Settled { period: period as u64, age: age as u64, spaceship: None });
            }
        }
        settled
    }
}

impl std::fmt::Debug for Settling {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Settling").field("seen", &self.seen).finish_non_exhaustive()
    }
}
