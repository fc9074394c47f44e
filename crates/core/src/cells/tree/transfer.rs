//! Copying a quadtree from one set of nodes into another, in a way that can pause at a deadline.

use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::{Dag, EMPTY, Id, Kind, LEAF_LEVEL, NodeStore, Root, TILE_LEVEL, Tree, quad};
use crate::{Deadline, cells::tile::Tile};

/// How many nodes are copied between two checks of the deadline.
const NODES_PER_CHECK: usize = 256;

/// A copy in progress. After a pause it starts again from the root, and skips the nodes that it has
/// already copied.
#[derive(Default)]
struct Transfer {
    /// The new id of each node and leaf that has been copied.
    made: FxHashMap<Id, Id>,
    /// Whether the copied nodes are sure to be new to the store, so that they can be appended with
    /// no hash-consing.
    is_all_new: bool,
    planes: Vec<Tile>,
}

impl Transfer {
    /// Works on the copy, and returns its root once it is complete. Every call must be given the
    /// same nodes, root and store.
    fn advance(
        &mut self,
        (from, root): (&Dag, Root),
        to: &mut NodeStore,
        deadline: Deadline,
    ) -> Option<Root> {
        if self.made.is_empty() {
            self.is_all_new =
                to.dag.is_empty() && !from.has_copies && from.leaf_level == to.dag.leaf_level;
            self.planes = vec![Tile::EMPTY; from.planes];
        }
        if self.is_all_new {
            to.drop_indexes();
        }
        Some(Root { id: self.copy(from, to, root, deadline)?, ..root })
    }

    fn copy(
        &mut self,
        from: &Dag,
        to: &mut NodeStore,
        Root { id, level }: Root,
        deadline: Deadline,
    ) -> Option<Id> {
        if let Some(&made) = self.made.get(&id).or((id == EMPTY).then_some(&EMPTY)) {
            return Some(made);
        }
        let made = if level == TILE_LEVEL && from.leaf_level != to.dag.leaf_level {
            from.assemble(from.children(id), &mut self.planes);
            to.tile(&self.planes)
        } else if level > from.leaf_level {
            let (node, mut children) = (from.nodes().get(id), from.children(id));
            children.into_iter().for_each(|child| from.prefetch(child));
            for child in &mut children {
                *child = self.copy(from, to, Root { id: *child, level: level - 1 }, deadline)?;
            }
            if self.is_all_new {
                let words = quad(children).into_iter().chain([node.population().load(Relaxed)]);
                to.dag.records[Kind::Node as usize].push(words)
            } else {
                to.join(children)
            }
        } else if self.is_all_new {
            Kind::Leaf.id(to.dag.records[Kind::Leaf as usize].push(from.leaf_words(id)))
        } else {
            to.leaf_of_words(&Vec::from_iter(from.leaf_words(id)))
        };
        self.made.insert(id, made);
        let is_due = self.made.len().is_multiple_of(NODES_PER_CHECK);
        (!is_due || !deadline.has_passed()).then_some(made)
    }
}

/// A [`Tree`] that is being made by copying only the nodes that one root needs.
pub(crate) struct Extraction {
    transfer: Transfer,
    store: NodeStore,
}

impl Extraction {
    pub fn new(from: &Dag) -> Self {
        let store = NodeStore::with(Dag::new(from.planes, from.has_marks, LEAF_LEVEL));
        Self { transfer: Transfer::default(), store }
    }

    /// Returns the finished tree, or the extraction itself if the deadline comes first. Every call
    /// must be given the same nodes and root.
    pub fn advance(mut self, cells: (&Dag, Root), deadline: Deadline) -> Result<Tree, Box<Self>> {
        let Some(root) = self.transfer.advance(cells, &mut self.store, deadline) else {
            return Err(Box::new(self));
        };
        let mut dag = self.store.dag;
        dag.records.iter_mut().for_each(|records| records.set_capacity(records.len()));
        Ok(Tree { dag, root })
    }
}

impl Dag {
    /// Copies the nodes that `root` needs into a tree of their own.
    pub fn extract(&self, root: Root) -> Tree {
        let tree = Extraction::new(self).advance((self, root), Deadline::NEVER);
        tree.unwrap_or_else(|_| unreachable!("there is no deadline"))
    }
}

impl NodeStore {
    /// Adds a tree that has as many planes as this store, and returns its root in the store.
    pub fn import(&mut self, Tree { dag, root }: &Tree) -> Root {
        if self.dag.is_empty() && self.dag.leaf_level == dag.leaf_level {
            self.dag.records = dag.records.clone();
            self.drop_indexes();
            return *root;
        }
        let root = Transfer::default().advance((dag, *root), self, Deadline::NEVER);
        root.unwrap_or_else(|| unreachable!("there is no deadline"))
    }
}
