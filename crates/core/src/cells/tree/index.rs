//! A hash table from contents to the numbers of records, which several threads may add to.

use std::{
    hint::select_unpredictable,
    sync::atomic::{
        AtomicU32, AtomicU64, AtomicUsize,
        Ordering::{Acquire, Relaxed, Release},
    },
};

use super::records::Records;
use crate::cells::memory::{prefetch, prefetch_to_write};

/// Its upper half chooses a bucket, and its lower tells that bucket's entries apart.
pub(super) type Hash = u64;

/// A search starts at the first of this many entries, which share a cache line.
const BUCKET: usize = 4;

/// Records that are indexed between two looks at the clock.
const RECORDS_PER_PART: u32 = 2048;

/// Entries in a page of memory, and pages that are taken from the system between two looks.
const PAGE: usize = 512;
const PAGES_PER_PART: usize = 512;

/// Open addressing. An entry has a record's number in its upper half and half of its hash in the lower,
/// so a lookup touches no record but the right one.
pub(super) struct Index {
    buckets: Records,
    /// The parts of those that have been written to. Otherwise the first few records would ask the system
    /// for every page at once.
    parts_touched: AtomicUsize,
    /// The records from the first of these to the second are still to be added.
    unindexed: (AtomicU32, u32),
}

impl Index {
    /// What a record takes in a table that is as full as it gets.
    pub const BYTES_PER_RECORD: usize = 14;

    /// One for up to `most` records, of which `len` exist already.
    pub fn new(len: u32, most: u32) -> Self {
        let buckets = (most as usize).div_ceil(BUCKET * size_of::<u64>()) * Self::BYTES_PER_RECORD;
        Self {
            buckets: Records::new(BUCKET, buckets.max(1) as u32),
            parts_touched: 0.into(),
            unindexed: (1.into(), len),
        }
    }

    pub fn most_records(&self) -> u32 {
        self.buckets.capacity() / Self::BYTES_PER_RECORD as u32 * (BUCKET * size_of::<u64>()) as u32
    }

    pub fn bytes(&self) -> usize {
        self.buckets.bytes()
    }

    #[inline(always)]
    pub fn entries(&self) -> Entries<'_> {
        Entries(&self.buckets.words().as_chunks().0[..self.buckets.capacity() as usize])
    }

    pub fn is_complete(&self) -> bool {
        self.unindexed.0.load(Relaxed) >= self.unindexed.1
    }

    /// Adds some of the records that existed before this index, by the first `key_words` of each.
    pub fn add_part(&self, records: &Records, key_words: usize) {
        let mut parts = self.buckets.words().chunks(PAGE * PAGES_PER_PART);
        if let Some(part) = parts.nth(self.parts_touched.fetch_add(1, Relaxed)) {
            return part
                .iter()
                .step_by(PAGE)
                .for_each(|entry| _ = entry.compare_exchange(0, 0, Relaxed, Relaxed));
        }
        let after = |first: u32| (first + RECORDS_PER_PART).min(self.unindexed.1).max(first);
        let first = self.unindexed.0.update(Relaxed, Relaxed, after);
        let (entries, mut waiting) = (self.entries(), [(0, 0); 32]);
        // Each is added a while after its bucket was asked for.
        let add = |(hash, number)| {
            if number != 0 {
                entries.find_or_add(hash, |_| false, || Some(number));
            }
        };
        for number in first..after(first) {
            let key = || records.get(number)[..key_words].iter().map(|word| word.load(Relaxed));
            if key().any(|word| word != 0) {
                let hash = hash(key());
                entries.search(hash).prefetch_to_write();
                add(std::mem::replace(&mut waiting[number as usize % 32], (hash, number)));
            }
        }
        waiting.into_iter().for_each(add);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entries<'a>(&'a [[AtomicU64; BUCKET]]);

impl<'a> Entries<'a> {
    #[inline(always)]
    fn bucket(self, hash: Hash) -> usize {
        (((hash >> 32) * self.0.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn search(self, hash: Hash) -> Search<'a> {
        Search { bucket: &self.0[self.bucket(hash)], hash }
    }

    /// The record that has `hash` and `matches`, or else the one that `make` gives. That may be asked
    /// for and then not be needed, if another thread adds its like first.
    #[inline(always)]
    pub fn find_or_add(
        self,
        hash: Hash,
        matches: impl Fn(u32) -> bool,
        mut make: impl FnMut() -> Option<u32>,
    ) -> Option<u32> {
        let (entries, mut place) = (self.0.as_flattened(), self.bucket(hash) * BUCKET);
        // Nearly always, passing over those of other hashes is all that there is to do.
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

/// Where to look first for a hash.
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

    /// A record that has the hash and is in its first bucket, or else 0. It takes no branch.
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

/// The fractions of the golden ratio and of the square root of 3.
pub(super) const KEYS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xbb67_ae85_84ca_a73b];

#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// Of an even number of words.
#[inline(always)]
pub(crate) fn hash(mut words: impl Iterator<Item = u64>) -> Hash {
    let mut hash = 0u64;
    while let (Some(a), Some(b)) = (words.next(), words.next()) {
        hash = hash.rotate_left(23).wrapping_add(mix(a ^ KEYS[0], b ^ KEYS[1]));
    }
    hash
}
