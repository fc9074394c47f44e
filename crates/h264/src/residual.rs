//! The residual, which is the difference between a source and its prediction. It is transformed,
//! quantised into levels, and added back to the prediction exactly as a decoder will add it.

use std::{array, iter};

use rusty_h264_common::{
    cavlc::scan_4x4_dcac,
    predict::chroma_qp,
    transform::{self, DQ_FLAT},
};

use super::planes::{Block, Samples, part, set_part};

/// The largest coefficient level that the Baseline profile's CAVLC can code in every context.
const MAX_LEVEL: i32 = 2063;

/// The quantiser's dead zone, as a divisor: a third of a step is added before truncating, so a
/// level rounds up from two thirds.
const ROUNDING: i64 = 3;

/// The approximate cost in bits of a block that has a single small level.
const LEAST_BITS: f32 = 6.0;

/// The quantised coefficients of a 4 × 4 block in zigzag order, or `None` if none is coded.
pub type Levels = Option<[i32; 16]>;

/// The quantised coefficients of a macroblock. Blocks are indexed by row and then by column.
#[derive(Default)]
pub struct Residual {
    /// The DC levels of the luma blocks, which are coded separately only in Intra 16 × 16.
    pub luma_means: [i32; 16],
    pub luma: [[Levels; 4]; 4],
    pub chroma_means: [[i32; 4]; 2],
    pub chroma: [[[Levels; 2]; 2]; 2],
}

/// A quantisation parameter (`step`), with the Lagrange multipliers that weigh bits against error.
#[derive(Clone, Copy, Debug)]
pub struct Quantiser {
    pub step: u8,
    /// The amount of squared error that costs as much as one bit.
    pub bit_price: f32,
    /// The sum of absolute differences that costs as much as one bit.
    pub bit_distance: f32,
}

impl Quantiser {
    /// Makes the quantiser for the quantisation parameter `step`. H.264's highest is 51, and a
    /// higher `step` only raises the price of a bit.
    pub fn new(step: u8) -> Self {
        let bit_price = 0.85 * ((f32::from(step) - 12.0) / 3.0).exp2();
        Self { step: step.min(51), bit_price, bit_distance: bit_price.sqrt() }
    }

    /// Codes the residual of one 4 × 4 block, adds it to `predicted` as a decoder would, and
    /// returns its levels.
    pub fn correct(self, source: &Block<4>, predicted: &mut Block<4>) -> Levels {
        let (levels, coefficients) = self.quantise(&difference(source, predicted), false)?;
        add(predicted, &coefficients);
        Some(levels)
    }

    pub fn correct_luma(self, source: &Samples, predicted: &mut Samples, residual: &mut Residual) {
        for (y, row) in residual.luma.iter_mut().enumerate() {
            for (x, levels) in row.iter_mut().enumerate() {
                let mut block = part(&predicted.luma, [x, y]);
                *levels = self.correct(&part(&source.luma, [x, y]), &mut block);
                set_part(&mut predicted.luma, [x, y], &block);
            }
        }
    }

    /// Codes the luma residual as [`Self::correct_luma`] does, but for Intra 16 × 16, in which the
    /// blocks' DC coefficients go through a second transform together.
    pub fn correct_whole_luma(
        self,
        source: &Samples,
        predicted: &mut Samples,
        residual: &mut Residual,
    ) {
        let levels = residual.luma.as_flattened_mut();
        self.correct_with_means(&source.luma, &mut predicted.luma, levels, |sums| {
            let means = transform::forward_quant_luma_dc(sums, self.step, true)
                .map(|level| level.clamp(-MAX_LEVEL, MAX_LEVEL));
            residual.luma_means = scan_4x4_dcac(&means);
            transform::inverse_quant_luma_dc(&means, self.step)
        });
    }

    pub fn correct_chroma(
        self,
        source: &Samples,
        predicted: &mut Samples,
        residual: &mut Residual,
    ) {
        let step = chroma_qp(self.step);
        for plane in 0..2 {
            let (source, predicted) = (&source.chroma[plane], &mut predicted.chroma[plane]);
            let levels = residual.chroma[plane].as_flattened_mut();
            Self { step, ..self }.correct_with_means(source, predicted, levels, |sums| {
                residual.chroma_means[plane] = transform::forward_quant_chroma_dc(sums, step, true);
                transform::inverse_quant_chroma_dc(&residual.chroma_means[plane], step)
            });
        }
    }

    /// Codes the residual of a square whose 4 × 4 blocks have their DC coefficients coded
    /// separately. `code_means` takes each block's sum of differences, and returns each block's DC
    /// coefficient as a decoder will have it.
    fn correct_with_means<const N: usize, const BLOCKS: usize>(
        self,
        source: &Block<N>,
        predicted: &mut Block<N>,
        levels: &mut [Levels],
        code_means: impl FnOnce(&[i32; BLOCKS]) -> [i32; BLOCKS],
    ) {
        if source == predicted {
            return;
        }
        let place = |index: usize| [index % (N / 4), index / (N / 4)];
        let differences: [_; BLOCKS] = array::from_fn(|index| {
            difference(&part(source, place(index)), &part(predicted, place(index)))
        });
        let means = code_means(&differences.each_ref().map(|block| block.iter().sum()));
        for (index, difference) in differences.iter().enumerate() {
            let coded = self.quantise(difference, true);
            levels[index] = coded.map(|coded| coded.0);
            if coded.is_some() || means[index] != 0 {
                let mut coefficients = coded.map_or([0; 16], |coded| coded.1);
                coefficients[0] = means[index];
                let mut block = part(predicted, place(index));
                add(&mut block, &coefficients);
                set_part(predicted, place(index), &block);
            }
        }
    }

    /// Transforms and quantises a block's residual, and returns the levels and the dequantised
    /// coefficients. Returns `None` if the error that they remove is not worth their bits.
    fn quantise(
        self,
        difference: &[i32; 16],
        is_mean_apart: bool,
    ) -> Option<([i32; 16], [i32; 16])> {
        let sum = if is_mean_apart { difference.iter().sum() } else { 0 };
        let before = difference.iter().map(|sample| sample * sample).sum::<i32>() - sum * sum / 16;
        if before as f32 <= LEAST_BITS * self.bit_price {
            return None;
        }
        let mut levels =
            transform::quantize(&transform::forward_core(difference), self.step, ROUNDING);
        levels[0] *= i32::from(!is_mean_apart);
        if levels == [0; 16] {
            return None;
        }
        let mut coefficients = DQ_FLAT[usize::from(self.step)].apply(&levels);
        coefficients[0] += 4 * sum;
        let after: i32 = iter::zip(difference, transform::inverse_core(&coefficients))
            .map(|(wanted, got)| (wanted - got) * (wanted - got))
            .sum();
        let bits: u32 = levels.iter().map(|level| 3 * level.unsigned_abs().min(2)).sum();
        ((before - after) as f32 > (LEAST_BITS - 3.0 + bits as f32) * self.bit_price)
            .then(|| (scan_4x4_dcac(&levels), coefficients))
    }
}

fn difference(source: &Block<4>, predicted: &Block<4>) -> [i32; 16] {
    let (source, predicted) = (source.as_flattened(), predicted.as_flattened());
    array::from_fn(|index| i32::from(source[index]) - i32::from(predicted[index]))
}

fn add(block: &mut Block<4>, coefficients: &[i32; 16]) {
    for (sample, change) in
        iter::zip(block.as_flattened_mut(), transform::inverse_core(coefficients))
    {
        *sample = (i32::from(*sample) + change).clamp(0, 255) as u8;
    }
}
