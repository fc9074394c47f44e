//! The rescue: a save that is kept ready, for when the game ends or is hidden with no further
//! frame.
//!
//! Cmd+Q, logging off, a lost display and a closing tab are all reported where the ECS world is out
//! of reach. So each change leaves a description of the next save here, which holds no cells and is
//! cheap to make.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::log::warn;
use lifelapse_core::{Deadline, Options};

use super::{
    save::{Report, Save},
    stored_file::AnyFile,
};
use crate::platform::{Item, Storage, locked};

/// How long a rescue may spend on replaying a board to get its cells. A system that is logging off
/// waits little longer.
const PATIENCE: Duration = Duration::from_secs(10);

/// A handle to the rescue, which can be cloned for another thread.
#[derive(Clone, Default)]
pub struct Rescue {
    ready: Arc<Mutex<Option<Ready>>>,
    /// The number of the last save that a rescue has made out of date. This lock is held during
    /// every write of boards or settings.
    outdated: Arc<Mutex<u64>>,
    written: Arc<Mutex<Option<Save>>>,
    files: Arc<Mutex<Vec<Arc<dyn AnyFile>>>>,
}

pub(super) struct Ready {
    pub save: Save,
    /// The name of the file that already holds the board as it is on screen, if there is one.
    /// Another window may have taken that file over.
    pub stored_as: Option<String>,
    pub storage: Storage,
    pub options: Options,
}

impl Rescue {
    pub(super) fn prepare(&self, ready: Option<Ready>) {
        *locked(&self.ready) = ready;
    }

    pub(super) fn add_file(&self, file: Arc<dyn AnyFile>) {
        locked(&self.files).push(file);
    }

    /// The files that features have registered.
    pub(super) fn files(&self) -> Vec<Arc<dyn AnyFile>> {
        locked(&self.files).clone()
    }

    /// Stores everything that is not yet stored, after any save that is under way.
    pub fn save_now(&self) {
        self.save_boards_and_settings();
        for error in self.files().iter().filter_map(|file| file.flush().err()) {
            warn!("{error:#}.");
        }
    }

    fn save_boards_and_settings(&self) {
        let mut outdated = locked(&self.outdated);
        let Some(Ready { mut save, stored_as, storage, options }) = locked(&self.ready).take()
        else {
            return;
        };
        if stored_as.is_some_and(|name| storage.holds(Item::Board(&name))) {
            save.shown = None;
        }
        let report = save.write(&storage, options, Deadline::after(PATIENCE));
        report.warnings.iter().for_each(|(_, warning)| warn!("{warning}"));
        match report.left.into_iter().chain([report.shown, report.settings.map(drop)]).collect() {
            Ok(()) => *outdated = save.number,
            Err::<(), _>(error) => warn!("Not everything was saved: {error:#}."),
        }
        *locked(&self.written) = Some(save);
    }

    /// Takes what the latest rescue set out to write, so that a game that goes on knows what is
    /// stored.
    pub(super) fn take_written(&self) -> Option<Save> {
        locked(&self.written).take()
    }

    /// Writes an ordinary save, unless a rescue has overtaken it.
    pub(super) fn write(&self, save: &Save, storage: &Storage, options: Options) -> Report {
        let outdated = locked(&self.outdated);
        match save.number <= *outdated {
            true => Report {
                left: save.left.iter().map(|_| Ok(())).collect(),
                shown: Ok(()),
                settings: Ok(None),
                warnings: Vec::new(),
            },
            false => save.write(storage, options, Deadline::NEVER),
        }
    }
}
