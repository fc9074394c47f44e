//! Building a snapshot from cells that arrive in any order, as they do from a pattern file.

use rustc_hash::FxHashMap;

use super::{
    packed::Packed,
    snapshot::CellRun,
    tile::{SIDE, Tile, TilePos, bit_run, counted, occupied, planes_of, within_tile},
    tree::{NodeStore, Root},
};
use crate::{Cell, CellRect, Grid, LimitError, Rule, Snapshot};

/// When the builder holds this many tile planes (128 MiB), it moves them into a quadtree, which
/// stores sparse or repeating cells in far less memory.
const MAX_LOOSE_PLANES: usize = 1 << 18;

/// One long row of cells is the shape that wastes the most memory in tiles. While the pattern is
/// only that, its tiles move into the quadtree each time they reach this many planes.
const MAX_ROW_PLANES: usize = 1 << 14;

/// A run that fills a row of this many tiles goes straight into the quadtree, where they are all one.
const MIN_TREE_RUN_TILES: i64 = 1 << 12;

/// These three limits keep a few bytes of input from asking for hours or terabytes. They bound the
/// tiles started, the tile rows that long runs fill, and the size of the quadtree.
const MAX_TILES: u64 = 1 << 22;
const MAX_FILLED_ROWS: u64 = 1 << 25;
const MAX_TREE_BYTES: usize = 1 << 30;

pub(crate) struct SnapshotBuilder {
    rule: Rule,
    planes: usize,
    /// For each tile position, the index in `tiles` of its first plane.
    index: FxHashMap<TilePos, usize>,
    tiles: Vec<Tile>,
    /// The last tile that was written, with its index. Most writes land in the same tile again.
    latest: Option<(TilePos, usize)>,
    tree: Option<(NodeStore, Root)>,
    /// The row of cells that [`Self::is_one_row`] saw first, as the y of its tiles and a mask of
    /// the row within them.
    first_row: Option<(i64, u64)>,
    tiles_started: u64,
    filled_rows: u64,
}

