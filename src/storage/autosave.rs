//! When to save: now and then, when a board is left, and on exit. `docs/storage.md` gives the rule.

use std::{collections::HashSet, mem, sync::Arc, time::Duration};

use anyhow::Context;
use bevy::{ecs::system::SystemParam, prelude::*};
use lifelapse_core::{Moment, RunId};

use super::{
    board_files::{self, BoardFile, BoardFiles, Source},
    rescue::{Ready, Rescue},
    save::{Report, Save},
    saved_board::{BoardToSave, LoadedBoard, MAX_CELLS_BYTES},
};
use crate::{
    board::{Leaving, own::OwnBoard, timer::SimulationTimer},
    common::{speed::Speed, viewpoint::Viewpoint},
    platform::{self, Background, Instant, Item, Storage, job::AtOnce},
    settings::Settings,
    toasts::Toasts,
    view::BoardView,
};

/// How often a board that could not be written is tried again. It may be large, and fail for good.
const RETRY_INTERVAL: Duration = Duration::from_secs(60);

/// Keeping the rescue up to date takes at most one part in this many of the time.
const RESCUE_SHARE: u32 = 50;

pub fn plugin(app: &mut App) {
    let on_exit = save_on_exit.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems);
    app.add_systems(Last, (save_when_due, prepare_rescue, on_exit).chain());
    app.add_observer(store_left_board).add_observer(adopt);
}

/// A board from storage is about to be shown, as this run.
#[derive(Event)]
pub struct Restored(pub RunId, pub Source);

/// What tells whether the board needs saving.
type Fingerprint = (Moment, Viewpoint, Speed);

#[derive(Resource)]
pub struct Autosave {
    pub storage: Storage,
    /// The room for cells in a board's file.
    pub max_cells_bytes: usize,
    files: BoardFiles,
    /// Boards that were left and are still to be written, in order.
    left: Vec<(BoardFile, Arc<BoardToSave>)>,
    /// Those that could not be written, and how long they have waited for another try.
    unwritten: Vec<(BoardFile, Arc<BoardToSave>)>,
    since_retry: Duration,
    /// The board on screen as it is in storage, or will be when the job has ended.
    saved_board: Option<Fingerprint>,
    saved_settings: Settings,
    has_settings_file: bool,
    since_save: Duration,
    interval: Duration,
    is_stale: bool,
    has_begun_last_save: bool,
    job: Option<(Save, Background<AtOnce<Report>>)>,
    /// Goes up whenever the stored boards may have changed.
    pub edition: u64,
    /// The latest failure, which is not worth a toast at every try.
    failure: Option<String>,
    /// Likewise the files that have had a warning.
    warned: HashSet<String>,
    saves_begun: u64,
    pub rescue: Rescue,
    /// What the rescue was prepared for: the saves so far, and the board and settings since.
    rescued: Option<((u64, u64), (Fingerprint, Settings))>,
    next_rescue: Instant,
    is_rescue_stale: bool,
}

impl Drop for Autosave {
    /// After Cmd+Q, or once Wayland's compositor has gone, Bevy drops its resources and no more.
    fn drop(&mut self) {
        self.rescue.save_now();
    }
}

impl Autosave {
    pub fn new(storage: Storage, settings: Settings) -> Self {
        Self {
            has_settings_file: storage.holds(Item::Settings),
            storage,
            max_cells_bytes: MAX_CELLS_BYTES,
            files: default(),
            left: Vec::new(),
            unwritten: Vec::new(),
            since_retry: Duration::ZERO,
            saved_board: None,
            saved_settings: settings,
            since_save: Duration::ZERO,
            interval: platform::save_interval(0),
            is_stale: true,
            has_begun_last_save: false,
            job: None,
            edition: 0,
            failure: None,
            warned: HashSet::new(),
            saves_begun: 0,
            rescue: default(),
            rescued: None,
            next_rescue: Instant::now(),
            is_rescue_stale: false,
        }
    }

