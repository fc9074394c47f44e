//! The state behind the age, trails and calm effects: for how many pictures each texel has been
//! alive or dead.
//!
//! The effects count pictures that show a new generation, and not the generations themselves. That
//! makes them look the same at any speed, and keeps them out of the engines.

use std::{array, hint::select_unpredictable as select, iter};

use lifelapse_core::Blocks;

use crate::{
    Look, Rgb,
    colours::{mix, weight},
};

/// The counts saturate at this value, so a picture depends on at most this many earlier pictures.
pub(crate) const MEMORY: u8 = 32;

/// The age of a cell that was drawn by hand or was already alive when it came into view.
///
/// The other ages are 0 for a texel that is long dead, 1 to [`MEMORY`] for one that has been alive
/// for that many pictures, and [`DEAD`] plus the number of pictures since it died.
const FOUND: u8 = MEMORY + 1;
const DEAD: u8 = 64;
pub(crate) const MAX_AGE: u8 = DEAD + MEMORY;

/// With the calm effect, a newborn cell has these strengths in its first pictures.
const EASE_IN: [f32; 3] = [0.56, 0.76, 0.9];
/// With the calm effect, a cell has these strengths in the first pictures after it dies. They are
/// all below [`EASE_IN`], so that a live cell is always brighter than a dead one.
const EASE_OUT: [f32; 4] = [0.36, 0.22, 0.12, 0.05];

#[derive(Clone, Default)]
pub(crate) struct EffectState {
    /// The blocks that the previous picture covered, and its generation.
    last: Option<(Blocks, u64)>,
    pub ages: Vec<u8>,
    /// When the view is zoomed out, the density that each block had when it last held live cells.
    /// The calm effect averages it over pictures.
    pub densities: Vec<u8>,
}

impl EffectState {
    /// Updates the ages from a picture's `samples`. If the picture shows the same generation as the
    /// previous one, any difference counts as an edit and not as a birth or a death.
    pub fn update(&mut self, blocks: Blocks, generation: u64, samples: &[u8], is_calm: bool) {
        let last = self.last.replace((blocks, generation));
        let last = last.filter(|(old, then)| old.level() == blocks.level() && *then <= generation);
        // Texels that were not in the previous picture start from their present state.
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

/// Returns a texel's age in the next picture. It has no branches, so that the compiler can
/// vectorise the loop that calls it.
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

/// Copies the texels that the `old` and the `new` blocks both cover. The two must have the same
/// level.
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

/// Returns the colour of each age.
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
            // A trail already brightens the cell, so less of the live colour is mixed in.
            let left = eased(&EASE_OUT, age - DEAD).unwrap_or(0.0) * (1.0 - trail);
            mix(colour, colours.alive, weight(left))
        }
        _ => colours.dead,
    })
}
