//! Inter prediction: predicting a macroblock by copying from earlier pictures.

use std::{array, ops::Range};

use super::{
    Coded, MAX_REFERENCES,
    cell_map::CellMap,
    macroblock::{Macroblock, Site},
    neighbours::{Motion, Partition, expected_vector},
    planes::{Samples, Square, part, set_part},
    residual::{Quantiser, Residual},
};

/// The bits that it takes to divide a macroblock into 8 × 8 quarters, not counting the quarters'
/// motion vectors and reference indices.
const QUARTERS_BITS: f32 = 8.0;

/// A macroblock is not divided into quarters if the error of its 16 × 16 prediction is worth no
/// more than this many bits.
const CLOSE_BITS: f32 = 192.0;

/// The approximate cost in bits of a motion vector that differs from the predicted one.
const VECTOR_BITS: u32 = 32;

/// The number of reference pictures whose cells are searched for each 8 × 8 quarter. Searching all
/// four would take a fifth longer, and save 2%.
const QUARTER_REFERENCES: usize = 2;

/// The inputs to the motion search for one macroblock.
pub struct Search<'a> {
    pub site: &'a Site<'a>,
    pub cells: &'a CellMap,
    /// The reference pictures, the latest first.
    pub references: &'a [Coded],
    /// For each reference picture, the motion vector that undoes the camera's movement since then.
    pub pans: &'a [[i16; 2]],
    pub prices: &'a Prices,
    /// The bound that the stream's level puts on each component of a motion vector, in pixels.
    pub reach: i32,
}

/// A candidate of the motion search: the motion, the samples that it predicts, and its cost. The
/// cost is the sum of absolute differences from the source plus the price of the motion's bits.
type Match<const N: usize, const HALF: usize> = (Motion, Square<N, HALF>, u32);

