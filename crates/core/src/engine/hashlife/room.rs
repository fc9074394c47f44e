//! Keeping HashLife within its memory. All of it can stop at a deadline.

use std::mem;

use super::{HashLife, Unfinished};
use crate::{
    Deadline, LimitError,
    cells::tree::{Collection, NodeStore},
};

/// A smaller store grows in less time than it takes to wake a thread.
const SHARED_FROM_BYTES: usize = 1 << 20;

/// Saving or exporting a watched board takes about this many times its cells: a copy to start from, an
/// engine, and what is written.
const COPIES_BESIDE: usize = 6;

/// What a collection keeps, from the most to the least.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kept {
    /// The cells, the stopped jump's work, and all that is remembered of them.
    Results,
    /// The cells and the stopped jump's work.
    Work,
    /// There is no room for the jump.
    Cells,
}

impl HashLife {
    pub(super) fn max_bytes(&self) -> usize {
        self.options.memory_bytes().min(NodeStore::MAX_BYTES).try_into().unwrap_or(usize::MAX)
    }

    /// The memory at which it next collects.
    fn full_bytes(&self) -> usize {
        let cache = self.options.cache_mebibytes.saturating_mul(1 << 20).try_into();
        let cache = cache.unwrap_or(usize::MAX).min(self.max_bytes());
        let copies = if self.options.is_watched { self.snapshot_bytes } else { 0 };
        let copies = copies.saturating_mul(COPIES_BESIDE).min(cache / 2);
        (cache - copies).max(self.bytes_kept.saturating_mul(2)).min(self.max_bytes())
    }

    /// The results until the memo should grow, if it may. Nodes need the rest of the memory more, since they cannot
    /// be dropped without a collection.
    pub(super) fn memo_room(&self) -> Option<u64> {
        let (memo, full) = (&self.store.memo, self.full_bytes());
        let spare = (full / 8 * 7).saturating_sub(self.store.bytes() - memo.bytes());
        memo.room(spare.max(full / 16))
    }

    /// Grows or collects if the store has no room, and says whether that was done by the deadline.
    pub(super) fn make_room(&mut self, deadline: Deadline) -> Result<bool, LimitError> {
        // Deciding again in each slice would let the clock choose when to collect.
        if !mem::take(&mut self.is_making_room) {
            self.begin_collection_if_due();
        }
        let is_done = self.collect(deadline)? && self.grow(deadline);
        self.is_making_room = !is_done;
        Ok(is_done)
    }

    fn grow(&mut self, deadline: Deadline) -> bool {
        let (max_bytes, memo_room) = (self.full_bytes(), self.memo_room());
        let store = &mut self.store;
        let helpers = self.helpers.get().filter(|_| store.bytes() > SHARED_FROM_BYTES);
        let share = |work: &(dyn Fn(usize, usize) + Sync)| match helpers {
            Some(helpers) => helpers.on_each_thread(|part| work(part, helpers.threads())),
            None => work(0, 1),
        };
        // The system can take a millisecond to supply each mebibyte.
        let step_bytes = if self.options.is_watched { 1 << 20 } else { 4 << 20 };
        if memo_room == Some(0) && !store.memo.grow(step_bytes, deadline, share) {
            return false;
        }
        if !store.has_room() {
            store.grow(max_bytes - store.memo.bytes().min(max_bytes), step_bytes, share);
            if deadline.has_passed() {
                return false;
            }
        }
        if !store.is_indexed() {
            share(&|_, _| store.build_indexes(deadline));
        }
        self.store.is_indexed()
    }

    fn begin_collection(&mut self, kept: Kept) {
        if kept == Kept::Cells {
            self.unfinished = Unfinished::default();
        }
        self.unfinished.keep();
        let (nodes, unfinished) = (self.store.dag.nodes(), &self.unfinished);
        // No square of leaves is ever unfinished.
        let children = unfinished.children().flat_map(|id| [id, nodes.get(id).result()]);
        let roots = Vec::from_iter(children.chain(unfinished.results()).chain([self.root.id]));
        self.collection = None;
        self.collection =
            Some((Collection::new(&mut self.store, &roots, kept == Kept::Results), kept));
    }

    /// Collects at once if that is due, as it must be before cells are added.
    pub(super) fn ensure_fits(&mut self) -> Result<(), LimitError> {
        self.begin_collection_if_due();
        self.collect(Deadline::NEVER).map(drop)
    }

    fn begin_collection_if_due(&mut self) {
        // Growing may overshoot a little, and that room is used first.
        let spare = if self.store.has_room() { self.full_bytes() / 16 } else { 0 };
        if self.collection.is_none() && self.store.bytes().saturating_sub(spare) > self.full_bytes()
        {
            self.begin_collection(Kept::Results);
        }
    }

    /// Works on the collection if there is one, and says whether there is none left.
    fn collect(&mut self, deadline: Deadline) -> Result<bool, LimitError> {
        self.extraction = None;
        let (most_with_results, most) = (self.full_bytes() / 2, self.max_bytes() / 10 * 9);
        while let Some((collection, kept)) = &mut self.collection {
            let Some(bytes) = collection.mark(&self.store.dag, deadline) else { return Ok(false) };
            match *kept {
                Kept::Results if bytes > most_with_results => self.begin_collection(Kept::Work),
                Kept::Work if bytes > most => self.begin_collection(Kept::Cells),
                _ if !collection.compact(&mut self.store.dag, deadline) => return Ok(false),
                kept => {
                    self.unfinished.rename(|id| collection.new_id(id));
                    self.root.id = collection.new_id(self.root.id);
                    self.collection = None;
                    self.bytes_kept = bytes;
                    if kept == Kept::Cells {
                        return Err(LimitError::Memory {
                            mebibytes: self.options.memory_mebibytes,
                        });
                    }
                }
            }
        }
        Ok(true)
    }
}
