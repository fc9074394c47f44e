//! The logic of outer-totalistic rules, which depend only on a cell's state and its number of live
//! neighbours.
//!
//! Counts are bit-sliced: each binary digit is a vector of its own, so a few boolean operations add
//! for a whole band. A row's horizontal sums serve the rows above and below it too.

use std::array;

use super::{Logic, Rows};
use crate::rule::TruthTable;

/// A band's cells, and for each cell, counts of the live cells in its own row, as ones and twos.
#[derive(Clone, Copy)]
pub(crate) struct Sums<B> {
    pub alive: B,
    /// The count of the left and right neighbours.
    sides: [B; 2],
    /// The count of the left and right neighbours and the cell itself.
    triple: [B; 2],
}

impl<B: Rows> Sums<B> {
    #[inline(always)]
    pub fn new([left, alive, right]: [B; 3]) -> Self {
        let sides = [left ^ right, left & right];
        Self { alive, sides, triple: [sides[0] ^ alive, sides[1] | (sides[0] & alive)] }
    }
}

/// The middle band's neighbour count in binary: ones, twos, fours and eights.
#[inline(always)]
pub(super) fn digits<B: Rows>([before, band, after]: [Sums<B>; 3]) -> [B; 4] {
    let above =
        [band.triple[0].rows_above(before.triple[0]), band.triple[1].rows_above(before.triple[1])];
    let below =
        [band.triple[0].rows_below(after.triple[0]), band.triple[1].rows_below(after.triple[1])];
    let outer = above[0] ^ below[0];
    let carry = (above[0] & below[0]) | (outer & band.sides[0]);
    let ones = outer ^ band.sides[0];
    // Each of these four bits counts two neighbours.
    let [a, b, c, d] = [above[1], below[1], band.sides[1], carry];
    [ones, a ^ b ^ c ^ d, (a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d)), a & b & c & d]
}

/// Conway's Life, B3/S23, which needs no full count.
///
/// Each row of the 3 × 3 square is added up as ones and twos. It is then enough to know, of the three
/// ones and of the three twos, whether an odd number are set and whether they differ.
pub(super) struct Life;

impl Life {
    /// Which cells are alive next, given what [`Rows::odd_and_mixed`] says of the ones and the twos.
    #[inline(always)]
    pub fn fate<B: Rows>(
        alive: B,
        [odd_ones, mixed_ones]: [B; 2],
        [odd_twos, mixed_twos]: [B; 2],
    ) -> B {
        // Counting all nine cells, a cell with a total of 3 lives, and one with 4 stays as it is.
        // As numbers of ones and twos, those totals are (1, 1), (3, 0), (0, 2) and (2, 1).
        !(mixed_ones ^ odd_twos) & (mixed_twos ^ odd_ones & !odd_twos) & (odd_ones | alive)
    }
}

impl Logic for Life {
    const IS_LIFE: bool = true;

    /// The cells, and the ones and the twos of each cell's row of three.
    type Prepared<B: Rows> = (B, [B; 2]);

    #[inline(always)]
    fn prepare<B: Rows>(cells: [B; 3]) -> Self::Prepared<B> {
        (cells[1], add(cells))
    }

    #[inline(always)]
    fn next<B: Rows>(&self, [(_, before), (alive, own), (_, after)]: [Self::Prepared<B>; 3]) -> B {
        let ones = own[0].odd_and_mixed(before[0], after[0]);
        let twos = own[1].odd_and_mixed(before[1], after[1]);
        Self::fate(alive, ones, twos)
    }
}

/// Any outer-totalistic rule, in algebraic normal form: a polynomial over the count's binary
/// digits, with AND for times and XOR for plus. That takes two operations a term, where a
/// multiplexer over a table takes three.
#[derive(Clone)]
pub(super) struct Totalistic {
    /// The coefficients of the polynomial for a dead cell, each as all ones or all zeros. A term's
    /// index is the mask of the digits that it multiplies.
    birth: [u64; 9],
    /// The coefficients to XOR with `birth` to get the polynomial for a live cell.
    flip: [u64; 9],
    /// Whether every cell with four or more neighbours is dead in the next generation, which allows
    /// a shortcut.
    is_sparse: bool,
}

impl Totalistic {
    /// Compiles a truth table, or returns `None` if it depends on more than the count of the
    /// neighbours in the mask `ring`.
    pub fn new(table: &TruthTable, ring: u8) -> Option<Self> {
        let count = |index: usize| (index as u8 & ring).count_ones();
        let fate = |centre: usize, wanted: u32| {
            (0..256)
                .find(|&index| count(index) == wanted)
                .is_some_and(|index| table[centre | index])
        };
        let fates =
            [0, 256].map(|centre| array::from_fn::<_, 9, _>(|count| fate(centre, count as u32)));
        let fate = |centre: usize, count: u32| fates[centre >> 8][count as usize];
        (0..512)
            .all(|index| table[index] == fate(index & 256, count(index)))
            .then(|| Self::from_fn(fate))
    }

