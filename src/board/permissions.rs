//! The edits that a board permits. The default permits everything.

use anyhow::Result;
use lifelapse_core::{Cell, CellRect, Edit, Universe};

use crate::{command::Command, toasts::Toasts};

/// Returns as much of some edits as is permitted on the given cells, or fails with the reason why none is.
pub type EditFilter = Box<dyn Fn(Vec<Edit>, &Universe) -> Result<Vec<Edit>> + Send + Sync>;

#[derive(Default)]
pub struct Permissions {
    pub filter: Option<EditFilter>,
    /// Whether the board must go back to generation 0 before it is edited.
    pub is_edited_only_at_start: bool,
    /// The frame that parts go in, if a pattern that is put down is a part. A part is simply added, and
    /// stays selected, so that it can be moved cell by cell.
    pub frame_for_parts: Option<CellRect>,
    /// The command for a press on a cell, if the board is played on and not drawn on.
    pub on_press: Option<fn(Cell) -> Command>,
    /// The generation that the board may not go beyond.
    pub last_generation: Option<u64>,
    /// What the board belongs to, such as "the puzzle", if no soup or pattern may replace its run.
    pub owner: Option<&'static str>,
}

impl Permissions {
    /// `generation`, or the last one that the board may reach if that is earlier.
    pub fn nearest_to(&self, generation: u64) -> u64 {
        generation.min(self.last_generation.unwrap_or(u64::MAX))
    }

    /// Whether a new run may start. If not, a toast says what to leave in order `to_do` that.
    pub fn may_start_run(&self, to_do: &str, toasts: &mut Toasts) -> bool {
        self.owner.inspect(|owner| toasts.inform(format!("Leave {owner} to {to_do}."))).is_none()
    }
}
