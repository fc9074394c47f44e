//! Separating a settled pattern into objects, and counting them.
//!
//! Each island of touching cells starts as an object of its own. The pattern is then stepped, and
//! each new cell belongs to the object that gave birth to it. Wherever objects do something
//! together that they would not do apart, they are joined into one. So two blocks side by side stay
//! two objects, while the twelve islands of a pulsar become one.

use std::{cmp::Reverse, rc::Rc, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    pseudo,
    sets::{Label, Sets},
    shape::Shape,
};
use crate::{Cell, CellRect, LimitError, Rule, Snapshot, Topology, engine::sparse::SparseStepper};

/// While some object is not periodic by itself, the time for which objects are watched keeps
/// doubling. It stops at this many generations, or once this many cells have been stepped.
const MAX_WINDOW: u64 = 1 << 13;
const MAX_CELL_STEPS: u64 = 1 << 25;

/// The objects that a pattern has settled into.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Census {
    /// The generation in which the objects were counted, which is some time after they settled.
    pub generation: u64,
    /// The kinds of object that were found, the most common first.
    pub species: Vec<Species>,
}

/// All the objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Species {
    /// The objects' apgcode. It is `None` for whatever is not periodic by itself, such as cells
    /// that depend on a grid's wall.
    pub apgcode: Option<String>,
    /// The cells of one of the objects.
    pub specimen: Snapshot,
    /// The bounding box of each of the objects.
    pub places: Vec<CellRect>,
}

/// The separation of a settled pattern into objects, which advances one generation at a time.
pub(crate) struct Separation {
    /// The stepper is in an `Arc` so that a clone of it can step while `self` is borrowed to join
    /// labels.
    stepper: Arc<SparseStepper>,
    generation: u64,
    /// Each cell that is not empty, with its state and the label of its object.
    cells: FxHashMap<Cell, (u8, Label)>,
    objects: Sets,
    /// Objects are counted once this many generations have passed with none joined.
    window: u64,
    max_window: u64,
    quiet: u64,
    cell_steps: u64,
    /// The shapes in the latest count that were not periodic by themselves, and so have no apgcode.
    pub unnamed: Vec<Shape>,
}

impl Separation {
    /// Starts to separate `ash`, which is a pattern that has settled. `period` is the period of its
    /// population, and that of its cells is a multiple of it.
    pub fn new(ash: &Snapshot, period: u64) -> Result<Self, LimitError> {
        let mut separation = Self {
            stepper: Arc::new(SparseStepper::new(ash.rule())),
            generation: ash.generation(),
            cells: ash.cells()?.into_iter().map(|(cell, state)| (cell, (state, 0))).collect(),
            objects: Sets::new(0),
            window: period.next_multiple_of(4),
            max_window: MAX_WINDOW,
            quiet: 0,
            cell_steps: 0,
            unnamed: Vec::new(),
        };
        separation.label_islands();
        Ok(separation)
    }

    /// Starts to separate cells of which some are known to grow. It counts them only once, and after
    /// `cell_steps` at the latest, since the growing part will never become periodic.
    pub fn among_growth(
        cells: &Snapshot,
        period: u64,
        cell_steps: u64,
    ) -> Result<Self, LimitError> {
        let cell_steps = MAX_CELL_STEPS.saturating_sub(cell_steps);
        Ok(Self { max_window: 0, cell_steps, ..Self::new(cells, period)? })
    }

    /// Counts the objects among a few `cells` in a short time, whether or not they have settled.
    pub fn at_a_glance(cells: &Snapshot) -> Result<Census, LimitError> {
        Self::check(cells.rule())?;
        let mut separation = Self::among_growth(cells, 32, 1 << 15)?;
        loop {
            if let Some(census) = separation.advance()? {
                return Ok(census);
            }
        }
    }

    /// Fails unless objects can be told apart under `rule`.
    pub(super) fn check(rule: Rule) -> Result<(), LimitError> {
        if rule.grid().topology() != Topology::Plane && !rule.grid().is_plain_torus() {
            return Err(LimitError::CensusGrid);
        }
        SparseStepper::can_follow(rule).then_some(()).ok_or(LimitError::CensusRule)
    }

