//! Guessing how the population goes on, and testing that far ahead.
//!
//! A population can repeat for a long while with a glider still on its way to something. HashLife
//! goes far enough for any such meeting in a few jumps, if the guess is right.

use std::time::Duration;

use super::kind::gcd;
use crate::{Deadline, Grid, LimitError, Options, Snapshot, Universe, deadline::Instant};

/// On the infinite plane, a guess must hold for this many generations to each cell of the pattern's
/// width. That lets one spaceship catch another that is only slightly slower.
const GENERATIONS_PER_CELL: u64 = 1024;

/// A guess that takes longer than this to test is not trusted.
const PATIENCE: Duration = Duration::from_secs(20);

/// A guess needs a population that has been regular for this many generations, and this many periods.
const MIN_GENERATIONS: usize = 512;
const MIN_PERIODS: usize = 4;
const MAX_PERIOD: usize = 8192;

/// From now on the population gains `growth` cells in every `period` generations. From another
/// phase it may gain more or fewer, since what has been made need not keep its size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Guess {
    pub period: u64,
    growth: u64,
    /// Over all phases, rounded up.
    pub mean_growth: u64,
}

impl Guess {
    /// The shortest period over which the latest `populations` gain evenly, if there is one.
    pub fn from(populations: &[u64]) -> Option<Self> {
        let gain = |back: usize, period: usize| {
            let index = populations.len() - 1 - back;
            populations[index].checked_sub(populations[index - period])
        };
        let is_even = |&period: &usize| {
            let span = MIN_GENERATIONS.max(MIN_PERIODS * period);
            span < populations.len()
                && (0..span - 2 * period).all(|back| {
                    gain(back, period)
                        .is_some_and(|gained| Some(gained) == gain(back + period, period))
                })
        };
        let period = (1..=MAX_PERIOD.min(populations.len() / MIN_PERIODS)).find(is_even)?;
        let total: u64 = (0..period).filter_map(|back| gain(back, period)).sum();
        Some(Self {
            period: period as u64,
            growth: gain(0, period)?,
            mean_growth: total.div_ceil(period as u64),
        })
    }
}

pub(super) struct Probe {
    pub guess: Guess,
    pub universe: Universe,
    start: Snapshot,
    /// The next check is this many periods from the start.
    periods: u64,
    horizon: u64,
    spent: Duration,
}

impl Probe {
    pub fn new(start: Snapshot, guess: Guess, options: Options) -> Result<Self, LimitError> {
        let size = start.bounds().map_or(0, |bounds| bounds.width().max(bounds.height())).max(64);
        let horizon = match start.rule().grid().size().map(u64::from) {
            _ if start.rule().grid() == Grid::INFINITE => {
                size.saturating_mul(GENERATIONS_PER_CELL).min(1 << 56)
            }
            [0, side] | [side, 0] => size.max(side).saturating_mul(16),
            // By then a spaceship on a torus has been everywhere that it will go.
            [width, height] => (width / gcd(width, height) * height).saturating_mul(8),
        };
        let universe = Universe::new(&start, options)?;
        Ok(Self { guess, universe, start, periods: 1, horizon, spent: Duration::ZERO })
    }

    /// Whether the guess held, once that is known.
    pub fn advance(&mut self, deadline: Deadline) -> Option<bool> {
        loop {
            let (started, span) = (Instant::now(), self.periods * self.guess.period);
            let remaining = span - (self.universe.generation() - self.start.generation());
            let made = self.universe.advance(remaining, deadline.or_at(started + PATIENCE));
            self.spent += started.elapsed();
            match made {
                Ok(made) if made == remaining => {}
                Ok(_) if self.spent < PATIENCE => return None,
                _ => return Some(false),
            }
            let gained = u128::from(self.periods) * u128::from(self.guess.growth);
            let holds = self.universe.population() == self.start.population() + gained;
            if !holds || span >= self.horizon {
                return Some(holds);
            }
            self.periods *= 2;
        }
    }
}
