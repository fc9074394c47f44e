//! One thread's way of making nodes and leaves in a store that others are using too.
//!
//! A lookup waits for memory twice, for the index and for the record. So many are made at once, in
//! stages, and their waits overlap. A stage picks out work for the next by a mask: a branch on each
//! lookup, or a list that grows by each, would make the next one wait.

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

/// The most lookups that overlap.
const MAX_AT_ONCE: usize = 64;

/// The store needs more room, which cannot be made while it is shared.
pub(crate) struct Full;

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

    /// Fills `ids` with the nodes that have these children.
    #[inline(never)]
    pub fn nodes(&mut self, quads: &[Quad], ids: &mut [Id]) -> Result<(), Full> {
        self.nodes.find_all(NODE_WORDS, 2, quads.as_flattened(), ids)
    }

    /// Fills `ids` with the leaves that have these words, one leaf's after another's.
    pub fn leaves(&mut self, words: &[u64], ids: &mut [Id]) -> Result<(), Full> {
        // The usual widths get loops of their own.
        match self.leaves.records.width() {
            8 => self.leaves.find_all(8, 8, words, ids)?,
            16 => self.leaves.find_all(16, 16, words, ids)?,
            width => self.leaves.find_all(width, width, words, ids)?,
        }
        ids.iter_mut().for_each(|id| *id = Kind::Leaf.id(*id));
        Ok(())
    }
}

/// The nodes or the leaves, as one thread adds to them.
pub(super) struct Table<'a> {
    records: &'a Records,
    entries: Entries<'a>,
    /// Records that this thread has taken and not yet used.
    spare: Range<u32>,
    /// How many it takes at a time, and the end of those that may be taken.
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

    /// Fills `numbers` with those of the records that start with `keys`. The widths are in words.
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
                // An empty key is right to find nothing, since that is the empty record's number.
                absent = absent * 2 + u64::from((*number == 0) & !is_empty(key));
            }
            set_bits(absent)
                .for_each(|place| entries.search(self.hashes[place]).prefetch_to_write());
            for place in set_bits(absent) {
                let key = keys.clone().nth(place).unwrap_or_default();
                numbers[place] = self.find_or_add(key, self.hashes[place])?;
            }
            // A wrong guess is so rare that the processor runs on without waiting for the record.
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

    /// The number of the record that starts with `key`.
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
