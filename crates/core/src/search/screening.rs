//! Screening a rule with a few soups before it is searched, since every soup that never settles
//! would use its whole budget.
//!
//! The test soups are the same for every root, so all shards of a search get the same answer.

use super::{
    SearchError,
    fast::{FastPath, Outcome},
    general,
    tally::Codes,
};
use crate::{
    Deadline, LimitError, Rule, SoupSymmetry, Universe,
    rule::{Family, LifeLike},
};

/// A rule is refused if a quarter of this many soups explode or do not settle.
const SOUPS: u32 = 32;

/// If a soup leaves the arena with few cells, its population is sampled at this interval, `LOOKS`
/// times.
const GENERATIONS_PER_LOOK: u64 = 16;
const LOOKS: usize = 128;

/// A soup is exploding if it is still growing and has lately had this many cells on average, which
/// a slow puffer has not. It is also exploding if it ever reaches `EXPLOSION_PEAK_CELLS`.
const EXPLOSION_MEAN_CELLS: u128 = 1000;
const EXPLOSION_PEAK_CELLS: u128 = 100_000;

pub struct Screening {
    rule: LifeLike,
    symmetry: SoupSymmetry,
    fast: FastPath,
    codes: Codes,
    /// The current soup once it has left the arena, with its populations so far.
    escaped: Option<(Universe, Vec<u128>)>,
    tried: u32,
    exploded: u32,
    restless: u32,
}

impl Screening {
    pub fn new(rule: LifeLike, symmetry: SoupSymmetry) -> Self {
        let (fast, codes) = (FastPath::new(rule), Codes::default());
        let mut screening =
            Self { rule, symmetry, fast, codes, escaped: None, tried: 0, exploded: 0, restless: 0 };
        screening.fast.start(symmetry.rows(&screening.seed()));
        screening
    }

    fn seed(&self) -> String {
        format!("screening{}", self.tried)
    }

    /// Runs test soups until the deadline, and returns whether the rule has passed yet.
    pub fn advance(&mut self, deadline: Deadline) -> Result<bool, SearchError> {
        loop {
            if self.exploded + self.restless >= SOUPS / 4 {
                let error = if self.exploded >= self.restless {
                    SearchError::Explosive
                } else {
                    SearchError::Restless
                };
                return Err(error(self.rule.to_string()));
            } else if self.tried - self.exploded - self.restless > SOUPS / 4 * 3 {
                return Ok(true);
            } else if let Some(outcome) = self.step().unwrap_or(Some(Outcome::Spreading)) {
                self.tried += 1;
                self.exploded += u32::from(outcome == Outcome::Spreading);
                self.restless += u32::from(outcome == Outcome::Restless);
                self.escaped = None;
                self.fast.start(self.symmetry.rows(&self.seed()));
            }
            if deadline.has_passed() {
                return Ok(false);
            }
        }
    }

    /// Does a little work on the current soup, and returns its outcome once there is one.
    fn step(&mut self) -> Result<Option<Outcome>, LimitError> {
        let Some((universe, populations)) = &mut self.escaped else {
            let outcome = self.fast.advance(&mut self.codes);
            if outcome != Some(Outcome::Unusual) {
                return Ok(outcome);
            }
            let soup = self.symmetry.soup(&self.seed(), Rule::of(Family::LifeLike(self.rule)))?;
            self.escaped = Some((Universe::new(&soup, general::options())?, Vec::new()));
            return Ok(None);
        };
        universe.advance(GENERATIONS_PER_LOOK, Deadline::NEVER)?;
        populations.push(universe.population());
        if universe.population() >= EXPLOSION_PEAK_CELLS {
            return Ok(Some(Outcome::Spreading));
        } else if populations.len() < LOOKS {
            return Ok(None);
        }
        // Under linear growth from nothing, the second half of the samples adds up to three times
        // the first.
        let [first, second] =
            [0, LOOKS / 2].map(|from| populations[from..][..LOOKS / 2].iter().sum::<u128>());
        let is_exploding =
            second >= EXPLOSION_MEAN_CELLS * (LOOKS / 2) as u128 && second > 2 * first;
        Ok(Some(if is_exploding { Outcome::Spreading } else { Outcome::Unusual }))
    }
}
