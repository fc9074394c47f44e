//! Separating a settled pattern into objects, and counting them.
//!
//! Each island of touching cells starts as an object of its own. The pattern is then stepped, with
//! new cells belonging to the object that bore them. Wherever objects do something together that
//! they would not do apart, they are joined. So two blocks side by side stay two, while the twelve
//! pieces of a pulsar become one.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::sparse::{AROUND, Shape, Stepper};
use crate::{Cell, CellRect, Grid, LimitError, Rule, Snapshot};

/// Objects are watched for ever longer while any does not come back alone, up to this many
/// generations or until this many cells have been stepped.
const MAX_WINDOW: u64 = 1 << 13;
const MAX_CELL_STEPS: u64 = 1 << 25;

/// The objects that a pattern has settled into.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    /// The generation in which they were counted, some time after they settled.
    pub generation: u64,
    /// The most common first.
    pub species: Vec<Species>,
}

/// All the objects of one kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Species {
    /// `None` for whatever does not last alone, such as cells that lean on a wall.
    pub apgcode: Option<String>,
    /// One of them.
    pub specimen: Snapshot,
    /// Where each of them is.
    pub places: Vec<CellRect>,
}

/// Which object a cell belongs to.
type Label = u32;

/// What the cells in one neighbourhood come to.
struct Neighbourhood {
    state: u8,
    neighbours: u8,
    /// The object that they all belong to, if there is just one.
    label: Option<Label>,
}

pub(super) struct Separation {
    rule: Rule,
    stepper: Stepper,
    generation: u64,
    cells: FxHashMap<Cell, (u8, Label)>,
    /// A union–find forest.
    parents: Vec<Label>,
    /// Objects are counted once this many generations have passed with none joined.
    window: u64,
    quiet: u64,
    cell_steps: u64,
}

impl Separation {
    /// `period` is that of the population, which the cells' own is a multiple of.
    pub fn new(ash: &Snapshot, period: u64) -> Result<Self, LimitError> {
        let cells: FxHashMap<_, _> = ash
            .cells()?
            .into_iter()
            .zip(0..)
            .map(|((cell, state), label)| (cell, (state, label)))
            .collect();
        let mut separation = Self {
            rule: ash.rule(),
            stepper: Stepper::new(ash.rule()),
            generation: ash.generation(),
            parents: (0..cells.len() as Label).collect(),
            cells: FxHashMap::default(),
            window: period.next_multiple_of(4),
            quiet: 0,
            cell_steps: 0,
        };
        for (&cell, &(_, label)) in &cells {
            for (x, y) in AROUND {
                let other = separation.beside(cell, x, y).and_then(|near| cells.get(&near));
                other.into_iter().for_each(|&(_, other)| separation.join(label, other));
            }
        }
        Ok(Self { cells, ..separation })
    }

    fn root(&mut self, mut label: Label) -> Label {
        while self.parents[label as usize] != label {
            self.parents[label as usize] = self.parents[self.parents[label as usize] as usize];
            label = self.parents[label as usize];
        }
        label
    }

