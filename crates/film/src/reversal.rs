//! Planning the work for a film that runs backwards.
//!
//! Life only steps forward, and a picture's trails depend on the pictures before it. So the script
//! is divided into stretches, and the last stretch is done first. Each one is painted forward from
//! a little before its start, and its pictures are then given out in reverse.

use std::ops::Range;

use lifelapse_core::Moment;

use crate::{Script, View, effects::MEMORY, frame::Picture};

/// A stretch has as many pictures as fit in this much memory, but within [`STRETCH_PICTURES`].
const STRETCH_BYTES: usize = 32 << 20;
const STRETCH_PICTURES: [usize; 2] = [4, 64];

pub(crate) struct Reversal {
    /// The moment of each of the script's entries.
    pub moments: Vec<Moment>,
    /// The indexes of the entries whose pictures are being collected.
    pub stretch: Range<usize>,
    /// Whether the replay has yet to reach the entry at which painting the stretch begins.
    pub is_seeking: bool,
    /// The pictures of the stretch so far, each with the number of frames that it lasts.
    pub pictures: Vec<(Picture, u32)>,
}

impl Reversal {
    /// Starts with an empty stretch after the script's last entry.
    pub fn new(script: &Script) -> Self {
        let moments: Vec<_> = script.entries.iter().map(|entry| entry.moment).collect();
        let stretch = moments.len()..moments.len();
        Self { stretch, moments, is_seeking: false, pictures: Vec::new() }
    }

    /// Moves to the previous stretch, if there is one, and returns the index of the entry at which
    /// to start painting. With effects, that is early enough to build up the trails.
    pub fn begin_earlier(
        &mut self,
        script: &Script,
        views: &[View],
        has_effects: bool,
    ) -> Option<usize> {
        let end =
            1 + script.entries[..self.stretch.start].iter().rposition(|entry| entry.frames > 0)?;
        let [least, most] = STRETCH_PICTURES;
        let mut bytes = 0;
        let fits = |view: &&View| {
            let blocks = view.resized(view.size(), 1.0).blocks();
            bytes += 4 * blocks.columns() * blocks.rows();
            bytes <= STRETCH_BYTES
        };
        let count = views[..end].iter().rev().take(most).take_while(fits).count().max(least);
        (self.stretch, self.is_seeking) = (end.saturating_sub(count)..end, true);

        let is_new = |&index: &usize| {
            self.moments[index].generation() != self.moments[index + 1].generation()
        };
        let lead_in = || {
            (0..self.stretch.start).rev().filter(is_new).nth(usize::from(MEMORY) + 1).unwrap_or(0)
        };
        Some(if has_effects { lead_in() } else { self.stretch.start })
    }
}
