//! What the player has drawn and solved, kept in storage as it changes.

use anyhow::Result;
use bevy::prelude::*;
use lifelapse_puzzle::{Drawing, Puzzle};

use crate::{
    platform::Storage,
    storage::{
        Autosave, Writer,
        backup::BackupRestored,
        puzzle_progress::{self, Best, Record, Records},
    },
    toasts::Toasts,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Progress>()
        .add_systems(First, load.run_if(run_once))
        .add_systems(Last, save);
    app.add_observer(|_: On<BackupRestored>, mut commands: Commands| {
        commands.run_system_cached(load);
    });
}

#[derive(Resource)]
pub struct Progress {
    storage: Option<Storage>,
    records: Records,
    /// All that this window has changed.
    changes: Records,
    writer: Writer,
}

impl Default for Progress {
    fn default() -> Self {
        let writer = Writer::new("The puzzles' progress");
        Self { storage: None, records: default(), changes: default(), writer }
    }
}

impl Progress {
    /// The fewest cells that the player has solved it with.
    pub fn best(&self, puzzle: &Puzzle) -> Option<usize> {
        Some(self.records.get(&puzzle.name)?.best.as_ref()?.cells)
    }

    /// What the player drew last, or if that is nothing, their best answer.
    pub(super) fn drawing(&self, puzzle: &Puzzle) -> Drawing {
        let Some(Record { drawing, best }) = self.records.get(&puzzle.name) else {
            return Drawing::new();
        };
        let texts = drawing.iter().chain(best.iter().map(|best| &best.answer));
        let mut drawings = texts.filter_map(|text| puzzle.read_drawing(text).ok());
        drawings
            .find(|drawing| !drawing.is_empty() && puzzle.fault_in(drawing).is_none())
            .unwrap_or_default()
    }

    pub fn best_answer(&self, puzzle: &Puzzle) -> Option<Drawing> {
        let best = self.records.get(&puzzle.name)?.best.as_ref()?;
        puzzle.read_drawing(&best.answer).ok().filter(|answer| puzzle.fault_in(answer).is_none())
    }

    pub(super) fn note(
        &mut self,
        puzzle: &Puzzle,
        drawing: &Drawing,
        is_solved: bool,
    ) -> Result<()> {
        // A puzzle that was only looked at leaves nothing.
        if drawing.is_empty() && !is_solved && !self.records.contains_key(&puzzle.name) {
            return Ok(());
        }
        let text = lifelapse_puzzle::text_of(drawing)?;
        let best = is_solved.then(|| Best { cells: drawing.len(), answer: text.clone() });
        let record = self.records.entry(puzzle.name.clone()).or_default();
        let old = record.clone();
        record.merge(Record { drawing: Some(text), best });
        if *record != old {
            self.changes.insert(puzzle.name.clone(), record.clone());
            self.writer.note_change();
        }
        Ok(())
    }

    pub fn is_saving(&self) -> bool {
        self.writer.is_saving()
    }
}

impl Drop for Progress {
    /// Closing the window loses nothing.
    fn drop(&mut self) {
        if let Some(storage) = &self.storage {
            self.writer.finish(|| puzzle_progress::save(storage, &self.changes));
        }
    }
}

fn load(mut progress: ResMut<Progress>, autosave: Res<Autosave>, mut toasts: ResMut<Toasts>) {
    match puzzle_progress::load(progress.storage.insert(autosave.storage.clone())) {
        Ok((mut records, warning)) => {
            for (name, change) in &progress.changes {
                records.entry(name.clone()).or_default().merge(change.clone());
            }
            progress.records = records;
            warning.into_iter().for_each(|warning| toasts.warn(warning));
        }
        Err(cause) => toasts.warn(format!(
            "The puzzles' progress could not be read: {cause:#}. It was left as it is."
        )),
    }
}

fn save(mut progress: ResMut<Progress>, autosave: Res<Autosave>, mut toasts: ResMut<Toasts>) {
    progress.writer.collect(&mut toasts);
    if progress.writer.is_ready() {
        let (storage, changes) = (autosave.storage.clone(), progress.changes.clone());
        progress.writer.start(move || puzzle_progress::save(&storage, &changes));
    }
}
