//! Spaceships, and where one is at any step of its flight.

use std::sync::Arc;

use num_integer::lcm;

use super::{arena::STEP, cluster::Bitmap};
use crate::{
    Cell, CellRect,
    analysis::{Repeat, Shape},
    engine::sparse::SparseStepper,
    search::tally::Code,
};

/// A spaceship with a longer period is left to the general census.
const MAX_PERIOD: u64 = 256;

/// One phase and orientation of a spaceship, or of several that fly together.
pub struct Ship {
    pub objects: Box<[Code]>,
    /// The spaceship's corner and rows at each step of a *cycle*, which is a whole number both of
    /// periods and of steps. Corners are relative to the first one.
    phases: Vec<(Cell, Box<[u64]>)>,
    /// How far the spaceship moves in a cycle.
    shift: [i64; 2],
    /// The rectangle that the spaceship passes over in a cycle.
    sweep: CellRect,
}

impl Ship {
    /// Analyses `rows`, and returns `None` if they are not a spaceship or are too wide a one.
    /// `count` is given the period, and names the objects.
    pub fn new(
        rows: &[u64],
        stepper: &SparseStepper,
        count: impl FnOnce(u64) -> Option<Box<[Code]>>,
    ) -> Option<Self> {
        let (shape, mut sweep) =
            Shape::of(Bitmap { corner: Cell::default(), rows }.cells().collect())?;
        let Repeat { period, shift } =
            shape.repeat(stepper, 0, MAX_PERIOD).filter(|repeat| repeat.shift != [0, 0])?;
        let (cycle, mut cells, mut phases) = (lcm(period, STEP), shape.0, Vec::new());
        for generation in 0..cycle {
            let (shape, bounds) =
                Shape::of(cells.clone()).filter(|(_, bounds)| bounds.width() <= 64)?;
            sweep = sweep.union(bounds);
            if generation % STEP == 0 {
                let mut rows = vec![0; bounds.height() as usize];
                shape.0.iter().for_each(|(cell, _)| rows[cell.y as usize] |= 1 << cell.x);
                phases.push((bounds.corner(), rows.into()));
            }
            cells = stepper.next_generation(generation, &cells);
        }
        let shift = shift.map(|shift| shift * (cycle / period) as i64);
        Some(Self { objects: count(period)?, phases, shift, sweep })
    }
}

/// A spaceship that has been taken out of the arena, and is moved by arithmetic.
pub struct Flight {
    pub ship: Arc<Ship>,
    /// The spaceship's corner at the start of the current cycle, and the steps since then.
    corner: Cell,
    phase: usize,
    /// The step of the arena that `corner` and `phase` are for.
    step: i64,
    /// Nothing can come near the spaceship before this step.
    pub safe_until: i64,
}

impl Flight {
    pub fn new(ship: Arc<Ship>, corner: Cell, step: i64) -> Self {
        Self { ship, corner, phase: 0, step, safe_until: step }
    }

    /// Moves the spaceship forward to `step`.
    #[inline(always)]
    pub fn at(&mut self, step: i64) -> &Self {
        let (steps, [right, down]) = (self.phase as i64 + step - self.step, self.ship.shift);
        let (cycles, phase) = match self.ship.phases.len() as i64 {
            1 => (steps, 0),
            length => (steps / length, steps % length),
        };
        self.corner = Cell::new(self.corner.x + cycles * right, self.corner.y + cycles * down);
        self.phase = phase as usize;
        self.step = step;
        self
    }

    pub fn bitmap(&self) -> Bitmap<'_> {
        let (offset, rows) = &self.ship.phases[self.phase];
        Bitmap { corner: self.corner.offset(offset.x, offset.y), rows }
    }

    #[inline(always)]
    fn sweep(&self) -> CellRect {
        let (CellRect { left, top, right, bottom }, Cell { x, y }) = (self.ship.sweep, self.corner);
        CellRect { left: left + x, top: top + y, right: right + x, bottom: bottom + y }
    }

    /// The rectangle in which a live cell could affect the spaceship within the next step. A cell's
    /// influence spreads by one cell a generation, and two cells interact when they are within two
    /// of each other.
    #[inline(always)]
    pub fn surroundings(&self) -> CellRect {
        self.sweep().grown(STEP as i64 - 1 + 2)
    }

    /// The rectangle in which a live cell could affect the spaceship within this many `steps`.
    #[inline(always)]
    pub fn surroundings_for(&self, steps: i64) -> CellRect {
        let around = self.surroundings().grown((steps - 1) * STEP as i64);
        let [right, down] = self.ship.shift;
        let cycles = if self.ship.phases.len() == 1 {
            steps - 1
        } else {
            steps / self.ship.phases.len() as i64 + 1
        };
        around.union(around.moved_to(around.corner().offset(cycles * right, cycles * down)))
    }

    /// Whether the spaceship will never again come near `rect`.
    pub fn has_left(&self, rect: CellRect) -> bool {
        let (around, [right, down]) = (self.surroundings(), self.ship.shift);
        (right >= 0 && around.left >= rect.right)
            || (right <= 0 && around.right <= rect.left)
            || (down >= 0 && around.top >= rect.bottom)
            || (down <= 0 && around.bottom <= rect.top)
    }

    /// Whether this spaceship and `other` could ever affect each other.
    pub fn may_meet(&self, other: &Self) -> bool {
        // This is the interval of steps from now during which the two are within two cells on both
        // axes.
        let (mut from, mut until) = (0.0, f64::INFINITY);
        for axis in 0..2 {
            let [low, high, speed] = self.course(axis);
            let [other_low, other_high, other_speed] = other.course(axis);
            let gaps = [other_low - high - 1.5, other_high - low + 1.5];
            let speed = speed - other_speed;
            if speed != 0.0 {
                let [one, other] = gaps.map(|gap| gap / speed);
                (from, until) = (one.min(other).max(from), one.max(other).min(until));
            } else if gaps[0] > 0.0 || gaps[1] < 0.0 {
                return false;
            }
        }
        from <= until
    }

    /// The spaceship's path along one axis, as `[low, high, speed]`. It always lies between `low`
    /// and `high`, if both move steadily at `speed` cells a step.
    fn course(&self, axis: usize) -> [f64; 3] {
        let (sweep, steps) = (self.sweep(), self.ship.phases.len() as f64);
        let [low, high] = [[sweep.left, sweep.right], [sweep.top, sweep.bottom]][axis];
        let speed = self.ship.shift[axis] as f64 / steps;
        let ahead = speed * self.phase as f64;
        let behind = speed * (self.phase as f64 + 1.0 - steps);
        [low as f64 + ahead.min(behind), high as f64 + ahead.max(behind), speed]
    }
}
