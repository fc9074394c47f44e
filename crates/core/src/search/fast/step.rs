//! Stepping the arena, four generations at a time and only where cells are changing.
//!
//! After four generations 24 × 24 cells of a window are still right. They need computing only if
//! something in the window differs from four generations before, so still lifes and oscillators of
//! periods 2 and 4 cost nothing.

use std::mem;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x8};

use super::{
    arena::{Arena, STEP},
    grid::{COLUMNS, GROUPS, Groups, MARGIN, STRIP_COLUMNS, STRIPS, load, occupied_lanes, widened},
    window::Window,
};
use crate::{
    cells::level,
    engine::kernel::{BitKernel, Logic, LogicWork},
    rule::LifeLike,
};

/// The groups of a window that are still correct after a step. `KEPT` masks their cells.
const KEPT_GROUPS: u64 = 0b11_1111;
const KEPT: [u32; 8] = [COLUMNS, COLUMNS, COLUMNS, COLUMNS, COLUMNS, COLUMNS, 0, 0];

/// A strip's groups are handled in *stretches* that fit in 64 bits. A window that starts within
/// this mask leaves room in the word for the groups that it changes.
const STRETCH: u64 = u64::MAX >> 8;

/// The powers of two. Multiplying by one of them is quicker than shifting 128 bits.
const POWERS: [Groups; GROUPS] = {
    let (mut powers, mut place) = ([0; GROUPS], 0);
    while place < GROUPS {
        powers[place] = 1 << place;
        place += 1;
    }
    powers
};

pub struct Stepper {
    pub level: Level,
    kernel: BitKernel,
}

impl Stepper {
    pub fn new(rule: LifeLike) -> Self {
        Self { level: level::chosen(), kernel: BitKernel::without_decay(rule.transposed()) }
    }

    /// Makes one step of the arena. Nothing may be changing in its outermost strips.
    #[inline(always)]
    pub fn step<const NOTES_ENVELOPE: bool>(&self, arena: &mut Arena) {
        if arena.changing.strips != 0 {
            self.kernel.with_logic(Step::<NOTES_ENVELOPE>(arena, self.level));
        }
    }
}

struct Step<'a, const NOTES_ENVELOPE: bool>(&'a mut Arena, Level);

impl<const NOTES_ENVELOPE: bool> LogicWork for Step<'_, NOTES_ENVELOPE> {
    #[inline(always)]
    fn run<L: Logic>(self, logic: &[L; 2]) {
        let Self(arena, level) = self;
        dispatch!(level, simd => step::<_, L, NOTES_ENVELOPE>(simd, logic, arena));
    }
}

#[inline(always)]
fn step<S: Simd, L: Logic, const NOTES_ENVELOPE: bool>(simd: S, logic: &[L; 2], arena: &mut Arena) {
    let Arena { cells, previous, envelope, changing, occupied, windows, .. } = arena;
    let (zero, kept) = (u32x8::splat(simd, 0), u32x8::from_slice(simd, &KEPT));
    let (mut strips, mut carried) = (mem::take(&mut changing.strips), 0);
    while strips != 0 {
        let strip = strips.trailing_zeros() as usize % STRIPS;
        strips &= strips - 1;
        let (left, middle, right) =
            (&cells.0[strip].0, &cells.0[strip + 1].0, &cells.0[strip + 2].0);
        let (mut waiting, mut changed) = (mem::take(&mut changing.groups[strip]), [0; 4]);
        while waiting != 0 {
            // The waiting groups nearly always fit in one stretch, where 64-bit arithmetic is
            // quicker.
            let first = (waiting.trailing_zeros() as usize).saturating_sub(1);
            let mut stretch = (waiting >> first) as u64 & STRETCH;
            let power = POWERS[first % GROUPS];
            let in_strip = |groups: u64| Groups::from(groups).wrapping_mul(power);
            waiting ^= in_strip(stretch);
            // These are the groups that change near the strip's left side, anywhere in it, and near
            // its right side.
            let (mut near_left, mut anywhere, mut near_right) = (0, 0, 0);
            while stretch != 0 {
                let offset = stretch.trailing_zeros();
                let first_bit = stretch & stretch.wrapping_neg();
                stretch &= !(KEPT_GROUPS << offset);
                let group = (first + offset as usize) % GROUPS;
                let mut window = Window([zero; 4]);
                for (k, rows) in window.0.iter_mut().enumerate() {
                    *rows = load(simd, &middle[k], group)
                        | load(simd, &left[k], group) >> STRIP_COLUMNS as u32
                        | load(simd, &right[k], group) << STRIP_COLUMNS as u32;
                }
                let mut ever = window;
                for generation in 0..STEP as usize {
                    window = window.stepped(&logic[generation % 2]);
                    ever = ever.overlaid(window);
                }
                let mut flips = zero;
                for (k, rows) in window.0.into_iter().enumerate() {
                    // The last two lanes are written back unchanged. If they should have changed,
                    // the next window starts there and corrects them.
                    let before = load(simd, &middle[k], group + 1);
                    let flipped = (rows ^ before) & kept;
                    (before ^ flipped)
                        .store_slice(&mut previous.0[strip + 1].0[k][group + 1..][..8]);
                    flips |= flipped;
                    if NOTES_ENVELOPE {
                        let noted = &mut envelope.0[strip + 1].0[k];
                        (load(simd, noted, group + 1) | ever.0[k] & kept)
                            .store_slice(&mut noted[group + 1..][..8]);
                    }
                }
                // These multiply instead of shifting, because the compiler would vectorise three
                // shifts, and that is slower.
                near_left |= u64::from(occupied_lanes(flips << (32 - 2 * MARGIN))) * first_bit;
                anywhere |= u64::from(occupied_lanes(flips)) << offset;
                near_right |= u64::from(occupied_lanes(flips >> (32 - 2 * MARGIN))) * first_bit;
                *windows += 1;
            }
            changed[0] |= in_strip(widened(near_left));
            changed[1] |= in_strip(widened(anywhere));
            changed[2] |= in_strip(widened(near_right));
            changed[3] |= in_strip(anywhere);
        }
        occupied.add(strip, changed[3]);
        changing.add(strip - 1, changed[0]);
        changing.add(strip, changed[1] | carried);
        // If the next strip is still to be computed in this step, the groups that it must compute
        // in the following step are carried over and added afterward.
        let is_next = Groups::from(strips >> strip >> 1 & 1).wrapping_neg();
        carried = changed[2] & is_next;
        changing.add(strip + 1, changed[2] & !is_next);
    }
    mem::swap(cells, previous);
}
