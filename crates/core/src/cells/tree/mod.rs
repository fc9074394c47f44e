//! Cells as a hash-consed quadtree, in which equal squares are one node. A macrocell file has the
//! same form.
//!
//! A square of 2^n cells a side has *level* n. Leaves have level 5, so a node of level 6 is a tile.
//! For rule tables and marks, HashLife uses a tree with [smaller leaves](byte_leaves). Nodes do not
//! store their level, so code that walks the tree keeps count of it.

mod bucket;
mod byte_leaves;
mod collect;
mod edit;
mod entries;
mod index;
mod joiner;
mod measure;
mod memo;
mod node;
mod records;
mod room;
mod store;
mod transfer;
mod walk;

// `bucket`, `entries` and `node` import their atomics from here, so that `tests/memory_ordering.rs`
// can compile the same files with loom's atomics instead.
use std::sync::atomic::{AtomicU64, Ordering::Relaxed, fence};
use std::thread::yield_now;

pub(crate) use self::{
    bucket::{CLAIMED, Place, UNKNOWN},
    byte_leaves::{ByteSquare, byte_leaf_words},
    collect::Collection,
    index::hash as hash_words,
    joiner::{Full, Joiner},
    memo::{FIRST_FREE_NAME, Results},
    node::{JumpName, Nodes, Quad, ids, jump_name, quad},
    store::{NodeStore, leaf_words_within},
    transfer::Extraction,
    walk::TileWalk,
};
use self::{node::NODE_WORDS, records::Records};
use super::{
    memory::{prefetch, prefetch_to_write},
    tile::{SIDE_LOG2, Tile},
};
use crate::{Cell, CellRect, geometry::PIVOT};

/// Identifies a node, or a leaf if the bit [`LEAF`] is set.
pub(crate) type Id = u32;

/// The id of the empty square, at every level.
pub(crate) const EMPTY: Id = 0;

const LEAF: Id = 1 << 31;

pub(crate) const LEAF_LEVEL: u32 = 5;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
pub(crate) const TILE_LEVEL: u32 = SIDE_LOG2;

/// The level of [`CellRect::WORLD`].
pub(crate) const WORLD_LEVEL: u32 = 62;

/// One bit plane of a leaf, with a word for each row, laid out as in a [`Tile`].
pub(crate) type Leaf = [u32; LEAF_SIDE];

/// The 64-bit words that store one plane of a leaf. Each holds two rows, with the upper row in its
/// low half.
pub(crate) const PLANE_WORDS: usize = LEAF_SIDE / 2;

/// Nodes and leaves are kept in separate tables of records. In each, record 0 is the empty square.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Node,
    Leaf,
}

impl Kind {
    const BOTH: [Self; 2] = [Self::Node, Self::Leaf];

    /// Splits an id into its kind and the number of its record.
    #[inline(always)]
    fn of(id: Id) -> (Self, u32) {
        (if id & LEAF == 0 { Self::Node } else { Self::Leaf }, id & !LEAF)
    }

    #[inline(always)]
    fn id(self, number: u32) -> Id {
        number | (LEAF * u32::from((self == Self::Leaf) & (number != 0)))
    }
}

/// The root of a quadtree. Its centre is at the [`PIVOT`], and it is large enough that its children
/// are whole tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Root {
    pub id: Id,
    pub level: u32,
}

impl Root {
    pub const EMPTY: Self = Self { id: EMPTY, level: TILE_LEVEL + 1 };

    /// The square that the root covers. The root must be no larger than the world.
    pub fn square(self) -> Square {
        let half = 1 << (self.level - 1);
        Square { id: self.id, level: self.level, corner: Cell::new(PIVOT.x - half, PIVOT.y - half) }
    }
}

/// A quadtree node together with its level and its position on the board.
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

/// The nodes and leaves of one or more quadtrees, which share equal squares and so form a directed
/// acyclic graph.
pub(crate) struct Dag {
    pub planes: usize,
    /// Whether the rule has marks, so that only cells in odd states count in a population.
    pub has_marks: bool,
    /// The level of the leaves: [`LEAF_LEVEL`], or less for [`byte_leaves`].
    pub leaf_level: u32,
    /// Whether a square may be stored twice, as happens part-way through a [`Collection`].
    has_copies: bool,
    /// The table of nodes and the table of leaves, indexed by [`Kind`].
    records: [Records; 2],
}

/// A self-contained quadtree: a root, and only the nodes that it needs. Its leaves are always bit
/// planes.
pub(crate) struct Tree {
    pub dag: Dag,
    pub root: Root,
}

