//! A PNG file for each frame.

use super::{Batch, Codec, PngTaker, worker_pool::Task};
use crate::FilmError;

pub(super) struct Pngs(pub PngTaker);

pub(super) struct Compress(Batch);

impl Task for Compress {
    /// Each file, and the number of frames that it stands for.
    type Output = Vec<(Vec<u8>, u32)>;

    fn step(&mut self) -> Result<Option<Self::Output>, FilmError> {
        let files =
            self.0.iter().map(|(picture, frames)| Ok((picture.scaled().to_png()?, *frames)));
        files.collect::<Result<_, _>>().map(Some)
    }
}

impl Codec for Pngs {
    type Task = Compress;

    fn batch_frames(&self) -> [u32; 2] {
        [1, 2]
    }

    fn task(&mut self, batch: Batch) -> Compress {
        Compress(batch)
    }

    fn write(&mut self, files: Vec<(Vec<u8>, u32)>) -> Result<(), FilmError> {
        Ok(files.iter().try_for_each(|(png, frames)| (0..*frames).try_for_each(|_| self.0(png)))?)
    }

    fn finish(&mut self) -> Result<(), FilmError> {
        Ok(())
    }
}
