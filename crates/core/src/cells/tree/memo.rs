//! The memo: a lossy hash table from a square's four children to the result that HashLife found for
//! it.
//!
//! Most stepped squares are never a child of anything, so they need no node. Their results are
//! stored in the table itself, so a lookup waits for memory only once. A full
//! [bucket](super::bucket) drops its oldest entry. Computing that again costs little while the
//! smaller results that went into it are still in the table.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{
    EMPTY, Id, JumpName, Place, Quad, bucket::Bucket, index::KEYS, jump_name, quad,
    records::Records,
};
use crate::Deadline;

/// The number of entries in a [`Bucket`].
const ENTRIES: usize = 3;

/// The fewest buckets that a memo has. An entry does not store its jump's name, which is XORed into
/// the number of its bucket instead. Every name must therefore be below this, or two jumps would
/// share a bucket and be given each other's results.
const MIN_BUCKETS: u32 = 256;

/// The names from this one up to [`MIN_BUCKETS`] are no jump's, and can memoise other work.
pub(crate) const FIRST_FREE_NAME: JumpName = MIN_BUCKETS - 64;
const _: () = assert!(jump_name(u64::BITS - 1, 1) < FIRST_FREE_NAME);

/// A memo of this size or more grows once it has been given three results for each bucket. That
/// threshold falls to one result for the smallest memo.
const FULL_FROM_BYTES: f64 = (64 << 20) as f64;

/// How many buckets are split between two checks of the deadline.
const BUCKETS_PER_PART: u32 = 2048;

pub(crate) struct Memo {
    /// The first `len` buckets are in use. Any others belong to a doubling that is in progress.
    buckets: Records,
    /// The number of buckets in use, which is a power of two or 0.
    len: u32,
    /// While the memo doubles, the first bucket that no thread has begun to split.
    unsplit: AtomicU32,
    /// How many results have been stored so far.
    pub results: u64,
}

impl Default for Memo {
    fn default() -> Self {
        let buckets = Records::new(size_of::<Bucket>() / size_of::<u64>(), 0);
        Self { buckets, len: 0, unsplit: 0.into(), results: 0 }
    }
}

impl Memo {
    pub fn bytes(&self) -> usize {
        self.buckets.bytes()
    }

    /// About how many more results the memo can take before it should double. It is `None` if
    /// doubling would pass `max_bytes`.
    pub fn room(&self, max_bytes: usize) -> Option<u64> {
        if self.len == 0 || self.buckets.capacity() > self.len {
            return Some(0);
        }
        // A small memo is cheap to keep sparse, and then drops fewer results.
        let fullness = (1.0 + 2.0 * self.bytes() as f64 / FULL_FROM_BYTES).min(ENTRIES as f64);
        let most = (f64::from(self.len) * fullness) as u64;
        // All threads stop when one has used its share of the room, so very little room would stop
        // them too often.
        let room = if self.results < most { (most - self.results).max(most / 8) } else { 0 };
        (self.bytes() <= max_bytes / 2).then_some(room)
    }

    /// Works on doubling the memo, and returns whether that is done. Nothing may be looked up until
    /// it is.
    ///
    /// `share` spreads work over threads, as in [`NodeStore::grow`](super::NodeStore::grow).
    pub fn grow(
        &mut self,
        step_bytes: usize,
        deadline: Deadline,
        share: impl Fn(&(dyn Fn(usize, usize) + Sync)),
    ) -> bool {
        let len = (2 * self.len).max(MIN_BUCKETS);
        self.buckets.reserve(len);
        while self.buckets.capacity() < len {
            let more =
                (len - self.buckets.capacity()).min((step_bytes / size_of::<Bucket>()) as u32);
            share(&|part, parts| self.buckets.prepare(more, part, parts));
            self.buckets.set_capacity(self.buckets.capacity() + more);
            if deadline.has_passed() {
                return false;
            }
        }
        share(&|_, _| self.split(deadline));
        let is_done = *self.unsplit.get_mut() == self.len;
        if is_done {
            self.len = len;
            self.unsplit = 0.into();
        }
        is_done
    }

