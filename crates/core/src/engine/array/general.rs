//! Stepping one board of an array as a universe on a bounded grid.

use super::Boards;
use crate::{
    CellRect, Deadline, Grid, LimitError, Options, Rule, Snapshot, Topology, Universe, rule::Family,
};

pub struct General {
    universe: Universe,
    size: [usize; 2],
    /// How many times the board fits in the grid, across and down. A longer range needs a grid of
    /// twice that range, which a small torus fills with copies of itself.
    copies: [usize; 2],
    wraps: bool,
}

impl General {
    /// The rule of `boards`, on a grid that holds a whole number of them.
    pub fn rule_for(boards: &Boards) -> Result<Rule, LimitError> {
        let topology = if boards.wraps { Topology::Torus } else { Topology::Plane };
        let on_grid = |size: [usize; 2]| {
            let size = size.map(|side| u32::try_from(side).unwrap_or(u32::MAX));
            let grid = Grid::new(topology, size, [0, 0]).map_err(|_| LimitError::ArraySize)?;
            Ok(boards.rule.with_grid(grid))
        };
        if matches!(boards.rule.family(), Family::Range(rule) if rule.has_b0()) {
            return Err(LimitError::ArrayRule);
        }
        let least = sides(on_grid(boards.size)?.grid().rect());
        on_grid([0, 1].map(|axis| least[axis].next_multiple_of(boards.size[axis])))
    }

    /// Starts from one board. `rule` is what [`rule_for`](Self::rule_for) gave.
    pub fn new(rule: Rule, board: &Boards, options: Options) -> Result<Self, LimitError> {
        let Boards { states, size, wraps, .. } = *board;
        let (rect, whole) = (rule.grid().rect(), sides(rule.grid().rect()));
        let copies = if wraps { [whole[0] / size[0], whole[1] / size[1]] } else { [1, 1] };
        let start = if copies == [1, 1] {
            Snapshot::from_rows(rule, rect.corner(), states, size[0])?
        } else {
            let rows = Vec::from_iter(states.chunks(size[0]).flat_map(|row| row.repeat(copies[0])));
            Snapshot::from_rows(rule, rect.corner(), &rows.repeat(copies[1]), whole[0])?
        };
        Ok(Self { universe: Universe::new(&start, options)?, size, copies, wraps })
    }

    /// Steps up to `generations` generations, and returns how many it made.
    pub fn advance(&mut self, generations: u64, deadline: Deadline) -> Result<u64, LimitError> {
        let (rule, rect) = (self.universe.rule(), self.universe.rule().grid().rect());
        if self.wraps || sides(rect) == self.size {
            return self.universe.advance(generations, deadline);
        }
        // The grid is larger than the board, so what is born beyond the dead edges must be removed.
        let mut states = vec![0; self.size[0] * self.size[1]];
        let made = self.universe.advance(generations.min(1), Deadline::NEVER)?;
        self.write(&mut states)?;
        self.universe.restart(&Snapshot::from_rows(rule, rect.corner(), &states, self.size[0])?)?;
        Ok(made)
    }

    pub fn write(&self, states: &mut [u8]) -> Result<(), LimitError> {
        let corner = self.universe.rule().grid().rect().corner();
        self.universe.snapshot().write_rows(corner, states, self.size[0])
    }

    pub fn population(&self) -> i64 {
        self.universe.population() as i64 / (self.copies[0] * self.copies[1]) as i64
    }
}

fn sides(rect: CellRect) -> [usize; 2] {
    [rect.width() as usize, rect.height() as usize]
}
