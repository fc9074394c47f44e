//! One generation of one tile, 256 cells to an operation.
//!
//! A *band* is four rows in one vector. Neighbour counts are bit-sliced: each binary digit of the
//! count is a word of its own, so a few boolean operations add for a whole band. A row's horizontal
//! sums are computed once and used by the rows above and below it too.
//!
//! Everything here is `inline(always)`: a function that is not inlined into `dispatch!` is compiled
//! without the vector instructions.

use fearless_simd::{Simd, prelude::*, u64x4};

use super::Changes;
use crate::{
    Rule,
    tile::{SIDE, Tile},
};

const BAND_ROWS: usize = 4;
const LAST_BAND: usize = SIDE / BAND_ROWS - 1;

/// A tile with its west and east neighbours, west first.
pub(super) type Strip<'a> = [&'a Tile; 3];

/// A bit-sliced number from 0 to 3.
#[derive(Clone, Copy)]
pub(super) struct Sum<S: Simd> {
    ones: u64x4<S>,
    twos: u64x4<S>,
}

/// A band's cells, and the live cells in each one's own row.
#[derive(Clone, Copy)]
struct Band<S: Simd> {
    alive: u64x4<S>,
    /// Left and right.
    sides: Sum<S>,
    /// Left, right and the cell itself.
    triple: Sum<S>,
}

impl<S: Simd> Band<S> {
    #[inline(always)]
    fn load(simd: S, [west, middle, east]: Strip, band: usize) -> Self {
        let alive = load(simd, middle, band);
        let left = alive << 1 | load(simd, west, band) >> 63;
        let right = alive >> 1 | load(simd, east, band) << 63;
        let sides = Sum { ones: left ^ right, twos: left & right };
        let triple = Sum { ones: sides.ones ^ alive, twos: sides.twos | (sides.ones & alive) };
        Self { alive, sides, triple }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, tile: &Tile, band: usize) -> u64x4<S> {
    u64x4::from_slice(simd, &tile.0[(band & LAST_BAND) * BAND_ROWS..][..BAND_ROWS])
}

/// Turns a neighbour count, given as `ones + 2 × (the four twos)`, into the next state.
pub(super) trait Transition<S: Simd> {
    fn next(&self, alive: u64x4<S>, ones: u64x4<S>, twos: [u64x4<S>; 4]) -> u64x4<S>;
}

/// B3/S23, which needs no full count.
pub(super) struct Life;

impl<S: Simd> Transition<S> for Life {
    #[inline(always)]
    fn next(&self, alive: u64x4<S>, ones: u64x4<S>, [a, b, c, d]: [u64x4<S>; 4]) -> u64x4<S> {
        let two_or_three = (a ^ b ^ c ^ d) & ((a | b) ^ (c | d));
        two_or_three & (ones | alive)
    }
}

/// Any birth/survival rule, as a table that the count's binary digits select from.
pub(super) struct Table<S: Simd> {
    /// By neighbour count: all ones if a dead cell is born.
    birth: [u64x4<S>; 9],
    /// By neighbour count: all ones if a live cell's fate differs from a dead one's.
    flip: [u64x4<S>; 9],
}

impl<S: Simd> Table<S> {
    #[inline(always)]
    pub fn new(simd: S, rule: Rule) -> Self {
        let none = u64x4::splat(simd, 0);
        let mut table = Self { birth: [none; 9], flip: [none; 9] };
        for count in 0..9 {
            let spread = |set: u16| u64::from(set >> count & 1).wrapping_neg();
            table.birth[count] = u64x4::splat(simd, spread(rule.birth));
            table.flip[count] = u64x4::splat(simd, spread(rule.birth ^ rule.survival));
        }
        table
    }

    #[inline(always)]
    fn fate(&self, alive: u64x4<S>, count: usize) -> u64x4<S> {
        self.birth[count] ^ (alive & self.flip[count])
    }

    /// The fate for whichever of `even` and `even + 1` the `ones` digit picks.
    #[inline(always)]
    fn pair(&self, alive: u64x4<S>, ones: u64x4<S>, even: usize) -> u64x4<S> {
        pick(ones, self.fate(alive, even), self.fate(alive, even + 1))
    }
}

#[inline(always)]
fn pick<S: Simd>(digit: u64x4<S>, if_clear: u64x4<S>, if_set: u64x4<S>) -> u64x4<S> {
    if_clear ^ (digit & (if_clear ^ if_set))
}

impl<S: Simd> Transition<S> for Table<S> {
    #[inline(always)]
    fn next(&self, alive: u64x4<S>, ones: u64x4<S>, [a, b, c, d]: [u64x4<S>; 4]) -> u64x4<S> {
        let twos = a ^ b ^ c ^ d;
        let fours = (a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d));
        let eights = a & b & c & d;
        let low = pick(twos, self.pair(alive, ones, 0), self.pair(alive, ones, 2));
        let high = pick(twos, self.pair(alive, ones, 4), self.pair(alive, ones, 6));
        pick(eights, pick(fours, low, high), self.fate(alive, 8))
    }
}

/// Writes the next generation of the middle tile over `out`, for at least `rows` (not 0), and
/// reports where that changed `out`. Cells that are clear in `grid` stay dead.
#[inline(always)]
pub(super) fn step_tile<S: Simd>(
    simd: S,
    transition: &impl Transition<S>,
    [north, middle, south]: [Strip; 3],
    grid: &Tile,
    rows: u64,
    out: &mut Tile,
) -> Changes {
    // One span from the first row to the last: skipping gaps costs more in branches than it saves.
    let first = rows.trailing_zeros() as usize / BAND_ROWS;
    let last = rows.ilog2() as usize / BAND_ROWS;

    let zero = u64x4::splat(simd, 0);
    let (mut changed_rows, mut changed_columns) = (zero, zero);
    let mut row_bits = u64x4::from_slice(simd, &[1, 2, 4, 8]) << (first * BAND_ROWS) as u32;

    let strip = if first == 0 { north } else { middle };
    let mut previous = Band::load(simd, strip, first.wrapping_sub(1)).triple;
    let mut current = Band::load(simd, middle, first);
    for band in first..last + 1 {
        let following = Band::load(simd, if band == LAST_BAND { south } else { middle }, band + 1);
        let above = Sum {
            ones: previous.ones.slide::<3>(current.triple.ones),
            twos: previous.twos.slide::<3>(current.triple.twos),
        };
        let below = Sum {
            ones: current.triple.ones.slide::<1>(following.triple.ones),
            twos: current.triple.twos.slide::<1>(following.triple.twos),
        };
        let outer = above.ones ^ below.ones;
        let carry = (above.ones & below.ones) | (outer & current.sides.ones);
        let twos = [above.twos, below.twos, current.sides.twos, carry];
        let next = transition.next(current.alive, outer ^ current.sides.ones, twos)
            & load(simd, grid, band);

        let difference = next ^ load(simd, out, band);
        next.store_slice(&mut out.0[(band & LAST_BAND) * BAND_ROWS..][..BAND_ROWS]);
        changed_columns |= difference;
        changed_rows |= difference.simd_eq(zero).select(zero, row_bits);

        row_bits <<= BAND_ROWS as u32;
        (previous, current) = (current.triple, following);
    }
    Changes { rows: any_lane(changed_rows), columns: any_lane(changed_columns) }
}

#[inline(always)]
fn any_lane<S: Simd>(vector: u64x4<S>) -> u64 {
    let [a, b, c, d]: [u64; 4] = vector.into();
    a | b | c | d
}
