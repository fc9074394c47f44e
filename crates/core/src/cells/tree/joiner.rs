//! How one thread hash-conses nodes and leaves in a store that other threads are using too.
//!
//! A lookup waits for memory twice, once for the index and once for the record. So lookups are made
//! in batches, a stage at a time, and their waits overlap. Each stage selects the work for the next
//! with a bit mask, because a branch on each lookup, or a push to a list, would make the following
//! lookup wait for it.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    Id, Kind, NODE_WORDS, NodeStore, Quad,
    entries::{Entries, Hash},
    index::hash,
    records::Records,
};
use crate::cells::{
    memory::{prefetch, prefetch_to_write},
    tile::set_bits,
};

/// The most lookups that are in flight at once.
const MAX_AT_ONCE: usize = 64;

/// The error when the store has no free record. It cannot grow while threads share it.
pub(crate) struct Full;

/// One thread's handle for making nodes and leaves in a shared store.
pub(crate) struct Joiner<'a> {
    nodes: Table<'a>,
    leaves: Table<'a>,
}

impl<'a> Joiner<'a> {
    pub fn new(store: &'a NodeStore) -> Self {
        // Threads take records in blocks, so as to share neither a counter nor cache lines.
        let [nodes, leaves] = Kind::BOTH.map(|kind| Table::new(store, kind, 32));
        Self { nodes, leaves }
    }

    /// Fills `ids` with the node that has each of `quads` as its children, making those that are
    /// new.
    #[inline(never)]
    pub fn nodes(&mut self, quads: &[Quad], ids: &mut [Id]) -> Result<(), Full> {
        self.nodes.find_all(NODE_WORDS, 2, quads.as_flattened(), ids)
    }

    /// Fills `ids` with the leaves whose words lie end to end in `words`, making those that are
    /// new.
    pub fn leaves(&mut self, words: &[u64], ids: &mut [Id]) -> Result<(), Full> {
        // A constant width lets the compiler unroll the loops for the two usual sizes of leaf.
        match self.leaves.records.width() {
            8 => self.leaves.find_all(8, 8, words, ids)?,
            16 => self.leaves.find_all(16, 16, words, ids)?,
            width => self.leaves.find_all(width, width, words, ids)?,
        }
        ids.iter_mut().for_each(|id| *id = Kind::Leaf.id(*id));
        Ok(())
    }
}

/// One thread's handle on either the nodes or the leaves of a store.
pub(super) struct Table<'a> {
    records: &'a Records,
    entries: Entries<'a>,
    /// Records that this thread has taken and not yet used.
    spare: Range<u32>,
    /// How many records the thread takes at a time, and the number at which the table is full.
    block: u32,
    end: u32,
    hashes: [Hash; MAX_AT_ONCE],
}

impl<'a> Table<'a> {
    #[inline(always)]
    pub fn new(store: &'a NodeStore, kind: Kind, block: u32) -> Self {
        let (records, entries) = (store.dag.records(kind), store.index(kind).entries());
        Self { records, entries, spare: 0..0, block, end: store.most_records(kind), hashes: [0; _] }
    }

    /// Fills `numbers` with the number of the record that starts with each of `keys`. `width` is
    /// that of a record and `key_width` that of a key, both in words.
    #[inline(always)]
    fn find_all(
        &mut self,
        width: usize,
        key_width: usize,
        keys: &[u64],
        numbers: &mut [u32],
    ) -> Result<(), Full> {
        let (records, entries) = (self.records.words(), self.entries);
        let record = |number: u32| &records[number as usize * width..][..key_width];
        let chunks = keys.chunks(MAX_AT_ONCE * key_width).zip(numbers.chunks_mut(MAX_AT_ONCE));
        for (keys, numbers) in chunks {
            let keys = keys.chunks_exact(key_width);
            for (key, kept) in keys.clone().zip(&mut self.hashes).rev() {
                *kept = hash(key.iter().copied());
                entries.search(*kept).prefetch();
            }
            let mut absent = 0;
            for ((key, &hash), number) in keys.clone().zip(&self.hashes).zip(&mut *numbers).rev() {
                *number = entries.search(hash).guess();
                record(*number).iter().step_by(8).for_each(|word| prefetch(word));
                // A guess of 0 is correct for an empty key, since record 0 is the empty square.
                absent = absent * 2 + u64::from((*number == 0) & !is_empty(key));
            }
            set_bits(absent)
                .for_each(|place| entries.search(self.hashes[place]).prefetch_to_write());
            for place in set_bits(absent) {
                let key = keys.clone().nth(place).unwrap_or_default();
                numbers[place] = self.find_or_add(key, self.hashes[place])?;
            }
            // A wrong guess is so rare that the branch predictor lets the processor run on without
            // waiting for the record.
            for (key, number) in keys.zip(numbers).rev() {
                if !holds(record(*number), key) {
                    *number = self.find_after_wrong_guess(key)?;
                }
            }
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn find_after_wrong_guess(&mut self, key: &[u64]) -> Result<u32, Full> {
        self.find_or_add(key, hash(key.iter().copied()))
    }

    /// Returns the number of the record that starts with `key`, adding one if there is none.
    #[inline(always)]
    pub fn find_or_add(&mut self, key: &[u64], hash: Hash) -> Result<u32, Full> {
        if is_empty(key) {
            return Ok(0);
        }
        let (records, mut made) = (self.records, 0);
        let make = || {
            if self.spare.is_empty() {
                self.spare = records.claim(self.block, self.end);
                self.spare
                    .clone()
                    .flat_map(|number| records.get(number).iter().step_by(8))
                    .for_each(prefetch_to_write);
            }
            made = self.spare.clone().next()?;
            records.get(made).iter().zip(key).for_each(|(word, &key)| word.store(key, Relaxed));
            Some(made)
        };
        let matches = |number| holds(&records.get(number)[..key.len()], key);
        let number = self.entries.find_or_add(hash, matches, make).ok_or(Full)?;
        if number == made {
            self.spare.start += 1;
        } else if made != 0 {
            records.get(made).iter().for_each(|word| word.store(0, Relaxed));
        }
        Ok(number)
    }
}

#[inline(always)]
fn is_empty(key: &[u64]) -> bool {
    key.iter().fold(0, |union, word| union | word) == 0
}

#[inline(always)]
fn holds(record: &[AtomicU64], key: &[u64]) -> bool {
    record.iter().zip(key).fold(0, |union, (word, key)| union | word.load(Relaxed) ^ key) == 0
}
