//! Keeping HashLife within its memory limit, by growing the store or collecting its garbage. Both
//! can pause at a deadline.

use std::mem;

use super::{HashLife, Unfinished};
use crate::{
    Deadline, LimitError,
    cells::tree::{Collection, NodeStore},
};

/// A store smaller than this grows on one thread, since that takes less time than waking the
/// others.
const SHARED_FROM_BYTES: usize = 1 << 20;

/// Saving or exporting a watched board takes about this many times the memory of its cells, for a
/// snapshot, a second engine and the output. HashLife's cache leaves that much free.
const COPIES_BESIDE: usize = 6;

/// What a garbage collection keeps, from the most to the least. Each is tried if the one before
/// frees too little.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kept {
    /// The cells, the stopped jump's partial results, and the memoised results of all those nodes.
    Results,
    /// The cells and the stopped jump's partial results.
    Work,
    /// Only the cells. The jump does not fit in memory, and fails.
    Cells,
}

impl HashLife {
    pub(super) fn max_bytes(&self) -> usize {
        self.options.memory_bytes().min(NodeStore::MAX_BYTES).try_into().unwrap_or(usize::MAX)
    }

    /// The size of the store at which the next garbage collection starts.
    fn full_bytes(&self) -> usize {
        let cache = self.options.cache_mebibytes.saturating_mul(1 << 20).try_into();
        let cache = cache.unwrap_or(usize::MAX).min(self.max_bytes());
        let copies = if self.options.is_watched { self.snapshot_bytes } else { 0 };
        let copies = copies.saturating_mul(COPIES_BESIDE).min(cache / 2);
        (cache - copies).max(self.bytes_kept.saturating_mul(2)).min(self.max_bytes())
    }

    /// How many more results the memo can take before it should grow, or `None` if it may not grow.
    /// Nodes have the first call on memory, because they cannot be dropped without a garbage
    /// collection.
    pub(super) fn memo_room(&self) -> Option<u64> {
        let (memo, full) = (&self.store.memo, self.full_bytes());
        let spare = (full / 8 * 7).saturating_sub(self.store.bytes() - memo.bytes());
        memo.room(spare.max(full / 16))
    }

    /// Grows or collects the store if it is full, and returns whether it was ready by the deadline.
    pub(super) fn make_room(&mut self, deadline: Deadline) -> Result<bool, LimitError> {
        // Deciding again after each pause would make the moment of a collection depend on the
        // clock.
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
        // The base case is never left unfinished, so all these children are nodes and not leaves.
        let children = unfinished.children().flat_map(|id| [id, nodes.get(id).result()]);
        let roots = Vec::from_iter(children.chain(unfinished.results()).chain([self.root.id]));
        self.collection = None;
        self.collection =
            Some((Collection::new(&mut self.store, &roots, kept == Kept::Results), kept));
    }

    /// Runs a whole garbage collection now if one is due. This must be called before cells are
    /// added.
    pub(super) fn ensure_fits(&mut self) -> Result<(), LimitError> {
        self.begin_collection_if_due();
        self.collect(Deadline::NEVER).map(drop)
    }

    fn begin_collection_if_due(&mut self) {
        // Growing may overshoot the threshold a little, and that room is used up before collecting.
        let spare = if self.store.has_room() { self.full_bytes() / 16 } else { 0 };
        if self.collection.is_none() && self.store.bytes().saturating_sub(spare) > self.full_bytes()
        {
            self.begin_collection(Kept::Results);
        }
    }

    /// Works on any garbage collection in progress, and returns whether none is left.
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
