//! Garbage collection of a node store, by an incremental mark and compact.
//!
//! Live records move from the end of the table into the gaps, and each old copy stays until every
//! node has been given its children's new ids. So the roots can be read between any two slices of
//! the work, though nothing can be added to the store.

use std::sync::atomic::Ordering::Relaxed;

use super::{Dag, EMPTY, Id, Kind, NodeStore, Root, Tree, index::Index, memo::Memo};
use crate::Deadline;

/// How many records are processed between two checks of the deadline.
const RECORDS_PER_CHECK: u32 = 4096;

/// A garbage collection in progress.
pub(crate) struct Collection {
    /// Whether a node keeps its memoised result alive. If not, the result survives only if it is
    /// reachable in some other way.
    follows_results: bool,
    /// For each node and each leaf, its new id, or [`EMPTY`] if it is dropped.
    moves: [Vec<Id>; 2],
    /// How many nodes and how many leaves are kept, counting the empty one.
    kept: [u32; 2],
    /// The mark stack: kept nodes whose children have not been marked yet.
    waiting: Vec<Id>,
    /// For nodes and for leaves, where compaction will look for the next gap, and for the next
    /// record to move into it.
    places: [[u32; 2]; 2],
    /// How many nodes have been given their children's new ids.
    renamed: u32,
}

impl Collection {
    /// Begins a collection that keeps only what is reachable from `roots`.
    pub fn new(store: &mut NodeStore, roots: &[Id], follows_results: bool) -> Self {
        // The memo and the indexes are freed first, to make room for the table of moves.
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

    /// Marks what is to be kept, and returns the bytes that the store will take afterward. It
    /// returns `None` if the deadline comes first.
    pub fn mark(&mut self, dag: &Dag, deadline: Deadline) -> Option<usize> {
        let mut batch = Vec::new();
        while !self.waiting.is_empty() {
            for _ in 0..RECORDS_PER_CHECK / 64 {
                // Nodes are popped 64 at a time, so that their prefetches have arrived by the time
                // they are read.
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

    /// Compacts the store after [`mark`](Self::mark), and returns whether it has finished. The
    /// caller must then replace each root with its [`new_id`](Self::new_id).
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
        // Every tile shares one leaf, which compaction has to move, and has another leaf of its
        // own.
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
