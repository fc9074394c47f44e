//! Rules that depend on where the neighbours are: a totalistic rule, and its exceptions.
//!
//! Where the count is known to be *n*, a class of arrangements is just an OR, over its turns and
//! reflections, of an AND of *n* neighbours. Above 4, the same goes for the dead neighbours.

use super::{
    Logic, Rows,
    counting::{self, Sums, Totalistic},
};
use crate::rule::{SPARSE_CLASSES, TruthTable};

#[derive(Clone)]
pub(super) struct Isotropic {
    /// For each count, what most of its classes do.
    usual: Totalistic,
    exceptions: Vec<Exception>,
}

#[derive(Clone)]
struct Exception {
    /// An index into [`SPARSE_CLASSES`].
    class: u8,
    /// All ones if the class is of the dead neighbours.
    complement: u64,
    /// For each binary digit of the count, all ones if it is 0.
    zeros: [u64; 3],
    /// All ones if a dead cell's fate is not the usual one, and if a live cell differs from it in that.
    flips: [u64; 2],
}

impl Isotropic {
    pub fn new(table: &TruthTable) -> Self {
        // Each class's index, and one of its arrangements; then the same for the complements.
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
            let (count, spread) =
                (ring.count_ones(), |is_set: bool| u64::from(is_set).wrapping_neg());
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

    /// The sums, and the left and right neighbours.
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
        for &Exception { class, complement, zeros, flips } in &self.exceptions {
            // Doing this for each exception also stops the compiler from computing every class
            // before the loop, which is three times slower.
            let mut ring = ring;
            for neighbour in &mut ring {
                *neighbour = *neighbour ^ alive.repeat(complement);
            }
            let has_count = (digits[0] ^ alive.repeat(zeros[0]))
                & (digits[1] ^ alive.repeat(zeros[1]))
                & (digits[2] ^ alive.repeat(zeros[2]));
            let is_flipped = alive.repeat(flips[0]) ^ alive & alive.repeat(flips[1]);
            next = next ^ (covers(&ring, class) & has_count & is_flipped);
        }
        next
    }
}

/// The cells whose `ring` includes an arrangement of `class`, by code compiled for that class.
#[inline(always)]
fn covers<B: Rows>(ring: &[B; 8], class: u8) -> B {
    macro_rules! by_class {
        ($($class:literal)*) => {
            match class {
                $($class => covers_class::<B, $class>(ring),)*
                _ => ring[0].repeat(0),
            }
        };
    }
    by_class!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
}

#[inline(always)]
fn covers_class<B: Rows, const CLASS: usize>(ring: &[B; 8]) -> B {
    let mut any = ring[0].repeat(0);
    for arrangement in const { SPARSE_CLASSES[CLASS] } {
        let mut all = !ring[0].repeat(0);
        for (place, &neighbour) in ring.iter().enumerate() {
            if arrangement >> place & 1 == 1 {
                all = all & neighbour;
            }
        }
        any = any | all;
    }
    any
}
