//! Dropping the nodes that are no longer needed, in slices of time.
//!
//! What is kept moves from the end into the gaps, and its old copy stays until every node has been
//! told. So the roots can be read between any two slices, though nothing can be added.

use std::sync::atomic::Ordering::Relaxed;

use super::{Dag, EMPTY, Id, Kind, NodeStore, Root, Tree, index::Index, memo::Memo};
use crate::Deadline;

/// Records dealt with between two looks at the clock.
const RECORDS_PER_CHECK: u32 = 4096;

pub(crate) struct Collection {
    /// A result that is not followed is remembered only if it is kept anyway.
    follows_results: bool,
    /// For each node and each leaf, its new id, or [`EMPTY`] if it is dropped.
    moves: [Vec<Id>; 2],
    /// How many of each are kept, with the empty one.
    kept: [u32; 2],
    /// Kept nodes whose children have not been looked at.
    waiting: Vec<Id>,
    /// For each kind, where to look for the next gap, and for the next record to put there.
    places: [[u32; 2]; 2],
    /// Nodes that have been told their children's new ids.
    renamed: u32,
}

impl Collection {
    /// Begins to keep only `roots` and what they lead to.
    pub fn new(store: &mut NodeStore, roots: &[Id], follows_results: bool) -> Self {
        // These go first, to make room for the bookkeeping.
        store.memo = Memo::default();
        store.drop_indexes();
        let moves = Kind::BOTH.map(|kind| vec![EMPTY; store.dag.records(kind).len() as usize]);
        let (kept, waiting, places, renamed) = ([1; 2], Vec::new(), [[1, 0]; 2], 1);
        let mut collection = Self { follows_results, moves, kept, waiting, places, renamed };
        roots.iter().for_each(|&root| collection.keep(&store.dag, root));
        collection
    }

    #[inline(always)]
    fn keep(&mut self, dag: &Dag, id: Id) {
        let (kind, number) = Kind::of(id);
        let new_id = &mut self.moves[kind as usize][number as usize];
        if *new_id != id {
            *new_id = id;
            self.kept[kind as usize] += 1;
            if kind == Kind::Node {
                dag.prefetch(id);
                self.waiting.push(id);
            }
        }
    }

    /// Finds what to keep, and then gives the memory that the store will take.
    pub fn mark(&mut self, dag: &Dag, deadline: Deadline) -> Option<usize> {
        let mut batch = Vec::new();
        while !self.waiting.is_empty() {
            for _ in 0..RECORDS_PER_CHECK / 64 {
                // Many at a time, so that they have been fetched by when they are read.
                batch.extend(self.waiting.drain(self.waiting.len().saturating_sub(64)..));
                for node in batch.drain(..).map(|id| dag.nodes().get(id)) {
                    node.children().into_iter().for_each(|child| self.keep(dag, child));
                    self.keep(dag, if self.follows_results { node.result() } else { EMPTY });
                }
            }
            if deadline.has_passed() {
                return None;
            }
        }
        let bytes = Kind::BOTH.map(|kind| {
            let each = dag.records(kind).width() * size_of::<u64>() + Index::BYTES_PER_RECORD;
            self.kept[kind as usize] as usize * each
        });
        Some(bytes[0] + bytes[1])
    }

    /// After [`mark`](Self::mark). Says whether it has finished; the roots then need their
    /// [`new_id`](Self::new_id).
    pub fn compact(&mut self, dag: &mut Dag, deadline: Deadline) -> bool {
        dag.has_copies = true;
        if !Kind::BOTH.into_iter().all(|kind| self.fill_gaps(dag, kind, deadline)) {
            return false;
        }
        while self.renamed < self.kept[Kind::Node as usize] {
            dag.nodes().get(self.renamed).rename(|id| self.new_id(id));
            self.renamed += 1;
            if self.renamed.is_multiple_of(RECORDS_PER_CHECK) && deadline.has_passed() {
                return false;
            }
        }
        dag.records.iter_mut().zip(self.kept).for_each(|(all, kept)| all.set_capacity(kept));
        dag.has_copies = false;
        true
    }

    fn fill_gaps(&mut self, dag: &Dag, kind: Kind, deadline: Deadline) -> bool {
        let (records, moves) = (dag.records(kind), &mut self.moves[kind as usize]);
        let [gap, next] = &mut self.places[kind as usize];
        *next = (*next).max(self.kept[kind as usize]);
        while *next < records.len() {
            if moves[*next as usize] != EMPTY {
                while moves[*gap as usize] != EMPTY {
                    *gap += 1;
                }
                let words = records.get(*gap).iter().zip(records.get(*next));
                words.for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
                moves[*next as usize] = kind.id(*gap);
                *gap += 1;
            }
            *next += 1;
            if next.is_multiple_of(RECORDS_PER_CHECK) && deadline.has_passed() {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    pub fn new_id(&self, id: Id) -> Id {
        let (kind, number) = Kind::of(id);
        self.moves[kind as usize][number as usize]
    }
}

impl NodeStore {
    pub fn into_tree(mut self, root: Root) -> Tree {
        let mut collection = Collection::new(&mut self, &[root.id], false);
        collection.mark(&self.dag, Deadline::NEVER);
        collection.compact(&mut self.dag, Deadline::NEVER);
        Tree { dag: self.dag, root: Root { id: collection.new_id(root.id), ..root } }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{
        Rule, Snapshot,
        cells::tile::{Tile, TilePos},
    };

    #[test]
    fn a_copy_made_between_any_two_slices_is_the_same_tree() {
        // Every tile shares one leaf, which has to move, and has another of its own.
        let tiles = Vec::from_iter((1..10_000).map(|own: u64| {
            let mut tile = Tile::EMPTY;
            (tile.0[0], tile.0[32]) = (1, own << 1);
            (TilePos { x: own as i64 % 100, y: own as i64 / 100 }, [tile])
        }));
        let mut store = NodeStore::new(Rule::LIFE);
        (1..20_000).for_each(|garbage| _ = store.leaf(&[[garbage; 32]]));
        let root =
            store.overlay(Root::EMPTY, tiles.iter().map(|(pos, planes)| (*pos, &planes[..])));
        let copy = |dag: &Dag, root| Snapshot::from_tree(Rule::LIFE, 0, dag.extract(root));
        let (expected, mut slices) = (copy(&store.dag, root), 0);

        let mut collection = Collection::new(&mut store, &[root.id], false);
        collection.mark(&store.dag, Deadline::NEVER);
        while !collection.compact(&mut store.dag, Deadline::after(Duration::ZERO)) {
            assert_eq!(copy(&store.dag, root), expected, "slice {slices}");
            slices += 1;
        }
        assert!(slices > 5);
        assert_eq!(copy(&store.dag, Root { id: collection.new_id(root.id), ..root }), expected);
        assert_eq!(store.dag.bytes(), expected.bytes());
    }
}
