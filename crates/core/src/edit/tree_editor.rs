//! Cutting, merging, moving and turning quadtrees. Each operation is memoised, so its cost grows
//! with the number of distinct nodes and not with the number of cells.

use std::{array, iter};

use rustc_hash::FxHashMap;

use crate::{
    Cell, CellRect, LimitError, Orientation, Snapshot,
    cells::{
        tile::{SIDE, Tile, TilePos, occupied},
        tree::{EMPTY, Id, NodeStore, Root, Square, TILE_LEVEL, Tree, WORLD_LEVEL},
    },
    geometry::PIVOT,
};

/// The largest snapshot that can be edited, and the most nodes that an editor may make. They limit
/// an operation to about a second.
const MAX_BYTES: usize = 128 << 20;
const MAX_STEPS: usize = 1 << 20;

pub(crate) struct TreeEditor {
    store: NodeStore,
    steps: usize,
}

/// The nodes that an operation has already made, keyed by their inputs.
type Memo<K> = FxHashMap<K, Id>;

impl TreeEditor {
    /// Makes an editor that holds the cells of `snapshot`, and returns it with their root.
    pub fn with(snapshot: &Snapshot) -> Result<(Self, Root), LimitError> {
        let mut editor = Self { store: NodeStore::new(snapshot.rule()), steps: 0 };
        let root = editor.add(snapshot)?;
        Ok((editor, root))
    }

    /// Adds the cells of another snapshot, which must have as many bit planes as the editor's
    /// first.
    pub fn add(&mut self, snapshot: &Snapshot) -> Result<Root, LimitError> {
        if snapshot.bytes() > MAX_BYTES {
            return Err(LimitError::EditSize);
        }
        Ok(snapshot.add_to(&mut self.store))
    }

    pub fn finish(mut self, root: Root) -> Tree {
        let root = self.store.narrowed(root);
        self.store.dag.extract(root)
    }

    fn step(&mut self) -> Result<(), LimitError> {
        self.steps += 1;
        if self.steps > MAX_STEPS { Err(LimitError::EditSize) } else { Ok(()) }
    }

    fn planes(&self, tile: Id) -> Vec<Tile> {
        let mut planes = vec![Tile::EMPTY; self.store.dag.planes];
        self.store.dag.assemble(self.store.dag.children(tile), &mut planes);
        planes
    }

