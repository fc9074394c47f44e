//! One thread's way of making nodes and leaves in a store that others are using too.
//!
//! A lookup waits for memory twice, for the index and for the record. So many are made at once, in
//! stages, and their waits overlap.

use std::{
    hint::select_unpredictable,
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    Id, Kind, NODE_WORDS, NodeStore, Quad,
    index::{Entries, Search, hash},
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
    searches: [Search<'a>; MAX_AT_ONCE],
}

impl<'a> Joiner<'a> {
    pub fn new(store: &'a NodeStore) -> Self {
        // Threads take records in blocks, so as to share neither a counter nor cache lines.
        let [nodes, leaves] = Kind::BOTH.map(|kind| Table::new(store, kind, 32));
        Self { searches: [nodes.entries.search(0); _], nodes, leaves }
    }

    /// Fills `ids` with the nodes that have these children. `on_new` is told of those that seem to be
    /// new, while the others are still on their way from memory.
    #[inline(always)]
    pub fn join_all(
        &mut self,
        quads: &[Quad],
        ids: &mut [Id],
        on_new: impl Fn(Quad),
    ) -> Result<(), Full> {
        let nodes: &[[_; NODE_WORDS]] = self.nodes.records.words().as_chunks().0;
        let record = |number: u32| &nodes[number as usize][..2];
        for (quads, ids) in quads.chunks(MAX_AT_ONCE).zip(ids.chunks_mut(MAX_AT_ONCE)) {
            let keys = quads.iter().map(|quad| &quad[..]);
            let on_new = |place: usize| on_new(quads[place]);
            self.nodes.find_all(keys, ids, &mut self.searches, record, on_new)?;
        }
        Ok(())
    }

    /// Fills `ids` with the leaves that have these words, one leaf's after another's.
    pub fn leaves(&mut self, words: &[u64], ids: &mut [Id]) -> Result<(), Full> {
        // The usual widths get loops of their own.
        match self.leaves.records.width() {
            8 => self.leaves_of_width(8, words, ids)?,
            16 => self.leaves_of_width(16, words, ids)?,
            width => self.leaves_of_width(width, words, ids)?,
        }
        ids.iter_mut().for_each(|id| *id = Kind::Leaf.id(*id));
        Ok(())
    }

    #[inline(always)]
    fn leaves_of_width(&mut self, width: usize, words: &[u64], ids: &mut [Id]) -> Result<(), Full> {
        let leaves = self.leaves.records.words();
        let record = |number: u32| &leaves[number as usize * width..][..width];
        for (words, ids) in words.chunks(MAX_AT_ONCE * width).zip(ids.chunks_mut(MAX_AT_ONCE)) {
            self.leaves.find_all(words.chunks_exact(width), ids, &mut self.searches, record, drop)?;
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

    /// Fills `numbers` with those of the records that start with `keys`.
    #[inline(always)]
    fn find_all<'k>(
        &mut self,
        keys: impl Iterator<Item = &'k [u64]> + Clone,
        numbers: &mut [u32],
        searches: &mut [Search<'a>; MAX_AT_ONCE],
        record: impl Fn(u32) -> &'a [AtomicU64],
        on_new: impl Fn(usize),
    ) -> Result<(), Full> {
        let entries = self.entries;
        for (key, search) in keys.clone().zip(&mut *searches) {
            *search = entries.search(hash(key.iter().copied()));
            search.prefetch();
        }
        let (mut absent, mut bit) = (0, 1);
        for ((key, search), number) in keys.clone().zip(&*searches).zip(&mut *numbers) {
            *number = search.guess();
            record(*number).iter().step_by(8).for_each(prefetch);
            // An empty key is right to find nothing, since that is the empty record's number.
            absent |= select_unpredictable((*number == 0) & !is_empty(key), bit, 0);
            bit <<= 1;
        }
        for place in set_bits(absent) {
            searches[place].prefetch_to_write();
            on_new(place);
        }
        for place in set_bits(absent) {
            let key = keys.clone().nth(place).unwrap_or_default();
            numbers[place] = self.find_or_add(key, searches[place].hash)?;
        }
        // A wrong guess is so rare that the processor runs on without waiting for the record.
        for ((key, search), number) in keys.zip(&*searches).zip(numbers) {
            if !holds(record(*number), key) {
                *number = self.find_after_wrong_guess(key, search.hash)?;
            }
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn find_after_wrong_guess(&mut self, key: &[u64], hash: u32) -> Result<u32, Full> {
        self.find_or_add(key, hash)
    }

    /// The number of the record that starts with `key`.
    #[inline(always)]
    pub fn find_or_add(&mut self, key: &[u64], hash: u32) -> Result<u32, Full> {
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
