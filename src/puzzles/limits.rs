//! What may be changed on a puzzle's board.

use anyhow::{Result, ensure};
use lifelapse_core::{Cell, CellRect, Edit, Snapshot, Universe, numbers::counted};

const OUTSIDE: &str = "cells go only inside the frame";
const GIVEN: &str = "the puzzle's own cells, which have a dot, stay as they are";

pub struct Limits {
    /// The player may add cells only in `region`, and at most `budget` of them.
    pub region: CellRect,
    pub budget: usize,
    pub given: Snapshot,
}

impl Limits {
    /// Returns as much of `edits` as the puzzle allows. Only a stroke can be allowed in part.
    pub fn allow(&self, mut edits: Vec<Edit>, universe: &Universe) -> Result<Vec<Edit>> {
        ensure!(universe.generation() == 0, "the board has run on from your drawing");
        let most = self.given.population() + self.budget as u128;
        let budget = counted(self.budget as u64, "cell");
        let spent = format!("this puzzle allows {budget}. Take one away first");
        if let [Edit::Draw(cells, state)] = &mut edits[..] {
            cells.retain(|&cell| self.region.contains(cell));
            ensure!(!cells.is_empty(), OUTSIDE);
            cells.retain(|&cell| self.given.state(cell) == 0);
            ensure!(!cells.is_empty(), GIVEN);
            *state = (*state).min(1);
            let mut room = most.saturating_sub(universe.population());
            let mut take_room = || room.checked_sub(1).map(|left| room = left).is_some();
            cells.retain(|&cell| *state == 0 || universe.state(cell) != 0 || take_room());
            ensure!(!cells.is_empty(), spent);
            return Ok(edits);
        }
        let after = edits.iter().try_fold(universe.snapshot(), |cells, edit| cells.edited(edit))?;
        ensure!(after.rule() == self.given.rule(), "a puzzle keeps its own rule");
        let is_kept = |(cell, state)| after.state(cell) == state;
        ensure!(self.given.cells()?.into_iter().all(is_kept), GIVEN);
        ensure!(after.population() <= most, spent);
        let is_allowed = |(cell, state): (Cell, u8)| {
            self.given.state(cell) != 0 || (state == 1 && self.region.contains(cell))
        };
        ensure!(after.cells()?.into_iter().all(is_allowed), OUTSIDE);
        Ok(edits)
    }
}
