//! Stepping vectors whose lanes are unrelated to each other, one row after another.
//!
//! The row above is then simply the previous vector, so no lanes have to be shuffled.

use super::{
    Bits, Logic, Rows, Shift,
    counting::{Life, add},
};

/// A pass down a column of rows, which is fed one row at a time.
pub(crate) struct Column<'a, L: Logic, B: Rows> {
    logic: &'a L,
    /// The last two rows that were fed in.
    prepared: [L::Prepared<B>; 2],
    /// Life keeps these three instead: the last row, its sums, and how those differ from the sums
    /// above. Each difference then serves two rows, which makes HashLife about 5% quicker on a soup.
    alive: B,
    sums: [B; 2],
    differences: [B; 2],
}

impl<'a, L: Logic, B: Rows> Column<'a, L, B> {
    /// Starts from the top two rows. Each is given as its left neighbours, its cells and its right
    /// neighbours.
    #[inline(always)]
    pub fn new(logic: &'a L, first: [B; 3], second: [B; 3]) -> Self {
        let (above, sums) = (add(first), add(second));
        let differences = [above[0] ^ sums[0], above[1] ^ sums[1]];
        let prepared = [L::prepare(first), L::prepare(second)];
        Self { logic, prepared, alive: second[1], sums, differences }
    }

    /// Takes the next row, and returns the next generation of the row above it.
    #[inline(always)]
    pub fn next(&mut self, below: [B; 3]) -> B {
        if !L::IS_LIFE {
            let rows = [self.prepared[0], self.prepared[1], L::prepare(below)];
            self.prepared = [rows[1], rows[2]];
            return self.logic.next(rows);
        }
        let (sums, up) = (add(below), self.differences);
        let down = [self.sums[0] ^ sums[0], self.sums[1] ^ sums[1]];
        let ones = [up[0] ^ sums[0], up[0] | down[0]];
        let twos = [up[1] ^ sums[1], up[1] | down[1]];
        let next = Life::fate(self.alive, ones, twos);
        self.alive = below[1];
        self.sums = sums;
        self.differences = down;
        next
    }
}

/// A vector whose rows above and below are whole vectors too, and not its own other lanes.
#[derive(Clone, Copy)]
pub(crate) struct Separate<B>(pub B);

impl<B: Shift> Separate<B> {
    /// `rows` between their left and right neighbours. Cells beyond the ends of a row count as
    /// dead.
    #[inline(always)]
    pub fn with_sides(rows: B) -> [Self; 3] {
        [Self(rows << 1), Self(rows), Self(rows >> 1)]
    }
}

impl<B: Bits> Rows for Separate<B> {
    #[inline(always)]
    fn rows_above(self, before: Self) -> Self {
        before
    }

    #[inline(always)]
    fn rows_below(self, after: Self) -> Self {
        after
    }
}

/// A vector whose columns a rule's logic takes for rows. The logic then adds up three rows once and
/// shifts the sums, where it would otherwise shift all three rows.
#[derive(Clone, Copy)]
pub(crate) struct Transposed<B>(pub B);

impl<B: Shift> Rows for Transposed<B> {
    #[inline(always)]
    fn rows_above(self, _: Self) -> Self {
        Self(self.0 << 1)
    }

    #[inline(always)]
    fn rows_below(self, _: Self) -> Self {
        Self(self.0 >> 1)
    }

    /// The difference between a cell and its neighbour on one side also serves that neighbour, on
    /// its other side, which saves an operation.
    #[inline(always)]
    fn odd_and_mixed(self, _: Self, _: Self) -> [Self; 2] {
        let left = self.0 << 1;
        let differs = left ^ self.0;
        [Self(left ^ differs >> 1), Self(differs | differs >> 1)]
    }
}

/// Implements [`Bits`] and its operators for a wrapper of one vector.
macro_rules! forward_bits {
    ($wrapper:ident) => {
        impl<B: Bits> Bits for $wrapper<B> {
            #[inline(always)]
            fn repeat(self, row: u64) -> Self {
                Self(self.0.repeat(row))
            }
        }
        forward_bits!($wrapper, BitAnd, bitand, other);
        forward_bits!($wrapper, BitOr, bitor, other);
        forward_bits!($wrapper, BitXor, bitxor, other);
        forward_bits!($wrapper, Not, not);
    };
    ($wrapper:ident, $operator:ident, $method:ident $(, $other:ident)?) => {
        impl<B: Bits> std::ops::$operator for $wrapper<B> {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $other: Self)?) -> Self {
                Self(std::ops::$operator::$method(self.0 $(, $other.0)?))
            }
        }
    };
}

forward_bits!(Separate);
forward_bits!(Transposed);
