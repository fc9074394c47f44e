//! Keeping a board's history within its memory budget.

use std::mem;

use super::Board;

pub(super) struct Budget {
    bytes: usize,
    /// The bytes taken by the edits since the last anchor, which is a checkpoint that is never
    /// thinned.
    unanchored: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { bytes: 256 << 20, unanchored: 0 }
    }
}

impl Budget {
    pub fn note_edit(&mut self, bytes: usize) {
        self.unanchored += bytes;
    }

    /// Whether to take an anchor now. Old edits can be dropped only up to an anchor, so one is
    /// taken each time that edits have used an eighth of the budget.
    pub fn wants_anchor(&mut self) -> bool {
        self.unanchored > self.bytes / 8 && mem::take(&mut self.unanchored) > 0
    }
}

impl Board {
    /// Limits the [`history`](Self::history) to `bytes`, besides the run's starting state and what
    /// the latest undo needs. The default is 256 MiB.
    ///
    /// Checkpoints are thinned first, which only makes seeks slower. When edits and earlier runs
    /// fill three quarters of the budget, the oldest of them are forgotten.
    pub fn set_history_budget(&mut self, bytes: usize) {
        self.budget.bytes = bytes;
        self.keep_to_budget();
    }

    pub(super) fn keep_to_budget(&mut self) {
        let is_over = |board: &Self| {
            let allowed = board.budget.bytes / 4 * 3;
            let fixed = board.history.fixed_bytes();
            fixed > allowed && fixed - board.history.exempt_bytes(&board.path) > allowed
        };
        // Branches that undo can no longer reach are dropped first. They are kept until memory is
        // short, since a film may still show them.
        if self.seek.is_none() && is_over(self) {
            self.sweep();
            while is_over(self) {
                let has_forgotten = self.stacks.forget_some();
                let (here, places) = (self.place(), self.stacks.places());
                self.history
                    .cut_short(here.moment, places.chain([&here]).map(|place| place.moment));
                self.sweep();
                self.path = self.history.path_to(here.tip);
                if !has_forgotten {
                    break;
                }
            }
        }
        self.thin_snapshots();
    }

    fn sweep(&mut self) {
        let tip = self.place().tip;
        self.history.sweep(self.stacks.places().map(|place| place.tip).chain([tip]));
    }

    pub(super) fn thin_snapshots(&mut self) {
        let segments = self.history.bytes() - self.history.checkpoints.bytes();
        let is_tight = self.history.bytes() > self.budget.bytes;
        let exempt = if is_tight { self.history.exempt_bytes(&self.path) } else { 0 };
        self.history.checkpoints.thin(self.budget.bytes.saturating_sub(segments - exempt));
    }
}
