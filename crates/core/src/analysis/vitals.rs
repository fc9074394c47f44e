//! Measuring one period of a pattern: its heat, its rotor and stator, and its range of population.

use rustc_hash::FxHashMap;

use crate::{Cell, Deadline, LimitError, Snapshot, Universe};

/// The figures of a pattern that repeats, or of one that dies or settles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Vitals {
    /// The smallest and the largest population. For a pattern that dies or settles, they are those of
    /// its whole life.
    pub populations: [u64; 2],
    /// The number of changes of state in one period, and that period.
    changes: Option<(u64, u64)>,
    /// For a still life or an oscillator, each cell that is ever alive and its own period, in
    /// reading order.
    pub periods: Option<Vec<(Cell, u64)>>,
}

impl Vitals {
    /// Makes the vitals of a pattern of which only the `populations` are known.
    pub(super) fn of_populations(populations: &[u64]) -> Option<Self> {
        let range = [*populations.iter().min()?, *populations.iter().max()?];
        Some(Self { populations: range, changes: None, periods: None })
    }

    /// The average number of cells that change in a generation.
    pub fn heat(&self) -> Option<f64> {
        self.changes.map(|(changes, period)| changes as f64 / period as f64)
    }

    /// The number of cells that ever change.
    pub fn rotor(&self) -> Option<usize> {
        Some(self.periods.as_ref()?.iter().filter(|(_, period)| *period > 1).count())
    }

    /// The number of live cells that never change.
    pub fn stator(&self) -> Option<usize> {
        Some(self.periods.as_ref()?.len() - self.rotor()?)
    }

    /// The rotor's share of all the cells that are ever alive.
    pub fn volatility(&self) -> Option<f64> {
        Some(self.rotor()? as f64 / self.periods.as_ref()?.len() as f64)
    }
}

/// The stepping of a pattern through one period, which notes every change.
pub(super) struct Measuring {
    universe: Universe,
    cells: Snapshot,
    period: u64,
    elapsed: u64,
    count: u64,
    /// For each cell of a pattern that stays in place, the generations from the start in which it
    /// changes, each with the state that it changes to.
    changes: Option<FxHashMap<Cell, Vec<(u32, u8)>>>,
}

impl Measuring {
    /// A pattern is measured only if all its phases together have at most this many cells.
    pub const MAX_CELLS: u64 = 1 << 24;

    pub fn new(universe: Universe, period: u64, is_moving: bool) -> Self {
        let (cells, changes) = (universe.snapshot(), (!is_moving).then(FxHashMap::default));
        Self { universe, cells, period, elapsed: 0, count: 0, changes }
    }

    /// Steps one generation. After the last, it completes `vitals` and returns true.
    pub fn advance(&mut self, vitals: &mut Vitals, deadline: Deadline) -> Result<bool, LimitError> {
        if self.universe.advance(1, deadline)? == 0 {
            return Ok(false);
        }
        let before = std::mem::replace(&mut self.cells, self.universe.snapshot());
        for cell in self.cells.differences(&[&before]) {
            self.count += 1;
            if let Some(changes) = &mut self.changes {
                changes
                    .entry(cell)
                    .or_default()
                    .push((self.elapsed as u32, self.cells.state(cell)));
            }
        }
        self.elapsed += 1;
        if self.elapsed < self.period {
            return Ok(false);
        }
        vitals.changes = Some((self.count, self.period));
        if let Some(changes) = &self.changes {
            let still = self.cells.cells()?.into_iter().filter(|it| !changes.contains_key(&it.0));
            let rotor =
                changes.iter().map(|(&cell, changes)| (cell, period_of(changes, self.period)));
            let mut periods = Vec::from_iter(still.map(|(cell, _)| (cell, 1)).chain(rotor));
            periods.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
            vitals.periods = Some(periods);
        }
        Ok(true)
    }
}

/// The shortest time after which a cell's `changes` repeat, given that they do after `period`.
fn period_of(changes: &[(u32, u8)], period: u64) -> u64 {
    let repeats = |&times: &u64| {
        let (count, span) = (changes.len() as u64 / times, (period / times) as u32);
        let mut pairs = changes.iter().zip(&changes[count as usize..]);
        count * times == changes.len() as u64
            && period.is_multiple_of(times)
            && pairs.all(|(&(time, state), &later)| (time + span, state) == later)
    };
    period / (1..=changes.len() as u64).rfind(repeats).unwrap_or(1)
}
