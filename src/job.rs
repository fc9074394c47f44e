//! The one shape of long work. `platform` decides where it runs.

use lifelapse_core::Deadline;

/// Work that can pause at a deadline. Dropping it unfinished cancels it, and leaves nothing behind.
pub trait Job: Send + 'static {
    type Output: Send + 'static;

    fn advance(&mut self, deadline: Deadline) -> anyhow::Result<Progress<Self::Output>>;
}

pub enum Progress<T> {
    /// The share that is done, from 0 to 1.
    Working(f32),
    Done(T),
}
