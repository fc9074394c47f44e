//! Classifying a pattern by stepping it until it repeats, dies, or its population becomes regular.

use super::{
    Kind,
    cycle_start::CycleStart,
    guess::{Guess, is_explosion},
    gun_test::GunTest,
    probe::{Outcome, Probe},
};
use crate::{CellRect, Deadline, LimitError, Options, Snapshot, Universe, rule::Family};

/// A classifier gives up after this many generations, or sooner once it has stepped this many
/// tiles.
pub(super) const MAX_GENERATIONS: u64 = 1 << 17;
pub(super) const MAX_TILE_STEPS: u64 = 1 << 27;

/// The largest population that is compared cell by cell to see whether it has only moved.
const MAX_MOVED_CELLS: u128 = 1 << 24;

/// The smallest bounded grid on which a pattern can be called an explosion. It would soon fill a
/// smaller grid, and might then settle.
const MIN_EXPLOSION_AREA: u64 = 1 << 22;

const GUESS_EVERY: u64 = 256;

/// The work that is left once the way in which a pattern repeats is known.
enum Conclusion {
    CycleStart(Box<CycleStart>),
    GunTest(GunTest),
}

/// The search for a pattern's [`Kind`], which advances one generation at a time. Both
/// [`Analysis`](super::Analysis) and the soup search use it.
pub(crate) struct Classifier {
    pub universe: Universe,
    options: Options,
    /// The number of generations after which to give up.
    pub limit: u64,
    /// The starting cells and their bounds.
    first: (Snapshot, CellRect),
    /// Whether the classifier gave up because the pattern grows faster and faster.
    pub is_explosion: bool,
    /// The population of each generation so far.
    pub populations: Vec<u64>,
    tile_steps: u64,
    pub max_tile_steps: u64,
    /// Whether to distinguish guns from other linear growth, which can take seconds.
    pub tells_guns: bool,
    probe: Option<Probe>,
    conclusion: Option<Conclusion>,
    /// No guess is tested before this many generations.
    probe_after: u64,
    /// The kind to report at the limit, for a pattern whose population is periodic but whose cells
    /// may yet repeat as a whole.
    fallback: Option<Kind>,
    /// Earlier cells to compare with the present ones, for Brent's cycle detection. This is used
    /// only under a rule table, where a steady population says little because wires count in it
    /// whether or not signals run along them.
    anchor: Option<Snapshot>,
}

impl Classifier {
    /// Makes a classifier for `start`, whose bounding box is `bounds`. `universe` must already hold
    /// `start`.
    pub fn new(
        universe: Universe,
        start: &Snapshot,
        bounds: CellRect,
        limit: u64,
        options: Options,
    ) -> Self {
        Self {
            universe,
            options,
            limit,
            first: (start.clone(), bounds),
            is_explosion: false,
            populations: vec![start.population() as u64],
            tile_steps: 0,
            max_tile_steps: MAX_TILE_STEPS,
            tells_guns: true,
            probe: None,
            conclusion: None,
            probe_after: 0,
            fallback: None,
            anchor: matches!(start.rule().family(), Family::Table(_)).then(|| start.clone()),
        }
    }

    /// The number of cells in the grid, unless it is infinite.
    fn area(&self) -> Option<u64> {
        let [width, height] = self.universe.rule().grid().size().map(u64::from);
        Some(width * height).filter(|&area| area > 0)
    }

    fn elapsed(&self) -> u64 {
        self.populations.len() as u64 - 1
    }

    pub fn progress(&self) -> f32 {
        let shares = [(self.elapsed(), self.limit), (self.tile_steps, self.max_tile_steps)];
        shares.map(|(used, limit)| used as f32 / limit as f32).into_iter().fold(0.0, f32::max)
    }