    /// The latest saved board that can be opened. Damaged ones before it are set aside.
    pub fn restore(&mut self, warnings: &mut Vec<String>) -> Option<LoadedBoard> {
        self.storage.boards().into_iter().find_map(|name| {
            let loaded = super::load_board(&self.storage, &name, self.saved_settings.options());
            let (loaded, source) = loaded.unwrap_or_else(|cause| {
                let title = board_files::heading(&self.storage, &name).map(|it| it.title);
                warnings.push(match super::is_damage(&cause) {
                    true => super::set_aside(&self.storage, Item::Board(&name), &cause),
                    false => format!(
                        "“{}” cannot be opened now: {cause:#}. It stays under Recent.",
                        title.as_ref().unwrap_or(&name)
                    ),
                });
                None
            })?;
            self.saved_board = Some((loaded.board.moment(), loaded.viewpoint, loaded.speed));
            self.files.adopt(loaded.board.moment().run(), source, |_| false);
            Some(loaded)
        })
    }

    pub fn is_saving(&self) -> bool {
        self.job.is_some() || !self.left.is_empty()
    }

    /// How long the window may sleep, if there is something to save.
    pub fn time_to_next(&self) -> Option<Duration> {
        match self.is_saving() || self.is_rescue_stale {
            true => Some(Duration::ZERO),
            false if self.is_stale => Some(self.interval.saturating_sub(self.since_save)),
            false => {
                self.unwritten.first().map(|_| RETRY_INTERVAL.saturating_sub(self.since_retry))
            }
        }
    }

    /// Whether a stored board is the one of the run `shown`, or is about to be replaced or removed.
    pub fn is_in_use(&self, name: &str, shown: RunId) -> bool {
        let saving = self.job.iter().flat_map(|(save, _)| save.left.iter().chain(&save.shown));
        let waiting = self.left.iter().chain(saving).map(|(file, _)| file);
        let mut files = waiting.chain(self.files.get(shown)).chain(self.files.unwanted());
        files.any(|file| file.has_name(name))
    }

    /// Deletes a board that the player no longer wants, which may make room for others.
    pub fn delete(&mut self, name: &str) {
        self.storage.remove(Item::Board(name));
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
        self.storage.write(Item::Board(name), text)?;
        // The board on screen must be the latest again, to be the one that comes back.
        (self.saved_board, self.since_save, self.edition) = (None, self.interval, self.edition + 1);
        Ok(self.files.note_rewritten(Source::new(name.into(), text, true)))
    }

    /// Whether nothing was stored when the game started, as far as can be told before the first save.
    pub fn is_first_launch(&self) -> bool {
        !self.has_settings_file && self.storage.boards().is_empty()
    }

    fn retry(&mut self) {
        self.since_retry = Duration::ZERO;
        if !self.unwritten.is_empty() {
            self.left.splice(..0, self.unwritten.drain(..));
            // The board on screen must be the latest, to be the one that comes back.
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
            if self.warned.insert(name) {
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
            // If it has been left meanwhile, it is already waiting to be written again.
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
        if failure != self.failure {
            failure.iter().for_each(|failure| toasts.warn(failure));
            self.failure = failure;
        }
    }

    fn note_written(&mut self, file: &BoardFile) {
        self.files.note_done(&file.name, false);
        self.unwritten.retain(|(other, _)| other.name != file.name);
    }
}

#[derive(SystemParam)]
pub struct Saver<'w> {
    autosave: ResMut<'w, Autosave>,
    board: OwnBoard<'w>,
    view: Res<'w, BoardView>,
    timer: Res<'w, SimulationTimer>,
    settings: Res<'w, Settings>,
    toasts: ResMut<'w, Toasts>,
}

impl Saver<'_> {
    /// Works toward having everything stored, and says whether that is over.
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

    fn fingerprint(&self) -> Fingerprint {
        let (viewpoint, speed) =
            self.board.left_at().unwrap_or((self.view.viewpoint, self.timer.speed));
        (self.board.moment(), viewpoint, speed)
    }

    fn file(&mut self) -> &mut BoardFile {
        self.autosave.files.of(self.board.moment().run())
    }

    fn is_edited(&mut self) -> bool {
        // A full history may fold the edits into the run's start.
        let has_edits = self.board.timeline().edits().next().is_some();
        self.file().was_edited |= has_edits;
        self.file().was_edited
    }

