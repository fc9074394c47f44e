//! Growing a store: its records a little at a time, and its indexes by building them again.

use super::{Kind, NodeStore, index::Index};
use crate::Deadline;

/// The fewest that there is room for after growing.
const MIN_STEP: u32 = 256;

/// A smaller index grows fourfold, since building it again costs more than its memory does.
const SMALL_INDEX: u32 = 1 << 18;

impl NodeStore {
    /// The memory that it has taken.
    pub fn bytes(&self) -> usize {
        self.dag.bytes() + self.memo.bytes() + self.indexes.iter().map(Index::bytes).sum::<usize>()
    }

    /// How many there can be before something has to grow.
    #[inline(always)]
    pub(super) fn most_records(&self, kind: Kind) -> u32 {
        self.dag.records(kind).capacity().min(self.index(kind).most_records())
    }

    /// They are built again when there is next need of room.
    pub(super) fn drop_indexes(&mut self) {
        self.indexes = Kind::BOTH.map(|_| Index::new(0, 0));
    }

    /// Whether a node and a leaf can be added, once the indexes are [complete](Self::is_indexed).
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        Kind::BOTH.into_iter().all(|kind| self.dag.records(kind).len() < self.most_records(kind))
    }

    /// Makes room for more, so that the store takes about `max_bytes` at most when that is filled.
    /// The records of one kind grow by `step_bytes` at most.
    ///
    /// `share` may have threads call what it is given, each with its number and how many they are.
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
                // The old one goes first. A little to spare saves building it again at the limit.
                *index = Index::new(0, 0);
                *index =
                    Index::new(len, times(if len < SMALL_INDEX { 4.0 } else { 2.0 }) + len / 16);
            }
        }
    }

    /// Nothing may be looked up until it is.
    #[inline(always)]
    pub fn is_indexed(&self) -> bool {
        self.indexes.iter().all(Index::is_complete)
    }

    /// Works on the indexes that [`grow`](Self::grow) has begun. Several threads may do so at once.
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