impl Search<'_> {
    /// Returns the macroblock coded as skipped (`P_Skip`), which takes no bits of its own. Returns
    /// `None` if the inferred motion vector is too long or points outside the picture.
    pub fn skipped(&self) -> Option<Macroblock> {
        let motion = self.site.neighbours.skip_motion();
        Some(self.site.copied(
            [[motion; 2]; 2],
            &Residual::default(),
            self.copy(self.site.at, motion)?,
        ))
    }

    pub fn best(&self) -> Macroblock {
        let (site, source) = (self.site, &self.site.source);
        let (whole, mut predicted, whole_cost) =
            self.closest(source, Partition::WHOLE, &Default::default(), Motion::default());
        let mut motions = [[whole; 2]; 2];
        if source.distance(&predicted) as f32 > CLOSE_BITS * site.quantiser.bit_distance {
            let (mut quarters, mut samples) = (motions, Samples::BLANK);
            let mut cost = (QUARTERS_BITS * site.quantiser.bit_distance) as u32;
            for &partition in Partition::SHAPES[3] {
                let at = partition.at;
                let chroma = source.chroma.each_ref().map(|plane| part(plane, at));
                let source = Square::<8, 4> { luma: part(&source.luma, at), chroma };
                let (motion, copy, added) = self.closest(&source, partition, &quarters, whole);
                (quarters[at[1]][at[0]], cost) = (motion, cost + added);
                set_part(&mut samples.luma, at, &copy.luma);
                (0..2).for_each(|plane| {
                    set_part(&mut samples.chroma[plane], at, &copy.chroma[plane])
                });
            }
            if cost < whole_cost {
                (motions, predicted) = (quarters, samples);
            }
        }
        let mut residual = Residual::default();
        site.quantiser.correct_luma(source, &mut predicted, &mut residual);
        site.quantiser.correct_chroma(source, &mut predicted, &mut residual);
        site.copied(motions, &residual, predicted)
    }

    /// Returns the cheapest match that the search finds for one partition of the macroblock.
    ///
    /// `own` holds the motions of the macroblock's earlier partitions, from which this one's vector
    /// is predicted. `hint` is one more motion to try.
    fn closest<const N: usize, const HALF: usize>(
        &self,
        source: &Square<N, HALF>,
        partition: Partition,
        own: &[[Motion; 2]; 2],
        hint: Motion,
    ) -> Match<N, HALF> {
        let at = [0, 1].map(|axis| self.site.at[axis] + 8 * partition.at[axis]);
        let around = self.site.neighbours.motions(own, partition);
        let mut best = (Motion::default(), Square::BLANK, u32::MAX);
        let mut tried = [hint; 4 + 3 * MAX_REFERENCES as usize];
        let mut count = 0;
        let mut consider = |motion: Motion, best: &mut Match<N, HALF>| {
            if tried[..count].contains(&motion)
                || usize::from(motion.reference) >= self.references.len()
            {
                return;
            }
            (tried[count], count) = (motion, count + 1);
            let expected = expected_vector(around, partition, motion.reference);
            let price = self.prices.of_motion(motion, expected);
            if price < best.2
                && let Some(copy) = self.copy(at, motion)
            {
                let cost = source.distance(&copy) + price;
                if cost < best.2 {
                    *best = (motion, copy, cost);
                }
            }
        };
        for (reference, &pan) in (0..).zip(self.pans) {
            consider(Motion { reference, vector: [0; 2] }, &mut best);
            consider(Motion { reference, vector: pan }, &mut best);
        }
        consider(hint, &mut best);
        around.into_iter().flatten().for_each(|motion| consider(motion, &mut best));

        let Some(patch) = self.cells.patch(at, N) else { return best };
        let searched = if N == 16 { self.references.len() } else { QUARTER_REFERENCES };
        let allowed = [0, 1].map(|axis| self.allowed::<N>(at, axis));
        for (reference, picture) in (0..).zip(self.references).take(searched) {
            // The best match is already so cheap that a new vector would not repay its bits.
            if best.2 <= VECTOR_BITS * self.prices.bit + (N * N / 4) as u32 {
                break;
            }
            let expected = expected_vector(around, partition, reference);
            let price = |axis: usize, vector: i32| {
                self.prices.of_difference(vector - i32::from(expected[axis]))
            };
            if let Some(vector) = picture.cells.find(&patch, &allowed, price) {
                consider(Motion { reference, vector }, &mut best);
            }
        }
        best
    }

    fn copy<const N: usize, const HALF: usize>(
        &self,
        at: [usize; 2],
        motion: Motion,
    ) -> Option<Square<N, HALF>> {
        let moved = |axis: usize| {
            let vector = i32::from(motion.vector[axis]);
            self.allowed::<N>(at, axis)
                .contains(&vector)
                .then(|| (at[axis] as i32 + vector) as usize)
        };
        Some(self.references[usize::from(motion.reference)].decoded.square([moved(0)?, moved(1)?]))
    }

    /// Returns the range of motion vector components along `axis` that are within `reach` and keep
    /// the `N` × `N` square at `at` inside the picture.
    fn allowed<const N: usize>(&self, at: [usize; 2], axis: usize) -> Range<i32> {
        let (start, side) = (at[axis] as i32, self.references[0].decoded.size[axis] as i32);
        (-start).max(-self.reach)..(side - start - N as i32 + 1).min(self.reach)
    }
}

/// The prices of the bits that motion vectors and reference indices take, in the same units as a
/// sum of absolute differences.
pub struct Prices {
    bit: u32,
    /// The price of one vector component, indexed by its distance in pixels from the predicted one.
    differences: [u16; 256],
}

impl Prices {
    pub fn new(quantiser: Quantiser) -> Self {
        let bit = quantiser.bit_distance;
        // A difference is written in quarter pixels, as a signed Exp-Golomb code.
        let differences =
            array::from_fn(|pixels| (bit * (2 * (8 * pixels + 1).ilog2() + 1) as f32) as u16);
        Self { bit: bit.round() as u32, differences }
    }

    fn of_difference(&self, pixels: i32) -> u16 {
        self.differences[pixels.unsigned_abs().min(255) as usize]
    }

    fn of_motion(&self, motion: Motion, expected: [i16; 2]) -> u32 {
        let along = |axis: usize| {
            self.of_difference(i32::from(motion.vector[axis]) - i32::from(expected[axis]))
        };
        u32::from(along(0) + along(1)) + self.bit * 2 * (u32::from(motion.reference) + 1).ilog2()
    }
}
