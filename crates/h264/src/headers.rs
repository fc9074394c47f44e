//! The parameter sets and slice headers of a Constrained Baseline stream (H.264, 7.3.2, 7.3.3 and E.1).

use rusty_h264_common::{BitWriter, NalUnit, NalUnitType};

use super::Format;

/// The widths of the two counts of frames in a slice's header. Both may wrap around.
const COUNT_BITS: u32 = 8;
const ORDER_BITS: u32 = 12;

/// The sequence's and the picture's. Their length does not depend on the level.
pub fn parameter_sets(format: Format, level: u8) -> [Vec<u8>; 2] {
    [unit(3, NalUnitType::Sps, sequence(format, level)), unit(3, NalUnitType::Pps, picture(format))]
}

fn sequence(format: Format, level: u8) -> BitWriter {
    let mut bits = BitWriter::new();
    bits.write_bits(66, 8); // the baseline profile,
    bits.write_bits(0b1100_0000, 8); // within what the main one allows
    bits.write_bits(level.into(), 8);
    bits.write_ue(0); // the set's number
    bits.write_ue(COUNT_BITS - 4);
    bits.write_ue(0); // slices say their order, so that repeats need not be references
    bits.write_ue(ORDER_BITS - 4);
    bits.write_ue(format.references() as u32);
    bits.write_bit(false); // no gaps in the count
    format.macroblocks().into_iter().for_each(|count| bits.write_ue(count as u32 - 1));
    bits.write_bits(0b11, 2); // whole frames, and the inference that those need
    let spare = format.size.map(|side| side.next_multiple_of(16) - side);
    bits.write_bit(spare != [0; 2]);
    if spare != [0; 2] {
        [0, spare[0] / 2, 0, spare[1] / 2].into_iter().for_each(|pairs| bits.write_ue(pairs));
    }

    let usability = [
        (1, 1),  // the information follows
        (1, 1),  // aspect ratio given:
        (1, 8),  //   square pixels
        (0, 1),  // no overscan information
        (1, 1),  // signal type given:
        (5, 3),  //   unspecified format
        (0, 1),  //   limited range
        (1, 1),  //   colours given:
        (1, 8),  //     BT.709 primaries
        (13, 8), //     sRGB transfer
        (1, 8),  //     BT.709 matrix
        (1, 1),  // chroma position given:
        (2, 3),  //   in the middle of its four pixels, for one field
        (2, 3),  //   and for the other
        (1, 1),  // timing given, in half frames:
        (1, 32),
        (2 * format.frames_per_second, 32),
        (1, 1), //   at a fixed rate
        (0, 3), // no buffer models or field structure
        (1, 1), // restrictions given:
        (1, 1), //   vectors are free to cross the picture's edges
    ];
    usability.into_iter().for_each(|(value, width)| bits.write_bits(value, width));
    // No bounds on sizes, vectors of any length, and no reordering, so a frame shows as soon as it is decoded.
    [0, 0, 15, 15, 0, format.references() as u32]
        .into_iter()
        .for_each(|value| bits.write_ue(value));
    bits
}

fn picture(format: Format) -> BitWriter {
    let mut bits = BitWriter::new();
    (0..2).for_each(|_| bits.write_ue(0)); // its number and the sequence's
    bits.write_bits(0, 2); // variable-length codes, and no order for fields
    bits.write_ue(0); // one group of slices
    bits.write_ue(format.references() as u32 - 1);
    bits.write_ue(0); // the second list, which is not used
    bits.write_bits(0, 3); // no weighted prediction
    (0..3).for_each(|_| bits.write_se(0)); // quantisers start from 26, and chroma's is luma's
    bits.write_bits(0b100, 3); // slices can turn deblocking off; any prediction; no spare slices
    bits
}

/// A frame's only slice.
#[derive(Clone, Copy, Debug)]
pub struct Slice {
    /// Which group it is in, since two keyframes in a row must differ.
    pub group: u32,
    /// The frames before it in its group, and how many of those were references.
    pub frames_before: u32,
    pub references_before: u32,
    pub is_reference: bool,
}

impl Slice {
    pub fn header(self, format: Format, quantiser: u8) -> BitWriter {
        let (mut bits, is_keyframe) = (BitWriter::new(), self.frames_before == 0);
        bits.write_ue(0); // the first macroblock
        bits.write_ue(if is_keyframe { 7 } else { 5 });
        bits.write_ue(0); // the picture parameter set
        bits.write_bits(self.references_before, COUNT_BITS);
        if is_keyframe {
            bits.write_ue(self.group % 2);
        }
        bits.write_bits(2 * self.frames_before, ORDER_BITS);
        if is_keyframe {
            bits.write_bits(0, 2); // earlier frames are still shown, and this is an ordinary reference
        } else {
            let has_fewer = self.references_before < format.references() as u32;
            bits.write_bit(has_fewer);
            if has_fewer {
                bits.write_ue(self.references_before - 1);
            }
            // The references are in their usual order, and the oldest makes room.
            bits.write_bits(0, 1 + u32::from(self.is_reference));
        }
        bits.write_se(i32::from(quantiser) - 26);
        bits.write_ue(1); // no deblocking, which would smear the cells' edges
        bits
    }

    /// The frame as MP4 stores it, after its length.
    pub fn sample(self, bits: BitWriter) -> Vec<u8> {
        let kind =
            if self.frames_before == 0 { NalUnitType::IdrSlice } else { NalUnitType::NonIdrSlice };
        let unit = unit(3 * u8::from(self.is_reference), kind, bits);
        [&(unit.len() as u32).to_be_bytes()[..], &unit].concat()
    }
}

fn unit(importance: u8, kind: NalUnitType, mut bits: BitWriter) -> Vec<u8> {
    bits.rbsp_trailing_bits();
    // MP4 has no start codes.
    NalUnit::new(importance, kind, bits.into_bytes()).to_annex_b().split_off(4)
}