    /// Does one step of the work, which is a generation, a slice of a probe or a slice of the
    /// conclusion. Returns the kind once it is known.
    pub fn advance(&mut self, deadline: Deadline) -> Result<Option<Kind>, LimitError> {
        match &mut self.conclusion {
            Some(Conclusion::GunTest(test)) => return test.advance(&mut self.universe, deadline),
            Some(Conclusion::CycleStart(search)) => {
                let (start, period) = (search.advance(deadline)?, search.period);
                return Ok(start.map(|generation| Kind::Settles { generation, period }));
            }
            None => {}
        }
        if let Some(mut probe) = self.probe.take() {
            match probe.advance(deadline) {
                Some(Outcome::Holds) => return self.conclude(&probe),
                Some(outcome) => self.probe_after = outcome.next_try(self.elapsed()),
                None => self.probe = Some(probe),
            }
            return Ok(None);
        }
        let unknown = self.fallback.unwrap_or(Kind::Unknown { limit: self.elapsed() });
        match self.universe.advance(1, deadline) {
            Ok(0) => return Ok(None),
            Err(LimitError::Memory { .. }) => return Ok(Some(unknown)),
            stepped => stepped?,
        };
        let population = self.universe.population() as u64;
        self.populations.push(population);
        self.tile_steps += (self.universe.tile_count() * self.universe.rule().planes() as u64)
            .max(self.universe.work());
        if population == 0 {
            return Ok(Some(Kind::Dies { generation: self.universe.generation() }));
        } else if let Some(kind) = self.comeback() {
            return Ok(Some(kind));
        } else if let Some(search) = self.cycle() {
            self.conclusion = Some(Conclusion::CycleStart(search.into()));
            return Ok(None);
        }

        if self.elapsed().is_multiple_of(GUESS_EVERY) {
            let has_room = self.area().is_none_or(|area| area >= MIN_EXPLOSION_AREA);
            // The test reads every population so far, so a very long run takes it less often.
            let is_due = self.elapsed() <= MAX_GENERATIONS || self.elapsed().is_power_of_two();
            self.is_explosion = has_room && is_due && is_explosion(&self.populations);
            if self.is_explosion {
                return Ok(Some(Kind::Unknown { limit: self.elapsed() }));
            } else if self.elapsed() >= self.probe_after {
                let is_telling = |guess: &Guess| guess.mean_growth > 0 || self.anchor.is_none();
                self.probe = Guess::from(&self.populations)
                    .filter(is_telling)
                    .and_then(|guess| self.probe(guess));
            }
        }
        let is_spent = self.progress() >= 1.0 && self.probe.is_none();
        Ok(is_spent.then(|| self.fallback.unwrap_or(Kind::Unknown { limit: self.elapsed() })))
    }

    /// Starts a probe that tests `guess`, or returns `None` if there is no memory for one.
    fn probe(&self, guess: Guess) -> Option<Probe> {
        let now = self.universe.snapshot();
        if guess.mean_growth > 0 && self.area().is_some() {
            // Nothing grows for ever on a finite grid, so the probe asks instead whether the growth
            // reaches the edges within the limit.
            let remaining = self.limit.saturating_sub(self.elapsed());
            return Probe::as_if_unbounded(&now, guess, remaining, self.options).ok();
        }
        Probe::new(now, guess, self.options).ok()
    }

    /// Returns the pattern's kind if its cells are now those that it started with, perhaps moved.
    fn comeback(&self) -> Option<Kind> {
        let period = self.elapsed();
        if self.populations[period as usize] != self.populations[0] {
            return None;
        }
        Some(match (period, shift_between(&self.first.0, &self.universe.snapshot())?) {
            (1, [0, 0]) => Kind::StillLife,
            (_, [0, 0]) => Kind::Oscillator { period },
            (_, shift) => Kind::Spaceship { period, shift },
        })
    }

