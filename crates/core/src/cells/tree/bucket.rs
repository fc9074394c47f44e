//! One bucket of the memo, which threads share under a seqlock.

use std::{
    hint::select_unpredictable,
    sync::atomic::Ordering::{Acquire, Relaxed, Release},
};

use super::{AtomicU64, Id, Quad, fence, prefetch, prefetch_to_write, yield_now};

/// No id is as high as this. From here on, a number in a result's place says who is working it out.
pub(crate) const CLAIMED: Id = 3 << 30;

/// No one is.
pub(crate) const UNKNOWN: Id = Id::MAX;

/// Three quads, the newest first; then their three results, and a version that is odd during a write.
pub(super) type Bucket = [AtomicU64; 8];

const VERSION: u64 = 1 << 32;

/// Where the result of one square for one jump belongs. Several threads may use it at once, if each says that it
/// `is_shared`.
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

    /// The result, a [claim](CLAIMED) or [`UNKNOWN`].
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

    #[cold]
    #[inline(never)]
    fn get_later(self, north: u64, south: u64) -> Id {
        let last = lock(self.0, true);
        let found = find(self.0, last, [north, south]);
        unlock(self.0, last, last);
        found
    }

    /// As [`get`](Self::get), but if that is [`UNKNOWN`], `claim` takes its place. The caller must then
    /// [`set`](Self::set) it.
    #[inline(always)]
    pub fn claim(self, quad: Quad, claim: Id, is_shared: bool) -> Id {
        let Self(bucket) = self;
        let last = lock(bucket, is_shared);
        let found = find(bucket, last, quad);
        unlock(bucket, last, if found == UNKNOWN { push(bucket, quad, claim) } else { last });
        found
    }

    /// [`UNKNOWN`] gives up a claim.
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

/// The newest result for `quad`, given the bucket's `last` word.
#[inline(always)]
fn find(bucket: &Bucket, last: u64, quad: Quad) -> Id {
    let pair = bucket[6].load(Relaxed);
    let found = select_unpredictable(holds(bucket, 2, quad), last as Id, UNKNOWN);
    let found = select_unpredictable(holds(bucket, 1, quad), (pair >> 32) as Id, found);
    select_unpredictable(holds(bucket, 0, quad), pair as Id, found)
}

/// Puts an entry in front of the others. The caller stores the third result, which it gives.
#[inline(always)]
fn push(bucket: &Bucket, quad: Quad, result: Id) -> u64 {
    let old = |word: usize| bucket[word].load(Relaxed);
    let pair = old(6);
    let new = [quad[0], quad[1], old(0), old(1), old(2), old(3), pair << 32 | u64::from(result)];
    bucket.iter().zip(new).for_each(|(word, new)| word.store(new, Relaxed));
    pair >> 32
}

/// Gives the last word as it was.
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
