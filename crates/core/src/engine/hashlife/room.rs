//! Keeping HashLife within its memory. All of it can stop at a deadline.

use super::HashLife;
use crate::{
    Deadline, LimitError,
    cells::tree::{Collection, NodeStore},
};

/// A smaller store grows in less time than it takes to wake a thread.
const SHARED_FROM_BYTES: usize = 1 << 20;

/// What a collection keeps, from the most to the least.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kept {
    /// The cells, the stopped jump's nodes, and all that is remembered of them.
    Results,
    /// The cells and the stopped jump's nodes.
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
        cache.unwrap_or(usize::MAX).max(self.bytes_kept.saturating_mul(2)).min(self.max_bytes())
    }

    /// Grows or collects if the store has no room, and says whether that was done by the deadline.
    pub(super) fn make_room(&mut self, deadline: Deadline) -> Result<bool, LimitError> {
        if !self.collect(deadline)? {
            return Ok(false);
        }
        let (max_bytes, store) = (self.full_bytes(), &mut self.store);
        let helpers = self.helpers.get().filter(|_| store.bytes() > SHARED_FROM_BYTES);
        if !store.has_room() {
            // The system can take a millisecond to supply each mebibyte.
            let step_bytes = if self.options.is_watched { 1 << 20 } else { 4 << 20 };
            store.grow(max_bytes, step_bytes, |work| {
                helpers.inspect(|helpers| {
                    helpers.on_each_thread(|part| work(part, helpers.threads()))
                });
            });
            if deadline.has_passed() {
                return Ok(false);
            }
        }
        match helpers {
            _ if store.is_indexed() => {}
            Some(helpers) => helpers.on_each_thread(|_| store.build_indexes(deadline)),
            None => store.build_indexes(deadline),
        }
        Ok(self.store.is_indexed())
    }

    fn begin_collection(&mut self, kept: Kept) {
        if kept == Kept::Cells {
            self.unfinished.clear();
        }
        let results = self.unfinished.iter().map(|&id| self.store.dag.nodes().get(id).result());
        let roots = Vec::from_iter(results.chain(self.unfinished.clone()).chain([self.root.id]));
        self.collection = None;
        self.collection =
            Some((Collection::new(&mut self.store, &roots, kept == Kept::Results), kept));
    }

    /// Collects at once if that is due, as it must be before cells are added.
    pub(super) fn ensure_fits(&mut self) -> Result<(), LimitError> {
        self.collect(Deadline::NEVER).map(drop)
    }

    /// Works on a collection if one is due, and says whether there is none left.
    fn collect(&mut self, deadline: Deadline) -> Result<bool, LimitError> {
        self.extraction = None;
        // Growing may overshoot a little, and that room is used first.
        let spare = if self.store.has_room() { self.full_bytes() / 16 } else { 0 };
        if self.collection.is_none() && self.store.bytes().saturating_sub(spare) > self.full_bytes()
        {
            self.begin_collection(Kept::Results);
        }
        let (most_with_results, most) = (self.full_bytes() / 2, self.max_bytes() / 10 * 9);
        while let Some((collection, kept)) = &mut self.collection {
            let Some(bytes) = collection.mark(&self.store.dag, deadline) else { return Ok(false) };
            match *kept {
                Kept::Results if bytes > most_with_results => self.begin_collection(Kept::Work),
                Kept::Work if bytes > most => self.begin_collection(Kept::Cells),
                _ if !collection.compact(&mut self.store.dag, deadline) => return Ok(false),
                kept => {
                    for id in self.unfinished.iter_mut().chain([&mut self.root.id]) {
                        *id = collection.new_id(*id);
                    }
                    (self.collection, self.bytes_kept) = (None, bytes);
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
