//! Writing a macroblock in each of its possible modes (H.264, section 7.3.5), and costing the
//! result.

use rusty_h264_common::{
    BitWriter,
    cavlc::{encode_residual_block, write_cbp_inter, write_cbp_intra},
    predict::LUMA_4X4_SCAN_XY,
};

use super::{
    neighbours::{Motion, Neighbours, Partition, Summary, expected_vector},
    planes::Samples,
    residual::{Levels, Quantiser, Residual},
};

/// The size of an uncompressed macroblock, in bits. H.264 allows a coded macroblock little more
/// than this, so one that would be larger is sent uncompressed.
const RAW_BITS: usize = 8 * size_of::<Samples>();

pub enum Code {
    Skipped,
    Bits(BitWriter),
    /// The samples are sent uncompressed (`I_PCM`).
    Raw,
}

/// One candidate coding of a macroblock, with the samples that it decodes to.
pub struct Macroblock {
    pub code: Code,
    pub summary: Summary,
    pub decoded: Samples,
    /// The rate-distortion cost: the squared error of `decoded`, plus the price of the bits.
    pub cost: f32,
}

/// A macroblock that is yet to be coded: its position, its source samples and its surroundings.
pub struct Site<'a> {
    /// The position of the macroblock's top-left pixel.
    pub at: [usize; 2],
    pub source: Samples,
    pub neighbours: Neighbours<'a>,
    pub quantiser: Quantiser,
    /// The number of reference pictures that inter prediction may use, which is 0 in a keyframe.
    pub references: usize,
}

/// Returns the `mb_type` of the first intra macroblock type. In a P slice, which has reference
/// pictures, five inter types come before it.
pub fn first_intra_kind(references: usize) -> u32 {
    if references == 0 { 0 } else { 5 }
}