    /// Compiles the function `fate`. Its arguments are 0 for a dead cell or 256 for a live one, as
    /// in a truth table's index, and the neighbour count.
    pub fn from_fn(fate: impl Fn(usize, u32) -> bool) -> Self {
        let terms = |centre| {
            array::from_fn::<u64, 9, _>(|term| {
                let counts = (0..9).filter(|count| count & !term == 0);
                let sum = counts.fold(false, |sum, count| sum ^ fate(centre, count as u32));
                u64::from(sum).wrapping_neg()
            })
        };
        let (dead, live) = (terms(0), terms(256));
        Self {
            birth: dead,
            flip: array::from_fn(|term| dead[term] ^ live[term]),
            is_sparse: (4..9).all(|count| !fate(0, count) && !fate(256, count)),
        }
    }

    #[inline(always)]
    pub fn fate<B: Rows>(&self, alive: B, [ones, twos, fours, eights]: [B; 4]) -> B {
        let low = self.four_terms(alive, ones, twos, 0);
        if self.is_sparse {
            return low & !(fours | eights);
        }
        low ^ (fours & self.four_terms(alive, ones, twos, 4)) ^ (eights & self.factor(alive, 8))
    }

    #[inline(always)]
    fn factor<B: Rows>(&self, alive: B, term: usize) -> B {
        alive.repeat(self.birth[term]) ^ (alive & alive.repeat(self.flip[term]))
    }

    /// The sum of the four terms from `first` on, which differ only in the count's two low digits.
    #[inline(always)]
    fn four_terms<B: Rows>(&self, alive: B, ones: B, twos: B, first: usize) -> B {
        let low = self.factor(alive, first) ^ (ones & self.factor(alive, first + 1));
        low ^ (twos & (self.factor(alive, first + 2) ^ (ones & self.factor(alive, first + 3))))
    }
}

impl Logic for Totalistic {
    type Prepared<B: Rows> = Sums<B>;

    #[inline(always)]
    fn prepare<B: Rows>(cells: [B; 3]) -> Sums<B> {
        Sums::new(cells)
    }

    #[inline(always)]
    fn next<B: Rows>(&self, bands: [Sums<B>; 3]) -> B {
        self.fate(bands[1].alive, digits(bands))
    }
}

/// An outer-totalistic rule that counts only the four orthogonal neighbours.
#[derive(Clone)]
pub(super) struct VonNeumann(pub Totalistic);

impl Logic for VonNeumann {
    type Prepared<B: Rows> = Sums<B>;

    #[inline(always)]
    fn prepare<B: Rows>(cells: [B; 3]) -> Sums<B> {
        Sums::new(cells)
    }

    #[inline(always)]
    fn next<B: Rows>(&self, [before, Sums { alive, sides, .. }, after]: [Sums<B>; 3]) -> B {
        let (above, below) = (alive.rows_above(before.alive), alive.rows_below(after.alive));
        let column = [above ^ below, above & below];
        let twos = sides[1] ^ column[1] ^ (sides[0] & column[0]);
        self.0.fate(alive, [sides[0] ^ column[0], twos, sides[1] & column[1], alive.repeat(0)])
    }
}

/// An outer-totalistic rule on hexagons, which counts all but the north-east and south-west
/// neighbours.
pub(super) struct Hexagonal(pub Totalistic);

impl Logic for Hexagonal {
    type Prepared<B: Rows> = [B; 3];

    #[inline(always)]
    fn prepare<B: Rows>(cells: [B; 3]) -> [B; 3] {
        cells
    }

    #[inline(always)]
    fn next<B: Rows>(&self, [before, [left, alive, right], after]: [[B; 3]; 3]) -> B {
        let one = add([left.rows_above(before[0]), alive.rows_above(before[1]), left]);
        let other = add([right.rows_below(after[2]), alive.rows_below(after[1]), right]);
        let [twos, fours] = add([one[1], other[1], one[0] & other[0]]);
        self.0.fate(alive, [one[0] ^ other[0], twos, fours, alive.repeat(0)])
    }
}

/// A full adder: the ones and the twos of the sum of three bits.
#[inline(always)]
pub(super) fn add<B: Rows>([a, b, c]: [B; 3]) -> [B; 2] {
    [a ^ b ^ c, b ^ (a ^ b) & (b ^ c)]
}
