//! Growing a node store. Its records grow a little at a time, and its indexes are rebuilt at a
//! larger size.

use super::{Kind, NodeStore, index::Index};
use crate::Deadline;

/// The fewest free records that a table has after it has grown.
const MIN_STEP: u32 = 256;

/// An index of fewer records than this grows fourfold, since rebuilding it costs more than its
/// memory does.
const SMALL_INDEX: u32 = 1 << 18;

impl NodeStore {
    /// The bytes that the store's records, memo and indexes take.
    pub fn bytes(&self) -> usize {
        self.dag.bytes() + self.memo.bytes() + self.indexes.iter().map(Index::bytes).sum::<usize>()
    }

    /// How many records of this kind fit before their table or their index has to grow.
    #[inline(always)]
    pub(super) fn most_records(&self, kind: Kind) -> u32 {
        self.dag.records(kind).capacity().min(self.index(kind).most_records())
    }

    /// Frees the indexes. They are rebuilt the next time that the store needs room.
    pub(super) fn drop_indexes(&mut self) {
        self.indexes = Kind::BOTH.map(|_| Index::new(0, 0));
    }

    /// Whether a node and a leaf can be added, once the indexes are [complete](Self::is_indexed).
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        Kind::BOTH.into_iter().all(|kind| self.dag.records(kind).len() < self.most_records(kind))
    }

    /// Grows whichever tables and indexes are full, so that the store takes about `max_bytes` at
    /// most once they fill again. One table of records grows by at most `step_bytes`.
    ///
    /// `share` may run the function that it is given on several threads, passing each its own
    /// number and the number of threads.
    pub fn grow(
        &mut self,
        max_bytes: usize,
        step_bytes: usize,
        share: impl Fn(&(dyn Fn(usize, usize) + Sync)),
    ) {
        let each = |kind| self.dag.records(kind).width() * size_of::<u64>();
        let each = Kind::BOTH.map(each);
        let lens = Kind::BOTH.map(|kind| self.dag.records(kind).len());
        let needed =
            (0..2).map(|kind| lens[kind] as usize * (each[kind] + Index::BYTES_PER_RECORD));
        let growth = (max_bytes as f64 / needed.sum::<usize>() as f64).max(1.0);
        for kind in 0..2 {
            let (records, index, len) =
                (&mut self.dag.records[kind], &mut self.indexes[kind], lens[kind]);
            let times = |most: f64| (f64::from(len) * growth.min(most)) as u32 + MIN_STEP;
            if len >= records.capacity() {
                let capacity = times(2.0).min(len + (step_bytes / each[kind]) as u32);
                records.reserve(capacity);
                share(&|part, parts| records.prepare(capacity - len, part, parts));
                records.set_capacity(capacity);
            }
            if len >= index.most_records() {
                // The old index is freed before the new one is allocated. The extra sixteenth saves
                // rebuilding it again at the memory limit.
                *index = Index::new(0, 0);
                *index =
                    Index::new(len, times(if len < SMALL_INDEX { 4.0 } else { 2.0 }) + len / 16);
            }
        }
    }

    /// Whether the indexes hold every record. Nothing may be looked up until they do.
    #[inline(always)]
    pub fn is_indexed(&self) -> bool {
        self.indexes.iter().all(Index::is_complete)
    }

    /// Works on filling the indexes that [`grow`](Self::grow) has replaced. Several threads may
    /// call this at once.
    pub fn build_indexes(&self, deadline: Deadline) {
        for kind in Kind::BOTH {
            let (records, index) = (self.dag.records(kind), self.index(kind));
            while !index.is_complete() {
                index.add_part(records, if kind == Kind::Node { 2 } else { records.width() });
                if deadline.has_passed() {
                    return;
                }
            }
        }
    }
}
