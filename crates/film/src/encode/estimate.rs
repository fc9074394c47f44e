//! Estimating a film's size by encoding a few short clips of it.

use std::{io, mem};

use lifelapse_core::Deadline;

use super::{Batch, Codec, MAX_BATCH_BYTES, Output, worker_pool::Task};
use crate::{FilmError, Reel, reel::Next};

const CLIPS: u32 = 4;
const CLIP_PICTURES: usize = 6;

/// The length of a film, in each of the units that its size depends on.
#[derive(Clone, Copy)]
pub(super) struct Length {
    pub frames: u32,
    pub pictures: u32,
    /// The number of batches that the pictures would fill if only their memory limited a batch.
    pub batches_by_memory: u32,
}

impl Length {
    /// Returns the number of frames that only repeat the previous picture.
    pub fn repeats(self) -> f64 {
        f64::from(self.frames - self.pictures)
    }
}

/// Returns the size of a clip's first picture, and the mean size of the later ones, which are coded
/// as differences.
pub(super) fn first_and_later(mut sizes: impl ExactSizeIterator<Item = usize>) -> (f64, f64) {
    let first = sizes.next().unwrap_or(0) as f64;
    match sizes.len() {
        0 => (first, first),
        count => (first, sizes.sum::<usize>() as f64 / count as f64),
    }
}

/// The work of estimating a film's size, which can pause at a deadline.
pub struct Estimate(Box<dyn FnMut(Deadline) -> Result<Option<u64>, FilmError> + Send>);

impl Estimate {
    /// Starts estimating the [`Film`](crate::Film) that the same arguments would make. Only the
    /// format and its size limit are taken from `output`, and nothing is written to it.
    pub fn new(mut reel: Reel, output: Output) -> Result<Self, FilmError> {
        let nowhere = Box::new(io::empty());
        let output = match output {
            Output::Mp4(_, size) => Output::Mp4(nowhere, size),
            Output::Gif(_) => Output::Gif(nowhere),
            pngs @ Output::Pngs(_) => pngs,
        };
        Ok(output.codec(&mut reel)?.estimate(reel))
    }

    /// Works until `deadline`, and returns the estimate in bytes once it is known.
    pub fn advance(&mut self, deadline: Deadline) -> Result<Option<u64>, FilmError> {
        self.0(deadline)
    }

    pub(super) fn with_codec(reel: Reel, codec: impl Codec + 'static) -> Self {
        let (clip, trial, results, [frames, pictures], memory) = Default::default();
        let mut sampler = Sampler { reel, codec, clip, trial, results, frames, pictures, memory };
        Self(Box::new(move |deadline| {
            loop {
                let bytes = sampler.step(deadline)?;
                if bytes.is_some() || deadline.has_passed() {
                    return Ok(bytes);
                }
            }
        }))
    }
}

struct Sampler<C: Codec> {
    reel: Reel,
    codec: C,
    clip: Batch,
    trial: Option<C::Task>,
    results: Vec<<C::Task as Task>::Output>,
    /// The number of frames that have been painted so far.
    frames: u32,
    pictures: u32,
    memory: u64,
}

impl<C: Codec> Sampler<C> {
    fn step(&mut self, deadline: Deadline) -> Result<Option<u64>, FilmError> {
        if let Some(trial) = &mut self.trial {
            if let Some(result) = trial.step()? {
                self.results.push(result);
                self.trial = None;
            }
            return Ok(None);
        }
        let total = self.reel.frame_count();
        if self.frames == total {
            return Ok(Some(self.bytes()));
        }
        if let Next::Picture(picture, frames) = self.reel.next_picture(deadline)? {
            (self.frames, self.pictures) = (self.frames + frames, self.pictures + 1);
            self.memory += picture.bytes() as u64;
            // The film is divided into equal parts, and each clip begins a third of the way through
            // its part.
            if 3 * CLIPS * self.frames > (3 * self.results.len() as u32 + 1) * total {
                self.clip.push((picture, 1));
            }
            // An incomplete clip at the end is used only if there is no other, because it would be
            // mostly a keyframe.
            let is_last = self.frames == total && self.results.is_empty();
            if self.clip.len() == CLIP_PICTURES || is_last {
                self.trial = Some(self.codec.trial(mem::take(&mut self.clip)));
            }
        }
        Ok(None)
    }

    fn bytes(&self) -> u64 {
        let batches_by_memory = (self.memory / MAX_BATCH_BYTES as u64) as u32;
        let length = Length { frames: self.frames, pictures: self.pictures, batches_by_memory };
        let sum: f64 = self.results.iter().map(|result| self.codec.weigh(result, length)).sum();
        (sum / self.results.len() as f64) as u64
    }
}
