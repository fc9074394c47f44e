//! Stepping a few cells as a list, which costs less to set up than an engine.

use rustc_hash::FxHashMap;

use super::Kind;
use crate::{Cell, CellRect, Rule, Snapshot, format::apgcode, rule::TruthTable};

/// A cell's neighbours, in the order of a [`TruthTable`]'s bits.
pub(super) const AROUND: [(i64, i64); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Cells that are not empty, sorted, with the top-left corner of their bounds at the origin.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Shape(pub Vec<(Cell, u8)>);

impl Shape {
    /// The shape of `cells`, and their bounds, unless there are none.
    pub fn of(mut cells: Vec<(Cell, u8)>) -> Option<(Self, CellRect)> {
        let bounds = cells
            .iter()
            .map(|&(cell, _)| CellRect::spanning(cell, cell))
            .reduce(CellRect::union)?;
        cells.iter_mut().for_each(|(cell, _)| *cell = cell.offset(-bounds.left, -bounds.top));
        cells.sort_unstable();
        Some((Self(cells), bounds))
    }
}

/// How a pattern comes back: after how many generations, and how far to the right and down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Repeat {
    pub period: u64,
    pub shift: [i64; 2],
}

/// What settled `cells` are, if they all fly as one. `period` is their population's.
pub(super) fn lone_spaceship(cells: &Snapshot, period: u64) -> Option<Kind> {
    const MAX_CELL_STEPS: u128 = 1 << 20;
    let limit = 12 * period;
    if cells.population().saturating_mul(limit.into()) > MAX_CELL_STEPS {
        return None;
    }
    let (shape, _) = Shape::of(cells.cells().ok()?)?;
    let Repeat { period, shift } =
        Stepper::new(cells.rule()).repeat(&shape, cells.generation(), limit)?;
    (shift != [0, 0]).then_some(Kind::Spaceship { period, shift })
}

/// A rule on the infinite plane.
pub(super) struct Stepper {
    tables: [TruthTable; 2],
    rule: Rule,
}

impl Stepper {
    pub fn new(rule: Rule) -> Self {
        Self { tables: rule.tables(), rule }
    }

    /// The next state of a cell whose live neighbours are the bits of `neighbours`.
    pub fn next_state(&self, generation: u64, state: u8, neighbours: u8) -> u8 {
        let lives = self.tables[(generation % 2) as usize]
            [usize::from(state == 1) << 8 | usize::from(neighbours)];
        match state {
            0 | 1 if lives => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.rule.states()) as u8,
        }
    }

    fn step(&self, cells: &[(Cell, u8)], generation: u64) -> Vec<(Cell, u8)> {
        let mut around: FxHashMap<Cell, (u8, u8)> = FxHashMap::default();
        for &(cell, state) in cells {
            around.entry(cell).or_default().0 = state;
            for (bit, (x, y)) in AROUND.into_iter().enumerate().filter(|_| state == 1) {
                around.entry(cell.offset(-x, -y)).or_default().1 |= 1 << bit;
            }
        }
        let next = around.into_iter().map(|(cell, (state, neighbours))| {
            (cell, self.next_state(generation, state, neighbours))
        });
        next.filter(|&(_, state)| state != 0).collect()
    }

    /// How `shape`, at `generation`, comes back alone, if it does within `limit` generations.
    pub fn repeat(&self, shape: &Shape, generation: u64, limit: u64) -> Option<Repeat> {
        let (mut cells, most) = (shape.0.clone(), 64 + 16 * shape.0.len());
        for period in 1..=limit {
            cells = self.step(&cells, generation.wrapping_add(period - 1));
            if cells.is_empty() || cells.len() > most {
                break;
            } else if cells.len() == shape.0.len() && (period % 2 == 0 || !self.rule.alternates()) {
                let (now, bounds) = Shape::of(cells.clone())?;
                if now == *shape {
                    return Some(Repeat { period, shift: [bounds.left, bounds.top] });
                }
            }
        }
        None
    }

    /// The canonical apgcode of a shape that repeats so.
    pub fn apgcode(
        &self,
        shape: &Shape,
        generation: u64,
        Repeat { period, shift }: Repeat,
    ) -> String {
        let (mut cells, mut namer) = (shape.0.clone(), apgcode::Namer::new(self.rule));
        for generation in (0..period).map(|later| generation.wrapping_add(later)) {
            namer.consider(&cells, generation);
            cells = self.step(&cells, generation);
        }
        namer.finish(period, shift != [0, 0], shape.0.len())
    }
}