    /// If the cells are the same as the anchor's, returns the search for the start of their cycle.
    /// Otherwise it moves the anchor up to the present at each power of two.
    fn cycle(&mut self) -> Option<CycleStart> {
        let anchor = self.anchor.as_ref()?;
        let period = self.universe.generation() - anchor.generation();
        let [then, now] = [period, 0].map(|ago| self.populations[(self.elapsed() - ago) as usize]);
        if then != now || !anchor.has_cells_of(&self.universe.snapshot()) {
            if self.elapsed().is_power_of_two() {
                self.anchor = Some(self.universe.snapshot());
            }
            return None;
        }
        Some(CycleStart::new(self.first.0.clone(), anchor.generation(), period, self.options))
    }

    fn conclude(&mut self, probe: &Probe) -> Result<Option<Kind>, LimitError> {
        let Guess { period, mean_growth, .. } = probe.guess;
        if mean_growth > 0 && self.area().is_some() {
            let grid = self.universe.rule().grid();
            let fits = probe.end().bounds().is_some_and(|far| match grid.is_plain_torus() {
                true => far.width() < grid.rect().width() && far.height() < grid.rect().height(),
                false => grid.rect().encloses(far),
            });
            self.probe_after = Outcome::Undecided.next_try(self.elapsed());
            return Ok(fits.then_some(Kind::Unknown { limit: self.limit }));
        } else if mean_growth > 0 && self.tells_guns {
            let test = GunTest::new(&self.universe, period, mean_growth)?;
            self.conclusion = Some(Conclusion::GunTest(test));
            return Ok(None);
        } else if mean_growth > 0 {
            return Ok(Some(Kind::LinearGrowth { period, cells: mean_growth }));
        }
        let mut pairs = self.populations.iter().zip(&self.populations[period as usize..]);
        let unsettled =
            pairs.rposition(|(population, later)| population != later).map_or(0, |last| last + 1);
        let generation = self.universe.generation() - self.elapsed() + unsettled as u64;
        let kind = Kind::Settles { generation, period };

        // A population can repeat many times before the cells do. So if it was periodic from the
        // start and the cells are not flying apart, stepping continues in case this is an
        // oscillator.
        let size = |bounds: CellRect| bounds.width() + bounds.height();
        let far_size = probe.end().bounds().map_or(0, size);
        if unsettled == 0 && far_size <= 4 * size(self.first.1) + 256 {
            self.fallback = Some(kind);
            self.probe_after = u64::MAX;
            return Ok(None);
        }
        Ok(Some(kind))
    }
}

/// Returns how far the cells have moved from `first` to `later`, if they are otherwise the same and
/// will therefore keep repeating.
pub(super) fn shift_between(first: &Snapshot, later: &Snapshot) -> Option<[i64; 2]> {
    let (rule, span) = (first.rule(), later.generation() - first.generation());
    let Some(bounds) = first.bounds() else { return (later.population() == 0).then_some([0, 0]) };
    let moved = later.bounds().filter(|moved| moved.moved_to(bounds.corner()) == bounds)?;
    let shift = [moved.left - bounds.left, moved.top - bounds.top];
    // Along an axis with walls or twisted edges, a moving pattern will reach an edge and stop
    // repeating.
    let can_move = |axis: usize| rule.grid().size()[axis] == 0 || rule.grid().is_plain_torus();
    let is_moved_copy = || {
        let cells = first.cells().ok()?.into_iter();
        let shifted = cells.map(|(cell, state)| (cell.offset(shift[0], shift[1]), state));
        Some(shifted.eq(later.cells().ok()?))
    };
    let is_same = match shift {
        _ if rule.alternates() && span % 2 == 1 => false,
        [right, down] if rule.family().is_triangular() && (right + down) % 2 != 0 => false,
        [0, 0] => first.has_cells_of(later),
        _ if (0..2).any(|axis| shift[axis] != 0 && !can_move(axis)) => false,
        _ => first.population() <= MAX_MOVED_CELLS && is_moved_copy() == Some(true),
    };
    is_same.then_some(shift)
}
