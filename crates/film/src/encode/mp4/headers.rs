//! Two edits to the encoder's headers, for things that it has no setting for.
//!
//! It names no colour space, so players guess: BT.601 for a small window, and always in ffmpeg.
//!
//! It puts its quantiser in the picture parameter set, of which an MP4 track has just one. To join
//! groups coded with different quantisers, each slice is given its difference from that set's.

use std::ops::Range;

use rusty_h264::{NalUnit, NalUnitType};
use rusty_h264_common::{BitReader, BitWriter, nal};

use crate::FilmError;

/// The bits before `slice_qp_delta` in the slice headers that our configuration produces.
const KEYFRAME_PREFIX: usize = 24;
const PREDICTED_PREFIX: usize = 22;

/// The sequence and picture parameter sets of a keyframe, with the colour space named.
pub(super) fn parameter_sets(coded: &[u8]) -> [Vec<u8>; 2] {
    let mut sets = [Vec::new(), Vec::new()];
    for mut unit in units(coded) {
        let set = match unit.nal_type {
            NalUnitType::Sps => {
                unit.rbsp = with_colour_space(&unit.rbsp);
                &mut sets[0]
            }
            NalUnitType::Pps => &mut sets[1],
            _ => continue,
        };
        unit.write_annex_b(set);
        // MP4 has no start codes.
        set.drain(..4);
    }
    sets
}

/// A frame as MP4 stores it: its slices alone, each after its length. Their quantiser is
/// `coarser_by` above that of the track's parameter sets.
pub(super) fn sample(coded: &[u8], coarser_by: i32) -> Result<Vec<u8>, FilmError> {
    let mut edited = Vec::with_capacity(coded.len() + 8);
    for mut unit in units(coded) {
        let prefix = match unit.nal_type {
            NalUnitType::IdrSlice => KEYFRAME_PREFIX,
            NalUnitType::NonIdrSlice => PREDICTED_PREFIX,
            _ => continue,
        };
        if coarser_by != 0 {
            let mut reader = BitReader::new(&unit.rbsp);
            let delta = reader
                .skip_bits(prefix as u32)
                .and_then(|()| reader.read_se())
                .map_err(|_| FilmError::codec("a slice has no header"))?;
            unit.rbsp = splice(&unit.rbsp, prefix..reader.bit_pos(), |writer| {
                writer.write_se(delta + coarser_by)
            });
        }
        // The length takes the place of the four-byte start code.
        let start = edited.len();
        unit.write_annex_b(&mut edited);
        let length = (edited.len() - start - 4) as u32;
        edited[start..][..4].copy_from_slice(&length.to_be_bytes());
    }
    Ok(edited)
}

fn units(coded: &[u8]) -> impl Iterator<Item = NalUnit> {
    nal::split_annex_b(coded).into_iter().filter_map(|unit| {
        let (&header, payload) = unit.split_first()?;
        let payload = nal::emulation_unprevent(payload).into_owned();
        Some(NalUnit::new(header >> 5, NalUnitType::from_id(header & 0x1f), payload))
    })
}

/// Adds video usability information (H.264, annex E) to a sequence parameter set that has none.
fn with_colour_space(parameters: &[u8]) -> Vec<u8> {
    let fields = [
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
        (0, 6),  // no chroma position, timing, buffer models, field structure or restrictions
    ];
    // The set's last field says whether the information follows.
    let end = payload_bits(parameters);
    splice(parameters, end - 1..end, |writer| {
        fields.into_iter().for_each(|(value, width)| writer.write_bits(value, width));
    })
}

/// The bits before the stop bit, which is the last one set.
fn payload_bits(bytes: &[u8]) -> usize {
    bytes.last().map_or(0, |last| bytes.len() * 8 - last.trailing_zeros() as usize - 1)
}

/// `bytes` with the bits in `range` replaced by whatever `write` writes.
fn splice(bytes: &[u8], range: Range<usize>, write: impl FnOnce(&mut BitWriter)) -> Vec<u8> {
    let copy = |writer: &mut BitWriter, mut bits: Range<usize>| {
        while !bits.is_empty() {
            let (skipped, count) = (bits.start % 8, bits.len().min(8 - bits.start % 8));
            writer.write_bits(
                u32::from(bytes[bits.start / 8] << skipped >> (8 - count)),
                count as u32,
            );
            bits.start += count;
        }
    };
    let mut writer = BitWriter::with_capacity(bytes.len() + 8);
    copy(&mut writer, 0..range.start);
    write(&mut writer);
    copy(&mut writer, range.end..payload_bits(bytes));
    writer.rbsp_trailing_bits();
    writer.into_bytes()
}
