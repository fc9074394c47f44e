//! Reading a quadtree's cells: one cell, tile by tile, or row by row.

use super::{Dag, EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, PLANE_WORDS, Root, Square, TILE_LEVEL};
use crate::{
    Cell,
    cells::tile::{MAX_PLANES, Tile, TilePos, state_at},
};

/// A depth-first walk over a quadtree's non-empty tiles. It gives them in Z-order, which keeps
/// neighbours close together.
pub(crate) struct TileWalk {
    waiting: Vec<Square>,
    planes: Vec<Tile>,
}

impl TileWalk {
    pub fn new((dag, root): (&Dag, Root)) -> Self {
        Self { waiting: vec![root.square()], planes: vec![Tile::EMPTY; dag.planes] }
    }

    pub fn next(&mut self, dag: &Dag) -> Option<(TilePos, &[Tile])> {
        loop {
            let square = self.waiting.pop()?;
            if square.level == TILE_LEVEL {
                dag.assemble(dag.children(square.id), &mut self.planes);
                return Some((TilePos::of(square.corner), &self.planes));
            }
            let quadrants = dag.quadrants(square).into_iter().rev();
            self.waiting.extend(quadrants.filter(|quadrant| quadrant.id != EMPTY));
        }
    }
}

impl Dag {
    pub fn state(&self, root: Root, cell: Cell) -> u8 {
        let mut square = root.square();
        while square.level > TILE_LEVEL {
            match self.quadrants(square).into_iter().find(|quadrant| quadrant.rect().contains(cell))
            {
                Some(quadrant) => square = quadrant,
                None => return 0,
            }
        }
        let mut planes = vec![Tile::EMPTY; self.planes];
        self.assemble(self.children(square.id), &mut planes);
        state_at(&planes, cell)
    }

    pub fn for_each_tile(&self, root: Root, visit: &mut impl FnMut(TilePos, &[Tile])) {
        let mut walk = TileWalk::new((self, root));
        while let Some((pos, planes)) = walk.next(self) {
            visit(pos, planes);
        }
    }

    /// Visits every row of every non-empty leaf in reading order. `visit` gets the row's first
    /// cell, and its word in each plane.
    pub fn try_for_each_row<E>(
        &self,
        root: Root,
        mut visit: impl FnMut(Cell, &[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Square { id, level, corner } = root.square();
        self.walk_strip(&[(corner.x, id)], corner.y, level, &mut visit)
    }

    /// Visits the rows of a `strip`: the squares of one `level` that share the edge `top`, each
    /// with its left edge, from left to right.
    fn walk_strip<E>(
        &self,
        strip: &[(i64, Id)],
        top: i64,
        level: u32,
        visit: &mut impl FnMut(Cell, &[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        if level == LEAF_LEVEL {
            let mut words = [0; MAX_PLANES];
            return (0..LEAF_SIDE).try_for_each(|row| {
                strip.iter().try_for_each(|&(left, id)| {
                    for (plane, word) in words[..self.planes].iter_mut().enumerate() {
                        let [pair] = self.leaf_part(id, plane * PLANE_WORDS + row / 2);
                        *word = ((pair >> (row % 2 * LEAF_SIDE)) as u32).into();
                    }
                    visit(Cell::new(left, top + row as i64), &words[..self.planes])
                })
            });
        }
        let half = 1 << (level - 1);
        for (west, top) in [(0, top), (2, top + half)] {
            let children = strip.iter().flat_map(|&(left, id)| {
                [(left, self.children(id)[west]), (left + half, self.children(id)[west + 1])]
            });
            let strip: Vec<_> = children.filter(|&(_, id)| id != EMPTY).collect();
            if !strip.is_empty() {
                self.walk_strip(&strip, top, level - 1, visit)?;
            }
        }
        Ok(())
    }
}