impl Dag {
    fn new(planes: usize, has_marks: bool, leaf_level: u32) -> Self {
        let leaf_words = match leaf_level {
            LEAF_LEVEL => planes * PLANE_WORDS,
            _ => byte_leaves::WORDS,
        };
        let records = [NODE_WORDS, leaf_words].map(|width| Records::new(width, 1));
        Self { planes, has_marks, leaf_level, has_copies: false, records }
    }

    #[inline(always)]
    fn records(&self, kind: Kind) -> &Records {
        &self.records[kind as usize]
    }

    fn is_empty(&self) -> bool {
        self.records.iter().all(|records| records.len() == 1)
    }

    #[inline(always)]
    pub fn nodes(&self) -> Nodes<'_> {
        Nodes(self.records(Kind::Node).words().as_chunks().0)
    }

    #[inline(always)]
    pub fn children(&self, id: Id) -> [Id; 4] {
        self.nodes().get(id).children()
    }

    pub fn quadrants(&self, Square { id, level, corner }: Square) -> [Square; 4] {
        let (children, half) = (self.children(id), 1 << (level - 1));
        [0, 1, 2, 3].map(|index| {
            let corner = Cell::new(corner.x + (index & 1) * half, corner.y + (index >> 1) * half);
            Square { id: children[index as usize], level: level - 1, corner }
        })
    }

    #[inline(always)]
    pub fn leaf_words(&self, leaf: Id) -> impl ExactSizeIterator<Item = u64> {
        self.records(Kind::Leaf).get(leaf & !LEAF).iter().map(|word| word.load(Relaxed))
    }

    /// Reads `N` words of a leaf, starting at word `first`.
    #[inline(always)]
    pub fn leaf_part<const N: usize>(&self, leaf: Id, first: usize) -> [u64; N] {
        let words = &self.records(Kind::Leaf).get(leaf & !LEAF)[first..][..N];
        std::array::from_fn(|index| words[index].load(Relaxed))
    }

    /// One bit plane of a leaf. The leaves must be of [`LEAF_LEVEL`].
    #[inline(always)]
    pub fn leaf(&self, id: Id, plane: usize) -> Leaf {
        let words = self.leaf_part::<PLANE_WORDS>(id, plane * PLANE_WORDS);
        std::array::from_fn(|row| (words[row / 2] >> (row % 2 * LEAF_SIDE)) as u32)
    }

    /// Prefetches a node, or the first plane of a leaf.
    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        let (kind, number) = Kind::of(id);
        let words = self.records(kind).get(number);
        prefetch(&words[0]);
        prefetch(&words[words.len().min(PLANE_WORDS) - 1]);
    }

    /// Prefetches the first plane of each of four leaves.
    #[inline(always)]
    pub fn prefetch_leaves(&self, leaves: Quad) {
        let records = self.records(Kind::Leaf);
        for id in ids(leaves) {
            let words =
                records.words().as_ptr().wrapping_add((id & !LEAF) as usize * records.width());
            prefetch(words);
            prefetch(words.wrapping_add(records.width().min(PLANE_WORDS) - 1));
        }
    }

    /// Reads one plane of the tile that four leaves make up, calling `take` with the index and the
    /// cells of each row.
    #[inline(always)]
    pub fn tile_rows(
        &self,
        [nw, ne, sw, se]: [Id; 4],
        plane: usize,
        mut take: impl FnMut(usize, u64),
    ) {
        const UPPER_ROW: u64 = u32::MAX as u64;
        for (top, pair) in [(0, [nw, ne]), (LEAF_SIDE, [sw, se])] {
            let records = self.records(Kind::Leaf);
            let [west, east] =
                pair.map(|id| &records.get(id & !LEAF)[plane * PLANE_WORDS..][..PLANE_WORDS]);
            for word in 0..PLANE_WORDS {
                let (west, east) = (west[word].load(Relaxed), east[word].load(Relaxed));
                take(top + 2 * word, west & UPPER_ROW | east << LEAF_SIDE);
                take(top + 2 * word + 1, west >> LEAF_SIDE | east & !UPPER_ROW);
            }
        }
    }

    /// Writes the cells of a tile-sized node, given by its four children, into `planes`.
    #[inline(always)]
    pub fn assemble(&self, children: [Id; 4], planes: &mut [Tile]) {
        if self.leaf_level != LEAF_LEVEL {
            return self.assemble_from_bytes(children, planes);
        }
        for (plane, Tile(rows)) in planes.iter_mut().enumerate() {
            self.tile_rows(children, plane, |row, cells| rows[row] = cells);
        }
    }

    pub fn bytes(&self) -> usize {
        self.records.iter().map(Records::bytes).sum()
    }
}
