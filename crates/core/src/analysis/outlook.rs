//! Why a cell will live or die.

use super::sparse::{AROUND, Stepper};
use crate::{Blocks, Cell, CellRect, Topology, Universe};

/// A cell now and in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outlook {
    /// Its state now.
    pub state: u8,
    /// How many of the neighbours that the rule counts are alive.
    pub neighbours: u8,
    /// Its state next.
    pub next: u8,
}

impl Universe {
    /// The outlook for each cell of `rect` that is on the grid, in reading order. It is empty if
    /// there are more than 1,024 of those either way.
    pub fn outlook(&self, rect: CellRect) -> Vec<(Cell, Outlook)> {
        let (rule, grid) = (self.rule(), self.rule().grid());
        let Some(rect) =
            rect.intersection(grid.rect()).filter(|rect| rect.width().max(rect.height()) <= 1024)
        else {
            return Vec::new();
        };
        let wider =
            CellRect::spanning(rect.corner().offset(-1, -1), Cell::new(rect.right, rect.bottom));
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

        // The edge neighbours have the even bits.
        let (stepper, counted) =
            (Stepper::new(rule), if rule.neighbours() == 4 { 0x55 } else { 0xff });
        let outlook = |cell: Cell| {
            let alive = (0..)
                .zip(AROUND)
                .map(|(bit, (x, y))| u8::from(state(cell.offset(x, y)) == 1) << bit)
                .sum::<u8>();
            let next = stepper.next_state(self.generation(), state(cell), alive);
            (
                cell,
                Outlook {
                    state: state(cell),
                    neighbours: (alive & counted).count_ones() as u8,
                    next,
                },
            )
        };
        (rect.top..rect.bottom)
            .flat_map(|y| (rect.left..rect.right).map(move |x| Cell::new(x, y)))
            .map(outlook)
            .collect()
    }
}
