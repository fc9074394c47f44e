//! What the player has drawn and solved, kept in storage as it changes.

use std::time::Duration;

use anyhow::Result;
use lifelapse_puzzle::{Drawing, Puzzle};

use super::records::{Best, Record, Records};
use crate::storage::StoredFile;

pub type Progress = StoredFile<Records>;

impl Progress {
    /// The fewest cells that the player has solved the puzzle with.
    pub fn best(&self, puzzle: &Puzzle) -> Option<usize> {
        Some(self.0.get(&puzzle.name)?.best.as_ref()?.cells)
    }

    /// The drawing that a puzzle opens with: the player's last one, or if that is empty, their best
    /// answer.
    pub(super) fn drawing(&self, puzzle: &Puzzle) -> Drawing {
        let Some(Record { drawing, best }) = self.0.get(&puzzle.name) else {
            return Drawing::new();
        };
        let texts = drawing.iter().chain(best.iter().map(|best| &best.answer));
        let mut drawings = texts.filter_map(|text| puzzle.read_drawing(text).ok());
        drawings
            .find(|drawing| !drawing.is_empty() && puzzle.fault_in(drawing).is_none())
            .unwrap_or_default()
    }

    pub fn best_answer(&self, puzzle: &Puzzle) -> Option<Drawing> {
        let best = self.0.get(&puzzle.name)?.best.as_ref()?;
        puzzle.read_drawing(&best.answer).ok().filter(|answer| puzzle.fault_in(answer).is_none())
    }

    pub(super) fn note(
        &mut self,
        puzzle: &Puzzle,
        drawing: &Drawing,
        is_solved: bool,
    ) -> Result<()> {
        // A puzzle that was only looked at gets no record.
        if drawing.is_empty() && !is_solved && !self.0.contains_key(&puzzle.name) {
            return Ok(());
        }
        let text = lifelapse_puzzle::text_of(drawing)?;
        let best = is_solved.then(|| Best { cells: drawing.len(), answer: text.clone() });
        let old = self.0.get(&puzzle.name).cloned().unwrap_or_default();
        let mut record = old.clone();
        record.merge(Record { drawing: Some(text), best });
        if record != old {
            self.change(Records([(puzzle.name.clone(), record)].into()), Duration::ZERO);
        }
        Ok(())
    }
}