    fn join(&mut self, one: Label, other: Label) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one as usize] = other;
    }

    /// The cell that way, if the grid has one.
    fn beside(&self, cell: Cell, x: i64, y: i64) -> Option<Cell> {
        let (grid, near) = (self.rule.grid(), cell.offset(x, y));
        let rect = grid.rect();
        let wrap = |at: i64, first: i64, side: u64| first + (at - first).rem_euclid(side as i64);
        match rect.contains(near) {
            true => Some(near),
            false => grid.is_plain_torus().then(|| {
                Cell::new(
                    wrap(near.x, rect.left, rect.width()),
                    wrap(near.y, rect.top, rect.height()),
                )
            }),
        }
    }

    /// Makes one generation, and returns the census if that completes it.
    pub fn advance(&mut self) -> Result<Option<Census>, LimitError> {
        let is_spent = self.cell_steps > MAX_CELL_STEPS;
        if self.quiet >= self.window || is_spent || self.cells.is_empty() {
            let census = self.count()?;
            if is_spent
                || self.window >= MAX_WINDOW
                || census.species.iter().all(|species| species.apgcode.is_some())
            {
                return Ok(Some(census));
            }
            self.window *= 2;
        }
        self.step();
        Ok(None)
    }

    fn step(&mut self) {
        let mut cells = std::mem::take(&mut self.cells);
        cells.values_mut().for_each(|(_, label)| *label = self.root(*label));
        let mut around = FxHashMap::with_capacity_and_hasher(5 * cells.len(), Default::default());
        for (&cell, &(state, label)) in &cells {
            let mut touch = |at: Cell, state: u8, neighbours: u8| {
                let found = around.entry(at).or_insert(Neighbourhood {
                    state: 0,
                    neighbours: 0,
                    label: Some(label),
                });
                found.state |= state;
                found.neighbours |= neighbours;
                found.label = found.label.filter(|&only| only == label);
            };
            touch(cell, state, 0);
            for (bit, (x, y)) in AROUND.into_iter().enumerate().filter(|_| state == 1) {
                self.beside(cell, -x, -y).into_iter().for_each(|near| touch(near, 0, 1 << bit));
            }
        }

        self.quiet += 1;
        for (cell, Neighbourhood { state, neighbours, label }) in around {
            let next = self.stepper.next_state(self.generation, state, neighbours);
            let label = label.unwrap_or_else(|| self.owner(cell, next, &cells));
            self.cells.extend((next != 0).then_some((cell, (next, label))));
        }
        self.generation += 1;
        self.cell_steps += cells.len() as u64;
    }

    /// The object that makes `cell` become `next`, where several are around it. If no one of them
    /// accounts for that, they are joined.
    fn owner(&mut self, cell: Cell, next: u8, cells: &FxHashMap<Cell, (u8, Label)>) -> Label {
        // Each object's label, its state for the cell, and its share of the neighbours.
        let mut shares: Vec<(Label, u8, u8)> = Vec::new();
        let neighbours = AROUND.into_iter().enumerate().filter_map(|(bit, (x, y))| {
            let &(state, label) = cells.get(&self.beside(cell, x, y)?)?;
            (state == 1).then_some((label, 0, 1 << bit))
        });
        let parts: Vec<_> =
            neighbours.chain(cells.get(&cell).map(|&(state, label)| (label, state, 0))).collect();
        for (label, state, bit) in parts {
            let label = self.root(label);
            match shares.iter_mut().find(|share| share.0 == label) {
                Some(share) => (share.1, share.2) = (share.1 | state, share.2 | bit),
                None => shares.push((label, state, bit)),
            }
        }
        let alone = shares.iter().map(|&(label, state, bits)| {
            (label, self.stepper.next_state(self.generation, state, bits))
        });
        match alone.filter(|&(_, state)| state != 0).collect::<Vec<_>>()[..] {
            [] if next == 0 => {}
            [(label, state)] if state == next => return label,
            _ => {
                shares.iter().for_each(|share| self.join(shares[0].0, share.0));
                self.quiet = 0;
            }
        }
        shares[0].0
    }

    fn count(&mut self) -> Result<Census, LimitError> {
        let mut objects: FxHashMap<Label, Vec<(Cell, u8)>> = FxHashMap::default();
        let grid = self.rule.grid();
        for (cell, (state, label)) in self.cells.clone() {
            let cells = objects.entry(self.root(label)).or_default();
            // On a torus, each cell is taken as near to the first as it can be.
            let near = |at: i64, first: i64, side: u32| match i64::from(side) {
                side @ 1.. if grid.is_plain_torus() => {
                    first + (at - first + side / 2).rem_euclid(side) - side / 2
                }
                _ => at,
            };
            let (first, [width, height]) =
                (cells.first().map_or(cell, |first| first.0), grid.size());
            cells.push((
                Cell::new(near(cell.x, first.x, width), near(cell.y, first.y, height)),
                state,
            ));
        }
        let mut objects: Vec<_> = objects.into_values().filter_map(Shape::of).collect();
        objects.sort_by_key(|(_, place)| (place.top, place.left));

        let (mut species, mut by_shape, mut by_code) =
            (Vec::<Species>::new(), FxHashMap::default(), FxHashMap::default());
        for (shape, place) in objects {
            let index = match by_shape.get(&shape) {
                Some(&index) => index,
                None => {
                    let repeat = self.stepper.repeat(&shape, self.generation, self.window);
                    let apgcode =
                        repeat.map(|repeat| self.stepper.apgcode(&shape, self.generation, repeat));
                    let index = *by_code.entry(apgcode.clone()).or_insert(species.len());
                    if index == species.len() {
                        let specimen = Snapshot::from_cells(
                            self.rule.with_grid(Grid::INFINITE),
                            shape.0.clone(),
                        )?;
                        species.push(Species { apgcode, specimen, places: Vec::new() });
                    }
                    *by_shape.entry(shape).or_insert(index)
                }
            };
            species[index].places.push(place);
        }
        species.sort_by_key(|species| (Reverse(species.places.len()), species.apgcode.clone()));
        Ok(Census { generation: self.generation, species })
    }
}
