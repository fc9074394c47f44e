//! A film's frames, drawn one at a time by replaying the run.

use std::num::NonZeroUsize;

use lifelapse_core::{Deadline, History, LimitError, Moment, Options, Replay};

use crate::{Frame, Look, View};

/// A film waiting to be drawn. It owns all that it needs, and can go to another thread.
pub struct Reel {
    replay: Replay,
    script: Vec<(Moment, View)>,
    size: [u32; 2],
    look: Look,
    /// How many frames have been handed out.
    position: usize,
    frame: Frame,
}

/// What [`Reel::next_frame`] came to.
pub enum Take<'a> {
    /// The next frame.
    New(&'a Frame),
    /// The next frame is the same as the one before.
    Repeat,
    /// The deadline came first; ask again.
    Pending,
    /// There are no more frames.
    End,
}

impl Reel {
    pub(crate) fn new(
        history: History,
        script: Vec<(Moment, View)>,
        size: [u32; 2],
        look: Look,
        mut options: Options,
    ) -> Self {
        // The other cores are left to the live board.
        options.threads = Some(NonZeroUsize::MIN);
        Self {
            replay: Replay::new(history, options),
            script,
            size,
            look,
            position: 0,
            frame: Frame::default(),
        }
    }

    /// The width and height of every frame, both even.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The number of frames in the film; at least 1.
    pub fn frame_count(&self) -> usize {
        self.script.len()
    }

    /// The number of frames handed out so far.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Works toward the next frame.
    pub fn next_frame(&mut self, deadline: Deadline) -> Result<Take<'_>, LimitError> {
        let Some(&(moment, view)) = self.script.get(self.position) else { return Ok(Take::End) };
        if self.script[..self.position].last() == Some(&(moment, view)) {
            self.position += 1;
            return Ok(Take::Repeat);
        }
        let Some(universe) = self.replay.seek(moment, deadline)? else { return Ok(Take::Pending) };
        self.frame.draw(universe, view, self.look);
        self.position += 1;
        Ok(Take::New(&self.frame))
    }
}
