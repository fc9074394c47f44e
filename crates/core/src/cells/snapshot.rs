//! The snapshot: an immutable copy of one generation.

use std::{
    fmt,
    hash::{BuildHasher, Hash, Hasher},
    sync::Arc,
};

use rustc_hash::FxBuildHasher;

use super::{
    packed::Packed,
    tile::{Tile, TilePos, bit_run, occupied, state_at, state_in},
    tree::{NodeStore, Root, Tree},
};
use crate::{Cell, CellRect, Grid, LimitError, Rule};

/// The most tiles that a snapshot may have if its cells are to be listed one by one. A macrocell
/// file of a few lines can describe 10^30.
const MAX_LISTED_TILES: u64 = 1 << 22;

/// The cells of one generation, with their rule. Immutable, cheap to clone, and tied to no engine.
#[derive(Clone)]
pub struct Snapshot {
    rule: Rule,
    generation: u64,
    pub(super) cells: Cells,
}

/// The two ways in which a snapshot stores its cells. In both, every cell is inside the rule's grid
/// and in a state that the rule has.
#[derive(Clone)]
pub(super) enum Cells {
    Packed(Arc<Packed>),
    Tree(Arc<Tree>),
}

/// A horizontal run of cells that are all in one state.
#[derive(Clone, Copy)]
pub(crate) struct CellRun {
    pub first: Cell,
    pub length: u64,
    pub state: u8,
}

impl Snapshot {
    /// Creates generation 0 with no cells.
    pub fn empty(rule: Rule) -> Self {
        Self::from_packed(rule, 0, Packed::new(rule, std::iter::empty()))
    }

    pub(crate) fn from_packed(rule: Rule, generation: u64, packed: Packed) -> Self {
        Self { rule, generation, cells: Cells::Packed(Arc::new(packed)) }
    }

    /// Wraps `tree`, which must lie inside the rule's grid.
    pub(crate) fn from_tree(rule: Rule, generation: u64, tree: Tree) -> Self {
        Self { rule, generation, cells: Cells::Tree(Arc::new(tree)) }
    }

    /// A snapshot of the same rule and generation with the cells of `tree`, which must lie inside
    /// the grid. A tree with little repetition is unpacked into tiles, because a universe assumes
    /// that any large tree suits HashLife.
    pub(crate) fn with_cells(&self, tree: Tree) -> Self {
        let (tiles, planes) = (tree.dag.tile_count(tree.root), self.rule.planes());
        let packed_bytes = tiles.saturating_mul((planes * size_of::<Tile>()) as u64);
        if packed_bytes > 4 * tree.dag.bytes() as u64 {
            return Self::from_tree(self.rule, self.generation, tree);
        }
        let (mut positions, mut cells) = (Vec::new(), Vec::new());
        tree.dag.for_each_tile(tree.root, &mut |pos, planes| {
            positions.push(pos);
            cells.extend_from_slice(planes);
        });
        let tiles = positions.into_iter().zip(cells.chunks_exact(planes));
        Self::from_packed(self.rule, self.generation, Packed::new(self.rule, tiles))
    }

    /// The same cells, counted as another generation. Under a rule with B0 and no S8, odd and even
    /// generations step differently.
    #[must_use]
    pub fn with_generation(&self, generation: u64) -> Self {
        Self { generation, ..self.clone() }
    }

    /// The same cells on the infinite plane.
    pub(crate) fn unbounded(&self) -> Self {
        self.relabelled(self.rule.with_grid(Grid::INFINITE))
    }

    /// The same cells under `rule`. They must all be inside its grid, and in states that it has.
    pub(super) fn relabelled(&self, rule: Rule) -> Self {
        Self { rule, ..self.clone() }
    }

    /// The rule that the cells follow.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The generation count.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of non-empty cells. If the rule [has marks](Rule::has_marks), only live cells
    /// count.
    pub fn population(&self) -> u128 {
        match &self.cells {
            Cells::Packed(packed) => packed.population(),
            Cells::Tree(tree) => tree.dag.population(tree.root),
        }
    }

    /// The smallest rectangle around the cells, if there are any.
    pub fn bounds(&self) -> Option<CellRect> {
        match &self.cells {
            Cells::Packed(packed) => packed.bounds(),
            Cells::Tree(tree) => tree.dag.bounds(tree.root),
        }
    }

    /// The state of `cell`: 0 if it is empty and 1 if alive.
    pub fn state(&self, cell: Cell) -> u8 {
        match &self.cells {
            _ if !CellRect::WORLD.contains(cell) => 0,
            Cells::Packed(packed) => {
                packed.tile(TilePos::of(cell)).map_or(0, |planes| state_at(planes, cell))
            }
            Cells::Tree(tree) => tree.dag.state(tree.root, cell),
        }
    }

    /// Lists the non-empty cells and their states, in reading order. It fails if there are more
    /// than 2^26.
    pub fn cells(&self) -> Result<Vec<(Cell, u8)>, LimitError> {
        const MAX_CELLS: u64 = 1 << 26;
        if self.population() > MAX_CELLS.into() {
            return Err(LimitError::PatternSize);
        }
        let mut cells = Vec::new();
        self.try_for_each_run(|CellRun { first, length, state }| {
            // The population does not count marks, so the list can still grow too long.
            if cells.len() as u64 + length > MAX_CELLS {
                return Err(LimitError::PatternSize);
            }
            cells.extend(
                (0..length as i64).map(|offset| (Cell::new(first.x + offset, first.y), state)),
            );
            Ok(())
        })?;
        Ok(cells)
    }

