//! What age, trails and calm remember: for how many pictures each texel has been alive or dead.
//!
//! They count pictures of new generations rather than generations, so they look the same at any
//! speed, and the engines know nothing of them.

use std::{array, hint::select_unpredictable as select, iter};

use lifelapse_core::Blocks;

use crate::{
    Look, Rgb,
    colours::{mix, weight},
};

/// Counts stop here, so a picture depends on this many before it and no more.
pub(crate) const MEMORY: u8 = 32;

/// A texel's *age* is 0 if it is long dead, from 1 to [`MEMORY`] if it has been alive for so many
/// pictures, and [`DEAD`] plus a count if it has died since. One that was drawn, or first seen
/// alive, has an age of its own.
const FOUND: u8 = MEMORY + 1;
const DEAD: u8 = 64;
pub(crate) const MAX_AGE: u8 = DEAD + MEMORY;

/// With calm, how far a cell has faded in after each of its first pictures, and how much of it is
/// left after each without it. A live cell always stays the brighter.
const EASE_IN: [f32; 3] = [0.56, 0.76, 0.9];
const EASE_OUT: [f32; 4] = [0.36, 0.22, 0.12, 0.05];

#[derive(Clone, Default)]
pub(crate) struct EffectState {
    /// What the last picture covered, and its generation.
    last: Option<(Blocks, u64)>,
    pub ages: Vec<u8>,
    /// Zoomed out, each block's sample while it was last alive, steadied if the look is calm.
    pub densities: Vec<u8>,
}

impl EffectState {
    /// Takes in a picture. If it shows the same generation as the last, what differs was edited.
    pub fn update(&mut self, blocks: Blocks, generation: u64, samples: &[u8], is_calm: bool) {
        let last = self.last.replace((blocks, generation));
        let last = last.filter(|(old, then)| old.level() == blocks.level() && *then <= generation);
        // Unknown texels start from how they are now.
        let highest_alive = if blocks.level() > 0 { u8::MAX } else { 1 };
        let is_alive = |sample: u8| (sample > 0) & (sample <= highest_alive);
        if last.is_none_or(|(old, _)| old != blocks) {
            let mut ages: Vec<u8> =
                samples.iter().map(|&sample| FOUND * u8::from(is_alive(sample))).collect();
            let mut densities = samples.to_vec();
            if let Some((old, _)) = last {
                copy_shared((&self.ages, old), (&mut ages, blocks));
                copy_shared((&self.densities, old), (&mut densities, blocks));
            }
            (self.ages, self.densities) = (ages, densities);
        }

        let is_new = last.is_some_and(|(_, then)| then < generation);
        for (age, &sample) in iter::zip(&mut self.ages, samples) {
            *age = follow(*age, is_alive(sample), is_new);
        }
        if blocks.level() > 0 && (is_new || !is_calm) {
            for ((density, &sample), &age) in
                iter::zip(&mut self.densities, samples).zip(&self.ages)
            {
                let steadied = ((u16::from(*density) + u16::from(sample)).div_ceil(2)) as u8;
                let new = select(is_calm & (age != 1), steadied, sample);
                *density = select(sample == 0, *density, new);
            }
        }
    }
}

/// With no branches, so that many texels are done at once.
#[inline]
fn follow(age: u8, is_alive: bool, is_new_generation: bool) -> u8 {
    let (was_alive, next) = (age.wrapping_sub(1) < FOUND, age.wrapping_add(1));
    let edited = select(was_alive == is_alive, age, FOUND * u8::from(is_alive));
    let survived = select(age == FOUND, EASE_IN.len() as u8 + 1, next.min(MEMORY));
    let faded = select(age.wrapping_sub(DEAD) < MEMORY, next, 0);
    let stepped =
        select(is_alive, select(was_alive, survived, 1), select(was_alive, DEAD + 1, faded));
    select(is_new_generation, stepped, edited)
}

/// Copies the texels that two rectangles of one level both cover.
fn copy_shared((from, old): (&[u8], Blocks), (to, new): (&mut [u8], Blocks)) {
    let Some(shared) = old.rect().intersection(new.rect()) else { return };
    let count = |cells: u64| (cells >> new.level()) as usize;
    let start = |blocks: Blocks, row: usize| {
        let rect = blocks.rect();
        (count(shared.top.abs_diff(rect.top)) + row) * blocks.columns()
            + count(shared.left.abs_diff(rect.left))
    };
    let width = count(shared.width());
    for row in 0..count(shared.height()) {
        to[start(new, row)..][..width].copy_from_slice(&from[start(old, row)..][..width]);
    }
}

/// The colour of each age.
pub(crate) fn palette(look: Look) -> [Rgb; 256] {
    let colours = look.colours;
    let share = |count: u8| f32::from(count - 1) / f32::from(MEMORY - 1);
    let eased =
        |table: &[f32], count: u8| table.get(usize::from(count - 1)).copied().filter(|_| look.calm);
    array::from_fn(|age| match age as u8 {
        FOUND => colours.alive,
        age @ 1..=MEMORY => {
            let oldness = if look.age { share(age).powf(0.6) } else { 0.0 };
            let colour = mix(colours.alive, colours.old, weight(oldness));
            mix(colours.dead, colour, weight(eased(&EASE_IN, age).unwrap_or(1.0)))
        }
        age if (DEAD + 1..=DEAD + MEMORY).contains(&age) => {
            let trail = if look.trails { 0.5 * (1.0 - share(age - DEAD)).powf(2.2) } else { 0.0 };
            let colour = mix(colours.dead, colours.fading, weight(trail));
            // Over a trail, less is needed to stay as bright.
            let left = eased(&EASE_OUT, age - DEAD).unwrap_or(0.0) * (1.0 - trail);
            mix(colour, colours.alive, weight(left))
        }
        _ => colours.dead,
    })
}
