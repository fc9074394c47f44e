//! A search that runs in the background until it is stopped, and hands over its collection as it goes.

use std::{
    num::NonZeroUsize,
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::Result;
use lifelapse_core::{
    Deadline, Search,
    job::{Job, Progress},
};

use super::collections::Collection;
use crate::platform::{Background, Instant, locked};

const REPORT_EVERY: Duration = Duration::from_millis(400);

/// Under some rules nearly every soup leaves something new. The search ends at this many kinds.
pub const MAX_KINDS: usize = 10_000;

type Latest = Arc<Mutex<Option<Collection>>>;

pub struct Running {
    job: Option<Background<Searching>>,
    latest: Latest,
    /// When the search began, and how many soups the collection had then.
    start: (Instant, u64),
}

impl Running {
    pub fn start(Collection { haul, longest_lived }: Collection) -> Result<Self> {
        // One core is left for the board.
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let (start, latest) = ((Instant::now(), haul.soups()), Latest::default());
        let search = Search::new(haul, 0..u64::MAX, NonZeroUsize::new((cores - 1).max(1)));
        let job = Searching {
            search: search.with_longest_lived(longest_lived),
            latest: Arc::clone(&latest),
            next_report: Deadline::after(REPORT_EVERY),
        };
        Ok(Self { job: Some(Background::start(job)?), latest, start })
    }

    /// The collection, if it has been reported since the last call.
    pub fn take_latest(&self) -> Option<Collection> {
        locked(&self.latest).take()
    }

    /// How the search ended, once it has ended by itself. `Ok` means that the collection is full.
    pub fn outcome(&mut self) -> Option<Result<()>> {
        Background::collect(&mut self.job)
    }

    /// The search's speed in soups per second, given that the collection now has `soups` soups.
    pub fn rate(&self, soups: u64) -> f64 {
        soups.saturating_sub(self.start.1) as f64 / self.start.0.elapsed().as_secs_f64().max(0.001)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.job.iter().for_each(Background::cancel);
    }
}

struct Searching {
    search: Search,
    latest: Latest,
    next_report: Deadline,
}

impl Job for Searching {
    type Output = ();

    const IS_ENDLESS: bool = true;

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<()>> {
        let is_done = self.search.advance(deadline)?;
        let (haul, longest_lived) = (self.search.haul(), self.search.longest_lived());
        if !is_done && (!self.next_report.has_passed() || haul.soups() == 0) {
            return Ok(Progress::Working(0.0));
        }
        *locked(&self.latest) =
            Some(Collection { haul: haul.clone(), longest_lived: longest_lived.into() });
        self.next_report = Deadline::after(REPORT_EVERY);
        let is_over = is_done || haul.census().len() >= MAX_KINDS;
        Ok(if is_over { Progress::Done(()) } else { Progress::Working(0.0) })
    }
}
