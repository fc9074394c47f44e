//! Making a new quadtree from an old one, by editing tiles or by changing the rule.

use rustc_hash::FxHashMap;

use super::{EMPTY, Id, NodeStore, Root, Square, TILE_LEVEL, Tree};
use crate::{
    CellRect, LimitError, Rule,
    cells::tile::{Tile, TilePos, clipped},
};

/// The most squares that [`Tree::mapped`] will cut along the edge of a bounded grid.
const MAX_CUTS: usize = 1 << 21;

impl NodeStore {
    /// Returns a root that has the cells of `root` and those of `tiles`.
    pub fn overlay<'a>(
        &mut self,
        root: Root,
        tiles: impl Iterator<Item = (TilePos, &'a [Tile])>,
    ) -> Root {
        self.edit(root, tiles.collect(), |planes, added| {
            planes
                .iter_mut()
                .zip(*added)
                .for_each(|(plane, added)| plane.combine(added, |a, b| a | b));
        })
    }

    /// Returns `root` with some tiles edited. `apply` is called for each item, with the planes of
    /// the tile at the item's position, which must be inside the world.
    pub fn edit<T>(
        &mut self,
        mut root: Root,
        mut items: Vec<(TilePos, T)>,
        apply: impl Fn(&mut [Tile], &T),
    ) -> Root {
        for (pos, _) in &items {
            while !root.square().rect().encloses(pos.rect()) {
                root = self.widened(root);
            }
        }
        let mut planes = vec![Tile::EMPTY; self.dag.planes];
        let id = self.edit_square(root.square(), &mut items, &mut planes, &apply);
        self.narrowed(Root { id, ..root })
    }

    /// Returns `root` with `apply` done to every tile in the row of tiles from `first` to just before
    /// the column `end`. The time does not depend on how many tiles that is, but on how many differ.
    pub fn edit_row(
        &mut self,
        root: Root,
        (first, end): (TilePos, i64),
        apply: impl Fn(&mut [Tile]),
    ) -> Root {
        let row = first.rect().union(TilePos { x: end - 1, ..first }.rect());
        let mut root = root;
        while !root.square().rect().encloses(row) {
            root = self.widened(root);
        }
        let id = self.edit_row_in(root.square(), row, &mut FxHashMap::default(), &apply);
        self.narrowed(Root { id, ..root })
    }

    /// `crossed` has the new ids of the squares, with their levels, that the row runs right through.
    fn edit_row_in(
        &mut self,
        square: Square,
        row: CellRect,
        crossed: &mut FxHashMap<(Id, u32), Id>,
        apply: &impl Fn(&mut [Tile]),
    ) -> Id {
        let Some(shared) = square.rect().intersection(row) else { return square.id };
        let key = (shared.width() == square.rect().width()).then_some((square.id, square.level));
        if let Some(&known) = key.and_then(|key| crossed.get(&key)) {
            return known;
        }
        let id = if square.level == TILE_LEVEL {
            let mut planes = vec![Tile::EMPTY; self.dag.planes];
            self.dag.assemble(self.dag.children(square.id), &mut planes);
            apply(&mut planes);
            self.tile(&planes)
        } else {
            let quadrants = self.dag.quadrants(square);
            let children = quadrants.map(|part| self.edit_row_in(part, row, crossed, apply));
            self.join(children)
        };
        crossed.extend(key.map(|key| (key, id)));
        id
    }

    fn edit_square<T>(
        &mut self,
        square: Square,
        items: &mut [(TilePos, T)],
        planes: &mut [Tile],
        apply: &impl Fn(&mut [Tile], &T),
    ) -> Id {
        if items.is_empty() {
            return square.id;
        }
        if square.level == TILE_LEVEL {
            self.dag.assemble(self.dag.children(square.id), planes);
            items.iter().for_each(|(_, item)| apply(planes, item));
            return self.tile(planes);
        }
        let quadrants = self.dag.quadrants(square);
        let middle = TilePos::of(quadrants[3].corner);
        let (north, south) = partition(items, |pos| pos.y < middle.y);
        let (nw, ne) = partition(north, |pos| pos.x < middle.x);
        let (sw, se) = partition(south, |pos| pos.x < middle.x);
        let mut quadrants = quadrants.into_iter();
        let children = [nw, ne, sw, se].map(|items| {
            quadrants
                .next()
                .map_or(EMPTY, |quadrant| self.edit_square(quadrant, items, planes, apply))
        });
        self.join(children)
    }
}

type Halves<'a, T> = (&'a mut [(TilePos, T)], &'a mut [(TilePos, T)]);

/// Splits `items` into those whose position passes `test`, and the rest.
fn partition<T>(items: &mut [(TilePos, T)], test: impl Fn(TilePos) -> bool) -> Halves<'_, T> {
    let mut passed = 0;
    for index in 0..items.len() {
        if test(items[index].0) {
            items.swap(passed, index);
            passed += 1;
        }
    }
    items.split_at_mut(passed)
}

impl Tree {
    /// Crops the tree to the grid of `rule`, and has `convert` put each tile into that rule's
    /// states.
    pub fn mapped(
        &self,
        rule: Rule,
        convert: impl Fn(&[Tile], &mut [Tile]),
    ) -> Result<Self, LimitError> {
        let mut mapping = Mapping {
            tree: self,
            store: NodeStore::new(rule),
            rect: rule.grid().rect(),
            convert,
            whole: FxHashMap::default(),
            cuts: 0,
        };
        let id = mapping.map(self.root.square())?;
        let root = mapping.store.narrowed(Root { id, ..self.root });
        Ok(mapping.store.into_tree(root))
    }
}

struct Mapping<'a, F> {
    tree: &'a Tree,
    store: NodeStore,
    rect: CellRect,
    convert: F,
    /// The new id of each node that lay wholly inside the grid, so that its other copies need no
    /// work.
    whole: FxHashMap<Id, Id>,
    cuts: usize,
}

impl<F: Fn(&[Tile], &mut [Tile])> Mapping<'_, F> {
    fn map(&mut self, square: Square) -> Result<Id, LimitError> {
        let is_whole = self.rect.encloses(square.rect());
        if square.id == EMPTY || self.rect.intersection(square.rect()).is_none() {
            return Ok(EMPTY);
        } else if let Some(&known) = self.whole.get(&square.id).filter(|_| is_whole) {
            return Ok(known);
        }
        self.cuts += usize::from(!is_whole);
        if self.cuts > MAX_CUTS {
            return Err(LimitError::PatternSize);
        }

        let dag = &self.tree.dag;
        let id = if square.level == TILE_LEVEL {
            let mut from = vec![Tile::EMPTY; dag.planes];
            let mut to = vec![Tile::EMPTY; self.store.dag.planes];
            dag.assemble(dag.children(square.id), &mut from);
            (self.convert)(&clipped(&from, TilePos::of(square.corner), self.rect), &mut to);
            self.store.tile(&to)
        } else {
            let [nw, ne, sw, se] = dag.quadrants(square);
            let children = [self.map(nw)?, self.map(ne)?, self.map(sw)?, self.map(se)?];
            self.store.join(children)
        };
        if is_whole {
            self.whole.insert(square.id, id);
        }
        Ok(id)
    }
}
