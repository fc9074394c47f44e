//! Looping GIFs. Each frame holds only the pixels that changed, with a palette of its own.

use std::{cmp::Reverse, io::BufWriter, vec};

use gif::{DisposalMethod, Encoder, EncodingError, Repeat};
use rustc_hash::FxHashMap;

use super::{Batch, Codec, Sink, worker_pool::Task};
use crate::{FilmError, Frame, Rgb, frame::Picture};

/// Delays are whole hundredths of a second.
const TICKS_PER_SECOND: u32 = 100;

/// The palette's first entry stands for a pixel that is as it was.
const UNCHANGED: u8 = 0;

/// When a frame has too many colours, this many of the commonest stay exact.
const EXACT_COLOURS: usize = 127;

pub(super) struct Gif {
    encoder: Option<Encoder<BufWriter<Box<dyn Sink>>>>,
    frames_per_second: u32,
    written: u32,
    /// The last picture of the last batch.
    latest: Option<Picture>,
}

fn fault(error: EncodingError) -> FilmError {
    match error {
        EncodingError::Io(error) => error.into(),
        other => FilmError::codec(other),
    }
}

impl Gif {
    pub fn new(
        sink: Box<dyn Sink>,
        [width, height]: [u32; 2],
        frames_per_second: u32,
    ) -> Result<Self, FilmError> {
        if frames_per_second > TICKS_PER_SECOND {
            return Err(FilmError::FrameRate(TICKS_PER_SECOND));
        }
        let mut encoder =
            Encoder::new(BufWriter::new(sink), width as u16, height as u16, &[]).map_err(fault)?;
        encoder.set_repeat(Repeat::Infinite).map_err(fault)?;
        Ok(Self { encoder: Some(encoder), frames_per_second, written: 0, latest: None })
    }
}

impl Codec for Gif {
    type Task = Compress;

    fn batch_frames(&self) -> [u32; 2] {
        [1, 12]
    }

    fn task(&mut self, batch: Batch) -> Compress {
        let before =
            std::mem::replace(&mut self.latest, batch.last().map(|(picture, _)| picture.clone()));
        Compress { before, shown: None, pictures: batch.into_iter(), done: Vec::new() }
    }

    fn write(&mut self, frames: Vec<gif::Frame<'static>>) -> Result<(), FilmError> {
        let Some(encoder) = &mut self.encoder else { return Ok(()) };
        // Rounding each frame's start rather than its length keeps the film's duration.
        let start =
            |frame: u32| (2 * frame * TICKS_PER_SECOND / self.frames_per_second).div_ceil(2);
        for mut frame in frames {
            frame.delay = (start(self.written + 1) - start(self.written)) as u16;
            encoder.write_lzw_pre_encoded_frame(&frame).map_err(fault)?;
            self.written += 1;
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), FilmError> {
        let Some(encoder) = self.encoder.take() else { return Ok(()) };
        Ok(std::io::Write::flush(&mut encoder.into_inner().map_err(fault)?)?)
    }
}

pub(super) struct Compress {
    before: Option<Picture>,
    shown: Option<Frame>,
    pictures: vec::IntoIter<(Picture, u32)>,
    done: Vec<gif::Frame<'static>>,
}

impl Task for Compress {
    type Output = Vec<gif::Frame<'static>>;

    fn step(&mut self) -> Result<Option<Self::Output>, FilmError> {
        let Some((picture, frames)) = self.pictures.next() else {
            return Ok(Some(std::mem::take(&mut self.done)));
        };
        let (frame, before) =
            (picture.scaled(), self.shown.take().or_else(|| Some(self.before.take()?.scaled())));
        self.done.push(difference(before.as_ref(), &frame));
        self.done.extend((1..frames).map(|_| difference(Some(&frame), &frame)));
        self.shown = Some(frame);
        Ok(None)
    }
}

/// The smallest rectangle that turns `before` into `after`, compressed.
fn difference(before: Option<&Frame>, after: &Frame) -> gif::Frame<'static> {
    let (pixels, width) = (after.pixels(), after.size()[0] as usize);
    let changed = |index: usize| {
        Some(pixels[index])
            .filter(|&pixel| before.is_none_or(|before| before.pixels()[index] != pixel))
    };
    let (mut counts, mut corners) = (FxHashMap::<Rgb, u32>::default(), None::<[usize; 4]>);
    for (y, row) in pixels.chunks_exact(width).enumerate() {
        if before.is_some_and(|before| before.pixels()[y * width..][..width] == *row) {
            continue;
        }
        for (x, pixel) in (0..width).filter_map(|x| Some((x, changed(y * width + x)?))) {
            *counts.entry(pixel).or_default() += 1;
            corners =
                Some(corners.map_or([x, y, x, y], |[left, top, right, _]| {
                    [left.min(x), top, right.max(x), y]
                }));
        }
    }
    let ([left, top, right, bottom], (palette, indexes)) =
        (corners.unwrap_or_default(), palette(counts));
    let area = (top..=bottom).flat_map(|y| (left..=right).map(move |x| y * width + x));
    let mut frame = gif::Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        dispose: DisposalMethod::Keep,
        transparent: before.map(|_| UNCHANGED),
        palette: Some(palette.into_flattened()),
        buffer: area
            .map(|index| changed(index).map_or(UNCHANGED, |pixel| indexes[&pixel]))
            .collect(),
        ..gif::Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}

/// At most 256 colours, and the one for each that was counted. Rare colours, which are the blends
/// along edges, share an entry with those near them.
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
