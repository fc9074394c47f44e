//! The interface of all long-running work. The caller decides where a job runs: on a thread, or in
//! slices between a page's frames.

use crate::{Analysis, Deadline, Identity};

/// Work that can pause at a deadline. Dropping an unfinished job cancels it and leaves nothing
/// behind.
pub trait Job: Send + 'static {
    /// What the job produces when it is done.
    type Output: Send + 'static;

    /// Whether the job runs until it is stopped. In a browser, which has one thread, such a job
    /// rests between its turns.
    const IS_ENDLESS: bool = false;

    /// Works until the job is done or `deadline` has passed.
    fn advance(&mut self, deadline: Deadline) -> anyhow::Result<Progress<Self::Output>>;
}

/// How far a [`Job`] has got.
#[derive(Debug)]
pub enum Progress<T> {
    /// The job has paused with this share of its work done, from 0 to 1.
    Working(f32),
    /// The job has finished with this result.
    Done(T),
}

/// A [`Job`] made from a function, for work that cannot pause.
pub struct AtOnce<T>(Option<Box<dyn FnOnce() -> anyhow::Result<T> + Send>>);

impl<T> AtOnce<T> {
    /// Wraps `work`, which runs the first time that the job is advanced.
    pub fn new(work: impl FnOnce() -> anyhow::Result<T> + Send + 'static) -> Self {
        Self(Some(Box::new(work)))
    }
}

impl<T> std::fmt::Debug for AtOnce<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("AtOnce").finish_non_exhaustive()
    }
}

impl<T: Send + 'static> Job for AtOnce<T> {
    type Output = T;

    fn advance(&mut self, _: Deadline) -> anyhow::Result<Progress<T>> {
        let work = self.0.take().ok_or_else(|| anyhow::anyhow!("the job is already done"))?;
        work().map(Progress::Done)
    }
}

impl Job for Analysis {
    type Output = Identity;

    fn advance(&mut self, deadline: Deadline) -> anyhow::Result<Progress<Identity>> {
        Ok(self.advance(deadline)?.map_or(Progress::Working(self.progress()), Progress::Done))
    }
}
