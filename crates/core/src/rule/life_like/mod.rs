//! Life-like rules, which depend only on the live cells in a 3 × 3 square. They include totalistic,
//! isotropic (Hensel), von Neumann, hexagonal, MAP and Wolfram rules, and Generations rules, which
//! add decay.

mod classes;
mod counts;
mod map;

use std::fmt;

pub(crate) use self::classes::SPARSE_CLASSES;
use super::{Transition, decay};
use crate::geometry::Transform;

/// For each neighbourhood, whether its middle cell is alive in the next generation. Bit 8 of the
/// index is the cell itself, and bits 0 to 7 are its neighbours in the order of [`RING`].
pub(crate) type TruthTable = [bool; 512];

/// The offsets of a cell's eight neighbours, clockwise from north.
pub(crate) const RING: [(i64, i64); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The neighbours that a rule counts. Each variant's value is a mask with a bit for each entry of
/// [`RING`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Neighbourhood {
    Moore = 0xff,
    VonNeumann = 0x55,
    /// Hexagons are emulated on squares by ignoring the north-east and south-west neighbours.
    Hexagonal = 0xdd,
}

impl Neighbourhood {
    /// Returns each neighbour's index in [`RING`] and its offset.
    pub fn places(self) -> impl Iterator<Item = (usize, (i64, i64))> + Clone {
        RING.into_iter().enumerate().filter(move |(bit, _)| self as u8 >> bit & 1 == 1)
    }

    /// Counts the live neighbours in `ring` that belong to this neighbourhood.
    pub fn count(self, ring: u8) -> u8 {
        (ring & self as u8).count_ones() as u8
    }

    pub fn size(self) -> u8 {
        self.count(u8::MAX)
    }
}

/// The notation in which a Life-like rule was parsed, and in which it is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Notation {
    /// Counts of neighbours, perhaps with Hensel's letters. Every rule in this notation is
    /// isotropic.
    Counts,
    Map,
    Wolfram(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LifeLike {
    /// The rule's [`TruthTable`], packed with one bit for each entry.
    lives: [u64; 8],
    notation: Notation,
    pub neighbourhood: Neighbourhood,
    pub states: u16,
}

impl LifeLike {
    pub const LIFE: Self = {
        let (mut lives, mut index) = ([0; 8], 0);
        while index < 512 {
            let count = (index as u8).count_ones();
            lives[index / 64] |= ((count == 3 || count == 2 && index > 255) as u64) << (index % 64);
            index += 1;
        }
        Self { lives, notation: Notation::Counts, neighbourhood: Neighbourhood::Moore, states: 2 }
    };

    /// Parses a Life-like rule. The caller has already removed white space and any grid, and has
    /// replaced a name by its notation.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let lower = text.to_lowercase();
        let is_number = |digits: &&str| digits.starts_with(|c: char| c.is_ascii_digit());
        let rule = match (lower.starts_with("map"), lower.strip_prefix('w').filter(is_number)) {
            (true, _) => map::parse(text.get(3..).unwrap_or(""))?,
            (_, Some(number)) => Self::wolfram(number)?,
            _ => counts::parse(&lower)?,
        };
        rule.with_states(rule.states).map_err(String::from)
    }

    /// Makes one of Wolfram's one-dimensional rules, emulated in two dimensions: live cells never
    /// die, and each generation adds a row below them.
    fn wolfram(number: &str) -> Result<Self, &'static str> {
        let number = (number.parse::<u8>().ok().filter(|number| number % 2 == 0))
            .ok_or("a Wolfram rule's number is even, from 0 to 254")?;
        let above = |index: usize| (index >> 7 & 1) << 2 | (index & 1) << 1 | (index >> 1 & 1);
        let rule = Self { notation: Notation::Wolfram(number), ..Self::LIFE };
        Ok(rule.with_table(|index| index > 255 || number >> above(index) & 1 == 1))
    }

    fn with_table(self, is_alive_next: impl Fn(usize) -> bool) -> Self {
        let word =
            |word: usize| (0..64).map(|bit| u64::from(is_alive_next(64 * word + bit)) << bit).sum();
        Self { lives: std::array::from_fn(word), ..self }
    }

    /// Looks up an entry of the [`TruthTable`] as the rule is written, with no correction for B0.
    #[inline(always)]
    pub fn lives(&self, index: usize) -> bool {
        self.lives[index / 64 % 8] >> (index % 64) & 1 == 1
    }

    pub fn allows(self, transition: Transition, count: u8) -> Option<bool> {
        let rings = (0..=255).filter(|&ring| self.neighbourhood.count(ring) == count);
        let mut outcomes = rings.map(|ring| self.lives(entry(transition, ring)));
        let first = outcomes.next().unwrap_or(false);
        outcomes.all(|outcome| outcome == first).then_some(first)
    }

    pub fn allowing(
        self,
        transition: Transition,
        count: u8,
        allowed: bool,
    ) -> Result<Self, &'static str> {
        if let Notation::Wolfram(_) = self.notation {
            return Err("a Wolfram rule is set by its number");
        }
        let is_changed = |index: usize| {
            let ring = index as u8;
            index == entry(transition, ring) && self.neighbourhood.count(ring) == count
        };
        self.with_table(|index| if is_changed(index) { allowed } else { self.lives(index) })
            .with_states(self.states)
    }

    pub fn with_states(self, states: u16) -> Result<Self, &'static str> {
        decay::check(states, self.lives(0))?;
        if matches!(self.notation, Notation::Wolfram(_)) && states > 2 {
            return Err("a Wolfram rule has two states");
        }
        Ok(Self { states, ..self })
    }

    pub fn alternates(self) -> bool {
        self.lives(0) && !self.lives(511)
    }

    /// The truth tables for stepping from even and from odd generations. Under B0 they are
    /// corrected to work on the cells that differ from the background.
    pub fn tables(self) -> [TruthTable; 2] {
        decay::backgrounds(self.lives(0), self.lives(511)).map(|[before, after]| {
            std::array::from_fn(|index| {
                self.lives(if before { 511 - index } else { index }) != after
            })
        })
    }

    /// Whether the rule is invariant under `transform`, which must be a symmetry of its lattice.
    pub fn is_blind_to(self, transform: Transform) -> bool {
        self.notation == Notation::Counts
            || (0..512).all(|index| {
                self.lives(index) == self.lives(self.image(index, |at| transform.of(at)))
            })
    }

    /// Returns the rule reflected in the diagonal, which does to columns what this one does to
    /// rows. The result is only for stepping, since its notation may no longer describe it.
    pub fn transposed(self) -> Self {
        self.with_table(|index| self.lives(self.image(index, |(x, y)| (y, x))))
    }

    /// Returns the [`TruthTable`] index that `index` becomes when `moved` rearranges the
    /// neighbours.
    fn image(self, index: usize, moved: impl Fn((i64, i64)) -> (i64, i64)) -> usize {
        let live = self.neighbourhood.places().filter(|(bit, _)| index >> bit & 1 == 1);
        let bits = live.filter_map(|(_, at)| RING.iter().position(|&to| to == moved(at)));
        bits.fold(index & 256, |image, bit| image | 1 << bit)
    }
}

/// Returns the [`TruthTable`] index for a birth or a survival with the live neighbours in `ring`.
fn entry(transition: Transition, ring: u8) -> usize {
    usize::from(transition == Transition::Survival) << 8 | usize::from(ring)
}

impl fmt::Display for LifeLike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.notation {
            Notation::Counts => counts::write(*self, f),
            Notation::Map => map::write(*self, f),
            Notation::Wolfram(number) => write!(f, "W{number}"),
        }
    }
}
