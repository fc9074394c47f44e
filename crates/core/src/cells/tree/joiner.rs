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
    index::{Entries, Hash, Search, hash},
    records::Records,
};
use crate::cells::{
    memory::{prefetch, prefetch_to_write},
    tile::set_bits,
};

/// The most lookups that overlap.
pub(crate) const MAX_AT_ONCE: usize = 64;

/// The store needs more room, which cannot be made while it is shared.
pub(crate) struct Full;

/// The lookup of a node, from when its bucket is asked for.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    quad: Quad,
    search: Search<'a>,
}

/// What begins lookups. It is small enough to stay in registers.
#[derive(Clone, Copy)]
pub(crate) struct Lookups<'a>(Entries<'a>);

impl<'a> Lookups<'a> {
    #[inline(always)]
    pub fn begin(self, quad: Quad) -> Lookup<'a> {
        let search = self.0.search(hash(quad.into_iter()));
        search.prefetch();
        Lookup { quad, search }
    }
}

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

    #[inline(always)]
    pub fn lookups(&self) -> Lookups<'a> {
        Lookups(self.nodes.entries)
    }

    /// Finishes up to [`MAX_AT_ONCE`] lookups into `ids`, and gives a bit for each node that
    /// `is_wanted`. `on_new` is told of those that seem to be new, while the others are on their way.
    #[inline(always)]
    pub fn nodes(
        &mut self,
        lookups: &[Lookup<'a>],
        ids: &mut [Id],
        on_new: impl Fn(Quad),
        is_wanted: impl Fn(Id) -> bool,
    ) -> Result<u64, Full> {
        let nodes: &[[_; NODE_WORDS]] = self.nodes.records.words().as_chunks().0;
        let record = |number: u32| &nodes[number as usize][..2];
        let lookup = |place: usize| (&lookups[place].quad[..], lookups[place].search);
        let on_new = |place: usize| on_new(lookups[place].quad);
        self.nodes.find_all(lookup, &mut ids[..lookups.len()], record, on_new, is_wanted)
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
        let (leaves, entries) = (self.leaves.records.words(), self.leaves.entries);
        let mut hashes = [0; MAX_AT_ONCE];
        let record = |number: u32| &leaves[number as usize * width..][..width];
        for (words, ids) in words.chunks(MAX_AT_ONCE * width).zip(ids.chunks_mut(MAX_AT_ONCE)) {
            for (key, kept) in words.chunks_exact(width).zip(&mut hashes) {
                *kept = hash(key.iter().copied());
                entries.search(*kept).prefetch();
            }
            let lookup =
                |place: usize| (&words[place * width..][..width], entries.search(hashes[place]));
            self.leaves.find_all(lookup, ids, record, drop, |_| false)?;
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

    /// Fills `numbers` with those of the records that start with the keys that `lookup` gives.
    #[inline(always)]
    fn find_all<'k>(
        &mut self,
        lookup: impl Fn(usize) -> (&'k [u64], Search<'a>),
        numbers: &mut [u32],
        record: impl Fn(u32) -> &'a [AtomicU64],
        on_new: impl Fn(usize),
        is_wanted: impl Fn(u32) -> bool,
    ) -> Result<u64, Full> {
        let mut absent = 0;
        for place in (0..numbers.len()).rev() {
            let (key, search) = lookup(place);
            numbers[place] = search.guess();
            record(numbers[place]).iter().step_by(8).for_each(prefetch);
            // An empty key is right to find nothing, since that is the empty record's number.
            absent = absent * 2 + u64::from((numbers[place] == 0) & !is_empty(key));
        }
        for place in set_bits(absent) {
            lookup(place).1.prefetch_to_write();
            on_new(place);
        }
        for place in set_bits(absent) {
            let (key, search) = lookup(place);
            numbers[place] = self.find_or_add(key, search.hash)?;
        }
        // A wrong guess is so rare that the processor runs on without waiting for the record.
        let mut wanted = 0;
        for place in (0..numbers.len()).rev() {
            let (key, search) = lookup(place);
            if !holds(record(numbers[place]), key) {
                numbers[place] = self.find_after_wrong_guess(key, search.hash)?;
            }
            wanted = wanted * 2 + u64::from(is_wanted(numbers[place]));
        }
        Ok(wanted)
    }

    #[cold]
    #[inline(never)]
    fn find_after_wrong_guess(&mut self, key: &[u64], hash: Hash) -> Result<u32, Full> {
        self.find_or_add(key, hash)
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
