//! Coding a keyframe and the frames that depend on it, a little at a time.

use std::mem;

use super::{
    budget::{Allowance, Budget, Verdict},
    colour,
};
use crate::{
    FilmError, Frame,
    encode::{
        Batch,
        h264::{Attempt, Coded, Encoder, Format, Level, REPEAT_BYTES},
        worker_pool::Task,
    },
};

/// A few milliseconds' work, if they are all busy.
const MACROBLOCKS_PER_STEP: usize = 512;

/// How far a picture has got.
enum Stage {
    Waiting,
    Scaling,
    /// With the rows that are done.
    Converting(Coded, usize),
    Coding(Coded, Attempt),
}

pub(in crate::encode) struct Group {
    format: Format,
    number: u32,
    batch: Batch,
    budget: Budget,
    encoder: Encoder,
    /// The picture in hand.
    index: usize,
    stage: Stage,
    frame: Frame,
    samples: Vec<Vec<u8>>,
}

impl Group {
    pub(super) fn new(format: Format, number: u32, batch: Batch, mut allowance: Allowance) -> Self {
        let frames: u64 = batch.iter().map(|(_, frames)| u64::from(*frames)).sum();
        allowance.bytes = allowance.bytes.saturating_sub(REPEAT_BYTES * (frames - 1));
        Self {
            format,
            number,
            budget: Budget::new(allowance, Level::frame_bytes(format), batch.len()),
            batch,
            encoder: Encoder::new(format, number),
            index: 0,
            stage: Stage::Waiting,
            frame: Frame::default(),
            samples: Vec::new(),
        }
    }

    /// Gives the picture in hand its frames, with `sample` or else as a repeat of the one before.
    fn pass(&mut self, sample: Option<Vec<u8>>) -> Stage {
        let repeats = self.batch[self.index].1 - u32::from(sample.is_some());
        self.samples.extend(sample.into_iter().chain((0..repeats).map(|_| self.encoder.repeat())));
        self.index += 1;
        Stage::Waiting
    }

    fn begin(&self, coded: Coded) -> Stage {
        Stage::Coding(coded, self.encoder.begin(self.budget.quantiser()))
    }

    /// There is no sample if it was given up as too large.
    fn judge(
        &mut self,
        coded: Coded,
        bytes: u64,
        sample: Option<Vec<u8>>,
    ) -> Result<Stage, FilmError> {
        Ok(match self.budget.judge(self.index, bytes)? {
            Verdict::Keep => {
                self.encoder.accept(coded);
                self.pass(sample)
            }
            Verdict::Again => self.begin(coded),
            Verdict::Restart => {
                (self.encoder, self.index) = (Encoder::new(self.format, self.number), 0);
                self.samples.clear();
                Stage::Waiting
            }
            Verdict::LeaveOut => self.pass(None),
        })
    }
}

impl Task for Group {
    /// A sample for each frame.
    type Output = Vec<Vec<u8>>;

    fn step(&mut self) -> Result<Option<Self::Output>, FilmError> {
        let Some((picture, _)) = self.batch.get(self.index) else {
            return Ok(Some(mem::take(&mut self.samples)));
        };
        self.stage = match mem::replace(&mut self.stage, Stage::Waiting) {
            Stage::Waiting if !self.budget.wants(self.index) => self.pass(None),
            Stage::Waiting => {
                self.frame.clear();
                Stage::Scaling
            }
            Stage::Scaling if !self.frame.scale_more(picture) => Stage::Scaling,
            Stage::Scaling => Stage::Converting(self.encoder.prepare(picture), 0),
            Stage::Converting(coded, done) if done == coded.source.size[1] => self.begin(coded),
            Stage::Converting(mut coded, done) => {
                let end = coded.source.size[1].min(done + self.frame.band_rows());
                colour::convert(&self.frame, done..end, &mut coded.source);
                Stage::Converting(coded, end)
            }
            Stage::Coding(mut coded, mut attempt) => {
                match self.encoder.advance(&mut coded, &mut attempt, MACROBLOCKS_PER_STEP) {
                    Some(sample) => self.judge(coded, sample.len() as u64, Some(sample))?,
                    None if attempt.bytes() > self.budget.left() => {
                        let bytes = attempt.likely_bytes(&coded);
                        self.judge(coded, bytes, None)?
                    }
                    None => Stage::Coding(coded, attempt),
                }
            }
        };
        Ok(None)
    }
}
