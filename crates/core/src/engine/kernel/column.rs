//! Stepping rows one after another, where a vector's lanes have nothing to do with each other.
//!
//! The row above is then simply the vector before, and no lanes have to be moved.

use super::{Band, Logic, Rows, impl_operators, life_of_nine};

pub(crate) struct Column<'a, L: Logic, B: Rows> {
    logic: &'a L,
    /// The last two rows.
    prepared: [L::Prepared<B>; 2],
    /// For Life instead: the last row, its sums, and how those differ from the sums above. That
    /// difference serves both rows.
    alive: B,
    sums: [B; 2],
    differences: [B; 2],
}

impl<'a, L: Logic, B: Rows> Column<'a, L, B> {
    /// Each row comes between its left and right neighbours.
    #[inline(always)]
    pub fn new(logic: &'a L, first: [B; 3], second: [B; 3]) -> Self {
        let (above, sums) = (sums(first), sums(second));
        let differences = [above[0] ^ sums[0], above[1] ^ sums[1]];
        let prepared = [L::prepare(first), L::prepare(second)];
        Self { logic, prepared, alive: second[1], sums, differences }
    }

    /// The next generation of the row before this one.
    #[inline(always)]
    pub fn next(&mut self, below: [B; 3]) -> B {
        if !L::IS_LIFE {
            let rows = [self.prepared[0], self.prepared[1], L::prepare(below)];
            self.prepared = [rows[1], rows[2]];
            return self.logic.next(rows);
        }
        let (sums, up) = (sums(below), self.differences);
        let down = [self.sums[0] ^ sums[0], self.sums[1] ^ sums[1]];
        let next = life_of_nine(
            self.alive,
            [up[0] ^ sums[0], up[0] | down[0]],
            [up[1] ^ sums[1], up[1] | down[1]],
        );
        (self.alive, self.sums, self.differences) = (below[1], sums, down);
        next
    }
}

/// As ones and twos.
#[inline(always)]
fn sums<B: Rows>([left, middle, right]: [B; 3]) -> [B; 2] {
    [left ^ middle ^ right, middle ^ (left ^ middle) & (middle ^ right)]
}

/// A vector whose neighbours above and below are whole vectors too.
#[derive(Clone, Copy)]
pub(crate) struct Separate<B>(pub B);

impl<B: Band> Separate<B> {
    /// `rows` between their left and right neighbours, which at the ends are dead.
    #[inline(always)]
    pub fn with_sides(rows: B) -> [Self; 3] {
        [Self(rows << 1), Self(rows), Self(rows >> 1)]
    }
}

impl<B: Rows> Rows for Separate<B> {
    #[inline(always)]
    fn repeat(self, row: u64) -> Self {
        Self(self.0.repeat(row))
    }

    #[inline(always)]
    fn rows_above(self, before: Self) -> Self {
        before
    }

    #[inline(always)]
    fn rows_below(self, after: Self) -> Self {
        after
    }
}

impl_operators!(Separate<B: Rows>);

/// Rows that a logic is to take for columns, so that it adds up three rows once and shifts the sums.
#[derive(Clone, Copy)]
pub(crate) struct Transposed<B>(pub B);

impl<B: Band> Rows for Transposed<B> {
    #[inline(always)]
    fn repeat(self, row: u64) -> Self {
        Self(self.0.repeat(row))
    }

    #[inline(always)]
    fn rows_above(self, _: Self) -> Self {
        Self(self.0 << 1)
    }

    #[inline(always)]
    fn rows_below(self, _: Self) -> Self {
        Self(self.0 >> 1)
    }
}

impl_operators!(Transposed<B: Band>);
