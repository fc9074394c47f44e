//! The one shape of long work. `platform` decides where it runs.

use lifelapse_core::{Analysis, Deadline, Identity};
use lifelapse_film::{Estimate, Frame, Preview};

/// Work that can pause at a deadline. Dropping it unfinished cancels it, and leaves nothing behind.
pub trait Job: Send + 'static {
    type Output: Send + 'static;

    /// Whether it runs until it is stopped, so that on a page it must leave most of each frame free.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "a thread needs no share"))]
    const IS_ENDLESS: bool = false;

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

impl Job for Analysis {
    type Output = Identity;

    fn advance(&mut self, deadline: Deadline) -> anyhow::Result<Progress<Identity>> {
        Ok(self.advance(deadline)?.map_or(Progress::Working(self.progress()), Progress::Done))
    }
}

impl Job for Estimate {
    type Output = u64;

    fn advance(&mut self, deadline: Deadline) -> anyhow::Result<Progress<u64>> {
        Ok(self.advance(deadline)?.map_or(Progress::Working(0.0), Progress::Done))
    }
}

impl Job for Preview {
    type Output = Vec<Frame>;

    fn advance(&mut self, deadline: Deadline) -> anyhow::Result<Progress<Vec<Frame>>> {
        Ok(self.advance(deadline)?.map_or(Progress::Working(self.progress()), Progress::Done))
    }
}
