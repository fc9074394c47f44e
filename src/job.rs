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

/// Work that cannot pause, as a job.
pub struct AtOnce<T>(Option<Box<dyn FnOnce() -> anyhow::Result<T> + Send>>);

impl<T> AtOnce<T> {
    pub fn new(work: impl FnOnce() -> anyhow::Result<T> + Send + 'static) -> Self {
        Self(Some(Box::new(work)))
    }
}

impl<T: Send + 'static> Job for AtOnce<T> {
    type Output = T;

    fn advance(&mut self, _: Deadline) -> anyhow::Result<Progress<T>> {
        let work = self.0.take().ok_or_else(|| anyhow::anyhow!("the job is already done"))?;
        work().map(Progress::Done)
    }
}
