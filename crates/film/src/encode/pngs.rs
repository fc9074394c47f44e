//! The codec that makes a PNG file of each frame.

use std::mem;

use super::{Batch, Codec, PngTaker, estimate::Length, worker_pool::Task};
use crate::{FilmError, Frame};

pub(super) struct Pngs(pub PngTaker);

pub(super) struct Compress {
    batch: Batch,
    frame: Frame,
    files: Vec<(Vec<u8>, u32)>,
    is_scaled: bool,
}

impl Task for Compress {
    /// Each picture's PNG file, with the number of frames that it lasts.
    type Output = Vec<(Vec<u8>, u32)>;

    fn step(&mut self) -> Result<Option<Self::Output>, FilmError> {
        let Some((picture, frames)) = self.batch.get(self.files.len()) else {
            return Ok(Some(mem::take(&mut self.files)));
        };
        if mem::take(&mut self.is_scaled) {
            self.files.push((self.frame.to_png()?, *frames));
            self.frame.clear();
        } else {
            self.is_scaled = self.frame.scale_more(picture);
        }
        Ok(None)
    }
}

impl Codec for Pngs {
    type Task = Compress;

    fn batch_frames(&self) -> [u32; 2] {
        [1, 2]
    }

    fn task(&mut self, batch: Batch) -> Compress {
        self.trial(batch)
    }

    fn trial(&self, batch: Batch) -> Compress {
        Compress { batch, frame: Frame::default(), files: Vec::new(), is_scaled: false }
    }

    fn write(&mut self, files: Vec<(Vec<u8>, u32)>) -> Result<(), FilmError> {
        Ok(files.iter().try_for_each(|(png, frames)| (0..*frames).try_for_each(|_| self.0(png)))?)
    }

    fn weigh(&self, files: &Vec<(Vec<u8>, u32)>, length: Length) -> f64 {
        let bytes: usize = files.iter().map(|(png, _)| png.len()).sum();
        bytes as f64 / files.len() as f64 * f64::from(length.frames)
    }

    fn finish(&mut self) -> Result<(), FilmError> {
        Ok(())
    }
}
