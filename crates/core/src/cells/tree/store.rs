//! The node store, which hash-conses nodes and leaves so that no two are equal.

use super::{
    Dag, EMPTY, Id, Kind, LEAF_LEVEL, LEAF_SIDE, Leaf, PLANE_WORDS, Root,
    index::{Index, hash},
    joiner::{Full, Table},
    memo::Memo,
    quad,
};
use crate::{
    Deadline, Rule,
    cells::tile::{MAX_PLANES, Tile},
};

/// Quadtree nodes and leaves, with the indexes that hash-cons them and HashLife's memo of results.
///
/// The methods that take `&mut self` grow the store as they need to. Threads that share a store use
/// a [`Joiner`](super::Joiner) each instead.
pub(crate) struct NodeStore {
    pub dag: Dag,
    pub memo: Memo,
    /// The index of the nodes and the index of the leaves, in the order of [`Kind`].
    pub(super) indexes: [Index; 2],
}

impl NodeStore {
    /// The most memory that a store can use before its ids run out.
    pub const MAX_BYTES: u64 = 1 << 36;

    pub fn new(rule: Rule) -> Self {
        Self::with(Dag::new(rule.planes(), rule.has_marks(), LEAF_LEVEL))
    }

    pub(super) fn with(dag: Dag) -> Self {
        Self { dag, memo: Memo::default(), indexes: Kind::BOTH.map(|_| Index::new(0, 0)) }
    }

    #[inline(always)]
    pub(super) fn index(&self, kind: Kind) -> &Index {
        &self.indexes[kind as usize]
    }

    #[inline(always)]
    fn find_or_add(&mut self, kind: Kind, key: &[u64]) -> Id {
        if !self.has_room() || !self.is_indexed() {
            self.grow(usize::MAX, 1 << 20, |_| {});
            self.build_indexes(Deadline::NEVER);
        }
        let number = Table::new(self, kind, 1).find_or_add(key, hash(key.iter().copied()));
        kind.id(number.unwrap_or_else(|Full| unreachable!("room has been made")))
    }

    /// Finds or makes the node with these children.
    pub fn join(&mut self, children: [Id; 4]) -> Id {
        self.find_or_add(Kind::Node, &quad(children))
    }

    /// Finds or makes the leaf with these planes.
    pub fn leaf(&mut self, planes: &[Leaf]) -> Id {
        let mut words = [0; MAX_PLANES * PLANE_WORDS];
        for (word, &[upper, lower]) in words.iter_mut().zip(planes.as_flattened().as_chunks().0) {
            *word = u64::from(upper) | u64::from(lower) << LEAF_SIDE;
        }
        self.leaf_of_words(&words[..planes.len() * PLANE_WORDS])
    }

    pub(super) fn leaf_of_words(&mut self, words: &[u64]) -> Id {
        self.find_or_add(Kind::Leaf, words)
    }

    /// Finds or makes the leaf whose top left is at this column and row of a tile's `planes`.
    fn leaf_within(&mut self, planes: &[Tile], column: usize, row: usize) -> Id {
        let cut = |Tile(rows): &Tile| leaf_words_within(column, |offset| rows[row + offset]);
        match planes {
            [plane] => self.leaf_of_words(&cut(plane)),
            _ => self.leaf_of_words(Vec::from_iter(planes.iter().map(cut)).as_flattened()),
        }
    }

    /// Finds or makes the node that holds the cells of one tile.
    pub fn tile(&mut self, planes: &[Tile]) -> Id {
        if self.dag.leaf_level != LEAF_LEVEL {
            return self.tile_of_bytes(planes);
        }
        let leaves = [0, 1, 2, 3].map(|index| {
            self.leaf_within(planes, (index & 1) * LEAF_SIDE, (index >> 1) * LEAF_SIDE)
        });
        self.join(leaves)
    }

    /// Returns a root of twice the width, with the same cells at its centre.
    pub fn widened(&mut self, Root { id, level }: Root) -> Root {
        let children = self.dag.children(id);
        let wider = [0, 1, 2, 3].map(|index| {
            let mut quadrant = [EMPTY; 4];
            quadrant[3 - index] = children[index];
            self.join(quadrant)
        });
        Root { id: self.join(wider), level: level + 1 }
    }

    /// Returns the smallest root that holds the same cells.
    pub fn narrowed(&mut self, mut root: Root) -> Root {
        while root.level > Root::EMPTY.level {
            let quadrants = self.dag.children(root.id).map(|child| self.dag.children(child));
            if (0..16)
                .any(|index| index % 4 != 3 - index / 4 && quadrants[index / 4][index % 4] != EMPTY)
            {
                break;
            }
            root = Root {
                id: self.join([0, 1, 2, 3].map(|index| quadrants[index][3 - index])),
                level: root.level - 1,
            };
        }
        root
    }
}

/// Cuts one plane of a leaf out of a tile. `row` gives each of the 32 rows, and the leaf starts at
/// their bit `column`.
#[inline(always)]
pub(crate) fn leaf_words_within(column: usize, row: impl Fn(usize) -> u64) -> [u64; PLANE_WORDS] {
    std::array::from_fn(|word| {
        u64::from((row(2 * word) >> column) as u32) | row(2 * word + 1) >> column << LEAF_SIDE
    })
}
