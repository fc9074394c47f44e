//! A probe for the infinite plane, where HashLife can jump far enough ahead in a few steps.
//!
//! The population alone does not reveal every collision, since a reflected glider, for example,
//! leaves it unchanged. So the probe also checks the sum of the squares of the cells' coordinates.
//! While objects keep to their courses that sum is a quadratic function of time, and a collision
//! changes the function.

use std::{num::Wrapping, time::Duration};

use super::{Outcome, size_of_pattern};
use crate::{
    Deadline, LimitError, Options, Snapshot, analysis::guess::Guess, deadline::Instant,
    engine::hashlife::HashLife,
};

/// A guess must hold for this many generations for each cell of the pattern's width. That is long
/// enough for one spaceship to catch another that is only slightly slower.
const GENERATIONS_PER_CELL: u64 = 1024;

/// The number of population periods in a *round*. It is 7!, so that a round is a multiple of the
/// period of nearly any object.
const ROUND: u64 = 5040;

/// The most results that HashLife may compute in a probe, plus an allowance for each tile that the
/// pattern starts with.
const MAX_RESULTS: u64 = 1 << 22;
const MAX_RESULTS_PER_TILE: u64 = 1 << 12;

/// The smallest cache that holds [`MAX_RESULTS`]. A result that is evicted and computed again would
/// count twice against that limit.
const MIN_CACHE_MEBIBYTES: u64 = 256;

/// The time between two checks of the work done. It affects only how soon a hopeless probe stops,
/// and never the outcome.
const SLICE: Duration = Duration::from_millis(20);

pub fn horizon(start: &Snapshot) -> u64 {
    size_of_pattern(start).saturating_mul(GENERATIONS_PER_CELL).min(1 << 56)
}

pub struct Jumps {
    pub engine: HashLife,
    guess: Guess,
    /// The generation and the population at the start.
    start: (u64, u128),
    /// The next check is this many periods from the start.
    periods: u64,
    horizon: u64,
    max_results: u64,
    /// The sum of squares at the start, after one round and after two, which together fix the
    /// quadratic.
    squares: Vec<Wrapping<u64>>,
}

impl Jumps {
    pub fn new(
        start: &Snapshot,
        guess: Guess,
        horizon: u64,
        options: Options,
    ) -> Result<Self, LimitError> {
        let cache_mebibytes = options.cache_mebibytes.max(MIN_CACHE_MEBIBYTES);
        let engine = HashLife::reproducible(start, Options { cache_mebibytes, ..options })?;
        let allowance = start.tile_count().min(1 << 20) * MAX_RESULTS_PER_TILE;
        let mut jumps = Self {
            engine,
            guess,
            start: (start.generation(), start.population()),
            periods: 1,
            horizon,
            max_results: MAX_RESULTS + allowance,
            squares: Vec::new(),
        };
        jumps.squares.push(jumps.sum_of_squares());
        Ok(jumps)
    }

    fn sum_of_squares(&self) -> Wrapping<u64> {
        let (dag, root) = self.engine.cells();
        dag.sum_of_squares(root)
    }

    pub fn advance(&mut self, deadline: Deadline) -> Result<Option<Outcome>, LimitError> {
        loop {
            let span = self.periods * self.guess.period;
            let target = self.start.0.checked_add(span).ok_or(LimitError::Generations)?;
            self.engine.advance_to(target, deadline.or_at(Instant::now() + SLICE))?;
            if self.engine.results_computed > self.max_results {
                return Ok(Some(Outcome::Undecided));
            } else if self.engine.generation() == target
                && let Some(outcome) = self.check(span)
            {
                return Ok(Some(outcome));
            } else if deadline.has_passed() {
                return Ok(None);
            }
        }
    }

    /// Checks the guess against the board `span` generations from the start. Returns the outcome,
    /// or else chooses the generation of the next check.
    fn check(&mut self, span: u64) -> Option<Outcome> {
        let (dag, root) = self.engine.cells();
        let gained = u128::from(self.periods) * u128::from(self.guess.growth);
        if dag.population(root) != self.start.1 + gained {
            return Some(Outcome::Fails(span / 2));
        }
        let is_far_enough = span >= self.horizon;
        if self.guess.mean_growth > 0 {
            self.periods *= 2;
            return is_far_enough.then_some(Outcome::Holds);
        }
        match (self.periods / ROUND, &self.squares[..]) {
            (1 | 2, _) => self.squares.push(self.sum_of_squares()),
            // This extrapolates the quadratic by finite differences. `rounds` is a power of two, so
            // halving it is exact.
            (rounds, &[first, second, third]) if is_far_enough => {
                let (slope, bend) = (second - first, third - second - (second - first));
                let pairs = Wrapping(rounds / 2) * Wrapping(rounds - 1);
                let expected = first + Wrapping(rounds) * slope + pairs * bend;
                let holds = self.sum_of_squares() == expected;
                return Some(if holds { Outcome::Holds } else { Outcome::Fails(0) });
            }
            _ => {}
        }
        self.periods =
            if self.periods < ROUND { ROUND.min(2 * self.periods) } else { 2 * self.periods };
        None
    }
}
