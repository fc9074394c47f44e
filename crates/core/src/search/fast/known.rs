//! A cache of the general census's answers, so that each kind of island, cluster and spaceship is
//! analysed only once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{arena::STEP, cluster::Bitmap, patch::Patch, ships::Ship};
use crate::{
    Cell, Rule, Snapshot,
    analysis::{Separation, Shape},
    engine::sparse::SparseStepper,
    search::tally::{Code, Codes},
};

/// A cache is cleared when it has this many entries, which bounds its memory. The common entries
/// come back at once.
const MAX_CLUSTERS: usize = 1 << 16;
const MAX_SHIPS: usize = 1 << 12;

/// If an ash's cells times its period are more than this, it is left to the general path, which can
/// pause.
const MAX_CELL_STEPS: u64 = 1 << 17;

pub struct Known {
    stepper: SparseStepper,
    objects: Vec<Option<Box<[Code]>>>,
    /// This map and the next two give the index in `objects` for a pattern's bits.
    islands: FxHashMap<Box<[u64]>, usize>,
    clusters: FxHashMap<Box<[u64]>, usize>,
    patches: FxHashMap<Patch, usize>,
    ships: FxHashMap<Box<[u64]>, Arc<Ship>>,
}

impl Known {
    pub fn new(rule: Rule) -> Self {
        Self {
            stepper: SparseStepper::new(rule),
            objects: Vec::new(),
            islands: FxHashMap::default(),
            clusters: FxHashMap::default(),
            patches: FxHashMap::default(),
            ships: FxHashMap::default(),
        }
    }

    #[inline(always)]
    pub fn ship(&self, rows: &[u64]) -> Option<&Arc<Ship>> {
        self.ships.get(rows)
    }

    /// Adds `rows` to the known spaceships, if they are one.
    pub fn learn_ship(&mut self, rows: &[u64], codes: &mut Codes) {
        let cells = Bitmap { corner: Cell::default(), rows }.cells();
        if !self.ships.contains_key(rows)
            && let Some(ship) =
                Ship::new(rows, &self.stepper, |period| self.separate(cells, period, codes))
        {
            if self.ships.len() == MAX_SHIPS {
                self.ships.clear();
            }
            self.ships.insert(rows.into(), Arc::new(ship));
        }
    }

    /// The objects of an island that repeats after one step, or `None` if it would behave
    /// differently alone. Each of `rows` has the island's envelope in its low half and its cells in
    /// its high half.
    #[inline(always)]
    pub fn island(&mut self, rows: &[u64], codes: &mut Codes) -> Option<&[Code]> {
        let index = match self.islands.get(rows) {
            Some(&index) => index,
            None => self.learn_island(rows, codes),
        };
        self.objects[index].as_deref()
    }

    /// Looks up a small island as [`Self::island`] does, with a key of only two words.
    #[inline(always)]
    pub fn patch(&mut self, patch: Patch, codes: &mut Codes) -> Option<&[Code]> {
        let index = match self.patches.get(&patch) {
            Some(&index) => index,
            None => {
                let index = self.learn_island(&patch.rows(), codes);
                *self.patches.entry(patch).or_insert(index)
            }
        };
        self.objects[index].as_deref()
    }

    /// Analyses a new island, and returns its index in `objects`. A cell in the envelope has all
    /// its live neighbours in the island, so the island behaves the same alone unless something is
    /// then born outside the envelope.
    #[cold]
    fn learn_island(&mut self, rows: &[u64], codes: &mut Codes) -> usize {
        let halves =
            |shift: u32| Vec::from_iter(rows.iter().map(|row| u64::from((row >> shift) as u32)));
        let [envelope, start] = [halves(0), halves(32)]
            .map(|rows| Vec::from_iter(Bitmap { corner: Cell::default(), rows: &rows }.cells()));
        let mut cells = start.clone();
        let stays_inside = (0..STEP).all(|generation| {
            cells = self.stepper.next_generation(generation, &cells);
            cells.iter().all(|cell| envelope.contains(cell))
        });
        let objects = stays_inside.then(|| self.separate(start.into_iter(), STEP, codes)).flatten();
        let index = self.remember(objects);
        self.islands.insert(rows.into(), index);
        index
    }

    /// The objects of a cluster that repeats after `period` generations.
    pub fn cluster(&mut self, cluster: Bitmap, period: u64, codes: &mut Codes) -> Option<&[Code]> {
        if !self.clusters.contains_key(cluster.rows) {
            let index = self.remember(Some(self.separate(cluster.cells(), period, codes)?));
            self.clusters.insert(cluster.rows.into(), index);
        }
        self.objects[*self.clusters.get(cluster.rows)?].as_deref()
    }

    fn remember(&mut self, objects: Option<Box<[Code]>>) -> usize {
        if self.objects.len() == MAX_CLUSTERS {
            self.objects.clear();
            self.islands.clear();
            self.clusters.clear();
            self.patches.clear();
        }
        self.objects.push(objects);
        self.objects.len() - 1
    }

    /// Separates `cells` into objects with the general census. It returns `None` if that would take
    /// too long, or if some cells belong to no object.
    #[inline(never)]
    pub fn separate(
        &self,
        cells: impl Iterator<Item = (Cell, u8)>,
        period: u64,
        codes: &mut Codes,
    ) -> Option<Box<[Code]>> {
        let (shape, _) = Shape::of(cells.collect())?;
        // The cells' own period is usually far shorter than that of the whole ash.
        let period = shape
            .repeat(&self.stepper, 0, period.min(MAX_CELL_STEPS / shape.0.len() as u64))?
            .period;
        let ash = Snapshot::from_cells(self.stepper.rule(), shape.0).ok()?;
        let mut separation = Separation::new(&ash, period).ok()?;
        let census =
            std::iter::repeat_with(|| separation.advance().transpose()).flatten().next()?.ok()?;
        census
            .species
            .iter()
            .all(|species| species.apgcode.is_some())
            .then(|| codes.of_census(&census).into())
    }
}
