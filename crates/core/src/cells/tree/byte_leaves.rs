//! Quadtree leaves of 8 × 8 cells with a byte for each, which HashLife uses for rule tables and
//! marks. Those cost far more per cell than the bit-sliced kernel does, so it pays to memoise
//! smaller squares.

use super::{Dag, EMPTY, Id, NodeStore};
use crate::{
    Rule,
    cells::{
        bytes::{ByteTile, pack, unpack},
        tile::{SIDE, Tile},
    },
};

const BYTE_LEAF_LEVEL: u32 = 3;
const LEAF_SIDE: usize = 1 << BYTE_LEAF_LEVEL;

/// A byte leaf takes one word for each of its rows.
pub(super) const WORDS: usize = LEAF_SIDE;

/// The states of a 2 × 2 square of byte leaves, row by row.
pub(crate) type ByteSquare = [[u8; 2 * LEAF_SIDE]; 2 * LEAF_SIDE];

impl Dag {
    /// Copies a byte leaf into the first eight of `rows`, starting at `column`.
    #[inline(always)]
    fn copy_leaf<const N: usize>(&self, id: Id, rows: &mut [[u8; N]], column: usize) {
        for (row, word) in rows.iter_mut().zip(self.leaf_part::<WORDS>(id, 0)) {
            row[column..][..LEAF_SIDE].copy_from_slice(&word.to_le_bytes());
        }
    }

    #[inline(always)]
    pub fn assemble_bytes(&self, leaves: [Id; 4], square: &mut ByteSquare) {
        for (index, id) in leaves.into_iter().enumerate() {
            self.copy_leaf(id, &mut square[index / 2 * LEAF_SIDE..], index % 2 * LEAF_SIDE);
        }
    }

    pub(super) fn assemble_from_bytes(&self, children: [Id; 4], planes: &mut [Tile]) {
        fn copy(dag: &Dag, children: [Id; 4], half: usize, [x, y]: [usize; 2], to: &mut ByteTile) {
            for (index, id) in children.into_iter().enumerate().filter(|&(_, id)| id != EMPTY) {
                let [x, y] = [x + index % 2 * half, y + index / 2 * half];
                match half {
                    LEAF_SIDE => dag.copy_leaf(id, &mut to[y..], x),
                    _ => copy(dag, dag.children(id), half / 2, [x, y], to),
                }
            }
        }
        let mut bytes = [[0; SIDE]; SIDE];
        copy(self, children, SIDE / 2, [0, 0], &mut bytes);
        pack(&bytes, planes);
    }

    pub(super) fn byte_leaf_population(&self, id: Id) -> u64 {
        let counted = if self.has_marks { 1 } else { u8::MAX };
        let states = self.leaf_words(id).flat_map(u64::to_le_bytes);
        states.filter(|state| state & counted != 0).count() as u64
    }
}

impl NodeStore {
    pub fn of_bytes(rule: Rule) -> Self {
        Self::with(Dag::new(rule.planes(), rule.has_marks(), BYTE_LEAF_LEVEL))
    }

    pub(super) fn tile_of_bytes(&mut self, planes: &[Tile]) -> Id {
        fn cut(store: &mut NodeStore, from: &ByteTile, side: usize, [x, y]: [usize; 2]) -> Id {
            if side == LEAF_SIDE {
                return store.leaf_of_words(&byte_leaf_words(&from[y..], x));
            }
            let corner = |index: usize| [x + index % 2 * side / 2, y + index / 2 * side / 2];
            let children = [0, 1, 2, 3].map(|index| cut(store, from, side / 2, corner(index)));
            store.join(children)
        }
        let mut bytes = [[0; SIDE]; SIDE];
        unpack(planes, &mut bytes);
        cut(self, &bytes, SIDE, [0, 0])
    }
}

/// Cuts the words of a byte leaf from the first eight of `rows`, starting at `column`.
#[inline(always)]
pub(crate) fn byte_leaf_words<const N: usize>(rows: &[[u8; N]], column: usize) -> [u64; WORDS] {
    std::array::from_fn(|row| u64::from_le_bytes(rows[row][column..].as_chunks().0[0]))
}
