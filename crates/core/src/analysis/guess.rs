//! Guessing from a pattern's populations so far whether it has settled, grows linearly or explodes.

/// A population counts as regular once it has kept to its period for this many generations, in
/// which a glider crosses 128 cells, and for this many periods.
const MIN_GENERATIONS: usize = 512;
pub(super) const MIN_PERIODS: usize = 4;

/// The longest period that a guess can have.
const MAX_PERIOD: usize = 8192;

/// The number of generations for which a population must keep to `period` to count as regular.
pub(super) fn regular_span(period: usize) -> usize {
    MIN_GENERATIONS.max(MIN_PERIODS * period)
}

/// A guess that from now on the population gains `growth` cells in every `period` generations.
/// Measured from another phase the gain may differ, since the objects that have been made need not
/// keep their population.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Guess {
    pub period: u64,
    pub growth: u64,
    /// The gain in one period, averaged over all phases and rounded up.
    pub mean_growth: u64,
}

impl Guess {
    /// Makes the guess that the population repeats with this period, and does not grow.
    pub fn steady(period: u64) -> Self {
        Self { period, growth: 0, mean_growth: 0 }
    }

    /// Finds the shortest period over which the latest `populations` gain a constant amount, which
    /// may be zero.
    pub fn from(populations: &[u64]) -> Option<Self> {
        let gain = |back: usize, period: usize| {
            let index = populations.len() - 1 - back;
            populations[index].checked_sub(populations[index - period])
        };
        let is_even = |&period: &usize| {
            let span = regular_span(period);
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

/// The fewest generations, and the smallest population, at which a pattern can be called an
/// explosion.
const EXPLOSION_FROM: (usize, u64) = (1024, 20_000);

/// Whether the population has grown far faster than linearly over each of the last two doublings of
/// time. When the time doubles, linear growth doubles the population, and filling the plane
/// quadruples it.
pub(super) fn is_explosion(populations: &[u64]) -> bool {
    let (elapsed, latest) = (populations.len() - 1, populations[populations.len() - 1]);
    let mean = |end: usize| populations[end / 2..end].iter().sum::<u64>() / (end - end / 2) as u64;
    elapsed >= EXPLOSION_FROM.0
        && latest >= EXPLOSION_FROM.1
        && [elapsed, elapsed / 2].into_iter().all(|end| 10 * mean(end) >= 28 * mean(end / 2))
}
