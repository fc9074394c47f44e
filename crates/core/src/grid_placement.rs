//! Putting cells on a bounded grid without losing any.

use crate::{Clip, Grid, LimitError, Rule, Snapshot};

impl Snapshot {
    /// Returns the same cells under `rule`, on that rule's grid. Cells beyond a joined edge come in
    /// from the other side. It fails if a cell would lie beyond a wall or on top of another.
    pub fn on_grid_of(&self, rule: Rule) -> Result<Self, LimitError> {
        let cells = self.with_rule(rule.with_grid(Grid::INFINITE))?;
        let Some(clip) = Clip::whole(&cells) else { return cells.with_rule(rule) };
        let (frame, grid) = (clip.frame(), rule.grid().rect());
        if frame.width() > grid.width() || frame.height() > grid.height() {
            return Err(LimitError::Grid);
        }
        clip.wrapped_onto(rule.grid())?.cells().with_rule(rule)
    }
}
