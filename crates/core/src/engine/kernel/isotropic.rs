//! The logic of isotropic non-totalistic rules, as a totalistic rule and a list of exceptions to
//! it.
//!
//! Among cells that are known to have *n* live neighbours, a class of arrangements is just an OR,
//! over its rotations and reflections, of an AND of *n* neighbours. For *n* above 4, the same is
//! done with the dead neighbours.

use super::{
    Band, Logic, Rows, Transposed,
    counting::{self, Sums, Totalistic},
};
use crate::rule::{SPARSE_CLASSES, TruthTable};

/// Calls the version of a function whose const generic argument is the class that `$class` has at
/// run time.
macro_rules! by_class {
    ($class:expr, $function:ident::<$band:ty> $arguments:tt, $otherwise:expr) => {
        by_class!($class, $function::<$band> $arguments, $otherwise,
            1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
    };
    ($class:expr, $function:ident::<$band:ty> $arguments:tt, $otherwise:expr, $($each:literal)*) => {
        match $class {
            $($each => $function::<$band, $each> $arguments,)*
            _ => $otherwise,
        }
    };
}

#[derive(Clone)]
pub(crate) struct Isotropic {
    /// The totalistic rule that does, for each count, what most of that count's classes do.
    usual: Totalistic,
    exceptions: Vec<Exception>,
}

/// One class of neighbourhoods for which the rule differs from its totalistic part.
#[derive(Clone, Copy)]
struct Exception {
    /// An index into [`SPARSE_CLASSES`].
    class: u8,
    /// All ones if the class describes the dead neighbours, and not the live ones.
    complement: u64,
    /// For each binary digit of the class's neighbour count, all ones if that digit is 0.
    zeros: [u64; 3],
    /// The first word is all ones if the exception applies to a dead cell. The second is XORed with
    /// it for a live cell.
    flips: [u64; 2],
}

impl Isotropic {
    pub fn new(table: &TruthTable) -> Self {
        // List each class's index with one of its arrangements, and then the same for the
        // complements.
        let sparse = (0..).zip(SPARSE_CLASSES.map(|rings| rings[0]));
        let dense = sparse
            .clone()
            .filter(|(_, ring)| ring.count_ones() < 4)
            .map(|(class, ring)| (class, !ring));
        let classes: Vec<(u8, u8)> = sparse.chain(dense).collect();

        let usual = |centre: usize, count: u32| {
            let fates = classes.iter().filter(|(_, ring)| ring.count_ones() == count);
            fates
                .map(|&(_, ring)| if table[centre | usize::from(ring)] { 1 } else { -1 })
                .sum::<i32>()
                > 0
        };
        let mut exceptions = Vec::new();
        for &(class, ring) in &classes {
            let count = ring.count_ones();
            let spread = |is_set: bool| u64::from(is_set).wrapping_neg();
            let flips = [0, 256]
                .map(|centre| spread(table[centre | usize::from(ring)] != usual(centre, count)));
            let zeros = [1, 2, 4].map(|digit| spread(count & digit == 0));
            let complement = spread(count > 4);
            exceptions.extend((flips != [0; 2]).then_some(Exception {
                class,
                complement,
                zeros,
                flips: [flips[0], flips[0] ^ flips[1]],
            }));
        }
        Self { usual: Totalistic::from_fn(usual), exceptions }
    }
}

impl Logic for Isotropic {
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn in_passes(&self) -> Option<&Isotropic> {
        Some(self)
    }

    /// The row sums, and the left and right neighbours.
    type Prepared<B: Rows> = (Sums<B>, B, B);

    #[inline(always)]
    fn prepare<B: Rows>(cells: [B; 3]) -> Self::Prepared<B> {
        (Sums::new(cells), cells[0], cells[2])
    }

    #[inline(always)]
    fn next<B: Rows>(&self, [before, (sums, left, right), after]: [Self::Prepared<B>; 3]) -> B {
        let (alive, digits) = (sums.alive, counting::digits([before.0, sums, after.0]));
        let mut next = self.usual.fate(alive, digits);
        let ring = [
            alive.rows_above(before.0.alive),
            right.rows_above(before.2),
            right,
            right.rows_below(after.2),
            alive.rows_below(after.0.alive),
            left.rows_below(after.1),
            left,
            left.rows_above(before.1),
        ];
        for exception in &self.exceptions {
            // Complementing inside the loop also stops the compiler from computing every class
            // before the loop, which is three times slower.
            let mut ring = ring;
            for neighbour in &mut ring {
                *neighbour = *neighbour ^ alive.repeat(exception.complement);
            }
            let covered = by_class!(exception.class, covers_class::<B>(&ring), alive.repeat(0));
            next = next ^ covered & exception.applies(alive, [digits[0], digits[1], digits[2]]);
        }
        next
    }
}

impl Exception {
    /// The cells with the right state and count for this exception. It flips those whose neighbours
    /// also match its class.
    #[inline(always)]
    fn applies<B: Rows>(&self, alive: B, digits: [B; 3]) -> B {
        (digits[0] ^ alive.repeat(self.zeros[0]))
            & (digits[1] ^ alive.repeat(self.zeros[1]))
            & (digits[2] ^ alive.repeat(self.zeros[2]))
            & (alive.repeat(self.flips[0]) ^ alive & alive.repeat(self.flips[1]))
    }
}

/// A range of rows to step, whose height is a whole number of bands.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    /// The index in the source of the row above the first.
    pub from: usize,
    /// The index in the destination of the first row.
    pub to: usize,
    pub height: usize,
}

