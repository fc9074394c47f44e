//! Autosave: which boards are stored, and which are waiting to be. `docs/storage.md` says which
//! boards are kept.

mod saver;
mod systems;

use std::{collections::HashSet, sync::Arc, time::Duration};

use anyhow::Context;
use bevy::prelude::*;
use lifelapse_core::{Commentary, Moment, RunId, Speed, job::AtOnce};
use lifelapse_film::Viewpoint;

pub use self::{
    saver::Saver,
    systems::{Kept, Restored, plugin, update_rescue},
};
use super::{
    Contents, Store, TabList,
    board_files::{self, BoardFile, BoardFiles, Source},
    save::{Report, Save},
    saved_board::{BoardToSave, LoadedBoard, MAX_CELLS_BYTES},
};
use crate::{
    open_boards::Tabs,
    platform::{self, Background, Instant, Item},
    settings::Settings,
    toasts::Toasts,
};

/// How often a board that could not be written is tried again. Tries are rare, since the board may
/// be large and may never fit.
const RETRY_INTERVAL: Duration = Duration::from_secs(60);

/// The board needs saving when any of these differs from what was last saved.
type Fingerprint = (Moment, Viewpoint, Speed, Arc<Commentary>);

#[derive(Resource)]
pub struct Autosave {
    store: Store,
    /// The most bytes that a saved board's cells may take.
    pub max_cells_bytes: usize,
    files: BoardFiles,
    /// Boards that were left and are still to be written, in order.
    left: Vec<(BoardFile, Arc<BoardToSave>)>,
    /// Boards that could not be written, and wait for another try.
    unwritten: Vec<(BoardFile, Arc<BoardToSave>)>,
    /// The board on screen as it is in storage, or will be when the job has ended.
    saved_board: Option<Fingerprint>,
    saved_settings: Settings,
    has_settings_file: bool,
    timing: Timing,
    has_begun_last_save: bool,
    job: Option<(Save, Background<AtOnce<Report>>)>,
    /// This number goes up whenever the stored boards may have changed.
    pub edition: u64,
    complaints: Complaints,
    saves_begun: u64,
    readiness: Readiness,
}

/// When the next save is due.
#[derive(Default)]
struct Timing {
    /// Whether the board or the settings differ from what is stored.
    is_stale: bool,
    interval: Duration,
    since_save: Duration,
    since_retry: Duration,
}

/// What the player has been told already, and need not be told at every save.
#[derive(Default)]
struct Complaints {
    latest_failure: Option<String>,
    /// The names of the files that have had a warning.
    warned: HashSet<String>,
}

/// How up to date the rescue is.
#[derive(Default)]
struct Readiness {
    /// What the rescue was prepared for: the saves and the edition so far, and the board and settings.
    prepared_for: Option<((u64, u64), (Fingerprint, Settings))>,
    rest_until: Option<Instant>,
    is_stale: bool,
}

impl Drop for Autosave {
    /// This is the last flush at every exit. After Cmd+Q, or once Wayland's compositor has gone, it is
    /// the only one, since Bevy then drops its resources without running another frame.
    fn drop(&mut self) {
        self.store.rescue.save_now();
    }
}

impl Autosave {
    pub fn new(store: Store, settings: Settings) -> Self {
        Self {
            has_settings_file: store.holds(Item::Settings),
            store,
            max_cells_bytes: MAX_CELLS_BYTES,
            files: default(),
            left: Vec::new(),
            unwritten: Vec::new(),
            saved_board: None,
            saved_settings: settings,
            timing: Timing { is_stale: true, interval: platform::save_interval(0), ..default() },
            has_begun_last_save: false,
            job: None,
            edition: 0,
            complaints: default(),
            saves_begun: 0,
            readiness: default(),
        }
    }

    /// The latest saved board that can be opened. Damaged ones before it are set aside.
    pub fn restore(&mut self, warnings: &mut Vec<String>) -> Option<LoadedBoard> {
        let loaded = self.store.boards().into_iter().find_map(|name| self.load(&name, warnings))?;
        let LoadedBoard { board, viewpoint, speed, .. } = &loaded;
        self.saved_board = Some((board.moment(), *viewpoint, *speed, board.commentary().clone()));
        Some(loaded)
    }

    /// The boards of the tabs that were open besides the one of the run `shown`, as far as they fit in
    /// memory, and the place of that one among them.
    pub fn restore_tabs(
        &mut self,
        shown: RunId,
        warnings: &mut Vec<String>,
    ) -> (Vec<LoadedBoard>, usize) {
        let (list, warning) = TabList::load(&self.store).unwrap_or_default();
        warnings.extend(warning);
        let (mut boards, mut index, mut bytes, stored) = (Vec::new(), None, 0, self.store.boards());
        let names =
            list.tabs.iter().filter_map(|names| names.iter().find(|name| stored.contains(name)));
        for name in names {
            if self.files.get(shown).is_some_and(|file| file.has_name(name)) {
                index = Some(boards.len());
            } else if let Some(loaded) = self.load(name, warnings) {
                bytes += Tabs::bytes_of(&loaded.board);
                if boards.len() + 1 == Tabs::MAX || !Tabs::have_room(bytes, &self.saved_settings) {
                    warnings.push("Not every tab fits. The other boards are under Recent.".into());
                    break;
                }
                boards.push(loaded);
            }
        }
        let index = index.unwrap_or(boards.len());
        (boards, index)
    }

