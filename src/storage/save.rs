//! One round of writing to storage, which can be done off the frame.

use std::sync::Arc;

use anyhow::Result;
use lifelapse_core::{Deadline, Options};

use super::{
    board_files::{self, BoardFile},
    saved_board::BoardToSave,
    settings_file,
};
use crate::{
    platform::{Item, Storage},
    settings::Settings,
};

#[derive(Clone)]
pub struct Save {
    /// Saves are numbered from 1. A rescue has the number of the last save that was begun before
    /// it.
    pub number: u64,
    /// The boards that were left are written in order, and then the one on screen, so that it is
    /// the latest.
    pub left: Vec<(BoardFile, Arc<BoardToSave>)>,
    pub shown: Option<(BoardFile, Arc<BoardToSave>)>,
    /// These files are removed once the board on screen is stored, or earlier to make room for it.
    pub unwanted: Vec<BoardFile>,
    /// The settings as they were last stored, and as they are now, if they need saving.
    pub settings: Option<[Settings; 2]>,
}

/// How each part of a [`Save`] went.
pub struct Report {
    pub left: Vec<Result<()>>,
    pub shown: Result<()>,
    /// Saving the settings may succeed with a warning.
    pub settings: Result<Option<String>>,
    /// Warnings about boards that were written, each after its file's name.
    pub warnings: Vec<(String, String)>,
}

impl Save {
    pub fn write(&self, storage: &Storage, options: Options, deadline: Deadline) -> Report {
        let mut warnings = Vec::new();
        let mut write = |(file, board): &(BoardFile, Arc<BoardToSave>)| {
            let (text, warning) = board.to_text(options, deadline)?;
            storage.write(Item::Board(&file.name), &text)?;
            file.remove_source(storage);
            warnings.extend(warning.map(|warning| (file.name.clone(), warning)));
            Ok(())
        };
        let settings = (self.settings.as_ref())
            .map_or(Ok(None), |[old, new]| settings_file::save(storage, old, new));
        let left = self.left.iter().map(&mut write).collect();
        let shown = self.shown.as_ref().map_or(Ok(()), |shown| {
            write(shown).or_else(|error| {
                // The unwanted files may be what fills the storage, and they hold nothing that the
                // player made, so they are removed before a second try.
                self.unwanted.iter().for_each(|file| file.remove(storage));
                if self.unwanted.is_empty() { Err(error) } else { write(shown) }
            })
        });
        if self.shown.is_some() && shown.is_ok() {
            self.unwanted.iter().for_each(|file| file.remove(storage));
            board_files::remove_oldest_unedited(storage);
        }
        Report { left, shown, settings, warnings }
    }
}
