//! The codec that makes H.264 video in an MP4 file.
//!
//! Each batch becomes a group of pictures (GOP), with an encoder of its own and a share of the
//! bytes in proportion to its length. No group depends on another, so a film is the same on any
//! number of threads.

mod budget;
mod colour;
mod container;
mod fidelity;
mod group;

use lifelapse_h264::{Format, REPEAT_BYTES};

use self::{
    budget::Allowance,
    container::Container,
    group::{CodedGroup, Group},
};
use super::{
    Batch, Codec, Report, Sink,
    estimate::{Length, first_and_later},
};
use crate::{FileSize, FilmError, FilmFormat, frame::Picture};

/// Up to 1080p, a film aims at 32 Mbit/s, which every player can handle. It takes more only if its
/// cells need more.
const BYTES_PER_SECOND: f64 = 4e6;

/// A coarse keyframe of tiny cells takes about this many bytes for each edge between black and
/// white.
const BYTES_PER_EDGE: f64 = 0.7;

/// The longest time between keyframes, in seconds.
const GROUP_SECONDS: u32 = 2;

pub(super) struct Mp4 {
    format: Format,
    container: Container,
    /// Each frame's share of the bytes that the film aims at.
    goal_per_frame: f64,
    /// Each frame's share of the size limit, if there is one.
    limit_per_frame: Option<f64>,
    report: Report,
    /// The number of groups that have been started.
    groups: u32,
    /// The number of frames that are not in a group yet.
    frames_left: u32,
}

impl Mp4 {
    /// Starts an MP4 of so many `frames`. The width and the height in `size` must be even.
    pub fn new(
        sink: Box<dyn Sink>,
        size: [u32; 2],
        frames: u32,
        frames_per_second: u32,
        file_size: FileSize,
    ) -> Result<Self, FilmError> {
        FilmFormat::Mp4.check_rate(frames_per_second)?;
        let format = Format { size, frames_per_second };
        let container = Container::new(sink, format, frames)?;
        let area = f64::from(size[0]) * f64::from(size[1]) / (1920.0 * 1080.0);
        let seconds = f64::from(frames) / f64::from(frames_per_second);
        let usual = BYTES_PER_SECOND * area.max(1.0) * seconds.max(1.0);
        let bytes = match file_size {
            FileSize::Any => u64::MAX,
            FileSize::Near(megabytes) | FileSize::AtMost(megabytes) => (megabytes * 1e6) as u64,
        };
        let is_limited = matches!(file_size, FileSize::AtMost(_));
        let room = bytes.saturating_sub(container.head_bytes()) as f64;
        Ok(Self {
            format,
            goal_per_frame: room.min(usual) / f64::from(frames),
            limit_per_frame: is_limited.then(|| room / f64::from(frames)),
            report: Report { bytes: container.head_bytes(), ..Report::default() },
            container,
            groups: 0,
            frames_left: frames,
        })
    }
}

impl Codec for Mp4 {
    type Task = Group;

    /// The frames are divided equally among the groups, because a short group at the end could not
    /// afford its keyframe.
    fn batch_frames(&self) -> [u32; 2] {
        let groups = self.frames_left.div_ceil(GROUP_SECONDS * self.format.frames_per_second);
        [2, self.frames_left.div_ceil(groups.max(1)).max(1)]
    }

    fn frames_to_afford(&self, first: &Picture) -> u32 {
        let Some(limit_per_frame) = self.limit_per_frame else { return 0 };
        let contrast = |pair: &[[u8; 4]]| {
            (0..3).map(|channel| pair[0][channel].abs_diff(pair[1][channel])).max()
        };
        let total: u32 = first.texels().windows(2).filter_map(contrast).map(u32::from).sum();
        (BYTES_PER_EDGE * f64::from(total / 255) / limit_per_frame) as u32
    }

    fn task(&mut self, batch: Batch) -> Group {
        let frames: u32 = batch.iter().map(|(_, frames)| frames).sum();
        (self.groups, self.frames_left) = (self.groups + 1, self.frames_left - frames);
        let share = |per_frame: f64| (per_frame * f64::from(frames)) as u64;
        let allowance = Allowance {
            goal: share(self.goal_per_frame),
            limit: self.limit_per_frame.map(share),
            is_last: self.frames_left == 0,
        };
        Group::new(self.format, self.groups, batch, allowance)
    }

    fn trial(&self, pictures: Batch) -> Group {
        let goal = match self.limit_per_frame == Some(self.goal_per_frame) {
            // Under a limit, the film takes the smaller of that limit and its size at the finest
            // quantiser, so the clip is coded at the finest.
            true => u64::MAX,
            // A clip has no repeated frames to save bytes on, so each of its pictures gets the
            // share of two frames.
            false => (2.0 * self.goal_per_frame * pictures.len() as f64) as u64,
        };
        Group::new(self.format, 0, pictures, Allowance { goal, limit: None, is_last: false })
    }

    fn weigh(&self, trial: &CodedGroup, length: Length) -> f64 {
        let (keyframe, later) = first_and_later(trial.samples.iter().map(Vec::len));
        let groups = length.frames.div_ceil(self.batch_frames()[1]).max(length.batches_by_memory);
        let pictures = keyframe * f64::from(groups)
            + later * f64::from(length.pictures.saturating_sub(groups));
        // The film keeps to its goal, unless even the coarsest quantiser that shows every cell
        // takes more.
        let most = match trial.is_at_coarsest {
            true => self.limit_per_frame.unwrap_or(f64::INFINITY),
            false => self.goal_per_frame,
        };
        let samples = pictures + REPEAT_BYTES as f64 * length.repeats();
        self.container.head_bytes() as f64 + samples.min(most * f64::from(length.frames))
    }

    fn write(&mut self, group: CodedGroup) -> Result<(), FilmError> {
        self.report.left_out += group.left_out;
        self.report.coarse += group.coarse;
        group.samples.iter().enumerate().try_for_each(|(index, sample)| {
            self.report.bytes += sample.len() as u64;
            self.container.write(sample, index == 0)
        })
    }

    fn report(&self) -> Report {
        self.report
    }

    fn finish(&mut self) -> Result<(), FilmError> {
        self.container.finish()
    }
}
