//! Longer-range rules, known as Larger than Life and HROT (higher-range outer totalistic). Birth
//! and survival depend on a weighted count over a neighbourhood of any size.

mod notation;
mod shape;
mod sums;

use std::{ops::RangeInclusive, sync::OnceLock};

pub(crate) use self::sums::Sums;
use self::{notation::Written, shape::Shape};
use super::{Interned, Pool, decay};
use crate::geometry::Transform;

pub(crate) struct RangeRule {
    pub shape: Shape,
    pub states: u16,
    /// For each state, what a neighbour in that state adds to the count, before the weight of its
    /// place is applied. `None` means that a live cell adds 1 and all others 0. The weight of state
    /// 0 has been subtracted from each, so that empty space counts nothing.
    pub state_weights: Option<Vec<i32>>,
    /// The counts that give birth and those that give survival, first for a step from an even
    /// generation and then for one from an odd generation.
    pub counts: [[Counts; 2]; 2],
    /// How to count the neighbours of cells whose x + y is even, and of those where it is odd. The
    /// two differ only on triangles.
    sums: [OnceLock<Sums>; 2],
}

/// A set of neighbour counts: those in `ranges`, or all the others if `is_inverted`.
#[derive(Clone, PartialEq)]
pub(crate) struct Counts {
    pub ranges: Vec<RangeInclusive<i32>>,
    pub is_inverted: bool,
}

impl Counts {
    pub fn contains(&self, count: i32) -> bool {
        self.ranges.iter().any(|range| range.contains(&count)) != self.is_inverted
    }
}

impl RangeRule {
    /// Whether the rule has B0, so that empty space comes alive.
    pub fn has_b0(&self) -> bool {
        self.counts[0][0].is_inverted
    }

    pub(super) fn parse(text: &str) -> Result<Interned<Self>, String> {
        Self::interned(Written::parse(&text.to_uppercase())?)
    }

    pub(super) fn with_states(rule: Interned<Self>, states: u16) -> Result<Interned<Self>, String> {
        Self::interned(Written { states, ..Written::parse(rule.text())? })
    }

    fn interned(written: Written) -> Result<Interned<Self>, String> {
        static RULES: Pool<RangeRule> = Pool::new();
        decay::check(written.states, false)?;
        RULES.get(written.to_string(), || Self::new(written))
    }

    fn new(written: Written) -> Result<Self, String> {
        let (shape, state_weights) = Shape::parse(&written)?;
        let weight_of =
            |state: usize| state_weights.as_ref().map_or(state as i64, |all| all[state].into());
        let heaviest = state_weights.iter().flatten().max().map_or(1, |&weight| weight.into());
        let (total, most) = shape.weights().fold((0, 0), |(total, most), (_, weight)| {
            (total + i64::from(weight), most + i64::from(weight.max(0)) * heaviest)
        });
        let lists = [&written.birth, &written.survival];
        if lists.iter().flat_map(|list| list.iter()).any(|range| *range.end() > most) {
            return Err(format!("a count is at most {most} in this neighbourhood"));
        }

        // These are the counts that a cell has in an empty universe and in a full one.
        let [empty, full] = [0, 1].map(|state| total * weight_of(state));
        let allows = |list: usize, count| lists[list].iter().any(|range| range.contains(&count));
        decay::check(written.states, allows(0, empty))?;
        let counts =
            decay::backgrounds(allows(0, empty), allows(1, full)).map(|[before, after]| {
                [false, true].map(|is_stored_alive| {
                    let stored = |count: i64| {
                        (if before { full - count } else { count - empty })
                            .clamp(i32::MIN.into(), i32::MAX.into()) as i32
                    };
                    let range = |range: &RangeInclusive<i64>| {
                        let [one, other] = [*range.start(), *range.end()].map(stored);
                        one.min(other)..=one.max(other)
                    };
                    let list = lists[usize::from(is_stored_alive != before)];
                    Counts { ranges: list.iter().map(range).collect(), is_inverted: after }
                })
            });
        Ok(Self {
            shape,
            states: written.states,
            state_weights: state_weights.map(|all| all.iter().map(|it| it - all[0]).collect()),
            counts,
            sums: Default::default(),
        })
    }

    /// The distance from a cell to its farthest neighbour, along either axis.
    pub fn reach(&self) -> i64 {
        self.shape.reach()
    }

    pub fn weight_of(&self, state: u8) -> i32 {
        self.state_weights.as_ref().map_or((state == 1).into(), |all| all[usize::from(state)])
    }

    /// Returns the way to count the neighbours of the cells whose x + y has this parity.
    pub fn sums(&self, parity: usize) -> &Sums {
        let flip = if parity == 1 { -1 } else { 1 };
        self.sums[parity]
            .get_or_init(|| Sums::new(self.reach(), |x, y| self.shape.weight(x, flip * y)))
    }

    pub fn is_blind_to(&self, transform: Transform) -> bool {
        let is_kept = |(place, weight)| {
            let (x, y) = transform.of(place);
            self.shape.weight(x, y) == weight
        };
        transform == Transform::SAME
            || !self.shape.is_triangular() && self.shape.weights().all(is_kept)
    }
}
