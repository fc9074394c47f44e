//! The hash table behind hash-consing, which finds a record's number from its contents. Several
//! threads may search it and add to it at once.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::{
    entries::{BUCKET, Entries, Hash},
    records::Records,
};

/// How many records are indexed between two checks of the deadline.
const RECORDS_PER_PART: u32 = 2048;

/// The entries in one page of memory, and the pages that are faulted in between two checks of the
/// deadline.
const PAGE: usize = 512;
const PAGES_PER_PART: usize = 512;

/// A hash table with open addressing and linear probing. An entry has a record's number in its
/// upper half and the fingerprint of its hash in the lower, so a lookup rarely reads any record but
/// the right one.
pub(super) struct Index {
    buckets: Records,
    /// How many parts of `buckets` have been faulted in. Without this stage, the first few records
    /// would fault in every page at once and overrun the deadline.
    parts_touched: AtomicUsize,
    /// The start and the end of the range of records that are still to be added.
    unindexed: (AtomicU32, u32),
}

impl Index {
    /// The bytes of index for each record, when the table is as full as it is allowed to get.
    pub const BYTES_PER_RECORD: usize = 14;

    /// Creates an index with room for `most` records. The `len` records that exist already must be
    /// added with [`Self::add_part`].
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

    /// Adds some of the records that existed before this index did. The key of a record is its
    /// first `key_words` words.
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
        // Each record waits in a ring buffer while its bucket is prefetched.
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

/// Hashing constants: the fractional parts of the golden ratio and of the square root of 3.
pub(super) const KEYS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xbb67_ae85_84ca_a73b];

#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// Hashes an even number of words.
#[inline(always)]
pub(crate) fn hash(mut words: impl Iterator<Item = u64>) -> Hash {
    let mut hash = 0u64;
    while let (Some(a), Some(b)) = (words.next(), words.next()) {
        hash = hash.rotate_left(23).wrapping_add(mix(a ^ KEYS[0], b ^ KEYS[1]));
    }
    hash
}
