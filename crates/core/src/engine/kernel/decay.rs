//! What becomes of a live cell that does not survive.
//!
//! Under a Generations rule it counts up through the states from 2, and then is empty. Its state
//! minus one is kept in binary in the planes after the first.

use super::Band;
use crate::{Rule, cells::tile::Tile};

pub(crate) trait Decay: Copy {
    /// Whether the rule has states after the live one.
    const IS_COUNTED: bool;

    /// The number of bit planes that the rule's states take.
    fn planes(self) -> usize;

    /// Completes the next generation of one band of `cells`, given the cells that the two-state
    /// logic would make `alive`. Calls `write` with each plane's index and contents.
    fn finish<B: Band>(self, cells: &[Tile], band: usize, alive: B, write: impl FnMut(usize, B));
}

/// The decay of a two-state rule, in which a cell that dies is empty at once.
#[derive(Clone, Copy)]
pub(super) struct Immediate;

impl Decay for Immediate {
    const IS_COUNTED: bool = false;

    #[inline(always)]
    fn planes(self) -> usize {
        1
    }

    #[inline(always)]
    fn finish<B: Band>(self, _: &[Tile], _: usize, alive: B, mut write: impl FnMut(usize, B)) {
        write(0, alive);
    }
}

/// The decay of a Generations rule, as a bit-sliced counter.
#[derive(Clone, Copy)]
pub(crate) struct Counter {
    planes: usize,
    /// The counter's value in the rule's last state.
    last: u16,
}

impl Counter {
    pub fn new(rule: Rule) -> Option<Self> {
        (rule.states() > 2).then(|| Self { planes: rule.planes(), last: rule.states() - 2 })
    }
}

impl Decay for Counter {
    const IS_COUNTED: bool = true;

    #[inline(always)]
    fn planes(self) -> usize {
        self.planes
    }

    #[inline(always)]
    fn finish<B: Band>(
        self,
        cells: &[Tile],
        band: usize,
        alive: B,
        mut write: impl FnMut(usize, B),
    ) {
        let digits = &cells[1..self.planes];
        let (mut decaying, mut goes_on) = (alive.repeat(0), alive.repeat(0));
        for (place, digit) in digits.iter().enumerate() {
            let digit = alive.load(digit, band);
            decaying = decaying | digit;
            goes_on =
                goes_on | (digit ^ alive.repeat(u64::from(self.last >> place & 1).wrapping_neg()));
        }
        write(0, alive & !decaying);

        let mut carry = decaying | (alive.load(&cells[0], band) & !alive);
        for (place, digit) in digits.iter().enumerate() {
            let digit = alive.load(digit, band);
            write(1 + place, (digit ^ carry) & goes_on);
            carry = carry & digit;
        }
    }
}
