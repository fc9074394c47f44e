//! Rules that depend only on the number of live neighbours.
//!
//! Counts are bit-sliced: each binary digit is a vector of its own, so a few boolean operations add
//! for a whole band. A row's horizontal sums serve the rows above and below it too.

use super::{Band, Logic, Registers};
use crate::rule::TruthTable;

/// A band's cells, and the live cells in each one's own row, as ones and twos.
#[derive(Clone, Copy)]
pub(super) struct Sums<B> {
    alive: B,
    /// Left and right.
    sides: [B; 2],
    /// Left, right and the cell itself.
    triple: [B; 2],
}

#[inline(always)]
fn sums<B: Band>([left, alive, right]: [B; 3]) -> Sums<B> {
    let sides = [left ^ right, left & right];
    Sums { alive, sides, triple: [sides[0] ^ alive, sides[1] | (sides[0] & alive)] }
}

/// The middle band's neighbour count, as `ones + 2 × (the four twos)`.
#[inline(always)]
fn count<B: Band>([before, band, after]: [Sums<B>; 3]) -> (B, [B; 4]) {
    let above =
        [band.triple[0].rows_above(before.triple[0]), band.triple[1].rows_above(before.triple[1])];
    let below =
        [band.triple[0].rows_below(after.triple[0]), band.triple[1].rows_below(after.triple[1])];
    let outer = above[0] ^ below[0];
    let carry = (above[0] & below[0]) | (outer & band.sides[0]);
    (outer ^ band.sides[0], [above[1], below[1], band.sides[1], carry])
}

/// B3/S23, which needs no full count.
pub(super) struct Life;

impl Logic for Life {
    type Prepared<B: Band> = Sums<B>;

    #[inline(always)]
    fn prepare<B: Band>(cells: [B; 3]) -> Sums<B> {
        sums(cells)
    }

    #[inline(always)]
    fn next<B: Band>(&self, bands: [Sums<B>; 3], _: &mut Registers) -> B {
        let (ones, [a, b, c, d]) = count(bands);
        let two_or_three = (a ^ b ^ c ^ d) & ((a | b) ^ (c | d));
        two_or_three & (ones | bands[1].alive)
    }
}

/// Any such rule, as a table that the count's binary digits select from.
#[derive(Clone)]
pub(super) struct Totalistic {
    /// By count: all ones if a dead cell is born.
    birth: [u64; 9],
    /// By count: all ones if a live cell's fate differs from a dead one's.
    flip: [u64; 9],
}

impl Totalistic {
    /// `None` if the table depends on more than the count.
    pub fn new(table: &TruthTable) -> Option<Self> {
        let by_count = |centre: usize, count: u32| table[centre | ((1 << count) - 1)];
        let is_totalistic =
            (0..512).all(|index| table[index] == by_count(index & 256, (index as u8).count_ones()));
        let spread = |centre| {
            std::array::from_fn(|count| u64::from(by_count(centre, count as u32)).wrapping_neg())
        };
        let (birth, survival): ([u64; 9], [u64; 9]) = (spread(0), spread(256));
        is_totalistic.then(|| Self {
            birth,
            flip: std::array::from_fn(|count| birth[count] ^ survival[count]),
        })
    }

    #[inline(always)]
    fn fate<B: Band>(&self, alive: B, count: usize) -> B {
        alive.repeat(self.birth[count]) ^ (alive & alive.repeat(self.flip[count]))
    }

    /// The fate for whichever of the four counts from `first` the low digits pick.
    #[inline(always)]
    fn among_four<B: Band>(&self, alive: B, [ones, twos]: [B; 2], first: usize) -> B {
        let low = ones.pick(self.fate(alive, first), self.fate(alive, first + 1));
        twos.pick(low, ones.pick(self.fate(alive, first + 2), self.fate(alive, first + 3)))
    }
}

impl Logic for Totalistic {
    type Prepared<B: Band> = Sums<B>;

    #[inline(always)]
    fn prepare<B: Band>(cells: [B; 3]) -> Sums<B> {
        sums(cells)
    }

    #[inline(always)]
    fn next<B: Band>(&self, bands: [Sums<B>; 3], _: &mut Registers) -> B {
        let (alive, (ones, [a, b, c, d])) = (bands[1].alive, count(bands));
        let low = [ones, a ^ b ^ c ^ d];
        let fours = (a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d));
        let below_eight =
            fours.pick(self.among_four(alive, low, 0), self.among_four(alive, low, 4));
        (a & b & c & d).pick(below_eight, self.fate(alive, 8))
    }
}
