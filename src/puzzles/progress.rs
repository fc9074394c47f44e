//! What the player has drawn and solved, kept in storage as it changes.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use lifelapse_puzzle::{Drawing, Puzzle, chapters};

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
        let Some(Record { drawing, best, .. }) = self.0.get(&puzzle.name) else {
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

    /// The built-in puzzle that was being played when the game last ended.
    pub(super) fn interrupted(&self) -> Option<Arc<Puzzle>> {
        let mut all = chapters().iter().flat_map(|chapter| &chapter.puzzles);
        all.find(|it| self.0.get(&it.name).is_some_and(|it| it.is_open == Some(true))).cloned()
    }

    /// Notes that this puzzle is being played, if any is, and that no other is.
    pub(super) fn note_open(&mut self, puzzle: Option<&Puzzle>) {
        let record = |is_open| Record { is_open: Some(is_open), ..Record::default() };
        let were_open = self.0.iter().filter(|(_, record)| record.is_open == Some(true));
        let closed = were_open.map(|(name, _)| (name.clone(), record(false)));
        let change =
            Records(closed.chain(puzzle.map(|it| (it.name.clone(), record(true)))).collect());
        if !change.0.is_empty() {
            self.change(change, Duration::ZERO);
        }
    }

    pub(super) fn note(
        &mut self,
        puzzle: &Puzzle,
        drawing: &Drawing,
        is_solved: bool,
    ) -> Result<()> {
        // A puzzle that was only looked at gets no drawing.
        let has_drawing = self.0.get(&puzzle.name).is_some_and(|it| it.drawing.is_some());
        if drawing.is_empty() && !is_solved && !has_drawing {
            return Ok(());
        }
        let text = lifelapse_puzzle::text_of(drawing)?;
        let best = is_solved.then(|| Best { cells: drawing.len(), answer: text.clone() });
        let old = self.0.get(&puzzle.name).cloned().unwrap_or_default();
        let mut record = old.clone();
        record.merge(Record { drawing: Some(text), best, is_open: None });
        if record != old {
            self.change(Records([(puzzle.name.clone(), record)].into()), Duration::ZERO);
        }
        Ok(())
    }
}
