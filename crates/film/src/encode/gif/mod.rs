//! Looping GIFs. Each frame holds only the pixels that changed, with a palette of its own.

mod difference;

use std::{io::BufWriter, mem, vec};

use gif::{Encoder, EncodingError, Repeat};

use self::difference::{Patch, Survey};
use super::{
    Batch, Codec, Sink,
    estimate::{Length, first_and_later},
    worker_pool::Task,
};
use crate::{FilmError, FilmFormat, Frame, frame::Picture};

/// A GIF's delays are whole hundredths of a second.
const TICKS_PER_SECOND: u32 = 100;

/// The number of bytes that a frame takes besides its palette and its pixels.
const FRAME_HEADER: usize = 20;

pub(super) struct Gif {
    encoder: Option<Encoder<BufWriter<Box<dyn Sink>>>>,
    frames_per_second: u32,
    written: u32,
    /// The last picture of the previous batch, from which the next batch's first difference is
    /// taken.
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
        FilmFormat::Gif.check_rate(frames_per_second)?;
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
            mem::replace(&mut self.latest, batch.last().map(|(picture, _)| picture.clone()));
        // The previous picture goes first with no frames, so that it is scaled for comparison but
        // not written.
        Compress::new(before.map(|picture| (picture, 0)).into_iter().chain(batch).collect())
    }

    fn trial(&self, pictures: Batch) -> Compress {
        Compress::new(pictures)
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

    fn weigh(&self, frames: &Vec<gif::Frame>, length: Length) -> f64 {
        let bytes = |frame: &gif::Frame| {
            let colours = frame.palette.as_ref().map_or(0, |palette| palette.len() / 3);
            FRAME_HEADER + 3 * colours.next_power_of_two() + frame.buffer.len() * 256 / 255
        };
        let (first, later) = first_and_later(frames.iter().map(bytes));
        first
            + later * f64::from(length.pictures - 1)
            + (FRAME_HEADER + 8) as f64 * length.repeats()
    }

    fn finish(&mut self) -> Result<(), FilmError> {
        let Some(encoder) = self.encoder.take() else { return Ok(()) };
        Ok(std::io::Write::flush(&mut encoder.into_inner().map_err(fault)?)?)
    }
}

/// The step that the current picture has reached.
enum Stage {
    Scaling,
    Surveying(Survey),
    Compressing(Box<Patch>),
}

pub(super) struct Compress {
    pictures: vec::IntoIter<(Picture, u32)>,
    stage: Stage,
    shown: Option<Frame>,
    frame: Frame,
    done: Vec<gif::Frame<'static>>,
}

impl Compress {
    fn new(pictures: Batch) -> Self {
        let (shown, frame, done) = Default::default();
        Self { pictures: pictures.into_iter(), stage: Stage::Scaling, shown, frame, done }
    }

    fn next_picture(&mut self) {
        self.frame = self.shown.replace(mem::take(&mut self.frame)).unwrap_or_default();
        self.frame.clear();
        self.pictures.next();
    }
}

impl Task for Compress {
    type Output = Vec<gif::Frame<'static>>;

    fn step(&mut self) -> Result<Option<Self::Output>, FilmError> {
        let Some(&(ref picture, frames)) = self.pictures.as_slice().first() else {
            return Ok(Some(mem::take(&mut self.done)));
        };
        match mem::replace(&mut self.stage, Stage::Scaling) {
            Stage::Scaling if !self.frame.scale_more(picture) => {}
            Stage::Scaling if frames == 0 => self.next_picture(),
            Stage::Scaling => self.stage = Stage::Surveying(Survey::default()),
            Stage::Surveying(mut survey) => {
                let patch = survey.advance((self.shown.as_ref(), &self.frame));
                self.stage = patch
                    .map_or(Stage::Surveying(survey), |patch| Stage::Compressing(patch.into()));
            }
            Stage::Compressing(mut patch) => {
                if patch.advance((self.shown.as_ref(), &self.frame))? {
                    self.done.push(patch.into_frame());
                    for _ in 1..frames {
                        self.done.push(Patch::repeat(&self.frame)?);
                    }
                    self.next_picture();
                } else {
                    self.stage = Stage::Compressing(patch);
                }
            }
        }
        Ok(None)
    }
}
