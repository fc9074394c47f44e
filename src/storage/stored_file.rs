//! Keeping one file up to date from off the frame, for the puzzles' progress and the collections.

use std::mem;

use anyhow::{Error, Result};
use bevy::log::warn;
use lifelapse_core::job::AtOnce;

use crate::{platform::Background, toasts::Toasts};

/// How a write went, perhaps with a warning.
type Outcome = Result<Option<String>>;

pub struct Writer {
    /// What the file holds, as the start of a sentence.
    subject: &'static str,
    is_stale: bool,
    job: Option<Background<AtOnce<Option<String>>>>,
    has_failed: bool,
}

impl Writer {
    pub fn new(subject: &'static str) -> Self {
        Self { subject, is_stale: false, job: None, has_failed: false }
    }

    pub fn note_change(&mut self) {
        self.is_stale = true;
    }

    pub fn is_saving(&self) -> bool {
        self.is_stale || self.job.is_some()
    }

    /// Whether there is a change to write, and no write under way.
    pub fn is_ready(&self) -> bool {
        self.is_stale && self.job.is_none()
    }

    pub fn start(&mut self, write: impl FnOnce() -> Outcome + Send + 'static) {
        self.job = Background::start(AtOnce::new(write)).ok();
        self.is_stale = self.job.is_none();
    }

    /// Tells how a write went, if one has ended.
    pub fn collect(&mut self, toasts: &mut Toasts) {
        let Some(outcome) = Background::collect(&mut self.job) else { return };
        // One toast is enough. The next change tries again.
        let had_failed = mem::replace(&mut self.has_failed, outcome.is_err());
        match outcome {
            Ok(warning) => warning.into_iter().for_each(|warning| toasts.warn(warning)),
            Err(error) if !had_failed => toasts.warn(self.failure(&error)),
            Err(_) => {}
        }
    }

    /// Waits for the write under way, and makes one more if anything is still not stored.
    pub fn finish(&mut self, write: impl FnOnce() -> Outcome) {
        let has_failed = self.job.take().map_or(self.has_failed, |job| job.wait().is_err());
        if (self.is_stale || has_failed)
            && let Err(error) = write()
        {
            warn!("{}", self.failure(&error));
        }
    }

    fn failure(&self, error: &Error) -> String {
        format!("{} was not saved: {error:#}.", self.subject)
    }
}