    pub(super) fn population(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn labelled(&self) -> Vec<(Cell, u8, Label)> {
        self.cells.iter().map(|(&cell, &(state, label))| (cell, state, label)).collect()
    }

    /// Returns the representative label of the object that `label` now belongs to.
    pub(super) fn object_of(&mut self, label: Label) -> Label {
        self.objects.root(label)
    }

    fn label_islands(&mut self) {
        self.cells.values_mut().zip(0..).for_each(|((_, label), own)| *label = own);
        self.objects = Sets::new(self.cells.len());
        self.quiet = 0;
        for (&cell, &(_, label)) in &self.cells {
            let touching = self.stepper.neighbours(cell).filter_map(|near| self.cells.get(&near?));
            touching.for_each(|&(_, other)| self.objects.join(label, other));
        }
    }

    /// Steps one generation, or returns the census if it is complete.
    pub fn advance(&mut self) -> Result<Option<Census>, LimitError> {
        let is_spent = self.cell_steps > MAX_CELL_STEPS;
        if self.quiet >= self.window || is_spent || self.cells.is_empty() {
            let census = self.count()?;
            if is_spent || self.window >= self.max_window || self.unnamed.is_empty() {
                return Ok(Some(census));
            }
            self.window *= 2;
            // The objects are labelled afresh, since a spaceship may have been joined to something
            // that it only brushed past.
            if self.cell_steps < MAX_CELL_STEPS / 8 {
                self.label_islands();
            }
        }
        self.step();
        Ok(None)
    }

    /// Stops following the objects that nothing can disturb within `generations`, because all around
    /// them is just as it was in `earlier`, `period` generations ago.
    pub(super) fn drop_settled(
        &mut self,
        earlier: &[(Cell, u8, Label)],
        period: u64,
        generations: u64,
    ) {
        let mut changed = self.cells.clone();
        for &(cell, state, label) in earlier {
            let root = self.objects.root(label);
            if changed
                .remove(&cell)
                .is_none_or(|now| (now.0, self.objects.root(now.1)) != (state, root))
            {
                changed.insert(cell, (state, label));
            }
        }
        // The board is divided into squares so wide that a change can reach only the next one. On a
        // torus it could also come round the other way, so there the whole board is one square.
        let rule = self.stepper.rule();
        let reach =
            generations.saturating_add(period + 2).saturating_mul(rule.family().range() as u64);
        let shift = if rule.grid().is_plain_torus() { 63 } else { (reach.ilog2() + 1).min(63) };
        let square = |cell: &Cell| Cell::new(cell.x >> shift, cell.y >> shift);
        let centres = FxHashSet::from_iter(changed.keys().map(square));
        let around = |centre: Cell| (0..9).map(move |at| centre.offset(at % 3 - 1, at / 3 - 1));
        let reached = FxHashSet::from_iter(centres.into_iter().flat_map(around));
        let near = self.cells.iter().filter(|(cell, _)| reached.contains(&square(cell)));
        let kept = FxHashSet::from_iter(near.map(|(_, &(_, label))| self.objects.root(label)));
        self.cells.retain(|_, (_, label)| kept.contains(&self.objects.root(*label)));
        self.cells.shrink_to_fit();
    }

    pub(super) fn step(&mut self) {
        let mut cells = std::mem::take(&mut self.cells);
        cells.values_mut().for_each(|(_, label)| *label = self.objects.root(*label));
        self.quiet += 1;
        let labelled = cells.iter().map(|(&cell, &(state, label))| (cell, state, label));
        Arc::clone(&self.stepper).step(self.generation, labelled, |cell, next, label| {
            let label = label.unwrap_or_else(|| self.owner(cell, next, &cells));
            self.cells.extend((next != 0).then_some((cell, (next, label))));
        });
        self.generation += 1;
        self.cell_steps += cells.len() as u64 * self.stepper.rule().family().range().pow(2) as u64;
    }

    /// Returns the object that makes `cell` become `next`, when several objects are around it. If
    /// no one of them accounts for that alone, they are joined. As on Catagolue, objects that touch
    /// in any phase are also joined.
    fn owner(&mut self, cell: Cell, next: u8, cells: &FxHashMap<Cell, (u8, Label)>) -> Label {
        let stepper = Arc::clone(&self.stepper);
        let around = stepper.neighbours(cell).chain([Some(cell)]);
        let rooted = |near: Option<Cell>| {
            cells.get(&near?).map(|&(state, label)| (state, self.objects.root(label)))
        };
        let mut around: Vec<_> = around.map(rooted).collect();
        let own = around.pop().flatten();
        // Neighbours that add nothing to the count, such as fading cells, cannot be the cause.
        let is_active = |&(state, _): &(u8, Label)| stepper.weight_of(state) != 0;
        let mut labels = Vec::new();
        for (_, label) in around.iter().flatten().copied().filter(is_active).chain(own) {
            labels.extend((!labels.contains(&label)).then_some(label));
        }
        let alone = labels.iter().map(|&label| {
            let state = |part: Option<(u8, Label)>| {
                part.filter(|part| part.1 == label).map_or(0, |part| part.0)
            };
            let neighbours = around.iter().copied().map(state);
            (label, self.stepper.next_state(self.generation, state(own), neighbours).0)
        });
        let do_touch = (own.is_some() || next != 0)
            && labels.len() > 1
            && self.stepper.rule().two_state_square().is_some();
        match alone.filter(|&(_, state)| state != 0).collect::<Vec<_>>()[..] {
            [] if next == 0 && !do_touch => {}
            [(label, state)] if state == next && !do_touch => return label,
            _ => {
                labels.iter().for_each(|&label| self.objects.join(labels[0], label));
                self.quiet = 0;
            }
        }
        labels[0]
    }

    fn count(&mut self) -> Result<Census, LimitError> {
        let mut objects: FxHashMap<Label, Vec<(Cell, u8)>> = FxHashMap::default();
        let grid = self.stepper.rule().grid();
        let alone = SparseStepper::unbounded(self.stepper.rule());
        for (cell, (state, label)) in self.cells.clone() {
            let cells = objects.entry(self.objects.root(label)).or_default();
            // On a torus, each cell is unwrapped to its image nearest to the object's first cell,
            // so that an object across an edge stays whole.
            let near = |at: i64, first: i64, side: u32| match i64::from(side) {
                side @ 1.. if grid.is_plain_torus() => {
                    first + (at - first + side / 2).rem_euclid(side) - side / 2
                }
                _ => at,
            };
            let first = cells.first().map_or(cell, |first| first.0);
            let [width, height] = grid.size();
            let nearest = Cell::new(near(cell.x, first.x, width), near(cell.y, first.y, height));
            cells.push((nearest, state));
        }
        let mut parts = Vec::new();
        let mut by_shape = FxHashMap::default();
        for (shape, place) in objects.into_values().filter_map(Shape::of) {
            let found =
                by_shape.entry(shape).or_insert_with_key(|shape| self.parts_of(shape, &alone));
            parts.extend(found.iter().map(|(part, bounds)| {
                (Rc::clone(part), bounds.moved_to(place.corner().offset(bounds.left, bounds.top)))
            }));
        }
        parts.sort_by_key(|(_, place)| (place.top, place.left, place.bottom, place.right));

        let (mut species, mut by_code) = (Vec::<Species>::new(), FxHashMap::default());
        self.unnamed.clear();
        for (part, place) in &parts {
            let (shape, apgcode) = &**part;
            let index = *by_code.entry(apgcode).or_insert(species.len());
            if index == species.len() {
                let specimen = Snapshot::from_cells(alone.rule(), shape.0.clone())?;
                species.push(Species { apgcode: apgcode.clone(), specimen, places: Vec::new() });
            }
            species[index].places.push(*place);
            self.unnamed.extend(apgcode.is_none().then(|| shape.clone()));
        }
        species.sort_by_key(|species| (Reverse(species.places.len()), species.apgcode.clone()));
        Ok(Census { generation: self.generation, species })
    }

    /// Splits `shape` into named objects, each with its bounds within the shape. There is only one
    /// unless the shape is a pseudo-object.
    fn parts_of(&self, shape: &Shape, alone: &SparseStepper) -> Vec<(Rc<Named>, CellRect)> {
        let repeat_of = |shape: &Shape| shape.repeat(alone, self.generation, self.window);
        let repeat = repeat_of(shape);
        let split =
            (self.stepper.rule().two_state_square().zip(repeat)).and_then(|(rule, repeat)| {
                pseudo::split(shape, (rule, alone), self.generation, repeat)
            });
        let parts =
            split.unwrap_or_else(|| vec![shape.0.clone()]).into_iter().filter_map(Shape::of);
        let named = parts.map(|(part, bounds)| {
            let repeat = if part == *shape { repeat } else { repeat_of(&part) };
            let apgcode = repeat.map(|repeat| part.apgcode(alone, self.generation, repeat));
            (Rc::new((part, apgcode)), bounds)
        });
        named.collect()
    }
}

/// An object's shape and its apgcode, which it has only if it is periodic by itself.
type Named = (Shape, Option<String>);
