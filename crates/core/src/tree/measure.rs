//! Figures about a tree, at a cost that follows its nodes and not its cells.

use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::{Dag, EMPTY, Id, LEAF, LEAF_SIDE, Root, TILE_LEVEL};
use crate::{
    Cell, CellRect,
    tile::{Tile, TilePos, occupied},
};

impl Dag {
    /// The population of a node or leaf, up to `u64::MAX`.
    #[inline]
    pub fn rough_population(&self, id: Id) -> u64 {
        if id & LEAF != 0 {
            let union =
                |row: usize| self.leaf(id).iter().fold(0, |union, plane| union | plane[row]);
            return (0..LEAF_SIDE).map(|row| u64::from(union(row).count_ones())).sum();
        }
        let node = &self.nodes[id as usize];
        if id != EMPTY && node.population.load(Relaxed) == 0 {
            let total = node
                .children
                .into_iter()
                .map(|child| self.rough_population(child))
                .fold(0, u64::saturating_add);
            node.population.store(total, Relaxed);
        }
        node.population.load(Relaxed)
    }

    pub fn population(&self, root: Root) -> u128 {
        let known = |id, _| {
            Some(self.rough_population(id)).filter(|&rough| rough < u64::MAX).map(u128::from)
        };
        self.fold(root, &known, &|parts, _| parts.into_iter().sum(), &mut FxHashMap::default())
    }

    /// The number of tiles that are not empty, up to `u64::MAX`.
    pub fn tile_count(&self, root: Root) -> u64 {
        let known =
            |id, level| (id == EMPTY || level == TILE_LEVEL).then_some(u64::from(id != EMPTY));
        self.fold(
            root,
            &known,
            &|parts, _| parts.into_iter().fold(0, u64::saturating_add),
            &mut FxHashMap::default(),
        )
    }

    pub fn bounds(&self, root: Root) -> Option<CellRect> {
        // Each node's bounds are from its own corner.
        let moved = |rect: CellRect, Cell { x, y }| CellRect {
            left: rect.left + x,
            top: rect.top + y,
            right: rect.right + x,
            bottom: rect.bottom + y,
        };
        let known = |id, level| match id {
            EMPTY => Some(None),
            _ if level == TILE_LEVEL => {
                let (mut planes, pos) = (vec![Tile::EMPTY; self.planes], TilePos::default());
                self.assemble(self.children(id), &mut planes);
                Some(
                    occupied(&planes)
                        .bounds(pos)
                        .map(|rect| moved(rect, Cell::new(-pos.rect().left, -pos.rect().top))),
                )
            }
            _ => None,
        };
        let combine = |parts: [Option<CellRect>; 4], level: u32| {
            let corner =
                |index: i64| Cell::new((index & 1) << (level - 1), (index >> 1) << (level - 1));
            (0..)
                .zip(parts)
                .filter_map(|(index, part)| Some(moved(part?, corner(index))))
                .reduce(CellRect::union)
        };
        self.fold(root, &known, &combine, &mut FxHashMap::default())
            .map(|rect| moved(rect, root.square().corner))
    }

    /// A figure that is either `known` for a node at its level, or comes from its children's.
    fn fold<T: Copy>(
        &self,
        Root { id, level }: Root,
        known: &impl Fn(Id, u32) -> Option<T>,
        combine: &impl Fn([T; 4], u32) -> T,
        seen: &mut FxHashMap<Id, T>,
    ) -> T {
        if let Some(&figure) = seen.get(&id) {
            return figure;
        }
        let figure = known(id, level).unwrap_or_else(|| {
            combine(
                self.children(id)
                    .map(|id| self.fold(Root { id, level: level - 1 }, known, combine, seen)),
                level,
            )
        });
        seen.insert(id, figure);
        figure
    }
}
