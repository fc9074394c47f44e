//! Soup search: running apgsearch's soups until they settle, and counting what they leave.

mod error;
mod fast;
mod general;
mod growth;
mod haul;
mod screening;
mod tally;
#[cfg(test)]
mod tests;
mod worker;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, VecDeque},
    num::NonZeroUsize,
    ops::Range,
    sync::Mutex,
    time::Duration,
};

use rayon::prelude::*;

pub use self::{error::SearchError, haul::Haul};
use self::{screening::Screening, tally::Batch, worker::Worker};
use crate::{Deadline, SoupSymmetry, deadline::Instant, engine::workers::Workers};

/// A thread takes on this many soups at a time.
const BATCH_SOUPS: u64 = 64;

/// Finished batches are added to the haul at least this often, so that they do not pile up.
const ROUND: Duration = Duration::from_millis(250);

/// How many of the longest-lived soups are kept.
const LONGEST_LIVED: usize = 10;

/// How long a soup took to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lifespan {
    /// The soup's index, which follows the root in its seed.
    pub index: u64,
    /// The first generation in which the soup has settled or died.
    pub generations: u64,
}

/// A search of a range of soups, which can pause at a deadline.
///
/// ```
/// use lifelapse_core::{Deadline, Haul, Rule, Search, SoupSymmetry};
///
/// let haul = Haul::new("k_lifelapse", Rule::LIFE, SoupSymmetry::default())?;
/// let mut search = Search::new(haul, 0..100, None);
/// search.advance(Deadline::NEVER)?;
/// assert_eq!(search.haul().soups(), 100);
/// assert_eq!(search.haul().samples("k_lifelapse", "xp2_7e"), [78]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search {
    haul: Haul,
    /// The check that the rule's soups settle. It is `None` once the rule has passed.
    screening: Option<Screening>,
    queue: Mutex<Queue>,
    /// The soups that are not in the haul yet. They enter it in this order, so that a stopped
    /// search leaves no holes.
    awaited: Queue,
    /// Batches that finished before an earlier one did, by the index of their first soup.
    early: BTreeMap<u64, Batch>,
    threads: Workers,
    workers: Vec<Worker>,
    longest_lived: Option<Vec<Lifespan>>,
}

/// Ranges of soup indices, in order and none of them empty.
#[derive(Clone)]
struct Queue(VecDeque<Range<u64>>);

impl Queue {
    fn take(&mut self) -> Option<Range<u64>> {
        let Range { start, end } = *self.0.front()?;
        let end = end.min(start.saturating_add(BATCH_SOUPS));
        self.skip_to(end);
        Some(start..end)
    }

    /// Drops the soups before `index`, which must be in the first range or at its end.
    fn skip_to(&mut self, index: u64) {
        self.0.front_mut().into_iter().for_each(|first| first.start = index);
        self.0.pop_front_if(|first| first.is_empty());
    }
}

impl Search {
    /// Creates a search that adds to `haul` whichever of its root's `soups` it lacks. No work is
    /// done until [`advance`](Self::advance) is called. If `threads` is `None` there is one for
    /// each core. The results never depend on the number of threads.
    pub fn new(haul: Haul, soups: Range<u64>, threads: Option<NonZeroUsize>) -> Self {
        let awaited = Queue(haul.missing(soups).into());
        Self {
            screening: (!awaited.0.is_empty()).then(|| Screening::new(haul.rule, haul.symmetry())),
            haul,
            queue: Mutex::new(awaited.clone()),
            awaited,
            early: BTreeMap::new(),
            threads: Workers::new(threads),
            workers: Vec::new(),
            longest_lived: None,
        }
    }

    /// Makes the search also keep the ten [longest-lived](Self::longest_lived) soups, among its own
    /// and those `known` from an earlier search.
    #[must_use]
    pub fn with_longest_lived(self, known: Vec<Lifespan>) -> Self {
        Self { longest_lived: Some(known), ..self }
    }

    /// The haul so far. It has every finished soup up to the first unfinished one.
    pub fn haul(&self) -> &Haul {
        &self.haul
    }

    /// The longest-lived soups, the longest first. The list is empty unless
    /// [`with_longest_lived`](Self::with_longest_lived) was called.
    pub fn longest_lived(&self) -> &[Lifespan] {
        self.longest_lived.as_deref().unwrap_or_default()
    }

    /// How many soups are still to come into the haul.
    pub fn remaining(&self) -> u64 {
        self.awaited.0.iter().map(|soups| soups.end - soups.start).sum()
    }

    /// Searches until the deadline, and returns whether the search is finished. A rule whose soups
    /// often do not settle is refused before any soup is counted.
    pub fn advance(&mut self, deadline: Deadline) -> Result<bool, SearchError> {
        if let Some(screening) = &mut self.screening {
            let symmetry = self.haul.symmetry();
            if !SoupSymmetry::all().any(|searchable| searchable == symmetry) {
                return Err(SearchError::Symmetry(symmetry.to_string()));
            }
            if !screening.advance(deadline)? {
                return Ok(false);
            }
            self.screening = None;
        }
        while !self.awaited.0.is_empty() || !self.workers.iter().all(Worker::is_idle) {
            self.run_round(deadline.or_at(Instant::now() + ROUND));
            self.collect()?;
            if deadline.has_passed() {
                break;
            }
        }
        Ok(self.awaited.0.is_empty() && self.workers.iter().all(Worker::is_idle))
    }

    fn run_round(&mut self, deadline: Deadline) {
        let pool = self.threads.pool();
        let count = pool.as_ref().map_or(1, |pool| pool.current_num_threads());
        self.workers.resize_with(count, || Worker::new(&self.haul));
        let to_beat = self.longest_lived.as_ref().map_or(u64::MAX, |longest| {
            longest.get(LONGEST_LIVED - 1).map_or(0, |last| last.generations)
        });
        let work = |worker: &mut Worker| {
            worker.lifespan_to_beat = to_beat;
            worker.work(&self.queue, deadline);
        };
        match pool {
            Some(pool) => {
                pool.install(|| self.workers.par_iter_mut().with_max_len(1).for_each(work))
            }
            None => self.workers.iter_mut().for_each(work),
        }
    }

    fn collect(&mut self) -> Result<(), SearchError> {
        for worker in &mut self.workers {
            self.early.extend(worker.batches.drain(..).map(|batch| (batch.soups.start, batch)));
            if let Some(longest) = &mut self.longest_lived {
                longest.append(&mut worker.lifespans);
                longest.sort_by_key(|lifespan| (Reverse(lifespan.generations), lifespan.index));
                longest.dedup();
                longest.truncate(LONGEST_LIVED);
            }
        }
        while let Some(batch) =
            self.awaited.0.front().and_then(|next| self.early.remove(&next.start))
        {
            self.awaited.skip_to(batch.soups.end);
            self.haul.add(batch)?;
        }
        Ok(())
    }
}

impl std::fmt::Debug for Search {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Search").field("haul", &self.haul).finish_non_exhaustive()
    }
}
