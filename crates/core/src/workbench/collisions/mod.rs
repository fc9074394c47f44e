//! Working out the collisions of two and three gliders in Life.
//!
//! Two gliders can collide in only 71 ways. A collision of three is one of those, with a third glider
//! that arrives while the first two are reacting or once they have settled.

mod pairs;
mod third;

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use self::{pairs::Pair, third::Thirds};
use super::glider::{Glider, fleet};
use crate::{
    Analysis, Cell, Census, Deadline, Grid, Kind, Lattice, LimitError, Rule, Snapshot,
    analysis::Shape,
    engine::sparse::SparseStepper,
    job::{Job, Progress},
    periodic::small_options,
};

/// A collision starts this many generations before its first two gliders meet.
const LEAD: i64 = 12;

/// The longest period of an object that can be looked for.
const MAX_PERIOD: u64 = 60;

/// The most collisions of three gliders that are kept for a target.
const MAX_KEPT: usize = 12;

/// Gliders that collide, and can have come from any distance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// The gliders, a little before they meet.
    pub cells: Snapshot,
    /// The number of gliders.
    pub gliders: usize,
    /// The generation from which only the result is left.
    pub generations: u64,
    /// The objects of the result.
    pub census: Census,
    /// The apgcode of the whole result, if that repeats as one.
    product: Option<String>,
}

impl Collision {
    /// Runs some gliders to their end. Returns `None` if they do not settle.
    pub fn of(cells: Snapshot) -> Result<Option<Self>, LimitError> {
        let analysis = Analysis::new(cells.clone(), small_options()).with_limit(1 << 12);
        let identity = analysis.with_census()?.finish()?;
        let (Kind::Dies { generation } | Kind::Settles { generation, .. }, Some(census)) =
            (identity.kind, identity.census)
        else {
            return Ok(None);
        };
        let product = apgcode_of(cells.advanced(generation)?.cells()?);
        let gliders = cells.population() as usize / 5;
        Ok(Some(Self { cells, gliders, generations: generation, census, product }))
    }

    /// Makes the collision of `gliders` whose first two meet at time 0.
    fn of_gliders(gliders: &[Glider]) -> Result<Option<Self>, LimitError> {
        Self::of(Snapshot::from_cells(Rule::LIFE, canonical(&fleet(gliders, -LEAD)))?)
    }

    /// Whether the collision leaves `target`, and nothing else.
    pub fn makes(&self, target: &Target) -> bool {
        self.product.as_ref() == Some(&target.apgcode)
    }
}

/// Returns the one of the eight orientations of `cells` that stands for them all, at the origin.
fn canonical(cells: &[(Cell, u8)]) -> Vec<(Cell, u8)> {
    Lattice::Square.transforms().map(|turn| turn.shape_of(cells)).min().unwrap_or_default()
}

fn apgcode_of(cells: Vec<(Cell, u8)>) -> Option<String> {
    let ((shape, _), stepper) = (Shape::of(cells)?, SparseStepper::new(Rule::LIFE));
    Some(shape.apgcode(&stepper, 0, shape.repeat(&stepper, 0, MAX_PERIOD)?))
}

/// An object to be made, or a group of objects that repeats as one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    apgcode: String,
    /// The population of each phase.
    populations: Vec<u32>,
}

impl Target {
    /// Takes `cells` for a target, or says why gliders cannot be asked to make them.
    pub fn of(cells: &Snapshot) -> Result<Self> {
        let rule = cells.rule().unmarked(false).with_grid(Grid::INFINITE);
        ensure!(rule == Rule::LIFE, "glider collisions are worked out only in Life, B3/S23");
        ensure!(cells.population() > 0, "there are no live cells to make");
        ensure!(cells.population() <= 1000, "a target has at most 1,000 cells");
        let mut cells = cells.unmarked()?.cells()?;
        let apgcode = apgcode_of(cells.clone()).context(
            "a target is a still life, an oscillator or a spaceship, with a period of up to 60",
        )?;
        let stepper = SparseStepper::new(Rule::LIFE);
        let population = |_| {
            cells = stepper.next_generation(0, &cells);
            cells.len() as u32
        };
        Ok(Self { apgcode, populations: (0..MAX_PERIOD).map(population).collect() })
    }

    /// The target's canonical apgcode.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }
}

/// The [`Job`] that finds the collisions that make a target: fewest gliders first, and then the
/// quickest.
///
/// It finds every collision of two gliders, and keeps the 12 quickest of three. With no target it
/// lists all those of two, and the quickest of three for each object that can be made alone.
pub struct CollisionSearch {
    target: Option<Target>,
    /// The collisions of two gliders, and how many of them have been run.
    pairs: (Vec<Pair>, usize),
    thirds: Option<Thirds>,
    found: Arc<Mutex<Vec<Collision>>>,
}

impl CollisionSearch {
    /// Prepares a search among collisions of two gliders, and of three too if that is asked for.
    pub fn new(target: Option<Target>, has_three: bool) -> Self {
        let thirds = has_three.then(|| Thirds::new(target.clone()));
        Self { target, pairs: (Vec::new(), 0), thirds, found: Arc::default() }
    }

    /// Returns a function that gives the answers so far. Another thread may call it.
    pub fn watcher(&self) -> impl Fn() -> Vec<Collision> + Send + Sync + use<> {
        let found = Arc::clone(&self.found);
        move || found.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn keep(&self, collision: Collision) {
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        let objects: usize = collision.census.species.iter().map(|it| it.places.len()).sum();
        let is_listed = collision.gliders == 2 || (objects == 1 && collision.product.is_some());
        let is_wanted = self.target.as_ref().map_or(is_listed, |target| collision.makes(target));
        if !is_wanted || found.iter().any(|known| known.cells == collision.cells) {
            return;
        }
        let (product, rank) =
            (collision.product.clone(), |it: &Collision| (it.gliders, it.generations));
        let index = found.partition_point(|known| rank(known) <= rank(&collision));
        found.insert(index, collision);
        let mut room = if self.target.is_some() { MAX_KEPT } else { 1 };
        found.retain(|known| {
            known.gliders == 2
                || known.product != product
                || room.checked_sub(1).inspect(|&left| room = left).is_some()
        });
    }
}

impl Job for CollisionSearch {
    type Output = Vec<Collision>;

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<Vec<Collision>>> {
        if self.pairs.0.is_empty() {
            self.pairs.0 = pairs::all();
        }
        while let Some(pair) = self.pairs.0.get(self.pairs.1) {
            Collision::of_gliders(pair)?.into_iter().for_each(|collision| self.keep(collision));
            self.pairs.1 += 1;
            if deadline.has_passed() {
                return Ok(Progress::Working(0.0));
            }
        }
        while let Some(thirds) = &mut self.thirds
            && let Some(candidates) = thirds.try_next_lane(&self.pairs.0)
        {
            let progress = thirds.progress(self.pairs.0.len());
            for gliders in candidates {
                Collision::of_gliders(&gliders)?.into_iter().for_each(|it| self.keep(it));
            }
            if deadline.has_passed() {
                return Ok(Progress::Working(progress));
            }
        }
        Ok(Progress::Done(self.watcher()()))
    }
}

impl std::fmt::Debug for CollisionSearch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CollisionSearch").field("target", &self.target).finish_non_exhaustive()
    }
}
