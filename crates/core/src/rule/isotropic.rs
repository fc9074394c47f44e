//! Rules on the 3 × 3 square that do the same however it is turned, perhaps with decay: birth and
//! survival, Hensel's, von Neumann's and Generations.

use super::{StateRole, Transition, classes::Classes};

/// Whether a cell is alive next, by its own state (bit 8) and its neighbours' (bits 0 to 7, in the
/// order of [`IsotropicRule::RING`]).
pub(crate) type TruthTable = [bool; 512];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct IsotropicRule {
    pub(super) birth: Classes,
    pub(super) survival: Classes,
    /// Whether counts are of the four edge neighbours only. The classes say the same either way.
    pub(super) is_von_neumann: bool,
    pub states: u16,
}

impl IsotropicRule {
    pub const LIFE: Self = Self {
        birth: Classes::moore(3),
        survival: Classes::moore(2).with(Classes::moore(3), true),
        is_von_neumann: false,
        states: 2,
    };

    /// A cell's neighbours, clockwise from north.
    pub const RING: [(i64, i64); 8] =
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

    pub fn neighbours(self) -> u8 {
        if self.is_von_neumann { 4 } else { 8 }
    }

    /// How many of the live neighbours in `ring` the rule counts. The edge ones have the even bits.
    pub fn count(self, ring: u8) -> u8 {
        (ring & if self.is_von_neumann { 0x55 } else { 0xff }).count_ones() as u8
    }

    pub fn role_of(self, state: u8) -> StateRole {
        match state {
            0 => StateRole::Empty,
            1 => StateRole::Alive,
            _ => StateRole::Fading { stage: state - 2, stages: (self.states - 2) as u8 },
        }
    }

    pub fn allows(self, transition: Transition, count: u8) -> Option<bool> {
        let all = self.classes_with(count);
        match self.classes(transition).within(all) {
            Classes::NONE => Some(false),
            some => (some == all).then_some(true),
        }
    }

    pub fn allowing(self, transition: Transition, count: u8, allowed: bool) -> Self {
        let changed = self.classes(transition).with(self.classes_with(count), allowed);
        match transition {
            Transition::Birth => Self { birth: changed, ..self },
            Transition::Survival => Self { survival: changed, ..self },
        }
    }

    pub(super) fn classes(self, transition: Transition) -> Classes {
        match transition {
            Transition::Birth => self.birth,
            Transition::Survival => self.survival,
        }
    }

    pub(super) fn classes_with(self, count: u8) -> Classes {
        if self.is_von_neumann { Classes::von_neumann(count) } else { Classes::moore(count) }
    }

    /// Why it cannot be run, if it cannot.
    pub fn fault(self) -> Option<&'static str> {
        match self.states {
            0 | 1 | 257.. => Some("a rule has from 2 to 256 states"),
            3.. if self.birth.contains(0) => {
                Some("a Generations rule cannot have birth with no neighbours")
            }
            _ => None,
        }
    }

    /// One for being alive, and the rest for counting a cell's decay.
    pub fn planes(self) -> usize {
        1 + (u16::BITS - (self.states - 2).leading_zeros()) as usize
    }

    pub fn alternates(self) -> bool {
        self.birth.contains(0) && !self.survival.contains(u8::MAX)
    }

    /// The tables for stepping from even and from odd generations.
    ///
    /// Under B0 the empty background comes alive, so, as in Golly, what is stored is the cells that
    /// differ from it. It either stays alive for ever, or flashes.
    pub fn tables(self) -> [TruthTable; 2] {
        let next = |index: usize| {
            let classes = if index & 256 == 0 { self.birth } else { self.survival };
            classes.contains(index as u8)
        };
        // By parity: whether the background is alive before the step, and after it.
        let backgrounds = match (next(0), next(511)) {
            (false, _) => [(false, false); 2],
            (true, true) => [(true, true); 2],
            (true, false) => [(false, true), (true, false)],
        };
        backgrounds.map(|(before, after)| {
            std::array::from_fn(|index| next(if before { 511 - index } else { index }) != after)
        })
    }

    /// What becomes of a cell in `state` whose live neighbours are the bits of `ring`.
    #[inline]
    pub fn next_state(self, table: &TruthTable, state: u8, ring: u8) -> u8 {
        match state {
            0 | 1 if table[usize::from(state) << 8 | usize::from(ring)] => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.states) as u8,
        }
    }
}
