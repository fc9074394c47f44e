//! Stepping a pattern until it comes back, dies, or its population becomes regular.

use super::{
    Kind,
    probe::{Guess, Probe},
};
use crate::{Cell, CellRect, Clip, Deadline, LimitError, Options, Snapshot, Universe};

/// The search ends at this many generations, or sooner once it has stepped this many tiles.
pub(super) const MAX_GENERATIONS: u64 = 1 << 17;
const MAX_TILE_STEPS: u64 = 1 << 27;

const GUESS_EVERY: u64 = 256;

/// A gun may take this many periods of its population to come back, as one that fires both ways does.
/// The second number is a multiple of each count up to that.
const MAX_GUN_PERIODS: (u64, u64) = (8, 840);

pub(super) struct Search {
    pub universe: Universe,
    options: Options,
    limit: u64,
    /// The starting cells and their bounds.
    first: (Vec<(Cell, u8)>, CellRect),
    /// For each generation so far.
    populations: Vec<u64>,
    tile_steps: u64,
    probe: Option<Probe>,
    /// No guess is tested before this many generations.
    probe_after: u64,
    /// What it is, unless it turns out to come back whole.
    fallback: Option<Kind>,
}

impl Search {
    /// `universe` holds `start`, whose cells have these bounds.
    pub fn new(
        universe: Universe,
        start: &Snapshot,
        bounds: CellRect,
        limit: u64,
        options: Options,
    ) -> Result<Self, LimitError> {
        let (first, populations) = ((start.cells()?, bounds), vec![start.population() as u64]);
        Ok(Self {
            universe,
            options,
            limit,
            first,
            populations,
            tile_steps: 0,
            probe: None,
            probe_after: 0,
            fallback: None,
        })
    }

    fn elapsed(&self) -> u64 {
        self.populations.len() as u64 - 1
    }

    pub fn progress(&self) -> f32 {
        let shares = [(self.elapsed(), self.limit), (self.tile_steps, MAX_TILE_STEPS)];
        shares.map(|(used, limit)| used as f32 / limit as f32).into_iter().fold(0.0, f32::max)
    }

    /// Makes a generation, or works on the guess being tested.
    pub fn advance(&mut self, deadline: Deadline) -> Result<Option<Kind>, LimitError> {
        if let Some(mut probe) = self.probe.take() {
            match probe.advance(deadline) {
                Some(true) => return self.conclude(&probe),
                Some(false) => self.probe_after = self.elapsed() + self.elapsed() / 4,
                None => self.probe = Some(probe),
            }
            return Ok(None);
        }
        let unknown = self.fallback.unwrap_or(Kind::Unknown { limit: self.elapsed() });
        match self.universe.advance(1, Deadline::NEVER) {
            Err(LimitError::Memory { .. }) => return Ok(Some(unknown)),
            stepped => stepped?,
        };
        let population = self.universe.population() as u64;
        self.populations.push(population);
        self.tile_steps += self.universe.tile_count() * self.universe.rule().planes() as u64;
        if population == 0 {
            return Ok(Some(Kind::Dies { generation: self.universe.generation() }));
        } else if let Some(kind) = self.comeback()? {
            return Ok(Some(kind));
        }

        if self.elapsed().is_multiple_of(GUESS_EVERY) && self.elapsed() >= self.probe_after {
            let probe = |guess| Probe::new(self.universe.snapshot(), guess, self.options);
            self.probe = Guess::from(&self.populations).map(probe).transpose()?;
        }
        let is_spent = self.progress() >= 1.0 && self.probe.is_none();
        Ok(is_spent.then(|| self.fallback.unwrap_or(Kind::Unknown { limit: self.elapsed() })))
    }

    /// The kind of pattern that this is, if it is now as it was at the start.
    fn comeback(&self) -> Result<Option<Kind>, LimitError> {
        let (period, rule, (cells, bounds)) = (self.elapsed(), self.universe.rule(), &self.first);
        if self.populations[period as usize] != self.populations[0]
            || (rule.alternates() && period % 2 == 1)
        {
            return Ok(None);
        }
        let now = self.universe.snapshot();
        let Some(moved) = now.bounds().filter(|moved| moved.moved_to(bounds.corner()) == *bounds)
        else {
            return Ok(None);
        };
        let shift = [moved.left - bounds.left, moved.top - bounds.top];
        // Between walls, whatever moves will meet one.
        let can_move = |axis: usize| rule.grid().size()[axis] == 0 || rule.grid().is_plain_torus();
        let shifted = cells.iter().map(|&(cell, state)| (cell.offset(shift[0], shift[1]), state));
        if (0..2).any(|axis| shift[axis] != 0 && !can_move(axis)) || !shifted.eq(now.cells()?) {
            return Ok(None);
        }
        Ok(Some(match (period, shift) {
            (1, [0, 0]) => Kind::StillLife,
            (_, [0, 0]) => Kind::Oscillator { period },
            _ => Kind::Spaceship { period, shift },
        }))
    }

    fn conclude(&mut self, probe: &Probe) -> Result<Option<Kind>, LimitError> {
        let Guess { period, mean_growth, .. } = probe.guess;
        if mean_growth > 0 {
            let gun = self.gun_period(period)?.map(|period| Kind::Gun { period });
            return Ok(Some(gun.unwrap_or(Kind::LinearGrowth { period, cells: mean_growth })));
        }
        let mut pairs = self.populations.iter().zip(&self.populations[period as usize..]);
        let unsettled =
            pairs.rposition(|(population, later)| population != later).map_or(0, |last| last + 1);
        let generation = self.universe.generation() - self.elapsed() + unsettled as u64;
        let kind = Kind::Settles { generation, period };

        // A population can repeat many times before the cells do, unless they are flying apart.
        let size = |bounds: CellRect| bounds.width() + bounds.height();
        let far_size = probe.universe.snapshot().bounds().map_or(0, size);
        if unsettled == 0 && far_size <= 4 * size(self.first.1) + 256 {
            (self.fallback, self.probe_after) = (Some(kind), u64::MAX);
            return Ok(None);
        }
        Ok(Some(kind))
    }

    /// When all but the escaping spaceships is the same again, if it is soon.
    fn gun_period(&mut self, period: u64) -> Result<Option<u64>, LimitError> {
        let body = |snapshot: Snapshot| {
            let frame = snapshot.main_body().ok_or(LimitError::PatternSize)?;
            Ok::<_, LimitError>((frame, Clip::cut(&snapshot, frame)?.cells().cells()?))
        };
        let first = body(self.universe.snapshot())?;
        // It may also come back sooner than the population does, if its ships take longer than it.
        let (most, multiple) = MAX_GUN_PERIODS;
        let mut elapsed = 0;
        for later in (1..=most * period).filter(|later| (multiple * period).is_multiple_of(*later))
        {
            elapsed += self.universe.advance(later - elapsed, Deadline::NEVER)?;
            if body(self.universe.snapshot())? == first {
                return Ok(Some(later));
            }
        }
        Ok(None)
    }
}