    fn join(
        &mut self,
        mut child: impl FnMut(&mut Self, usize) -> Result<Id, LimitError>,
    ) -> Result<Id, LimitError> {
        let children = [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        Ok(self.store.join(children))
    }

    fn widened_to(&mut self, mut root: Root, level: u32) -> Root {
        while root.level < level {
            root = self.store.widened(root);
        }
        root
    }

    /// Keeps the cells inside `rect` if `inside` is true, and otherwise those outside it.
    pub fn cut(&mut self, root: Root, rect: CellRect, inside: bool) -> Result<Root, LimitError> {
        Ok(Root { id: self.cut_square(root.square(), rect, inside, &mut Memo::default())?, ..root })
    }

    fn cut_square(
        &mut self,
        square: Square,
        rect: CellRect,
        inside: bool,
        made: &mut Memo<(Id, [i64; 4])>,
    ) -> Result<Id, LimitError> {
        let shared = match rect.intersection(square.rect()) {
            _ if square.id == EMPTY => return Ok(EMPTY),
            None => return Ok(if inside { EMPTY } else { square.id }),
            Some(all) if all == square.rect() => return Ok(if inside { square.id } else { EMPTY }),
            Some(shared) => shared,
        };
        let Cell { x, y } = square.corner;
        let key =
            (square.id, [shared.left - x, shared.top - y, shared.right - x, shared.bottom - y]);
        if let Some(&id) = made.get(&key) {
            return Ok(id);
        }
        self.step()?;
        let id = if square.level == TILE_LEVEL {
            let mut planes = self.planes(square.id);
            let mask = Tile::mask(TilePos::of(square.corner), rect);
            for plane in &mut planes {
                plane.combine(&mask, |cells, mask| cells & if inside { mask } else { !mask });
            }
            self.store.tile(&planes)
        } else {
            let quadrants = self.store.dag.quadrants(square);
            self.join(|this, index| this.cut_square(quadrants[index], rect, inside, made))?
        };
        made.insert(key, id);
        Ok(id)
    }

    /// Merges two trees. Where both have a cell, that of `over` is kept, or neither is if `cancel`
    /// is true.
    pub fn merge(&mut self, under: Root, over: Root, cancel: bool) -> Result<Root, LimitError> {
        let level = under.level.max(over.level);
        let pair = [under, over].map(|root| self.widened_to(root, level).id);
        Ok(Root { id: self.merge_nodes(pair, level, cancel, &mut Memo::default())?, level })
    }

    fn merge_nodes(
        &mut self,
        pair @ [under, over]: [Id; 2],
        level: u32,
        cancel: bool,
        made: &mut Memo<[Id; 2]>,
    ) -> Result<Id, LimitError> {
        if under == EMPTY || over == EMPTY {
            return Ok(under | over);
        } else if let Some(&id) = made.get(&pair) {
            return Ok(id);
        }
        self.step()?;
        let id = if level == TILE_LEVEL {
            let (mut planes, mut over) = (self.planes(under), self.planes(over));
            let (taken, covered) = (occupied(&planes).into_owned(), occupied(&over).into_owned());
            for (plane, over) in iter::zip(&mut planes, &mut over) {
                if cancel {
                    over.combine(&taken, |cells, taken| cells & !taken);
                }
                plane.combine(&covered, |cells, covered| cells & !covered);
                plane.combine(over, |a, b| a | b);
            }
            self.store.tile(&planes)
        } else {
            let children = pair.map(|id| self.store.dag.children(id));
            self.join(|this, index| {
                this.merge_nodes(children.map(|ids| ids[index]), level - 1, cancel, made)
            })?
        };
        made.insert(pair, id);
        Ok(id)
    }

    /// Turns the cells together with their `frame`, and moves them so that the frame's top-left
    /// cell is at `corner`.
    pub fn place(
        &mut self,
        root: Root,
        frame: CellRect,
        orientation: Orientation,
        corner: Cell,
    ) -> Result<Root, LimitError> {
        let id = match orientation {
            Orientation::SAME => root.id,
            _ => self.turn(root.id, root.level, orientation, &mut Memo::default())?,
        };
        // The tree was turned about the pivot, which also moved the frame, so the shift is measured
        // from where the frame is now.
        let [one, other] = [frame.corner(), Cell::new(frame.right - 1, frame.bottom - 1)]
            .map(|cell| orientation.cell(cell, CellRect::of_square(PIVOT, 0)));
        let by = |to: i64, from: i64| i128::from(to) - i128::from(from);
        let shift = [by(corner.x, one.x.min(other.x)), by(corner.y, one.y.min(other.y))];
        self.shift(Root { id, ..root }, shift)
    }

    fn turn(
        &mut self,
        from: Id,
        level: u32,
        orientation: Orientation,
        made: &mut Memo<Id>,
    ) -> Result<Id, LimitError> {
        if from == EMPTY {
            return Ok(EMPTY);
        } else if let Some(&id) = made.get(&from) {
            return Ok(id);
        }
        self.step()?;
        let id = if level == TILE_LEVEL {
            let mut planes = self.planes(from);
            planes.iter_mut().for_each(|plane| plane.turn(orientation));
            self.store.tile(&planes)
        } else {
            let children = self.store.dag.children(from);
            self.join(|this, index| {
                let [x, y] = [0, 1]
                    .map(|axis| (index >> axis & 1) ^ usize::from(orientation.reverses[axis]));
                let source = if orientation.swaps { 2 * x + y } else { 2 * y + x };
                this.turn(children[source], level - 1, orientation, made)
            })?
        };
        made.insert(from, id);
        Ok(id)
    }

    fn shift(&mut self, root: Root, by: [i128; 2]) -> Result<Root, LimitError> {
        let reach = (1 << (root.level - 1)) + by[0].abs().max(by[1].abs());
        let level = reach.ilog2() + 2;
        let wide = self.widened_to(root, level + 1);
        let offset = by.map(|by| (1 << (level - 1)) - by);
        let id =
            self.window(self.store.dag.children(wide.id), level, offset, &mut Memo::default())?;
        let root = self.store.narrowed(Root { id, level });
        if root.level > WORLD_LEVEL { Err(LimitError::Coordinates) } else { Ok(root) }
    }

    /// Returns the node of `level` that lies `offset` cells into a 2 × 2 group of nodes of that
    /// level. At each level the offset is the same all over the tree, so the `four` nodes alone are
    /// enough as the memo's key.
    fn window(
        &mut self,
        four: [Id; 4],
        level: u32,
        offset: [i128; 2],
        made: &mut Memo<[Id; 4]>,
    ) -> Result<Id, LimitError> {
        if four == [EMPTY; 4] || offset == [0, 0] {
            return Ok(four[0]);
        } else if let Some(&id) = made.get(&four) {
            return Ok(id);
        }
        self.step()?;
        let id = if level == TILE_LEVEL {
            let tiles = four.map(|id| self.planes(id));
            let [x, y] = offset.map(|cells| cells as usize);
            let plane = |plane: usize| {
                Tile(array::from_fn(|row| {
                    let (west, row) = ((y + row) / SIDE * 2, (y + row) % SIDE);
                    let [west, east] =
                        [west, west + 1].map(|tile| u128::from(tiles[tile][plane].0[row]));
                    ((west | east << SIDE) >> x) as u64
                }))
            };
            let planes: Vec<Tile> = (0..self.store.dag.planes).map(plane).collect();
            self.store.tile(&planes)
        } else {
            let parts = four.map(|id| self.store.dag.children(id));
            let part = |x: usize, y: usize| parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
            let [left, top] = offset.map(|cells| (cells >> (level - 1)) as usize);
            let within = offset.map(|cells| cells % (1 << (level - 1)));
            self.join(|this, index| {
                let (x, y) = (left + index % 2, top + index / 2);
                let four = [part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)];
                this.window(four, level - 1, within, made)
            })?
        };
        made.insert(four, id);
        Ok(id)
    }
}
