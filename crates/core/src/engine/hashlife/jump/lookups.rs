//! Looking up squares' results in the memo, and claiming the missing ones so that no two threads
//! work out the same square.

use super::{Job, MAX_BATCH, Stop, Worker};
use crate::cells::{
    tile::set_bits,
    tree::{CLAIMED, EMPTY, Id, Quad, UNKNOWN},
};

/// The most memo lookups that are in flight at once.
pub(super) const AT_ONCE: usize = u64::BITS as usize;

/// The size of each thread's range of claims. A claim encodes its thread, and the index of its job
/// among that thread's jobs. The index is unambiguous, because a thread looks up no square of a
/// level while it holds claims at that level.
const CLAIMS_EACH: Id = (9 * MAX_BATCH).next_power_of_two() as Id;

/// The squares whose results the memo lacked. The numbers are indices into the list of results.
#[derive(Default)]
pub(super) struct Missing {
    /// The squares that this thread has claimed, and must work out.
    jobs: Vec<Job>,
    /// The results that one of `jobs` will supply.
    own: Vec<usize>,
    /// The results that other threads are working out, with their squares.
    others: Vec<(usize, Quad)>,
}

impl Worker<'_> {
    /// Fills `results` with the results of the first squares in `asked`. If the jump is stopped,
    /// the unfinished ones are left at [`CLAIMED`] or higher.
    #[inline(always)]
    pub(super) fn find_results(&mut self, results: &mut [Id], level: u32) -> Result<(), Stop> {
        if self.is_sharing {
            self.find::<true>(results, level)
        } else {
            self.find::<false>(results, level)
        }
    }

    #[inline(never)]
    fn find<const IS_SHARED: bool>(&mut self, results: &mut [Id], level: u32) -> Result<(), Stop> {
        let mut missing = None;
        for first in (0..results.len()).step_by(AT_ONCE) {
            let absent = self.look_up::<IS_SHARED>(first, results, level);
            if absent != 0 {
                let missing = missing.get_or_insert_with(|| self.missing.pop().unwrap_or_default());
                self.claim::<IS_SHARED>(first, absent, results, level, missing);
            }
        }
        let Some(mut missing) = missing else { return Ok(()) };
        let mut outcome = self.work_on_claims(&mut missing.jobs, level);
        for &place in &missing.own {
            results[place] = missing.jobs[(results[place] % CLAIMS_EACH) as usize].result;
        }
        for &(place, quad) in &missing.others {
            outcome =
                outcome.and_then(|()| self.wait_for(quad, level)).map(|id| results[place] = id);
        }
        missing.jobs.clear();
        missing.own.clear();
        missing.others.clear();
        self.missing.push(missing);
        outcome
    }

    /// Copies up to [`AT_ONCE`] results from the memo, starting at index `first`, and returns a
    /// mask of those that are missing. A branch on each lookup, or a push to a list, would make the
    /// next lookup wait for it.
    #[inline(always)]
    fn look_up<const IS_SHARED: bool>(
        &mut self,
        first: usize,
        results: &mut [Id],
        level: u32,
    ) -> u64 {
        let (memo, name, count) =
            (self.memo, self.name(level), (results.len() - first).min(AT_ONCE));
        let (asked, places) = (&self.asked[first..][..count], &mut self.places[..count]);
        for (place, &quad) in places.iter_mut().zip(asked).rev() {
            *place = memo.place(quad, name);
            place.prefetch();
        }
        let (results, mut absent) = (&mut results[first..][..count], 0);
        for index in (0..count).rev() {
            results[index] = places[index].get(asked[index], IS_SHARED);
            absent = absent * 2 + u64::from(results[index] >= CLAIMED);
        }
        absent
    }

    /// Tries to claim each square that the last [`look_up`](Self::look_up) found `absent`, and
    /// records in `missing` which thread will supply its result.
    #[inline(always)]
    fn claim<const IS_SHARED: bool>(
        &self,
        first: usize,
        absent: u64,
        results: &mut [Id],
        level: u32,
        missing: &mut Missing,
    ) {
        if IS_SHARED {
            set_bits(absent).for_each(|bit| self.places[bit].prefetch_to_write());
        }
        for bit in set_bits(absent) {
            let (place, quad, result) =
                (self.places[bit], self.asked[first + bit], &mut results[first + bit]);
            if quad[0] | quad[1] == 0 {
                place.set(quad, EMPTY, IS_SHARED);
                *result = EMPTY;
            } else if *result == UNKNOWN {
                let claim = self.first_claim() + missing.jobs.len() as Id;
                *result = place.claim(quad, claim, IS_SHARED);
                if *result == UNKNOWN {
                    *result = claim;
                    missing.jobs.push(Job { quad, result: UNKNOWN });
                    if level - 1 == self.dag.leaf_level {
                        self.dag.prefetch_leaves(quad);
                    } else {
                        self.nodes.prefetch(quad);
                    }
                }
            }
            if result.wrapping_sub(self.first_claim()) < CLAIMS_EACH {
                missing.own.push(first + bit);
            } else if *result >= CLAIMED {
                missing.others.push((first + bit, quad));
            }
        }
    }

    fn first_claim(&self) -> Id {
        CLAIMED + self.member as Id * CLAIMS_EACH
    }

    #[inline(always)]
    fn work_on_claims(&mut self, jobs: &mut [Job], level: u32) -> Result<(), Stop> {
        let outcome = self.work(jobs, level);
        if outcome.is_err() {
            for job in jobs.iter().filter(|job| job.result == UNKNOWN) {
                self.memo.place(job.quad, self.name(level)).set(job.quad, UNKNOWN, true);
            }
        }
        outcome
    }

    /// Waits for the result of a square that another thread has claimed, and helps with other work
    /// meanwhile. If the memo drops the claim or the result, this thread claims the square itself.
    #[inline(never)]
    fn wait_for(&mut self, quad: Quad, level: u32) -> Result<Id, Stop> {
        let place = self.memo.place(quad, self.name(level));
        loop {
            match place.get(quad, true) {
                result @ ..CLAIMED => return Ok(result),
                UNKNOWN if place.claim(quad, self.first_claim(), true) == UNKNOWN => {
                    let mut job = [Job { quad, result: UNKNOWN }];
                    return self.work_on_claims(&mut job, level).map(|()| job[0].result);
                }
                UNKNOWN => {}
                claim => self.help(level, || place.get(quad, true) != claim)?,
            }
        }
    }
}