    /// Fails if there are too many cells to go through one by one.
    pub(crate) fn ensure_listable(&self) -> Result<(), LimitError> {
        if self.tile_count() > MAX_LISTED_TILES { Err(LimitError::PatternSize) } else { Ok(()) }
    }

    /// Visits each maximal horizontal run of non-empty cells in one state, in reading order.
    pub(crate) fn try_for_each_run<E: From<LimitError>>(
        &self,
        mut visit: impl FnMut(CellRun) -> Result<(), E>,
    ) -> Result<(), E> {
        self.ensure_listable()?;
        let mut open: Option<CellRun> = None;
        let split = |start: Cell, words: &[u64]| {
            let mut remaining = words.iter().fold(0, |union, word| union | word);
            while remaining != 0 {
                let column = remaining.trailing_zeros() as usize;
                let alike = words.iter().fold(!0, |alike, &word| {
                    alike & if word >> column & 1 == 1 { word } else { !word }
                });
                let length = (alike >> column).trailing_ones();
                remaining &= !bit_run(column, length as usize);

                let first = Cell::new(start.x + column as i64, start.y);
                let state = state_in(words.iter().copied(), column);
                match &mut open {
                    Some(run)
                        if run.state == state
                            && Cell::new(run.first.x + run.length as i64, run.first.y) == first =>
                    {
                        run.length += u64::from(length);
                    }
                    _ => open
                        .replace(CellRun { first, length: length.into(), state })
                        .map_or(Ok(()), &mut visit)?,
                }
            }
            Ok::<_, E>(())
        };
        match &self.cells {
            Cells::Packed(packed) => packed.try_for_each_row(split)?,
            Cells::Tree(tree) => tree.dag.try_for_each_row(tree.root, split)?,
        }
        open.map_or(Ok(()), visit)
    }

    /// The number of tiles that are not empty.
    pub(crate) fn tile_count(&self) -> u64 {
        match &self.cells {
            Cells::Packed(packed) => packed.tiles().len() as u64,
            Cells::Tree(tree) => tree.dag.tile_count(tree.root),
        }
    }

    /// Visits the non-empty tiles. A quadtree may have too many ever to finish, so call
    /// [`Self::ensure_listable`] first.
    pub(crate) fn for_each_tile(&self, mut visit: impl FnMut(TilePos, &[Tile])) {
        match &self.cells {
            Cells::Packed(packed) => packed.tiles().for_each(|(pos, planes)| visit(pos, planes)),
            Cells::Tree(tree) => tree.dag.for_each_tile(tree.root, &mut visit),
        }
    }

    /// Whether `other`, which must have the same rule, has the same cells in the same places.
    pub(crate) fn has_cells_of(&self, other: &Self) -> bool {
        if let (Cells::Packed(ours), Cells::Packed(theirs)) = (&self.cells, &other.cells) {
            return ours.tiles().eq(theirs.tiles());
        }
        // The store hash-conses its nodes, so equal cells get the same root.
        let mut store = NodeStore::new(self.rule);
        self.add_to(&mut store) == other.add_to(&mut store)
    }

    pub(crate) fn is_tree(&self) -> bool {
        matches!(self.cells, Cells::Tree(_))
    }

    /// Whether the pattern seems to be made of many copies of the same parts, which suits HashLife.
    /// A quadtree is assumed to be.
    pub(crate) fn is_repetitive(&self) -> bool {
        match &self.cells {
            Cells::Packed(packed) => packed.repetition() > 0.3,
            Cells::Tree(_) => true,
        }
    }

    /// Adds the cells to `store`, and returns their root there.
    pub(crate) fn add_to(&self, store: &mut NodeStore) -> Root {
        match &self.cells {
            Cells::Packed(packed) => store.overlay(Root::EMPTY, packed.tiles()),
            Cells::Tree(tree) => store.import(tree),
        }
    }

    pub(crate) fn to_tree(&self) -> Arc<Tree> {
        match &self.cells {
            Cells::Tree(tree) => Arc::clone(tree),
            Cells::Packed(_) => {
                let mut store = NodeStore::new(self.rule);
                let root = self.add_to(&mut store);
                Arc::new(store.dag.extract(root))
            }
        }
    }

    /// The memory that the cells take, in bytes.
    pub fn bytes(&self) -> usize {
        match &self.cells {
            Cells::Packed(packed) => packed.bytes(),
            Cells::Tree(tree) => tree.dag.bytes(),
        }
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        (self.rule, self.generation) == (other.rule, other.generation) && self.has_cells_of(other)
    }
}

impl Eq for Snapshot {}

impl Hash for Snapshot {
    /// Sums the hashes of the tiles, because packed tiles and a quadtree visit them in different
    /// orders and must still hash alike.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let mut sum = 0u64;
        if self.ensure_listable().is_ok() {
            self.for_each_tile(|pos, planes| {
                sum = sum.wrapping_add(FxBuildHasher.hash_one((pos, occupied(planes).0)));
            });
        }
        (self.rule, self.generation, self.population(), sum).hash(hasher);
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("rule", &format_args!("{}", self.rule))
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish()
    }
}
