//! Finding the smallest rectangle that turns one GIF frame into the next, and compressing it a band
//! at a time.

use std::{cmp::Reverse, mem, ops::Range};

use gif::DisposalMethod;
use rustc_hash::FxHashMap;
use weezl::{BitOrder, LzwStatus, encode::Encoder};

use crate::{FilmError, Frame, Rgb};

/// The palette's first entry is transparent, and stands for a pixel that has not changed.
const UNCHANGED: u8 = 0;

/// When a frame has too many colours for a palette, this many of the commonest stay exact.
const EXACT_COLOURS: usize = 127;

/// The previous frame, if there is one, and the new frame.
pub(super) type Pair<'a> = (Option<&'a Frame>, &'a Frame);

/// Returns the new colour of each pixel in part of row `y`, or `None` where it has not changed.
fn changes(
    (before, after): Pair,
    y: usize,
    columns: Range<usize>,
) -> impl Iterator<Item = Option<Rgb>> {
    let [before, after] =
        [before, Some(after)].map(|frame| frame.map(|frame| &row(frame, y)[columns.clone()]));
    let pixels = after.unwrap_or_default().iter().enumerate();
    pixels.map(move |(x, &pixel)| before.is_none_or(|before| before[x] != pixel).then_some(pixel))
}

fn row(frame: &Frame, y: usize) -> &[Rgb] {
    let width = frame.size()[0] as usize;
    &frame.pixels()[y * width..][..width]
}

/// The first pass over a frame, which counts the colours of the changed pixels and finds their
/// bounds.
#[derive(Default)]
pub(super) struct Survey {
    rows_done: usize,
    counts: FxHashMap<Rgb, u32>,
    /// The left, top, right and bottom of the changed pixels, all inclusive.
    corners: Option<[usize; 4]>,
}

impl Survey {
    pub fn advance(&mut self, pair @ (before, after): Pair) -> Option<Patch> {
        let [width, height] = after.size().map(|side| side as usize);
        let band = self.rows_done..height.min(self.rows_done + after.band_rows());
        self.rows_done = band.end;
        for y in band.filter(|&y| before.is_none_or(|before| row(before, y) != row(after, y))) {
            for (x, pixel) in changes(pair, y, 0..width).enumerate() {
                let Some(pixel) = pixel else { continue };
                *self.counts.entry(pixel).or_default() += 1;
                let [left, top, right, _] = self.corners.unwrap_or([x, y, x, y]);
                self.corners = Some([left.min(x), top, right.max(x), y]);
            }
        }
        (self.rows_done == height).then(|| Patch::new(mem::take(self), before.is_some()))
    }
}

/// The second pass over a frame, which compresses the changed rectangle with LZW.
pub(super) struct Patch {
    frame: gif::Frame<'static>,
    indexes: FxHashMap<Rgb, u8>,
    columns: Range<usize>,
    rows_left: Range<usize>,
    encoder: Encoder,
}

impl Patch {
    /// Returns a GIF frame that changes nothing, and so shows `frame` again.
    pub fn repeat(frame: &Frame) -> Result<gif::Frame<'static>, FilmError> {
        let mut patch = Self::new(Survey::default(), true);
        patch.advance((Some(frame), frame))?;
        Ok(patch.into_frame())
    }

    fn new(survey: Survey, has_before: bool) -> Self {
        let ([left, top, right, bottom], (palette, indexes)) =
            (survey.corners.unwrap_or_default(), palette(survey.counts));
        let code_size = palette.len().max(4).next_power_of_two().ilog2() as u8;
        let frame = gif::Frame {
            left: left as u16,
            top: top as u16,
            width: (right - left + 1) as u16,
            height: (bottom - top + 1) as u16,
            dispose: DisposalMethod::Keep,
            transparent: has_before.then_some(UNCHANGED),
            palette: Some(palette.into_flattened()),
            buffer: vec![code_size].into(),
            ..gif::Frame::default()
        };
        let encoder = Encoder::new(BitOrder::Lsb, code_size);
        Self { frame, indexes, columns: left..right + 1, rows_left: top..bottom + 1, encoder }
    }

    /// Compresses the next band, and returns whether the frame is complete.
    pub fn advance(&mut self, pair: Pair) -> Result<bool, FilmError> {
        let mut band = Vec::new();
        for y in self.rows_left.by_ref().take(pair.1.band_rows()) {
            let pixels = changes(pair, y, self.columns.clone());
            band.extend(pixels.map(|pixel| pixel.map_or(UNCHANGED, |pixel| self.indexes[&pixel])));
        }
        let (is_last, mut input) = (self.rows_left.is_empty(), &band[..]);
        if is_last {
            self.encoder.finish();
        }
        // The loop that `weezl` provides does not return until the input has ended, so it cannot be
        // used for one band.
        let mut output = [0; 1 << 12];
        loop {
            let result = self.encoder.encode_bytes(input, &mut output);
            self.frame.buffer.to_mut().extend(&output[..result.consumed_out]);
            input = &input[result.consumed_in..];
            let is_done = matches!(result.status.map_err(FilmError::codec)?, LzwStatus::Done);
            if is_done || input.is_empty() && !is_last {
                return Ok(is_last);
            }
        }
    }

    pub fn into_frame(self) -> gif::Frame<'static> {
        self.frame
    }
}

/// Returns a palette of at most 256 colours, and the index in it of each colour that was counted.
/// If there are too many, the rare colours, which are the blends along edges, share entries with
/// similar ones.
fn palette(counts: FxHashMap<Rgb, u32>) -> (Vec<Rgb>, FxHashMap<Rgb, u8>) {
    let mut colours: Vec<_> = counts.into_iter().collect();
    colours.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));
    let attempt = |dropped_bits: u32| {
        let (mut palette, mut entries, mut indexes) =
            (vec![[0; 3]], FxHashMap::default(), FxHashMap::default());
        for (rank, &(colour, _)) in colours.iter().enumerate() {
            let key = (rank.min(EXACT_COLOURS), colour.map(|channel| channel >> dropped_bits));
            let index = *entries.entry(key).or_insert_with(|| {
                palette.push(colour);
                palette.len() - 1
            });
            indexes.insert(colour, u8::try_from(index).ok()?);
        }
        Some((palette, indexes))
    };
    (0..8).find_map(attempt).expect("with two bits to a channel there are only 64 rare colours")
}