    fn load(&mut self, name: &str, warnings: &mut Vec<String>) -> Option<LoadedBoard> {
        let loaded = super::load_board(&self.store, name, self.saved_settings.options());
        let (loaded, source) = loaded.unwrap_or_else(|cause| {
            let title = board_files::heading(&self.store, name).map(|it| it.title);
            warnings.push(match super::is_damage(&cause) {
                true => super::set_aside(&self.store, Item::Board(name), "A saved board", &cause),
                false => format!(
                    "“{}” cannot be opened now: {cause:#}. It stays under Recent.",
                    title.as_deref().unwrap_or(name)
                ),
            });
            None
        })?;
        self.files.adopt(loaded.board.moment().run(), source, |_| false);
        Some(loaded)
    }

    /// The names that the board of `run` is stored under now, or will be.
    pub(super) fn names_of(&mut self, run: RunId) -> Vec<String> {
        let file = self.files.of(run);
        let mut names = vec![file.name.clone(), file.stored_name().into()];
        names.dedup();
        names
    }

    pub fn is_saving(&self) -> bool {
        self.job.is_some() || !self.left.is_empty()
    }

    /// How long the window may sleep, if there is something to save.
    pub fn time_to_next(&self) -> Option<Duration> {
        match self.is_saving() || self.readiness.is_stale {
            true => Some(Duration::ZERO),
            false if self.timing.is_stale => {
                Some(self.timing.interval.saturating_sub(self.timing.since_save))
            }
            false => self
                .unwritten
                .first()
                .map(|_| RETRY_INTERVAL.saturating_sub(self.timing.since_retry)),
        }
    }

    /// Whether a stored board is that of one of the `open` runs, or is about to be replaced or removed.
    pub fn is_in_use(&self, name: &str, open: &[RunId]) -> bool {
        let saving = self.job.iter().flat_map(|(save, _)| save.left.iter().chain(&save.shown));
        let waiting = self.left.iter().chain(saving).map(|(file, _)| file);
        let mut files = waiting
            .chain(open.iter().filter_map(|&run| self.files.get(run)))
            .chain(self.files.unwanted());
        files.any(|file| file.has_name(name))
    }

    /// Deletes a board that the player no longer wants, which may make room for others.
    pub fn delete(&mut self, name: &str) {
        self.store.remove(Item::Board(name));
        self.unwritten.retain(|(file, _)| !file.has_name(name));
        self.edition += 1;
        self.retry();
    }

    /// Notes that the player has named or described the board on screen, which makes it one to keep.
    pub fn note_described(&mut self, run: RunId) {
        self.files.of(run).was_edited = true;
        (self.saved_board, self.edition) = (None, self.edition + 1);
    }

    /// Replaces the text of a stored board that is not in use, with one that the player has named or
    /// described. Returns the runs by which undo can go back to that board.
    pub fn rewrite(&mut self, name: &str, text: &str) -> anyhow::Result<Vec<RunId>> {
        self.store.write(Item::Board(name), text)?;
        self.note_boards_added();
        Ok(self.files.note_rewritten(Source::new(name.into(), text, true)))
    }

    /// Notes that other boards have been written. The one on screen is then saved again, since the
    /// latest is the one that comes back at the next launch.
    pub fn note_boards_added(&mut self) {
        self.saved_board = None;
        self.timing.since_save = self.timing.interval;
        self.edition += 1;
    }

    fn retry(&mut self) {
        self.timing.since_retry = Duration::ZERO;
        if !self.unwritten.is_empty() {
            self.left.splice(..0, self.unwritten.drain(..));
            // The board on screen is saved again after those, because the latest file is the one
            // that comes back at the next launch.
            self.saved_board = None;
        }
    }

    /// Waits for the save under way.
    fn finish(&mut self, toasts: &mut Toasts) {
        let Some((save, job)) = self.job.take() else { return };
        match job.wait() {
            Ok(Some(report)) => self.take_in(save, report, toasts),
            _ => self.give_up(save),
        }
    }

    fn give_up(&mut self, save: Save) {
        self.unwritten.extend(save.left);
        self.saved_board = None;
    }

    fn take_in(&mut self, save: Save, report: Report, toasts: &mut Toasts) {
        let Report { left, mut shown, settings, warnings } = report;
        for (name, warning) in warnings {
            if self.complaints.warned.insert(name) {
                toasts.warn(warning);
            }
        }
        self.edition += 1;
        match (&shown, &save.shown) {
            (Ok(()), Some((file, _))) => {
                self.note_written(file);
                save.unwanted.iter().for_each(|file| self.files.note_done(&file.name, true));
            }
            (Ok(()), None) => {}
            // If the board has been left meanwhile, it is already waiting to be written again.
            (Err(_), _) => self.saved_board = None,
        }
        for ((file, board), written) in save.left.into_iter().zip(left) {
            match written {
                Ok(()) => self.note_written(&file),
                Err(_) => self.unwritten.push((file, board)),
            }
            shown = shown.and(written);
        }
        if let (Ok(warning), Some([_, saved])) = (&settings, save.settings) {
            (self.saved_settings, self.has_settings_file) = (saved, true);
            warning.iter().for_each(|warning| toasts.warn(warning));
        }
        let failure = shown
            .context("The board was not saved")
            .and(settings.context("The settings were not saved"));
        let failure = failure.err().map(|error| format!("{error:#}."));
        if failure != self.complaints.latest_failure {
            failure.iter().for_each(|failure| toasts.warn(failure));
            self.complaints.latest_failure = failure;
        }
    }

    fn note_written(&mut self, file: &BoardFile) {
        self.files.note_done(&file.name, false);
        self.unwritten.retain(|(other, _)| other.name != file.name);
    }
}
