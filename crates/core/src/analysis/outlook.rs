//! Explaining why a cell will live or die in the next generation.

use crate::{Blocks, Cell, CellRect, Topology, Universe, engine::sparse::SparseStepper};

/// A cell's state now and in the next generation, with the count of neighbours that decides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outlook {
    /// The cell's state now.
    pub state: u8,
    /// How many of the neighbours that the rule counts are alive.
    pub neighbours: u8,
    /// The cell's state in the next generation.
    pub next: u8,
}

impl Universe {
    /// Returns the outlook for each cell of `rect` that is on the grid, in reading order. The
    /// result is empty if those cells span more than 1,024 columns or rows, or if the rule has no
    /// count of [neighbours](crate::Rule::neighbours). Under a History or Super rule, the states
    /// are reduced to 0 and 1.
    pub fn outlook(&self, rect: CellRect) -> Vec<(Cell, Outlook)> {
        let (rule, grid) = (self.rule(), self.rule().grid());
        let Some(rect) = rect
            .intersection(grid.rect())
            .filter(|rect| rect.width().max(rect.height()) <= 1024)
            .filter(|_| rule.neighbours() > 0)
        else {
            return Vec::new();
        };
        let wider = rect.grown(rule.family().range());
        let mut states = Vec::new();
        Blocks::covering(wider, 0).into_iter().for_each(|blocks| self.sample(blocks, &mut states));
        let state = |cell: Cell| match grid.rect().contains(cell) {
            true => {
                states[(cell.y - wider.top) as usize * wider.width() as usize
                    + (cell.x - wider.left) as usize]
            }
            false if grid.topology() == Topology::Plane => 0,
            false => self.state(grid.source(cell)),
        };

        let stepper = SparseStepper::unbounded(rule);
        let outlook = |cell: Cell| {
            let around = stepper.neighbours(cell).map(|near| near.map_or(0, state));
            let (next, neighbours) = stepper.next_state(self.generation(), state(cell), around);
            let shown = |state: u8| if rule.has_marks() { state % 2 } else { state };
            (cell, Outlook { state: shown(state(cell)), neighbours, next: shown(next) })
        };
        rect.cells().map(outlook).collect()
    }
}
