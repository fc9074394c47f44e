//! Finding the exact generation in which a pattern settled.
//!
//! The population can become periodic a little before the cells do. A settled board differs from
//! itself a whole number of periods later only by its spaceships, which have moved. So it is
//! settled once the number of cells that differ is the same over two consecutive spans of that
//! length, and its centre of mass moves equally far in both.

use num_integer::lcm;

use super::Kind;
use crate::{Blend, Clip, Deadline, Edit, Grid, LimitError, Options, Snapshot, Universe};

/// A common multiple of the periods of most objects whose population is constant, such as blinkers
/// and gliders.
const COMMON_PERIODS: u64 = 24;

/// The most generations by which the cells may settle later than the population. Beyond that, the
/// generation at which the population became periodic is reported.
const MAX_DELAY: u64 = 64;

/// The centre of mass is worked out only for up to this many cells, since each must be listed.
const MAX_WEIGHED: u128 = 1 << 16;

pub(super) struct SettleTime {
    /// Three runs of the pattern: at the generation being tried, one span later, and two spans
    /// later. Each is made when it is first needed.
    universes: Vec<Universe>,
    /// The generation at which the population became periodic. `period` is the population's period.
    earliest: u64,
    period: u64,
    delay: u64,
    options: Options,
}

impl SettleTime {
    pub fn new(
        start: &Snapshot,
        earliest: u64,
        period: u64,
        options: Options,
    ) -> Result<Self, LimitError> {
        Ok(Self {
            universes: vec![Universe::new(start, options)?],
            earliest,
            period,
            delay: 0,
            options,
        })
    }

    /// Works toward the next generation to try, and returns [`Kind::Settles`] once the settling
    /// time is known.
    pub fn advance(&mut self, deadline: Deadline) -> Result<Option<Kind>, LimitError> {
        let period = self.period;
        let span = lcm(self.period, COMMON_PERIODS);
        for index in 0..3 {
            if index == self.universes.len() {
                self.universes
                    .push(Universe::new(&self.universes[index - 1].snapshot(), self.options)?);
            }
            let later = self.delay + index as u64 * span;
            let target = self.earliest.checked_add(later).ok_or(LimitError::Generations)?;
            let remaining = target - self.universes[index].generation();
            if self.universes[index].advance(remaining, deadline)? < remaining {
                return Ok(None);
            }
        }
        let difference = |index: usize| {
            let [now, later] = [index, index + 1].map(|index| self.universes[index].snapshot());
            let later = Clip::whole(&later).ok_or(LimitError::PatternSize)?;
            now.edited(&Edit::Paste(later, Blend::Xor)).map(|cells| cells.population())
        };
        let is_settled = difference(0)? == difference(1)? && self.moves_evenly()?;
        let generation = self.earliest + if is_settled { self.delay } else { 0 };
        self.delay += 1;
        Ok((is_settled || self.delay > MAX_DELAY).then_some(Kind::Settles { generation, period }))
    }

    /// A young spaceship may have a spark in the wrong place, which no count of cells shows.
    fn moves_evenly(&self) -> Result<bool, LimitError> {
        let first = &self.universes[0];
        if first.population() > MAX_WEIGHED || first.rule().grid() != Grid::INFINITE {
            return Ok(true);
        }
        let mut unevenness = [0; 2];
        for (universe, weight) in self.universes.iter().zip([1, -2, 1]) {
            for (cell, _) in universe.snapshot().cells()? {
                unevenness[0] += weight * i128::from(cell.x);
                unevenness[1] += weight * i128::from(cell.y);
            }
        }
        Ok(unevenness == [0; 2])
    }
}