    /// Also false if another window has taken this one's saved board for its own.
    fn is_board_stored(&mut self) -> bool {
        let name = self.file().stored_name().to_owned();
        self.autosave.saved_board == Some(self.fingerprint())
            && self.autosave.storage.holds(Item::Board(&name))
    }

    fn changed_settings(&self) -> Option<[Settings; 2]> {
        let (old, new) = (self.autosave.saved_settings, *self.settings);
        (old != new || !self.autosave.has_settings_file).then_some([old, new])
    }

    fn describe(&mut self) -> (BoardFile, BoardToSave) {
        let ((_, view, speed), is_edited) = (self.fingerprint(), self.is_edited());
        let (about, room) = (self.board.about(), self.autosave.max_cells_bytes);
        let board = BoardToSave::of(&self.board, about, view, speed, is_edited, room);
        (self.file().clone(), board)
    }

    fn capture(&mut self) -> (BoardFile, Arc<BoardToSave>) {
        let (file, board) = self.describe();
        (file, Arc::new(board.with_cells_of(&self.board)))
    }

    /// What is waiting to be written, with or without the board on screen.
    fn next_save(&mut self, has_board: bool) -> Save {
        let shown = has_board.then(|| {
            self.file().is_unwanted = false;
            self.autosave.saved_board = Some(self.fingerprint());
            self.capture()
        });
        self.autosave.saves_begun += 1;
        let left = mem::take(&mut self.autosave.left);
        self.save_of(left, shown)
    }

