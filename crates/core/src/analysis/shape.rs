//! Small objects as lists of cells, for finding their periods and apgcodes.

use super::Kind;
use crate::{Cell, CellRect, Snapshot, engine::sparse::SparseStepper, format::apgcode};

/// An object's cells, sorted, and moved so that the top-left corner of their bounding box is at the
/// origin.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Shape(pub Vec<(Cell, u8)>);

impl Shape {
    /// Returns the shape of `cells` and their bounding box, or `None` if there are no cells.
    pub fn of(mut cells: Vec<(Cell, u8)>) -> Option<(Self, CellRect)> {
        let bounds = cells
            .iter()
            .map(|&(cell, _)| CellRect::spanning(cell, cell))
            .reduce(CellRect::union)?;
        cells.iter_mut().for_each(|(cell, _)| *cell = cell.offset(-bounds.left, -bounds.top));
        cells.sort_unstable();
        Some((Self(cells), bounds))
    }

    /// Steps the shape by itself from `generation`, and returns its period and displacement if it
    /// repeats within `limit` generations.
    pub fn repeat(&self, stepper: &SparseStepper, generation: u64, limit: u64) -> Option<Repeat> {
        // A shape has lost its position, so on triangles it does not say which way its cells point.
        if stepper.rule().family().is_triangular() {
            return None;
        }
        let (mut cells, most) = (self.0.clone(), 64 + 16 * self.0.len());
        for period in 1..=limit {
            cells = stepper.next_generation(generation.wrapping_add(period - 1), &cells);
            if cells.is_empty() || cells.len() > most {
                break;
            } else if cells.len() == self.0.len()
                && (period % 2 == 0 || !stepper.rule().alternates())
            {
                let (now, bounds) = Self::of(cells.clone())?;
                if now == *self {
                    return Some(Repeat { period, shift: [bounds.left, bounds.top] });
                }
            }
        }
        None
    }

    /// Returns the shape's canonical apgcode, given how it repeats.
    pub fn apgcode(
        &self,
        stepper: &SparseStepper,
        generation: u64,
        Repeat { period, shift }: Repeat,
    ) -> String {
        let (mut cells, mut namer) = (self.0.clone(), apgcode::Namer::new(stepper.rule()));
        for generation in (0..period).map(|later| generation.wrapping_add(later)) {
            namer.consider(&cells, generation);
            cells = stepper.next_generation(generation, &cells);
        }
        namer.finish(period, shift != [0, 0], self.0.len())
    }
}

/// How a periodic pattern returns to its original shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// The number of generations after which the shape returns.
    pub period: u64,
    /// How many cells the shape has then moved to the right and down.
    pub shift: [i64; 2],
}

/// Returns the [`Kind::Spaceship`] that the settled `cells` are, if they all move as one. `period`
/// is the period of their population.
pub(super) fn lone_spaceship(cells: &Snapshot, period: u64) -> Option<Kind> {
    const MAX_CELL_STEPS: u128 = 1 << 20;
    let limit = 12 * period;
    if cells.population().saturating_mul(limit.into()) > MAX_CELL_STEPS {
        return None;
    }
    let (shape, _) = Shape::of(cells.cells().ok()?)?;
    let Repeat { period, shift } =
        shape.repeat(&SparseStepper::unbounded(cells.rule()), cells.generation(), limit)?;
    (shift != [0, 0]).then_some(Kind::Spaceship { period, shift })
}
