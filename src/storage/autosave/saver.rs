//! Making a [`Save`] of the game as it is now, and starting it.

use std::{mem, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::*};
use lifelapse_core::{Snapshot, job::AtOnce};

use super::Fingerprint;
use crate::{
    board::timer::SimulationTimer,
    open_boards::OwnBoard,
    platform::{Background, Item},
    settings::Settings,
    storage::{Autosave, board_files::BoardFile, save::Save, saved_board::BoardToSave},
    toasts::Toasts,
    view::BoardView,
};

#[derive(SystemParam)]
pub struct Saver<'w> {
    pub(super) autosave: ResMut<'w, Autosave>,
    pub(super) board: OwnBoard<'w>,
    view: Res<'w, BoardView>,
    pub(super) timer: ResMut<'w, SimulationTimer>,
    pub(super) settings: Res<'w, Settings>,
    pub(super) toasts: ResMut<'w, Toasts>,
}

impl Saver<'_> {
    /// Starts or continues the last save before closing, and returns whether it is over.
    pub fn finish_for_exit(&mut self) -> bool {
        self.collect();
        if self.autosave.job.is_none()
            && !mem::replace(&mut self.autosave.has_begun_last_save, true)
        {
            let save = self.last_save();
            self.start(save);
        }
        self.autosave.job.is_none()
    }

    pub(super) fn fingerprint(&self) -> Fingerprint {
        let (viewpoint, speed) =
            self.board.left_at().unwrap_or((self.view.resting, self.timer.speed));
        (self.board.moment(), viewpoint, speed, self.board.commentary().clone())
    }

    pub(super) fn file(&mut self) -> &mut BoardFile {
        self.autosave.files.of(self.board.moment().run())
    }

    pub(super) fn is_edited(&mut self) -> bool {
        // The flag is never cleared, because a full history may fold the edits into the run's
        // start.
        let has_edits = self.board.timeline().edits().next().is_some()
            || !self.board.commentary().annotations.is_empty()
            || !self.board.commentary().stops.is_empty();
        self.file().was_edited |= has_edits;
        self.file().was_edited
    }

    /// Whether the board is stored as it is now. It is not if another window has taken over its
    /// file.
    pub(super) fn is_board_stored(&mut self) -> bool {
        let name = self.file().stored_name().to_owned();
        self.autosave.saved_board == Some(self.fingerprint())
            && self.autosave.store.holds(Item::Board(&name))
    }

    pub(super) fn changed_settings(&self) -> Option<[Settings; 2]> {
        let (old, new) = (self.autosave.saved_settings, *self.settings);
        (old != new || !self.autosave.has_settings_file).then_some([old, new])
    }

    pub(super) fn describe(&mut self) -> (BoardFile, BoardToSave) {
        let ((_, view, speed, _), is_edited) = (self.fingerprint(), self.is_edited());
        let (about, room) = (self.board.about(), self.autosave.max_cells_bytes);
        let board = BoardToSave::of(&self.board, about, view, speed, is_edited, room);
        (self.file().clone(), board)
    }

    /// The player's board, ready to be written. `cells` must be those of its present generation.
    pub(super) fn capture(&mut self, cells: Snapshot) -> (BoardFile, Arc<BoardToSave>) {
        let (file, board) = self.describe();
        (file, Arc::new(board.with_cells(cells)))
    }

    /// What is waiting to be written, with the board on screen if its `cells` are given.
    pub(super) fn next_save(&mut self, cells: Option<Snapshot>) -> Save {
        let shown = cells.map(|cells| {
            self.file().is_unwanted = false;
            self.autosave.saved_board = Some(self.fingerprint());
            self.capture(cells)
        });
        self.autosave.saves_begun += 1;
        let left = mem::take(&mut self.autosave.left);
        self.save_of(left, shown)
    }

    pub(super) fn save_of(
        &self,
        left: Vec<(BoardFile, Arc<BoardToSave>)>,
        shown: Option<(BoardFile, Arc<BoardToSave>)>,
    ) -> Save {
        let files = &self.autosave.files;
        // Each file is looked up again, because the file that it replaces may have changed while it
        // waited.
        let current = |(file, board): (BoardFile, _)| {
            (files.named(&file.name).cloned().unwrap_or(file), board)
        };
        let is_hidden =
            |file: &&BoardFile| shown.as_ref().is_none_or(|(shown, _)| shown.name != file.name);
        Save {
            number: self.autosave.saves_begun,
            left: left.into_iter().map(current).collect(),
            unwanted: files.unwanted().filter(is_hidden).cloned().collect(),
            shown,
            settings: self.changed_settings(),
        }
    }

    pub(super) fn last_save(&mut self) -> Save {
        self.board.stop_seeking(&mut self.toasts);
        self.autosave.retry();
        let cells = (!self.is_board_stored()).then(|| self.board.universe().snapshot());
        self.next_save(cells)
    }

    pub(super) fn start(&mut self, save: Save) {
        let (store, options, copy) =
            (self.autosave.store.clone(), self.settings.options(), save.clone());
        match Background::start(AtOnce::new(move || Ok(store.rescue.write(&copy, &store, options))))
        {
            Ok(job) => self.autosave.job = Some((save, job)),
            Err(_) => self.autosave.give_up(save),
        }
    }

    pub(super) fn collect(&mut self) {
        if self.autosave.job.as_ref().is_some_and(|(_, job)| job.has_ended()) {
            self.autosave.finish(&mut self.toasts);
        }
        // A rescue has changed what is stored, so even going back to the state before it now needs
        // a save.
        let autosave = &mut *self.autosave;
        if let Some(save) =
            autosave.job.is_none().then(|| autosave.store.rescue.take_written()).flatten()
        {
            autosave.saved_board = autosave.saved_board.take().filter(|_| save.shown.is_none());
            autosave.saved_settings = save.settings.map_or(autosave.saved_settings, |[_, new]| new);
            autosave.edition += 1;
        }
    }
}
