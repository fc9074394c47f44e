//! Cells as a quadtree in which equal squares are one node: a macrocell tree.
//!
//! A square of 2^n cells a side has *level* n. Leaves have level 5, so a node of level 6 is a tile.
//! Nodes do not store their level; whoever walks the tree counts it.

mod collect;
mod edit;
mod index;
mod measure;
mod store;
mod walk;

use std::sync::atomic::AtomicU64;

pub(crate) use self::store::NodeStore;
use super::{
    memory::{prefer_huge_pages, prefetch},
    tile::{SIDE_LOG2, Tile},
};
use crate::{Cell, CellRect, geometry::PIVOT};

/// A node, or with [`LEAF`] set a leaf.
pub(crate) type Id = u32;

/// The empty square, at every level.
pub(crate) const EMPTY: Id = 0;

const LEAF: Id = 1 << 31;

pub(crate) const LEAF_LEVEL: u32 = 5;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
pub(crate) const TILE_LEVEL: u32 = SIDE_LOG2;

/// The level of [`CellRect::WORLD`].
pub(crate) const WORLD_LEVEL: u32 = 62;

/// One plane of a leaf: a word for each row, laid out as in a [`Tile`].
pub(crate) type Leaf = [u32; LEAF_SIDE];

/// Two to a cache line.
#[repr(C)]
pub(crate) struct Node {
    /// North-west, north-east, south-west and south-east. All are older than this node.
    pub children: [Id; 4],
    /// Counted on demand: 0 until then, and `u64::MAX` if it is that or more.
    population: AtomicU64,
    /// The middle of this square after the jump that `jump` names, if that is not 0.
    pub result: Id,
    pub jump: u32,
}

impl Node {
    fn new(children: [Id; 4]) -> Self {
        Self { children, population: AtomicU64::new(0), result: EMPTY, jump: 0 }
    }
}

/// A square with its middle at the [`PIVOT`], large enough that its children are whole tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Root {
    pub id: Id,
    pub level: u32,
}

impl Root {
    pub const EMPTY: Self = Self { id: EMPTY, level: TILE_LEVEL + 1 };

    /// Only for a root within the world.
    pub fn square(self) -> Square {
        let half = 1 << (self.level - 1);
        Square { id: self.id, level: self.level, corner: Cell::new(PIVOT.x - half, PIVOT.y - half) }
    }
}

/// A node in its place.
#[derive(Clone, Copy)]
pub(crate) struct Square {
    pub id: Id,
    pub level: u32,
    pub corner: Cell,
}

impl Square {
    pub fn rect(self) -> CellRect {
        CellRect::of_square(self.corner, 1 << self.level)
    }
}

/// Nodes and leaves, with the empty one first in each.
pub(crate) struct Dag {
    pub planes: usize,
    pub nodes: Vec<Node>,
    /// Each leaf's planes, one after the other.
    leaves: Vec<Leaf>,
}

/// A root with just the nodes that it needs.
pub(crate) struct Tree {
    pub dag: Dag,
    pub root: Root,
}

impl Dag {
    fn new(planes: usize) -> Self {
        Self { planes, nodes: vec![Node::new([EMPTY; 4])], leaves: vec![[0; LEAF_SIDE]; planes] }
    }

    #[inline(always)]
    pub fn children(&self, id: Id) -> [Id; 4] {
        self.nodes[id as usize].children
    }

    pub fn quadrants(&self, Square { id, level, corner }: Square) -> [Square; 4] {
        let (children, half) = (self.children(id), 1 << (level - 1));
        [0, 1, 2, 3].map(|index| {
            let corner = Cell::new(corner.x + (index & 1) * half, corner.y + (index >> 1) * half);
            Square { id: children[index as usize], level: level - 1, corner }
        })
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &[Leaf] {
        &self.leaves[(id & !LEAF) as usize * self.planes..][..self.planes]
    }

    /// Starts loading a node, or the first plane of a leaf.
    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        if id & LEAF == 0 {
            prefetch(&self.nodes[id as usize]);
        } else {
            // It may lie across three cache lines.
            let rows = &self.leaf(id)[0];
            [0, LEAF_SIDE / 2, LEAF_SIDE - 1].into_iter().for_each(|row| prefetch(&rows[row]));
        }
    }

    /// Writes the cells of four leaves into `planes`.
    #[inline(always)]
    pub fn assemble(&self, [nw, ne, sw, se]: [Id; 4], planes: &mut [Tile]) {
        for (plane, Tile(rows)) in planes.iter_mut().enumerate() {
            for (rows, (west, east)) in
                rows.as_chunks_mut::<LEAF_SIDE>().0.iter_mut().zip([(nw, ne), (sw, se)])
            {
                // Copies, which cannot overlap `rows` and so let the loop be vectorised.
                let (west, east) = (self.leaf(west)[plane], self.leaf(east)[plane]);
                for row in 0..LEAF_SIDE {
                    rows[row] = u64::from(west[row]) | u64::from(east[row]) << LEAF_SIDE;
                }
            }
        }
    }

    fn leaf_count(&self) -> usize {
        self.leaves.len() / self.planes
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * size_of::<Node>() + self.leaves.len() * size_of::<Leaf>()
    }

    fn push_node(&mut self, children: [Id; 4]) -> Id {
        reserve_gently(&mut self.nodes, 1);
        self.nodes.push(Node::new(children));
        (self.nodes.len() - 1) as Id
    }

    fn push_leaf(&mut self, planes: &[Leaf]) -> Id {
        reserve_gently(&mut self.leaves, planes.len());
        self.leaves.extend_from_slice(planes);
        (self.leaf_count() - 1) as Id | LEAF
    }
}

/// Doubling would take address space far beyond the memory allowed.
#[inline(always)]
fn reserve_gently<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(items.len() / 4 + 64);
        prefer_huge_pages(items);
    }
}