impl SnapshotBuilder {
    pub fn new(rule: Rule) -> Self {
        let (index, tiles) = Default::default();
        Self {
            rule,
            planes: rule.planes(),
            index,
            tiles,
            latest: None,
            tree: None,
            first_row: None,
            tiles_started: 0,
            filled_rows: 0,
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Sets a run of cells. They must still be empty, and the rule must have the run's state.
    pub fn fill(&mut self, CellRun { first, length, state }: CellRun) -> Result<(), LimitError> {
        if state == 0 {
            return Ok(());
        }
        self.filled_rows += length / SIDE as u64;
        if self.filled_rows > MAX_FILLED_ROWS || length / SIDE as u64 > MAX_TILES {
            return Err(LimitError::PatternSize);
        }
        let end = first.x.saturating_add(length as i64);
        if !CellRect::WORLD.contains(first) || end > CellRect::WORLD.right {
            return Err(LimitError::Coordinates);
        }
        let mut cell = first;
        while cell.x < end {
            let (column, row) = within_tile(cell);
            let count = (SIDE - column).min((end - cell.x) as usize);
            let paint = |planes: &mut [Tile]| {
                for (index, plane) in planes.iter_mut().enumerate() {
                    plane.0[row] |=
                        bit_run(column, count) * u64::from(planes_of(state) >> index & 1);
                }
            };
            let (pos, tiles) = (TilePos::of(cell), (end - cell.x) / SIDE as i64);
            if column == 0 && tiles >= MIN_TREE_RUN_TILES {
                let (store, root) =
                    self.tree.get_or_insert_with(|| (NodeStore::new(self.rule), Root::EMPTY));
                *root = store.edit_row(*root, (pos, pos.x + tiles), paint);
                if store.bytes() > MAX_TREE_BYTES {
                    return Err(LimitError::PatternSize);
                }
                cell.x += tiles * SIDE as i64;
            } else {
                paint(self.tile(pos)?);
                cell.x += count as i64;
            }
        }
        Ok(())
    }

    /// Makes alive the cells whose bits are set in `word`. Bit 0 is the cell `first`.
    pub fn fill_word(&mut self, first: Cell, word: u64) -> Result<(), LimitError> {
        let (pos, (column, row)) = (TilePos::of(first), within_tile(first));
        let spread = u128::from(word) << column;
        for (pos, part) in [(pos, spread as u64), (pos.offset((1, 0)), (spread >> SIDE) as u64)] {
            if part != 0 {
                self.tile(pos)?[0].0[row] |= part;
            }
        }
        Ok(())
    }

    /// Makes alive each cell for which `cells` gives `true`, in a row that starts at `first`.
    pub fn fill_row(
        &mut self,
        mut first: Cell,
        cells: impl Iterator<Item = bool>,
    ) -> Result<(), LimitError> {
        let (mut word, mut column) = (0, 0);
        for is_alive in cells {
            word |= u64::from(is_alive) << column;
            column += 1;
            if column == u64::BITS {
                self.fill_word(first, word)?;
                first.x = first.x.saturating_add(64);
                word = 0;
                column = 0;
            }
        }
        self.fill_word(first, word)
    }

    /// Makes `cells` alive. They are sorted by tile first, so that their order affects neither the
    /// time taken nor whether a limit is reached.
    pub fn fill_cells(&mut self, mut cells: Vec<Cell>) -> Result<(), LimitError> {
        cells.sort_unstable_by_key(|&cell| TilePos::of(cell));
        cells.into_iter().try_for_each(|cell| self.fill_word(cell, 1))
    }

    /// The planes of the tile at `pos`, to add cells to. They lack any cells that have already
    /// moved into the quadtree.
    #[inline]
    pub fn tile(&mut self, pos: TilePos) -> Result<&mut [Tile], LimitError> {
        let index = match self.latest {
            Some((latest, index)) if latest == pos => index,
            _ => match self.index.get(&pos) {
                Some(&index) => index,
                None => self.start_tile(pos)?,
            },
        };
        self.latest = Some((pos, index));
        Ok(&mut self.tiles[index..][..self.planes])
    }

    fn start_tile(&mut self, pos: TilePos) -> Result<usize, LimitError> {
        let world =
            [CellRect::WORLD.left, CellRect::WORLD.right].map(|x| TilePos::of(Cell::new(x, 0)).x);
        if !(world[0]..world[1]).contains(&pos.x) || !(world[0]..world[1]).contains(&pos.y) {
            return Err(LimitError::Coordinates);
        }
        self.tiles_started += self.planes as u64;
        if self.tiles_started > MAX_TILES {
            return Err(LimitError::PatternSize);
        }
        if self.tiles.len() + self.planes > MAX_LOOSE_PLANES
            || self.index.len() == MAX_ROW_PLANES / self.planes && self.is_one_row()
        {
            self.move_into_tree()?;
        }
        let index = self.tiles.len();
        self.index.insert(pos, index);
        self.tiles.resize(index + self.planes, Tile::EMPTY);
        Ok(index)
    }

    /// Whether the loose tiles hold a single row of cells, and it is the first row of the pattern.
    fn is_one_row(&mut self) -> bool {
        self.index.iter().all(|(&pos, &index)| {
            let rows = occupied(&self.tiles[index..][..self.planes]).rows();
            rows.is_power_of_two() && *self.first_row.get_or_insert((pos.y, rows)) == (pos.y, rows)
        })
    }

    fn move_into_tree(&mut self) -> Result<(), LimitError> {
        // A tile far from the others costs a node for each doubling of the distance.
        let span = self.index.keys().map(|pos| pos.rect()).reduce(CellRect::union);
        let count = self.index.len() as u64;
        let span = span.map_or(0, |span| span.width().max(span.height()));
        self.tiles_started +=
            count * u64::from((span / SIDE as u64 / count.max(1)).max(1).ilog2()) / 2;
        if self.tiles_started > MAX_TILES {
            return Err(LimitError::PatternSize);
        }
        let (store, root) =
            self.tree.get_or_insert_with(|| (NodeStore::new(self.rule), Root::EMPTY));
        let tiles =
            self.index.drain().map(|(pos, index)| (pos, &self.tiles[index..][..self.planes]));
        *root = store.overlay(*root, tiles);
        self.tiles.clear();
        if store.bytes() > MAX_TREE_BYTES { Err(LimitError::PatternSize) } else { Ok(()) }
    }

    /// Returns the snapshot, and the number of cells that were dropped for lying outside the rule's
    /// grid.
    pub fn finish(mut self, generation: u64) -> Result<(Snapshot, u128), LimitError> {
        if self.tree.is_some() {
            self.move_into_tree()?;
        }
        if let Some((store, root)) = self.tree {
            drop(self.tiles);
            let unbounded = Snapshot::from_tree(
                self.rule.with_grid(Grid::INFINITE),
                generation,
                store.into_tree(root),
            );
            if self.rule.grid() == Grid::INFINITE {
                return Ok((unbounded, 0));
            }
            let snapshot = unbounded.with_rule(self.rule)?;
            let outside = unbounded.population() - snapshot.population();
            return Ok((snapshot, outside));
        }
        let tiles =
            self.index.iter().map(|(&pos, &index)| (pos, &self.tiles[index..][..self.planes]));
        let packed = Packed::new(self.rule, tiles.clone());
        let outside = match self.rule.grid() {
            Grid::INFINITE => 0,
            _ => {
                let counts =
                    tiles.map(|(_, planes)| counted(planes, self.rule.has_marks()).population());
                counts.map(u128::from).sum::<u128>() - packed.population()
            }
        };
        Ok((Snapshot::from_packed(self.rule, generation, packed), outside))
    }
}

impl Snapshot {
    /// Creates generation 0 from cells and their states. Cells outside the rule's grid, or in a
    /// state that the rule lacks, are left out. Each cell should be given only once.
    pub fn from_cells(
        rule: Rule,
        cells: impl IntoIterator<Item = (Cell, u8)>,
    ) -> Result<Self, LimitError> {
        Self::from_cells_at(rule, 0, cells)
    }

    pub(crate) fn from_cells_at(
        rule: Rule,
        generation: u64,
        cells: impl IntoIterator<Item = (Cell, u8)>,
    ) -> Result<Self, LimitError> {
        let mut builder = SnapshotBuilder::new(rule);
        let mut cells = cells.into_iter().filter(|&(_, state)| u16::from(state) < rule.states());
        cells.try_for_each(|(first, state)| builder.fill(CellRun { first, length: 1, state }))?;
        Ok(builder.finish(generation)?.0)
    }
}
