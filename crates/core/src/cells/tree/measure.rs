//! Measuring a quadtree, at a cost that follows its distinct nodes and not its cells.

use std::{cell::RefCell, num::Wrapping, sync::atomic::Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::{Dag, EMPTY, Id, LEAF, LEAF_LEVEL, PLANE_WORDS, Root, TILE_LEVEL};
use crate::{
    Cell, CellRect,
    cells::tile::{Tile, TilePos, occupied, set_bits},
};

impl Dag {
    /// The population of a node or leaf, saturating at `u64::MAX`. Each node caches its own.
    #[inline]
    pub fn rough_population(&self, id: Id) -> u64 {
        if id == EMPTY {
            return 0;
        } else if id & LEAF != 0 {
            return self.leaf_population(id);
        }
        let node = self.nodes().get(id);
        if node.population().load(Relaxed) == 0 {
            node.children().into_iter().for_each(|child| self.prefetch(child));
            let parts = node.children().into_iter().map(|child| self.rough_population(child));
            node.population().store(parts.fold(1, u64::saturating_add), Relaxed);
        }
        let stored = node.population().load(Relaxed);
        stored - u64::from(stored < u64::MAX)
    }

    #[inline]
    fn leaf_population(&self, id: Id) -> u64 {
        if self.leaf_level != LEAF_LEVEL {
            return self.byte_leaf_population(id);
        }
        let plane = |plane| self.leaf_part::<PLANE_WORDS>(id, plane * PLANE_WORDS);
        let mut counted = plane(0);
        for words in (1..self.planes).map(plane) {
            counted.iter_mut().zip(words).for_each(|(counted, word)| *counted |= word);
        }
        if self.has_marks {
            counted.iter_mut().zip(plane(1)).for_each(|(counted, even)| *counted &= !even);
        }
        counted.iter().map(|word| word.count_ones()).sum::<u32>().into()
    }

    pub fn population(&self, root: Root) -> u128 {
        let known = |id, _| {
            Some(self.rough_population(id)).filter(|&rough| rough < u64::MAX).map(u128::from)
        };
        self.fold(root, known, |parts, _| parts.into_iter().sum())
    }

    /// The number of non-empty tiles, saturating at `u64::MAX`.
    pub fn tile_count(&self, root: Root) -> u64 {
        let known = |id, level| {
            let tiles = || self.children(id).into_iter().filter(|&child| child != EMPTY).count();
            (id == EMPTY || level == TILE_LEVEL + 1).then(|| tiles() as u64)
        };
        self.fold(root, known, |parts, _| parts.into_iter().fold(0, u64::saturating_add))
    }

    pub fn bounds(&self, root: Root) -> Option<CellRect> {
        let scratch = RefCell::new(vec![Tile::EMPTY; self.planes]);
        // Each node's bounds are relative to its own corner, so that they hold wherever it appears.
        let moved = |rect: CellRect, Cell { x, y }| rect.moved_to(rect.corner().offset(x, y));
        let known = |id, level| match id {
            EMPTY => Some(None),
            _ if level == TILE_LEVEL => {
                let (mut planes, pos) = (scratch.borrow_mut(), TilePos::default());
                self.assemble(self.children(id), &mut planes);
                let back = Cell::new(-pos.rect().left, -pos.rect().top);
                Some(occupied(&planes).bounds(pos).map(|rect| moved(rect, back)))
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
        self.fold(root, known, combine).map(|rect| moved(rect, root.square().corner))
    }

    /// The second moment of the cells, in wrapping arithmetic. Each cell's x and y are mixed into
    /// one number, and the squares of those numbers are summed, with a weight for each state.
    pub fn sum_of_squares(&self, root: Root) -> Wrapping<u64> {
        /// The sums of the cells' mixed coordinates to the powers 0, 1 and 2, relative to a node's
        /// own corner.
        type Sums = [Wrapping<u64>; 3];
        let moved = |[count, sum, squares]: Sums, x: i64, y: i64| {
            // Any large odd factor keeps a move along one axis from passing for one along the other.
            let by = Wrapping(x as u64) + Wrapping(y as u64) * Wrapping(0x9e37_79b9_7f4a_7c15);
            [count, sum + count * by, squares + (sum + sum + count * by) * by]
        };
        let add = |one: Sums, other: Sums| [0, 1, 2].map(|power| one[power] + other[power]);
        let scratch = RefCell::new(vec![Tile::EMPTY; self.planes]);
        let of_tile = |id| {
            let (mut planes, mut sums) = (scratch.borrow_mut(), Sums::default());
            self.assemble(self.children(id), &mut planes);
            for (index, Tile(rows)) in planes.iter().enumerate() {
                let cells =
                    (0..).zip(rows).flat_map(|(y, &row)| set_bits(row).map(move |x| (x, y)));
                let weight = [(1 << (2 * index)) * 2 - 1, 0, 0].map(Wrapping);
                sums = cells.map(|(x, y)| moved(weight, x as i64, y)).fold(sums, add);
            }
            sums
        };
        let known = |id, level| match id {
            EMPTY => Some(Sums::default()),
            _ => (level == TILE_LEVEL).then(|| of_tile(id)),
        };
        let combine = |parts: [Sums; 4], level: u32| {
            let placed = (0i64..).zip(parts).map(|(index, part)| {
                moved(part, (index & 1) << (level - 1), (index >> 1) << (level - 1))
            });
            placed.fold(Sums::default(), add)
        };
        let corner = root.square().corner;
        moved(self.fold(root, known, combine), corner.x, corner.y)[2]
    }

    /// Computes a value for `root`, visiting each distinct node once. `known` may give the value of
    /// a node from its id and level. Otherwise `combine` makes it from the values of the four
    /// children.
    fn fold<T: Copy>(
        &self,
        root: Root,
        known: impl Fn(Id, u32) -> Option<T>,
        combine: impl Fn([T; 4], u32) -> T,
    ) -> T {
        fn visit<T: Copy>(
            dag: &Dag,
            Root { id, level }: Root,
            rules: &(impl Fn(Id, u32) -> Option<T>, impl Fn([T; 4], u32) -> T),
            seen: &mut FxHashMap<Id, T>,
        ) -> T {
            if let Some(&figure) = seen.get(&id) {
                return figure;
            }
            let figure = rules.0(id, level).unwrap_or_else(|| {
                let children = dag.children(id);
                children.into_iter().for_each(|child| dag.prefetch(child));
                let part = |id| visit(dag, Root { id, level: level - 1 }, rules, seen);
                rules.1(children.map(part), level)
            });
            seen.insert(id, figure);
            figure
        }
        visit(self, root, &(known, combine), &mut FxHashMap::default())
    }
}
