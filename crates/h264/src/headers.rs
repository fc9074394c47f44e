//! The parameter sets and slice headers of a Constrained Baseline stream (H.264, sections 7.3.2,
//! 7.3.3 and E.1). The comments name the standard's syntax elements.

use rusty_h264_common::{BitWriter, NalUnit, NalUnitType};

use super::Format;

/// The width in bits of `frame_num` in a slice header. The value may wrap around.
const COUNT_BITS: u32 = 8;
/// The width in bits of `pic_order_cnt_lsb` in a slice header. The value may wrap around.
const ORDER_BITS: u32 = 12;

/// Returns the NAL units of the sequence parameter set (SPS) and the picture parameter set (PPS).
/// Their lengths do not depend on `level`.
pub fn parameter_sets(format: Format, level: u8) -> [Vec<u8>; 2] {
    [unit(3, NalUnitType::Sps, sequence(format, level)), unit(3, NalUnitType::Pps, picture(format))]
}

fn sequence(format: Format, level: u8) -> BitWriter {
    let mut bits = BitWriter::new();
    bits.write_bits(66, 8); // profile_idc: Baseline
    bits.write_bits(0b1100_0000, 8); // constraint flags: valid as both Baseline and Main
    bits.write_bits(level.into(), 8);
    bits.write_ue(0); // seq_parameter_set_id
    bits.write_ue(COUNT_BITS - 4);
    // With pic_order_cnt_type 0, each slice states its place in the display order. That allows
    // several repeated frames in a row that are not reference pictures.
    bits.write_ue(0);
    bits.write_ue(ORDER_BITS - 4);
    bits.write_ue(format.references() as u32);
    bits.write_bit(false); // gaps_in_frame_num_value_allowed_flag
    format.macroblocks().into_iter().for_each(|count| bits.write_ue(count as u32 - 1));
    bits.write_bits(0b11, 2); // frame_mbs_only_flag and direct_8x8_inference_flag
    let spare = format.size.map(|side| side.next_multiple_of(16) - side);
    bits.write_bit(spare != [0; 2]);
    if spare != [0; 2] {
        [0, spare[0] / 2, 0, spare[1] / 2].into_iter().for_each(|pairs| bits.write_ue(pairs));
    }

    // The video usability information (VUI), as pairs of a value and its width in bits.
    let usability = [
        (1, 1),  // vui_parameters_present_flag
        (1, 1),  // aspect_ratio_info_present_flag
        (1, 8),  // aspect_ratio_idc: square pixels
        (0, 1),  // overscan_info_present_flag
        (1, 1),  // video_signal_type_present_flag
        (5, 3),  // video_format: unspecified
        (0, 1),  // video_full_range_flag: limited range
        (1, 1),  // colour_description_present_flag
        (1, 8),  // colour_primaries: BT.709
        (13, 8), // transfer_characteristics: sRGB
        (1, 8),  // matrix_coefficients: BT.709
        (1, 1),  // chroma_loc_info_present_flag
        (2, 3),  // chroma_sample_loc_type_top_field: centred (1, in Exp-Golomb code)
        (2, 3),  // chroma_sample_loc_type_bottom_field: centred
        (1, 1),  // timing_info_present_flag
        (1, 32), // num_units_in_tick: a tick is half a frame
        (2 * format.frames_per_second, 32),
        (1, 1), // fixed_frame_rate_flag
        (0, 3), // the two hrd_parameters_present flags, and pic_struct_present_flag
        (1, 1), // bitstream_restriction_flag
        (1, 1), // motion_vectors_over_pic_boundaries_flag
    ];
    usability.into_iter().for_each(|(value, width)| bits.write_bits(value, width));
    // The remaining bitstream restrictions put no bound on the size of a picture or a macroblock,
    // and allow motion vectors of any length. They rule out reordering, so that a player can show
    // each frame as soon as it is decoded.
    [0, 0, 15, 15, 0, format.references() as u32]
        .into_iter()
        .for_each(|value| bits.write_ue(value));
    bits
}

fn picture(format: Format) -> BitWriter {
    let mut bits = BitWriter::new();
    (0..2).for_each(|_| bits.write_ue(0)); // pic_parameter_set_id and seq_parameter_set_id
    bits.write_bits(0, 2); // CAVLC entropy coding, and no separate order for bottom fields
    bits.write_ue(0); // num_slice_groups_minus1
    bits.write_ue(format.references() as u32 - 1);
    bits.write_ue(0); // num_ref_idx_l1_default_active_minus1, which only B slices use
    bits.write_bits(0, 3); // weighted_pred_flag and weighted_bipred_idc
    // Both initial quantisation parameters are 26, and chroma_qp_index_offset is 0.
    (0..3).for_each(|_| bits.write_se(0));
    // Slices may turn deblocking off, intra prediction is unconstrained, and no slice is redundant.
    bits.write_bits(0b100, 3);
    bits
}

/// What a slice header says about a frame's place in the stream. Each frame is a single slice.
#[derive(Clone, Copy, Debug)]
pub struct Slice {
    /// The number of the frame's group of pictures. It sets `idr_pic_id`, which must differ between
    /// two keyframes in a row.
    pub group: u32,
    /// The number of earlier frames in the same group of pictures.
    pub frames_before: u32,
    /// The number of earlier frames in the same group of pictures that were reference pictures.
    pub references_before: u32,
    pub is_reference: bool,
}

impl Slice {
    pub fn header(self, format: Format, quantiser: u8) -> BitWriter {
        let (mut bits, is_keyframe) = (BitWriter::new(), self.frames_before == 0);
        bits.write_ue(0); // first_mb_in_slice
        bits.write_ue(if is_keyframe { 7 } else { 5 });
        bits.write_ue(0); // pic_parameter_set_id
        bits.write_bits(self.references_before, COUNT_BITS);
        if is_keyframe {
            bits.write_ue(self.group % 2);
        }
        bits.write_bits(2 * self.frames_before, ORDER_BITS);
        if is_keyframe {
            bits.write_bits(0, 2); // no_output_of_prior_pics_flag and long_term_reference_flag
        } else {
            let has_fewer = self.references_before < format.references() as u32;
            bits.write_bit(has_fewer);
            if has_fewer {
                bits.write_ue(self.references_before - 1);
            }
            // The reference list keeps its default order. A reference picture has a second flag,
            // which selects sliding-window marking: the oldest reference picture is dropped.
            bits.write_bits(0, 1 + u32::from(self.is_reference));
        }
        bits.write_se(i32::from(quantiser) - 26);
        bits.write_ue(1); // disable_deblocking_filter_idc: the filter smears cells' edges
        bits
    }

    /// Returns the slice in `bits` as an MP4 sample: a four-byte length, and then the NAL unit.
    pub fn sample(self, bits: BitWriter) -> Vec<u8> {
        let kind =
            if self.frames_before == 0 { NalUnitType::IdrSlice } else { NalUnitType::NonIdrSlice };
        let unit = unit(3 * u8::from(self.is_reference), kind, bits);
        [&(unit.len() as u32).to_be_bytes()[..], &unit].concat()
    }
}

fn unit(importance: u8, kind: NalUnitType, mut bits: BitWriter) -> Vec<u8> {
    bits.rbsp_trailing_bits();
    // MP4 stores NAL units without the four-byte start code of Annex B.
    NalUnit::new(importance, kind, bits.into_bytes()).to_annex_b().split_off(4)
}
