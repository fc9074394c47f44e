//! A probe for a bounded grid or a longer-range rule, which steps one generation at a time and
//! checks the population of each.

use std::collections::VecDeque;

use num_integer::lcm;

use super::{Outcome, size_of_pattern};
use crate::{
    Deadline, LimitError, Options, Snapshot, Universe,
    analysis::{classifier::shift_between, guess::Guess},
};

/// The most tiles that a probe may step, plus an allowance for each tile that the pattern starts
/// with.
const MAX_TILE_STEPS: u64 = 1 << 25;
const MAX_STEPS_PER_TILE: u64 = 1 << 15;

/// The numbers of population periods after which the cells are compared with those at the start. If
/// they have repeated, the probe can end early.
const COMPARED_AFTER: [u64; 4] = [2, 24, 120, 5040];

pub struct Steps {
    pub universe: Universe,
    start: Snapshot,
    period: u64,
    horizon: u64,
    /// The populations of the last two periods, oldest first.
    populations: VecDeque<u128>,
    tile_steps_left: u64,
}

impl Steps {
    pub fn new(start: Snapshot, guess: Guess, options: Options) -> Result<Self, LimitError> {
        let horizon = match start.rule().grid().size().map(u64::from) {
            [0, side] | [side, 0] => size_of_pattern(&start).max(side).saturating_mul(16),
            // By this horizon, a spaceship on a torus has visited every place that it will ever
            // reach.
            [width, height] => lcm(width, height).saturating_mul(8),
        };
        Ok(Self {
            universe: Universe::new(&start, options)?,
            populations: [start.population()].into(),
            tile_steps_left: MAX_TILE_STEPS + start.tile_count() * MAX_STEPS_PER_TILE,
            start,
            period: guess.period,
            horizon: horizon.max(4 * guess.period),
        })
    }

    pub fn advance(&mut self, deadline: Deadline) -> Result<Option<Outcome>, LimitError> {
        loop {
            let outcome = self.step(deadline)?;
            if outcome.is_some() || deadline.has_passed() {
                return Ok(outcome);
            }
        }
    }

    fn step(&mut self, deadline: Deadline) -> Result<Option<Outcome>, LimitError> {
        if self.universe.advance(1, deadline)? == 0 {
            return Ok(None);
        }
        let span = self.universe.generation() - self.start.generation();
        let population = self.universe.population();
        if span >= 2 * self.period {
            // The guess holds only if the population gained as much in this period as in the one
            // before.
            let last = self.populations[self.period as usize];
            if self.populations.pop_front().is_some_and(|first| population + first != 2 * last) {
                return Ok(Some(Outcome::Fails(span)));
            }
        }
        self.populations.push_back(population);

        let is_compared = COMPARED_AFTER.iter().any(|&periods| periods * self.period == span);
        let has_come_back = || shift_between(&self.start, &self.universe.snapshot()).is_some();
        if span >= self.horizon || (is_compared && has_come_back()) {
            return Ok(Some(Outcome::Holds));
        }
        // The 4 is the fixed cost of a generation, which is about that of stepping a few tiles.
        self.tile_steps_left = self.tile_steps_left.saturating_sub(self.universe.work() + 4);
        Ok((self.tile_steps_left == 0).then_some(Outcome::Undecided))
    }
}