    fn save_of(
        &self,
        left: Vec<(BoardFile, Arc<BoardToSave>)>,
        shown: Option<(BoardFile, Arc<BoardToSave>)>,
    ) -> Save {
        let files = &self.autosave.files;
        // A file's source may have been replaced while it waited.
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

    fn last_save(&mut self) -> Save {
        self.board.stop_seeking(&mut self.toasts);
        self.autosave.retry();
        let has_board = !self.is_board_stored();
        self.next_save(has_board)
    }

    fn start(&mut self, save: Save) {
        let (storage, options) = (self.autosave.storage.clone(), self.settings.options());
        let (copy, rescue) = (save.clone(), self.autosave.rescue.clone());
        match Background::start(AtOnce::new(move || Ok(rescue.write(&copy, &storage, options)))) {
            Ok(job) => self.autosave.job = Some((save, job)),
            Err(_) => self.autosave.give_up(save),
        }
    }

    fn collect(&mut self) {
        if self.autosave.job.as_ref().is_some_and(|(_, job)| job.has_ended()) {
            self.autosave.finish(&mut self.toasts);
        }
        // Going back to how things were before a rescue is a change too.
        let autosave = &mut *self.autosave;
        if let Some(save) = autosave.job.is_none().then(|| autosave.rescue.take_written()).flatten()
        {
            autosave.saved_board = autosave.saved_board.filter(|_| save.shown.is_none());
            autosave.saved_settings = save.settings.map_or(autosave.saved_settings, |[_, new]| new);
            autosave.edition += 1;
        }
    }
}

fn save_when_due(mut saver: Saver, time: Res<Time<Real>>) {
    saver.collect();
    let is_board_stale = saver.autosave.saved_board != Some(saver.fingerprint());
    saver.autosave.is_stale = is_board_stale || saver.changed_settings().is_some();
    let autosave = &mut *saver.autosave;
    autosave.since_save += time.delta();
    autosave.since_retry += time.delta();
    if autosave.since_retry >= RETRY_INTERVAL {
        autosave.retry();
    }
    let is_due =
        autosave.is_stale && autosave.since_save >= autosave.interval && !saver.board.is_seeking();
    if autosave.job.is_some() || autosave.has_begun_last_save {
        return;
    }
    if is_due {
        autosave.since_save = Duration::ZERO;
        autosave.interval = platform::save_interval(saver.board.universe().population());
    }
    if is_due || !autosave.left.is_empty() {
        let save = saver.next_save(is_due && is_board_stale);
        saver.start(save);
    }
}

fn prepare_rescue(mut saver: Saver) {
    let (now, state) = (Instant::now(), (saver.fingerprint(), *saver.settings));
    let autosave = &mut *saver.autosave;
    let saves = (autosave.saves_begun, autosave.edition);
    autosave.is_rescue_stale = autosave.rescued != Some((saves, state));
    // It may lag the board by a moment, but must never be older than what is stored.
    let is_seeking = saver.board.is_seeking();
    let may_wait = (is_seeking || now < autosave.next_rescue)
        && autosave.rescued.is_some_and(|it| it.0 == saves);
    if !autosave.is_rescue_stale || may_wait {
        return;
    }
    let Autosave { job, unwritten, left, saved_board, .. } = &*saver.autosave;
    let saving = job.iter().flat_map(|(save, _)| &save.left);
    let left: Vec<_> = saving.chain(unwritten).chain(left).cloned().collect();
    let is_stored = job.is_none() && left.is_empty() && *saved_board == Some(state.0);
    // What a seek passes on its way was never on screen.
    let shown =
        (!is_seeking).then(|| saver.describe()).map(|(file, board)| (file, Arc::new(board)));
    let ready = Ready {
        stored_as: is_stored.then(|| saver.file().stored_name().to_owned()),
        save: saver.save_of(left, shown),
        storage: saver.autosave.storage.clone(),
        options: saver.settings.options(),
    };
    let autosave = &mut *saver.autosave;
    autosave.rescue.prepare(Some(ready));
    (autosave.rescued, autosave.is_rescue_stale) =
        ((!is_seeking).then_some((saves, state)), is_seeking);
    autosave.next_rescue = now + now.elapsed() * RESCUE_SHARE;
}

/// For an exit that did not wait for [`Saver::finish_for_exit`], and for what was done during that.
fn save_on_exit(mut saver: Saver) {
    saver.autosave.finish(&mut saver.toasts);
    let Autosave { has_begun_last_save, left, saved_board, .. } = &*saver.autosave;
    // Neither a camera that has moved meanwhile nor a write that has just failed is worth a second wait.
    let has_new_cells =
        !left.is_empty() || saved_board.is_some_and(|saved| saved.0 != saver.board.moment());
    if !has_begun_last_save || has_new_cells {
        let save = saver.last_save();
        let Autosave { rescue, storage, .. } = &*saver.autosave;
        let report = rescue.write(&save, storage, saver.settings.options());
        saver.autosave.take_in(save, report, &mut saver.toasts);
    }
    saver.autosave.rescue.prepare(None);
}

/// A board that is left stays under Recent, unless it is empty or can simply be made again.
fn store_left_board(leaving: On<Leaving>, mut saver: Saver) {
    saver.board.stop_seeking(&mut saver.toasts);
    let has_cells = saver.board.timeline().populations().any(|(_, population)| population > 0);
    // R after R should not fill the list.
    let is_covered_soup = *leaving == Leaving::ForOpenedBoard && saver.board.about().soup.is_some();
    let is_kept = has_cells && (saver.is_edited() || is_covered_soup || saver.file().was_kept);

    let file = saver.file();
    (file.was_kept, file.is_unwanted) = (is_kept, !is_kept);
    let name = file.name.clone();
    let is_stored = !saver.autosave.is_saving() && saver.is_board_stored();
    let board = (is_kept && !is_stored).then(|| saver.capture());

    let autosave = &mut *saver.autosave;
    for waiting in [&mut autosave.left, &mut autosave.unwritten] {
        waiting.retain(|(file, _)| file.name != name);
    }
    autosave.left.extend(board);
    autosave.files.forget_finished(saver.board.history());
    (autosave.saved_board, autosave.edition) = (None, autosave.edition + 1);
}

fn adopt(restored: On<Restored>, mut autosave: ResMut<Autosave>) {
    let Restored(run, source) = &*restored;
    let Autosave { files, left, unwritten, .. } = &mut *autosave;
    let is_waiting =
        |file: &BoardFile| left.iter().chain(&*unwritten).any(|(other, _)| other.name == file.name);
    files.adopt(*run, source.clone(), is_waiting);
}
