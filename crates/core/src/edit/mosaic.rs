//! Making a huge pattern from many copies of a few squares.

use std::collections::BTreeMap;

use crate::{
    Cell, CellRect, Rule, Snapshot,
    cells::tree::{EMPTY, NodeStore, Root, TILE_LEVEL},
    geometry::PIVOT,
};

/// A division of the plane into equal squares, each of which is one node of a pattern's tree.
#[derive(Clone, Copy, Debug)]
pub struct Mosaic {
    level: u32,
}

impl Mosaic {
    /// Makes the mosaic whose squares are 2^`level` cells wide, for a level from 6 to 30.
    pub const fn new(level: u32) -> Self {
        assert!(level >= TILE_LEVEL && level <= 30);
        Self { level }
    }

    /// Returns the column and the row of the square that `cell` is in, and the same cell of square (0, 0).
    pub fn locate(self, cell: Cell) -> (Cell, Cell) {
        let square = Cell::new((cell.x - PIVOT.x) >> self.level, (cell.y - PIVOT.y) >> self.level);
        (square, cell.offset(-(square.x << self.level), -(square.y << self.level)))
    }

    /// Returns the pattern in which each of `squares` is a copy of one of the `pieces`, by its index.
    /// Of a piece, only what is in square (0, 0) is used.
    pub fn assemble(
        self,
        rule: Rule,
        pieces: &[Snapshot],
        squares: impl IntoIterator<Item = (Cell, usize)>,
    ) -> Snapshot {
        let mut store = NodeStore::new(rule);
        let mut node_of = |piece: &Snapshot| {
            let mut root = piece.add_to(&mut store);
            while root.level <= self.level {
                root = store.widened(root);
            }
            let south_east = store.dag.children(root.id)[3];
            (self.level + 1..root.level).fold(south_east, |id, _| store.dag.children(id)[0])
        };
        let pieces = Vec::from_iter(pieces.iter().map(&mut node_of));
        let squares = squares.into_iter().map(|(square, index)| (square, pieces[index]));
        let (mut nodes, mut level) = (BTreeMap::from_iter(squares), self.level);
        let middle = CellRect::spanning(Cell::new(-1, -1), Cell::new(0, 0));
        while !nodes.keys().all(|&square| middle.contains(square)) {
            let mut parents = BTreeMap::new();
            for (Cell { x, y }, id) in nodes {
                let children = parents.entry(Cell::new(x >> 1, y >> 1)).or_insert([EMPTY; 4]);
                children[(2 * (y & 1) + (x & 1)) as usize] = id;
            }
            nodes = parents.into_iter().map(|(square, ids)| (square, store.join(ids))).collect();
            level += 1;
        }
        let child = |(x, y)| nodes.get(&Cell::new(x, y)).copied().unwrap_or(EMPTY);
        let id = store.join([(-1, -1), (0, -1), (-1, 0), (0, 0)].map(child));
        let root = store.narrowed(Root { id, level: level + 1 });
        Snapshot::from_tree(rule, 0, store.dag.extract(root))
    }
}
