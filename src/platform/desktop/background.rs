//! Runs a job on a thread of its own.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use lifelapse_core::{
    Deadline,
    job::{Job, Progress},
};

use crate::platform::{is_interrupted, wake};

/// How long a job works before it reports its progress and checks whether it has been cancelled.
const SLICE: Duration = Duration::from_millis(30);

pub struct Background<J: Job> {
    thread: JoinHandle<Result<Option<J::Output>>>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    /// The share of the job that is done, as the bits of an `f32`.
    progress: AtomicU32,
    cancelled: AtomicBool,
    has_ended: AtomicBool,
}

/// Dropping this announces the end of a job, even of one that has panicked.
struct Ending(Arc<Shared>);

impl Drop for Ending {
    fn drop(&mut self) {
        self.0.has_ended.store(true, Relaxed);
        wake();
    }
}

impl<J: Job> Background<J> {
    pub fn start(job: J) -> Result<Self> {
        let shared = Arc::new(Shared::default());
        let ours = Arc::clone(&shared);
        let work = move || {
            // The job is dropped before its end is announced, since freeing its memory can take long
            // and whoever collects the output waits for the thread.
            let _ending = Ending(Arc::clone(&shared));
            let mut job = job;
            // Cancellation is checked only after a slice. An interrupt starts a last save, which
            // takes one slice, and that save must not be skipped because of the interrupt.
            loop {
                match job.advance(Deadline::after(SLICE))? {
                    Progress::Working(share) => shared.progress.store(share.to_bits(), Relaxed),
                    Progress::Done(output) => return Ok(Some(output)),
                }
                if shared.cancelled.load(Relaxed) || is_interrupted() {
                    return Ok(None);
                }
            }
        };
        let thread = thread::Builder::new().spawn(work).context("cannot start a thread")?;
        Ok(Self { thread, shared: ours })
    }

    /// Returns the share of the job that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.shared.progress.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    pub fn has_ended(&self) -> bool {
        self.shared.has_ended.load(Relaxed)
    }

    /// Waits for the job to end, and returns its output, or `None` if it was cancelled or
    /// interrupted.
    pub fn wait(self) -> Result<Option<J::Output>> {
        self.thread.join().map_err(|_| anyhow!("the job crashed"))?
    }
}
