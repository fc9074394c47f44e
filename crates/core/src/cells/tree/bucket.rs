//! One bucket of the memo, which threads share under a seqlock.
//!
//! A writer makes the bucket's version odd while it works, and leaves it higher than before. A reader
//! takes no lock, and trusts what it read only if the version was even and did not change meanwhile.
//! `tests/memory_ordering.rs` model-checks the orderings in this file.

use std::{
    hint::select_unpredictable,
    sync::atomic::Ordering::{Acquire, Relaxed, Release},
};

use super::{AtomicU64, Id, Quad, fence, prefetch, prefetch_to_write, yield_now};

/// The lowest claim. No id is this high, so a number from here up in a result's place is a *claim*,
/// which says which thread is working the square out.
pub(crate) const CLAIMED: Id = 3 << 30;

/// The memo has no result for the square, and no thread has claimed it.
pub(crate) const UNKNOWN: Id = Id::MAX;

/// Three entries in one cache line, the newest first. Words 0 to 5 are their keys, and word 6 holds
/// the first two results. Word 7 holds the third result in its low half, and the seqlock's version
/// in its high half.
pub(super) type Bucket = [AtomicU64; 8];

/// One step of the seqlock's version, which is odd while a thread holds the lock.
const VERSION: u64 = 1 << 32;

/// The bucket in which the result of one square for one jump belongs. Several threads may use it at
/// once, provided that each passes `true` for `is_shared`.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a>(pub(super) &'a Bucket);

impl Place<'_> {
    #[inline(always)]
    pub fn prefetch(self) {
        prefetch(self.0);
    }

    #[inline(always)]
    pub fn prefetch_to_write(self) {
        prefetch_to_write(self.0);
    }

    /// Returns the square's result, a [claim](CLAIMED) or [`UNKNOWN`]. This is the seqlock's read:
    /// it writes nothing unless a writer gets in the way.
    #[inline(always)]
    pub fn get(self, [north, south]: Quad, is_shared: bool) -> Id {
        let last = self.0[7].load(Acquire);
        let found = find(self.0, last, [north, south]);
        fence(Acquire);
        if !is_shared || self.0[7].load(Relaxed) == last & !VERSION {
            found
        } else {
            self.get_later(north, south)
        }
    }

    /// Reads the bucket under its lock, after a writer has disturbed an optimistic read.
    #[cold]
    #[inline(never)]
    fn get_later(self, north: u64, south: u64) -> Id {
        let last = lock(self.0, true);
        let found = find(self.0, last, [north, south]);
        unlock(self.0, last, last);
        found
    }

    /// Looks the square up as [`get`](Self::get) does. If the answer is [`UNKNOWN`], it also stores
    /// `claim`, and the caller must later [`set`](Self::set) the result.
    #[inline(always)]
    pub fn claim(self, quad: Quad, claim: Id, is_shared: bool) -> Id {
        let Self(bucket) = self;
        let last = lock(bucket, is_shared);
        let found = find(bucket, last, quad);
        unlock(bucket, last, if found == UNKNOWN { push(bucket, quad, claim) } else { last });
        found
    }

    /// Stores the square's result, replacing or hiding any claim on it. Storing [`UNKNOWN`] gives
    /// up a claim.
    #[inline(always)]
    pub fn set(self, quad: Quad, result: Id, is_shared: bool) {
        let Self(bucket) = self;
        let last = lock(bucket, is_shared);
        let third = if holds(bucket, 0, quad) {
            bucket[6].store(bucket[6].load(Relaxed) >> 32 << 32 | u64::from(result), Relaxed);
            last
        } else {
            push(bucket, quad, result)
        };
        unlock(bucket, last, third);
    }
}

#[inline(always)]
fn holds(bucket: &Bucket, entry: usize, [north, south]: Quad) -> bool {
    bucket[2 * entry].load(Relaxed) ^ north | bucket[2 * entry + 1].load(Relaxed) ^ south == 0
}

/// The newest result for `quad` in the bucket, or [`UNKNOWN`]. `last` is the bucket's word 7.
#[inline(always)]
fn find(bucket: &Bucket, last: u64, quad: Quad) -> Id {
    let pair = bucket[6].load(Relaxed);
    let found = select_unpredictable(holds(bucket, 2, quad), last as Id, UNKNOWN);
    let found = select_unpredictable(holds(bucket, 1, quad), (pair >> 32) as Id, found);
    select_unpredictable(holds(bucket, 0, quad), pair as Id, found)
}

/// Puts a new entry in front of the others, dropping the oldest. It returns the new third result,
/// which shares a word with the version and so is left for [`unlock`] to store.
#[inline(always)]
fn push(bucket: &Bucket, quad: Quad, result: Id) -> u64 {
    let old = |word: usize| bucket[word].load(Relaxed);
    let pair = old(6);
    let new = [quad[0], quad[1], old(0), old(1), old(2), old(3), pair << 32 | u64::from(result)];
    bucket.iter().zip(new).for_each(|(word, new)| word.store(new, Relaxed));
    pair >> 32
}

/// Takes the seqlock for writing, and returns word 7 as it was before. The fence ensures that a
/// reader who sees any of the writes that follow also sees the odd version.
#[inline(always)]
fn lock(bucket: &Bucket, is_shared: bool) -> u64 {
    loop {
        let last = bucket[7].load(Relaxed) & !VERSION;
        if !is_shared
            || bucket[7].compare_exchange_weak(last, last | VERSION, Acquire, Relaxed).is_ok()
        {
            fence(Release);
            return last;
        }
        yield_now();
    }
}

#[inline(always)]
fn unlock(bucket: &Bucket, last: u64, third_result: u64) {
    let version = (last >> 32 << 32).wrapping_add(2 * VERSION);
    bucket[7].store(version | u64::from(third_result as Id), Release);
}