    /// Splits each old bucket between itself and its twin in the new half, by one more bit of the
    /// entries' hashes. Entries keep their order.
    fn split(&self, deadline: Deadline) {
        let buckets: &[Bucket] = self.buckets.words().as_chunks().0;
        let after = |first: u32| (first + BUCKETS_PER_PART).min(self.len);
        while self.unsplit.load(Relaxed) < self.len {
            let first = self.unsplit.update(Relaxed, Relaxed, after);
            for number in first..after(first) {
                let halves = [number, number + self.len].map(|number| &buckets[number as usize]);
                let old = |word: usize| halves[0][word].load(Relaxed);
                let (mut counts, pair, last) = ([0, 0], old(6), old(7));
                let mut results = [[EMPTY; ENTRIES + 1]; 2];
                for (entry, result) in [pair, pair >> 32, last].into_iter().enumerate() {
                    let quad = [old(2 * entry), old(2 * entry + 1)];
                    let half = usize::from(hash(quad) & self.len != 0);
                    let place = counts[half] % 4;
                    put_quad(halves[0], entry, [0, 0]);
                    put_quad(halves[half], place, quad);
                    results[half][place] = result as Id;
                    counts[half] += 1;
                }
                for (bucket, results) in halves.into_iter().zip(results) {
                    // The three results and a version of 0 are laid out just as a fourth quad would
                    // be.
                    put_quad(bucket, ENTRIES, quad(results));
                }
            }
            if deadline.has_passed() {
                return;
            }
        }
    }

    #[inline(always)]
    pub fn results(&self) -> Results<'_> {
        Results(&self.buckets.words().as_chunks().0[..self.len as usize])
    }
}

/// A view of the memo's buckets that is small enough to stay in registers.
#[derive(Clone, Copy)]
pub(crate) struct Results<'a>(&'a [Bucket]);

impl<'a> Results<'a> {
    #[inline(always)]
    pub fn place(self, quad: Quad, jump: JumpName) -> Place<'a> {
        Place(&self.0[(hash(quad) ^ jump) as usize & (self.0.len() - 1)])
    }
}

/// Hashes a square to choose its bucket. This can be weaker and quicker than the index's hash,
/// because the memo compares whole keys and takes no fingerprint from it.
#[inline(always)]
fn hash([north, south]: Quad) -> u32 {
    (north.wrapping_mul(KEYS[0]).wrapping_add(south.wrapping_mul(KEYS[1])) >> 32) as u32
}

#[inline(always)]
fn put_quad(bucket: &Bucket, entry: usize, [north, south]: Quad) {
    bucket[2 * entry].store(north, Relaxed);
    bucket[2 * entry + 1].store(south, Relaxed);
}

#[cfg(test)]
mod tests {
    use std::{thread, time::Duration};

    use rustc_hash::FxHashMap;

    use super::*;
    use crate::cells::tree::UNKNOWN;

    /// Doubles the memo, and returns how often that stopped at a deadline.
    fn grow(memo: &mut Memo) -> usize {
        let slice = || memo.grow(1 << 16, Deadline::after(Duration::ZERO), |work| work(0, 1));
        std::iter::repeat_with(slice).take_while(|&is_done| !is_done).count()
    }

    /// Keys for squares that differ in one child, each with every jump name, and an id to store for
    /// each.
    fn keys(count: u32) -> impl Iterator<Item = (Quad, JumpName, Id)> + Clone {
        (0..count).map(|number| {
            let mut children = [7; 4];
            children[(number / 128 % 4) as usize] = 8 + number / 512;
            (quad(children), 1 + number % 128, 1 + number)
        })
    }

    #[test]
    fn a_result_is_the_right_one_or_unknown_and_growing_loses_none() {
        let (mut memo, mut slices) = (Memo::default(), 0);
        grow(&mut memo);
        while memo.len < 1 << 13 {
            let keys = keys(2 * memo.len);
            keys.clone()
                .for_each(|(quad, jump, id)| memo.results().place(quad, jump).set(quad, id, false));
            let known = |memo: &Memo| {
                let get =
                    |(quad, jump, id)| (id, memo.results().place(quad, jump).get(quad, false));
                FxHashMap::from_iter(keys.clone().map(get).filter(|&(_, found)| found != UNKNOWN))
            };
            let before = known(&memo);
            assert!(before.iter().all(|(id, found)| id == found));
            assert!(before.len() > memo.len as usize);
            slices += grow(&mut memo);
            assert_eq!(known(&memo), before);
        }
        assert!(slices > 5);
    }

    #[test]
    #[expect(clippy::disallowed_methods, reason = "it never runs in a browser")]
    fn threads_that_crowd_each_other_out_never_read_a_mixture() {
        let mut memo = Memo::default();
        grow(&mut memo);
        let place = memo.results().place([0; 2], 1);
        let work = || {
            for number in (1..=5).cycle().take(100_000) {
                let quad = [number % 2, 1 + number / 2];
                let found = place.get(quad, true);
                assert!(found == UNKNOWN || found == number as Id, "{found} for {number}");
                place.set(quad, number as Id, true);
            }
        };
        thread::scope(|scope| [(); 3].map(|()| scope.spawn(work)).map(drop));
    }
}
