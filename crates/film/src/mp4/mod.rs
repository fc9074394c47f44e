//! H.264 in MP4. The encoder and the muxer are young crates, and only this module knows them.
//!
//! Each group of pictures has its own encoder and one fixed quantiser, which is the finest unless
//! that would break the bit rate cap. The encoder's own rate control takes twice the time and blurs
//! the first frames.

mod colour;
mod headers;

use std::num::NonZeroU32;

use muxide::api::{Muxer, MuxerBuilder, VideoCodec};
use rusty_h264::{Encoder, EncoderConfig, YuvFrame};

use crate::{EncodeError, Frame};

/// The quantiser for a film that fits the cap, and the coarsest that H.264 has.
const FINEST: i32 = 22;
const COARSEST: i32 = 51;

/// The cap, 32 Mbit/s. One-pixel soup would take five times that at 1080p.
const BYTES_PER_SECOND: f64 = 4e6;

/// The length of a group, unless it has spent its bytes sooner.
const GROUP_SECONDS: u32 = 1;

/// Encodes frames into an MP4 file in memory, which starts playing before it has fully loaded.
pub struct Mp4 {
    muxer: Muxer<Vec<u8>>,
    picture: YuvFrame,
    frames_per_second: u32,
    frames: u32,
    group: Group,
}

/// A keyframe and the frames that depend on it.
struct Group {
    encoder: Encoder,
    quantiser: i32,
    frames: u32,
    bytes: usize,
}

impl Group {
    fn new(
        picture: &YuvFrame,
        frames_per_second: u32,
        quantiser: i32,
    ) -> Result<Self, EncodeError> {
        let mut config = EncoderConfig::baseline(picture.width, picture.height);
        config.qp = quantiser as u8;
        config.framerate = frames_per_second as f32;
        config.gop_size = u32::MAX;
        // Level 4.2 holds 1080p at 60 frames a second.
        config.level_idc = 42;
        // Neither helps flat colours, and weighted prediction is not in the baseline profile.
        config.aq_strength = 0.0;
        config.weightp = false;
        let encoder = Encoder::new(config).map_err(EncodeError::new)?;
        Ok(Self { encoder, quantiser, frames: 0, bytes: 0 })
    }

    /// The quantiser for the next group, if this one is over.
    fn successor(&self, frames_per_second: u32) -> Option<i32> {
        let seconds = f64::from(self.frames) / f64::from(frames_per_second);
        let is_spent = self.bytes as f64 > BYTES_PER_SECOND * f64::from(GROUP_SECONDS) / 2.0
            && self.bytes as f64 > 1.5 * BYTES_PER_SECOND * seconds
            && self.quantiser < COARSEST;
        // Two keyframes in a row would need different identifiers.
        let is_over = self.frames >= 2 && (is_spent || seconds >= GROUP_SECONDS.into());
        // Six steps of the quantiser halve an ordinary picture's bytes; noise needs about ten.
        let excess = (self.bytes as f64 / (BYTES_PER_SECOND * seconds)).log2();
        let steps = excess * if excess > 0.0 { 10.0 } else { 6.0 };
        is_over.then(|| (self.quantiser + steps.ceil() as i32).clamp(FINEST, COARSEST))
    }
}

impl Mp4 {
    /// A film of frames of this width and height, which must both be even.
    pub fn new(
        [width, height]: [u32; 2],
        frames_per_second: NonZeroU32,
    ) -> Result<Self, EncodeError> {
        let frames_per_second = frames_per_second.get();
        let picture = YuvFrame::black(width as usize, height as usize);
        let group = Group::new(&picture, frames_per_second, FINEST)?;
        let muxer = MuxerBuilder::new(Vec::new())
            .video(VideoCodec::H264, width, height, frames_per_second.into())
            .with_fast_start(true)
            .build()
            .map_err(EncodeError::new)?;
        Ok(Self { muxer, picture, frames_per_second, frames: 0, group })
    }

    /// Adds a frame, which must have the film's size.
    pub fn push(&mut self, frame: &Frame) -> Result<(), EncodeError> {
        if frame.size().map(|side| side as usize) != [self.picture.width, self.picture.height] {
            return Err(EncodeError::new("its size differs from the film's"));
        }
        colour::convert(frame.pixels(), &mut self.picture);
        self.repeat()
    }

    /// Adds the last frame again.
    pub fn repeat(&mut self) -> Result<(), EncodeError> {
        if let Some(quantiser) = self.group.successor(self.frames_per_second) {
            self.group = Group::new(&self.picture, self.frames_per_second, quantiser)?;
        }
        let coded = self.group.encoder.try_encode(&self.picture).map_err(EncodeError::new)?;
        let coded = match self.frames {
            0 => headers::first_frame(&coded),
            _ => headers::later_frame(&coded, self.group.quantiser - FINEST)?,
        };
        let time = f64::from(self.frames) / f64::from(self.frames_per_second);
        self.muxer.write_video(time, &coded, self.group.frames == 0).map_err(EncodeError::new)?;
        self.frames += 1;
        self.group.frames += 1;
        self.group.bytes += coded.len();
        Ok(())
    }

    /// The finished file.
    pub fn finish(mut self) -> Result<Vec<u8>, EncodeError> {
        self.muxer.finish_in_place().map_err(EncodeError::new)?;
        Ok(self.muxer.into_writer())
    }
}
