//! One thread's way of making nodes and leaves in a store that others are using too.
//!
//! A lookup waits for memory twice, for the index and for the record. So many are made at once, in
//! stages, and their waits overlap.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    Id, Kind, NODE_WORDS, NodeStore, Quad,
    index::{Entries, hash},
    records::Records,
};
use crate::cells::{
    memory::{prefetch, prefetch_to_write},
    tile::{mask, set_bits},
};

/// The most lookups that overlap.
const MAX_AT_ONCE: usize = 256;

/// The store needs more room, which cannot be made while it is shared.
pub(crate) struct Full;

pub(crate) struct Joiner<'a> {
    nodes: Table<'a>,
    leaves: Table<'a>,
    hashes: [u32; MAX_AT_ONCE],
}

impl<'a> Joiner<'a> {
    pub fn new(store: &'a NodeStore) -> Self {
        // Threads take records in blocks, so as to share neither a counter nor cache lines.
        let [nodes, leaves] = Kind::BOTH.map(|kind| Table::new(store, kind, 32));
        Self { nodes, leaves, hashes: [0; _] }
    }

    /// Fills `ids` with the nodes that have these children.
    pub fn join_all(&mut self, quads: &[Quad], ids: &mut [Id]) -> Result<(), Full> {
        self.find_all(Kind::Node, quads.as_flattened(), [2, NODE_WORDS], ids)
    }

    /// Fills `ids` with the leaves that have these words, one leaf's after another's.
    pub fn leaves(&mut self, words: &[u64], ids: &mut [Id]) -> Result<(), Full> {
        // The usual widths get loops of their own.
        match self.leaves.records.width() {
            8 => self.find_all(Kind::Leaf, words, [8; 2], ids)?,
            16 => self.find_all(Kind::Leaf, words, [16; 2], ids)?,
            width => self.find_all(Kind::Leaf, words, [width; 2], ids)?,
        }
        ids.iter_mut().for_each(|id| *id = Kind::Leaf.id(*id));
        Ok(())
    }

    #[inline(always)]
    fn find_all(
        &mut self,
        kind: Kind,
        keys: &[u64],
        [key_words, width]: [usize; 2],
        numbers: &mut [u32],
    ) -> Result<(), Full> {
        let table = if kind == Kind::Node { &mut self.nodes } else { &mut self.leaves };
        let (entries, words) = (table.entries, table.records.words());
        let record = |number: u32| &words[number as usize * width..][..key_words];
        for (keys, numbers) in
            keys.chunks(MAX_AT_ONCE * key_words).zip(numbers.chunks_mut(MAX_AT_ONCE))
        {
            for (key, kept) in keys.chunks_exact(key_words).zip(&mut self.hashes) {
                *kept = hash(key.iter().copied());
                entries.prefetch(*kept);
            }
            for (number, &hash) in numbers.iter_mut().zip(&self.hashes) {
                *number = entries.guess(hash);
                record(*number).iter().step_by(8).for_each(prefetch);
            }
            // An empty key is right to find nothing, since that is the empty record's number.
            let mut missed = [0; MAX_AT_ONCE / 64];
            for (missed, (keys, numbers)) in
                missed.iter_mut().zip(keys.chunks(64 * key_words).zip(numbers.chunks(64)))
            {
                let pairs = keys.chunks_exact(key_words).zip(numbers);
                *missed = mask(pairs.map(|(key, &number)| !holds(record(number), key)));
            }
            for (first, missed) in (0..numbers.len()).step_by(64).zip(missed) {
                set_bits(missed)
                    .for_each(|bit| entries.prefetch_to_write(self.hashes[first + bit]));
                for place in set_bits(missed).map(|bit| first + bit) {
                    let key = &keys[place * key_words..][..key_words];
                    numbers[place] = table.find_or_add(key, self.hashes[place])?;
                }
            }
        }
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
}

impl<'a> Table<'a> {
    #[inline(always)]
    pub fn new(store: &'a NodeStore, kind: Kind, block: u32) -> Self {
        let (records, entries) = (store.dag.records(kind), store.index(kind).entries());
        Self { records, entries, spare: 0..0, block, end: store.most_records(kind) }
    }

    /// The number of the record that starts with `key`.
    #[inline(always)]
    pub fn find_or_add(&mut self, key: &[u64], hash: u32) -> Result<u32, Full> {
        if key.iter().fold(0, |union, word| union | word) == 0 {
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
fn holds(record: &[AtomicU64], key: &[u64]) -> bool {
    record.iter().zip(key).fold(0, |union, (word, key)| union | word.load(Relaxed) ^ key) == 0
}
