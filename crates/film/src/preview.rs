//! Previewing a film before it is made.

use lifelapse_core::{Deadline, LimitError};

use crate::{Frame, Reel, reel::Next};

/// The work of drawing a few small frames, evenly spread through a reel.
pub struct Preview {
    reel: Reel,
    count: u32,
    frames_passed: u32,
    frames: Vec<Frame>,
}

impl Preview {
    /// Prepares to draw at most `count` frames, scaled down to fit in `size`.
    pub fn new(mut reel: Reel, size: [u32; 2], count: u32) -> Self {
        let ratios = [0, 1].map(|axis| f64::from(size[axis]) / f64::from(reel.size[axis]));
        reel.zoom = ratios.into_iter().fold(1.0, f64::min);
        reel.size = reel.size.map(|side| ((f64::from(side) * reel.zoom).round() as u32).max(1));
        Self { reel, count, frames_passed: 0, frames: Vec::new() }
    }

    /// Returns the share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.reel.progress(self.frames_passed as f32 / self.reel.script.frame_count() as f32)
    }

    /// Works until `deadline`, and returns the frames once they are all drawn.
    pub fn advance(&mut self, deadline: Deadline) -> Result<Option<Vec<Frame>>, LimitError> {
        let total = u64::from(self.reel.script.frame_count());
        loop {
            match self.reel.next_picture(deadline)? {
                Next::Picture(picture, frames) => {
                    self.frames_passed += frames;
                    let due = u64::from(self.frames_passed) * u64::from(self.count);
                    if self.frames.len() as u64 * total < due {
                        self.frames.push(picture.scaled());
                    }
                }
                Next::Pending => {}
                Next::End => return Ok(Some(std::mem::take(&mut self.frames))),
            }
            if deadline.has_passed() {
                return Ok(None);
            }
        }
    }
}
