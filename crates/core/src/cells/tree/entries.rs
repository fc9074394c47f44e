//! The entries of an index, which threads search and add to without a lock.

use std::{
    hint::select_unpredictable,
    sync::atomic::Ordering::{Acquire, Relaxed, Release},
};

use super::{AtomicU64, prefetch, prefetch_to_write};

/// The hash of a record. Its upper half chooses a bucket, and its lower half is a fingerprint that
/// tells the bucket's entries apart.
pub(super) type Hash = u64;

/// The number of entries in a bucket. They share a cache line, and a search starts at the first.
pub(super) const BUCKET: usize = 4;

/// A view of an index's entries. An entry is written once, with release ordering, so a thread that
/// acquires it can read the record that it names.
#[derive(Clone, Copy)]
pub(super) struct Entries<'a>(pub &'a [[AtomicU64; BUCKET]]);

impl<'a> Entries<'a> {
    #[inline(always)]
    fn bucket(self, hash: Hash) -> usize {
        (((hash >> 32) * self.0.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn search(self, hash: Hash) -> Search<'a> {
        Search { bucket: &self.0[self.bucket(hash)], hash }
    }

    /// Returns the record that has `hash` and `matches`, or else adds the one that `make` gives. If
    /// another thread adds an equal record first, `make` may have been called and its record not
    /// used.
    #[inline(always)]
    pub fn find_or_add(
        self,
        hash: Hash,
        matches: impl Fn(u32) -> bool,
        mut make: impl FnMut() -> Option<u32>,
    ) -> Option<u32> {
        let (entries, mut place) = (self.0.as_flattened(), self.bucket(hash) * BUCKET);
        // Entries with other fingerprints are skipped with no branch. That nearly always leads
        // straight to the right entry, or to a free one.
        let mut is_passed = true;
        for entry in &self.0[self.bucket(hash)][..BUCKET - 1] {
            let entry = entry.load(Relaxed);
            is_passed &= (entry != 0) & (entry as u32 != hash as u32);
            place += usize::from(is_passed);
        }
        loop {
            let entry = entries[place].load(Acquire);
            if entry == 0 {
                let number = make()?;
                let entry = u64::from(number) << 32 | u64::from(hash as u32);
                if entries[place].compare_exchange(0, entry, Release, Relaxed).is_ok() {
                    return Some(number);
                }
            } else if entry as u32 == hash as u32 && matches(number(entry)) {
                return Some(number(entry));
            } else {
                place = if place + 1 == entries.len() { 0 } else { place + 1 };
            }
        }
    }
}

/// The bucket in which a search for one hash starts.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    bucket: &'a [AtomicU64; BUCKET],
    pub hash: Hash,
}

impl Search<'_> {
    #[inline(always)]
    pub fn prefetch(self) {
        prefetch(self.bucket);
    }

    #[inline(always)]
    pub fn prefetch_to_write(self) {
        prefetch_to_write(self.bucket);
    }

    /// The number of a record in this bucket whose fingerprint matches, or 0 if there is none. The
    /// caller must still compare the record. No branch is taken, so that many lookups can overlap.
    #[inline(always)]
    pub fn guess(self) -> u32 {
        number(self.bucket.iter().rfold(0, |found, entry| {
            let entry = entry.load(Acquire);
            select_unpredictable(entry as u32 == self.hash as u32, entry, found)
        }))
    }
}

#[inline(always)]
fn number(entry: u64) -> u32 {
    (entry >> 32) as u32
}