impl Site<'_> {
    /// Codes the macroblock with inter prediction, given the motion of each 8 × 8 quarter. Quarters
    /// with equal motions are merged into larger partitions, and the macroblock is skipped if it
    /// can be.
    pub fn copied(
        &self,
        motions: [[Motion; 2]; 2],
        residual: &Residual,
        decoded: Samples,
    ) -> Macroblock {
        let mut summary = Summary { motions, ..Summary::default() };
        let ([[a, b], [c, d]], pattern) = (motions, pattern(residual));
        let shape = match (a == b && c == d, a == c && b == d) {
            (true, true) if pattern == 0 && a == self.neighbours.skip_motion() => {
                let cost = self.source.squared_error(&decoded) as f32;
                return Macroblock { code: Code::Skipped, summary, decoded, cost };
            }
            (true, true) => 0,
            (true, false) => 1,
            (false, true) => 2,
            (false, false) => 3,
        };
        let mut bits = BitWriter::with_capacity(RAW_BITS / 8);
        bits.write_ue(shape as u32);
        if shape == 3 {
            // Each quarter's `sub_mb_type` is 0, so no quarter is divided further.
            bits.write_bits(0b1111, 4);
        }
        let parts = || Partition::SHAPES[shape].iter().map(|&it| (it, motions[it.at[1]][it.at[0]]));
        for (_, Motion { reference, .. }) in parts() {
            match self.references {
                1 => {}
                2 => bits.write_bit(reference == 0),
                _ => bits.write_ue(reference.into()),
            }
        }
        for (partition, Motion { reference, vector }) in parts() {
            let around = self.neighbours.motions(&motions, partition);
            let expected = expected_vector(around, partition, reference);
            (0..2).for_each(|axis| bits.write_se(4 * i32::from(vector[axis] - expected[axis])));
        }
        write_cbp_inter(&mut bits, pattern);
        self.write_levels(&mut bits, &mut summary, residual, pattern, false);
        self.finish(bits, summary, decoded)
    }

    /// Codes the macroblock as Intra 4 × 4, in which each block of luma has its own prediction
    /// mode.
    pub fn in_blocks(
        &self,
        mut summary: Summary,
        chroma_mode: u8,
        residual: &Residual,
        decoded: Samples,
    ) -> Macroblock {
        let (mut bits, pattern) = (BitWriter::with_capacity(RAW_BITS / 8), pattern(residual));
        bits.write_ue(first_intra_kind(self.references));
        for (x, y) in LUMA_4X4_SCAN_XY {
            match (summary.modes[y][x], self.neighbours.expected_mode(&summary, [x, y])) {
                (mode, expected) if mode == expected => bits.write_bit(true),
                (mode, expected) => bits.write_bits(u32::from(mode - u8::from(mode > expected)), 4),
            }
        }
        bits.write_ue(chroma_mode.into());
        write_cbp_intra(&mut bits, pattern);
        self.write_levels(&mut bits, &mut summary, residual, pattern, false);
        self.finish(bits, summary, decoded)
    }

    /// Codes the macroblock as Intra 16 × 16, in which all of the luma has one prediction mode.
    pub fn whole(
        &self,
        [mode, chroma_mode]: [u8; 2],
        residual: &Residual,
        decoded: Samples,
    ) -> Macroblock {
        let (mut bits, mut summary) = (BitWriter::with_capacity(RAW_BITS / 8), Summary::default());
        let pattern = pattern(residual);
        let (has_luma, chroma) = (u32::from(pattern & 15 != 0), pattern >> 4);
        bits.write_ue(
            first_intra_kind(self.references) + 1 + u32::from(mode) + 4 * chroma + 12 * has_luma,
        );
        bits.write_ue(chroma_mode.into());
        self.write_levels(&mut bits, &mut summary, residual, (15 * has_luma) | chroma << 4, true);
        self.finish(bits, summary, decoded)
    }

    fn write_levels(
        &self,
        bits: &mut BitWriter,
        summary: &mut Summary,
        residual: &Residual,
        pattern: u32,
        is_whole: bool,
    ) {
        if pattern != 0 || is_whole {
            // `mb_qp_delta` is 0, since every macroblock uses the picture's quantiser.
            bits.write_se(0);
        }
        if is_whole {
            let expected = self.neighbours.expected_count(summary, 0, [0, 0]);
            encode_residual_block(bits, &residual.luma_means, 16, expected);
        }
        let mut write =
            |bits: &mut BitWriter, plane: usize, [x, y]: [usize; 2], levels: &Levels| {
                let levels =
                    &levels.as_ref().unwrap_or(&[0; 16])[usize::from(is_whole || plane > 0)..];
                let expected = self.neighbours.expected_count(summary, plane, [x, y]);
                summary.counts[plane][y][x] =
                    encode_residual_block(bits, levels, levels.len(), expected) as u8;
            };
        for (index, (x, y)) in LUMA_4X4_SCAN_XY.into_iter().enumerate() {
            if pattern >> (index / 4) & 1 == 1 {
                write(bits, 0, [x, y], &residual.luma[y][x]);
            }
        }
        for means in residual.chroma_means.iter().filter(|_| pattern >> 4 > 0) {
            encode_residual_block(bits, means, 4, -1);
        }
        for (plane, blocks) in (1..).zip(&residual.chroma).filter(|_| pattern >> 4 > 1) {
            for (index, levels) in blocks.as_flattened().iter().enumerate() {
                write(bits, plane, [index % 2, index / 2], levels);
            }
        }
    }

    /// Returns `way` if none of its decoded luma samples differs from the source by more than
    /// `tolerance`, and otherwise the macroblock uncompressed.
    pub fn within(&self, tolerance: u8, way: Macroblock) -> Macroblock {
        let pairs = self.source.luma.as_flattened().iter().zip(way.decoded.luma.as_flattened());
        let worst = pairs.fold(0, |worst, (truth, &decoded)| worst.max(truth.abs_diff(decoded)));
        if worst > tolerance { self.raw() } else { way }
    }

    fn raw(&self) -> Macroblock {
        let summary = Summary { counts: [[[16; 4]; 4]; 3], ..Summary::default() };
        Macroblock { code: Code::Raw, summary, decoded: self.source, cost: self.price(RAW_BITS) }
    }

    fn price(&self, bits: usize) -> f32 {
        (bits + 1) as f32 * self.quantiser.bit_price
    }

    fn finish(&self, bits: BitWriter, summary: Summary, decoded: Samples) -> Macroblock {
        if bits.bit_len() > RAW_BITS {
            return self.raw();
        }
        let cost = self.source.squared_error(&decoded) as f32 + self.price(bits.bit_len());
        Macroblock { code: Code::Bits(bits), summary, decoded, cost }
    }
}

/// Returns the `coded_block_pattern` of `residual`. Its low four bits mark the 8 × 8 quarters of
/// luma that have levels. The bits above hold 1 if chroma has only DC levels, and 2 if it has AC
/// levels.
fn pattern(residual: &Residual) -> u32 {
    let quarters = LUMA_4X4_SCAN_XY.into_iter().enumerate();
    let luma = quarters.fold(0, |luma, (index, (x, y))| {
        luma | u32::from(residual.luma[y][x].is_some()) << (index / 4)
    });
    let has_detail = residual.chroma.as_flattened().as_flattened().iter().any(Option::is_some);
    luma | if has_detail { 32 } else { 16 * u32::from(residual.chroma_means != [[0; 4]; 2]) }
}