impl Run {
    /// For each band, the slices that start one row above it, at it, and one row below it.
    #[inline(always)]
    fn bands<B: Band>(self, rows: &[u64]) -> impl Iterator<Item = [&[u64]; 3]> {
        let rows = &rows[self.from..][..self.height + 2];
        (0..self.height / B::ROWS).map(
            #[inline(always)]
            |band| {
                let rows = &rows[band * B::ROWS..][..B::ROWS + 2];
                [rows, &rows[1..], &rows[2..]]
            },
        )
    }
}

impl Isotropic {
    /// Steps rows of 64 cells, leaving their first and last columns wrong. Each exception gets a
    /// pass of its own, so that no inner loop branches on the class or spills registers. `counts`
    /// is scratch space for three times as many rows as `runs` cover.
    #[inline(always)]
    pub fn step_runs<B: Band>(
        &self,
        zero: B,
        runs: &[Run],
        (from, to): (&[u64], &mut [u64]),
        counts: &mut [u64],
    ) {
        let usual = self.usual.clone();
        for run in runs {
            let counts = counts[3 * run.to..][..3 * run.height].chunks_exact_mut(3 * B::ROWS);
            let to = to[run.to..][..run.height].chunks_exact_mut(B::ROWS);
            for (([above, alive, below], to), counts) in run.bands::<B>(from).zip(to).zip(counts) {
                let read = |rows| Transposed(zero.read(rows));
                let sums = Sums::new([read(above), read(alive), read(below)]);
                let digits = counting::digits([sums; 3]);
                usual.fate(sums.alive, digits).0.write(to);
                for (digit, counts) in digits.iter().zip(counts.chunks_exact_mut(B::ROWS)) {
                    digit.0.write(counts);
                }
            }
        }
        for &exception in &self.exceptions {
            let rows = (from, &mut *to);
            by_class!(exception.class, flip_runs::<B>(zero, exception, runs, rows, counts), ());
        }
    }
}

#[inline(always)]
fn flip_runs<B: Band, const CLASS: usize>(
    zero: B,
    exception: Exception,
    runs: &[Run],
    (from, to): (&[u64], &mut [u64]),
    counts: &[u64],
) {
    let complement = zero.repeat(exception.complement);
    for run in runs {
        let counts = counts[3 * run.to..][..3 * run.height].chunks_exact(3 * B::ROWS);
        let to = to[run.to..][..run.height].chunks_exact_mut(B::ROWS);
        for (([above, alive, below], to), counts) in run.bands::<B>(from).zip(to).zip(counts) {
            let digit = |place: usize| zero.read(&counts[place * B::ROWS..]);
            let applies = exception.applies(zero.read(alive), [digit(0), digit(1), digit(2)]);
            let read = |rows| zero.read(rows) ^ complement;
            let (up, own, down) = (read(above), read(alive), read(below));
            let ring = [up, up >> 1, own >> 1, down >> 1, down, down << 1, own << 1, up << 1];
            (zero.read(to) ^ covers_class::<B, CLASS>(&ring) & applies).write(to);
        }
    }
}

/// The cells whose `ring` of neighbours is alive in at least the places of one arrangement of the
/// class.
///
/// This and [`covers`] have no loops, because where a band takes several registers the compiler would
/// not unroll them, and would then test each arrangement's bits at run time.
#[inline(always)]
fn covers_class<B: Rows, const CLASS: usize>(ring: &[B; 8]) -> B {
    let [a, b, c, d, e, f, g, h] = const { SPARSE_CLASSES[CLASS] };
    let half = covers(ring, a) | covers(ring, b) | covers(ring, c) | covers(ring, d);
    half | covers(ring, e) | covers(ring, f) | covers(ring, g) | covers(ring, h)
}

#[inline(always)]
fn covers<B: Rows>(ring: &[B; 8], arrangement: u8) -> B {
    macro_rules! all_of {
        ($($place:literal)*) => {
            $((if arrangement >> $place & 1 == 1 { ring[$place] } else { !ring[0].repeat(0) }))&*
        };
    }
    all_of!(0 1 2 3 4 5 6 7)
}
