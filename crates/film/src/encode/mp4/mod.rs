//! H.264 in MP4.
//!
//! A batch is a group of pictures, with an encoder of its own and a share of the bytes that goes by its
//! length. No group depends on another, so a film is the same on any number of threads.

mod budget;
mod colour;
mod container;
mod group;

use self::{
    budget::{Allowance, Loss},
    container::Container,
    group::Group,
};
use super::{
    Batch, Codec, Sink,
    estimate::{Length, first_and_later},
    h264::{Format, REPEAT_BYTES},
};
use crate::{FilmError, frame::Picture};

/// The cap up to 1080p, 32 Mbit/s. One-pixel soup would take five times that.
const BYTES_PER_SECOND: f64 = 4e6;

/// About what a plain keyframe of tiny cells takes, for each edge between black and white.
const BYTES_PER_EDGE: f64 = 0.7;

/// The longest time between keyframes.
const GROUP_SECONDS: u32 = 2;

const MAX_FRAME_RATE: u32 = 240;

pub(super) struct Mp4 {
    format: Format,
    container: Container,
    bytes_per_frame: f64,
    loss: Loss,
    /// The groups that have been begun, and the frames that are in none yet.
    groups: u32,
    frames_left: u32,
}

impl Mp4 {
    /// The width and height must be even. The file will take at most `limit` bytes.
    pub fn new(
        sink: Box<dyn Sink>,
        size: [u32; 2],
        frames: u32,
        frames_per_second: u32,
        limit: u64,
    ) -> Result<Self, FilmError> {
        if frames_per_second > MAX_FRAME_RATE {
            return Err(FilmError::FrameRate(MAX_FRAME_RATE));
        }
        let format = Format { size, frames_per_second };
        let container = Container::new(sink, format, frames)?;
        let area = f64::from(size[0]) * f64::from(size[1]) / (1920.0 * 1080.0);
        let seconds = f64::from(frames) / f64::from(frames_per_second);
        let cap = BYTES_PER_SECOND * area.max(1.0) * seconds.max(1.0);
        // Whoever sets no limit is to get every picture that can be made out.
        let (bytes, loss) = match limit.saturating_sub(container.head_bytes()) as f64 {
            room if room < cap => (room, Loss::Pictures),
            _ => (cap, Loss::Sharpness),
        };
        let bytes_per_frame = bytes / f64::from(frames);
        Ok(Self { format, container, bytes_per_frame, loss, groups: 0, frames_left: frames })
    }
}

impl Codec for Mp4 {
    type Task = Group;

    /// Groups are of even length, since a short one at the end could not afford its keyframe.
    fn batch_frames(&self) -> [u32; 2] {
        let groups = self.frames_left.div_ceil(GROUP_SECONDS * self.format.frames_per_second);
        [2, self.frames_left.div_ceil(groups.max(1)).max(1)]
    }

    fn frames_to_afford(&self, first: &Picture) -> u32 {
        let Loss::Pictures = self.loss else { return 0 };
        let contrast = |pair: &[[u8; 4]]| {
            (0..3).map(|channel| pair[0][channel].abs_diff(pair[1][channel])).max()
        };
        let total: u32 = first.texels().windows(2).filter_map(contrast).map(u32::from).sum();
        (BYTES_PER_EDGE * f64::from(total / 255) / self.bytes_per_frame) as u32
    }

    fn task(&mut self, batch: Batch) -> Group {
        let frames: u32 = batch.iter().map(|(_, frames)| frames).sum();
        (self.groups, self.frames_left) = (self.groups + 1, self.frames_left - frames);
        let bytes = (self.bytes_per_frame * f64::from(frames)) as u64;
        let allowance = Allowance { bytes, loss: self.loss, is_last: self.frames_left == 0 };
        Group::new(self.format, self.groups, batch, allowance)
    }

    fn trial(&self, pictures: Batch) -> Group {
        let allowance = Allowance { bytes: u64::MAX, loss: self.loss, is_last: false };
        Group::new(self.format, 0, pictures, allowance)
    }

    fn weigh(&self, samples: &Vec<Vec<u8>>, length: Length) -> f64 {
        let (keyframe, later) = first_and_later(samples.iter().map(Vec::len));
        let groups = length.frames.div_ceil(self.batch_frames()[1]).max(length.batches_by_memory);
        let pictures = keyframe * f64::from(groups)
            + later * f64::from(length.pictures.saturating_sub(groups));
        let most = self.bytes_per_frame * f64::from(length.frames);
        self.container.head_bytes() as f64
            + most.min(pictures + REPEAT_BYTES as f64 * length.repeats())
    }

    fn write(&mut self, samples: Vec<Vec<u8>>) -> Result<(), FilmError> {
        samples
            .iter()
            .enumerate()
            .try_for_each(|(index, sample)| self.container.write(sample, index == 0))
    }

    fn finish(&mut self) -> Result<(), FilmError> {
        self.container.finish()
    }
}
