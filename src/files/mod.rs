//! Opening and saving patterns, off the frame.

mod backup;
mod collections;
pub mod link;
mod opened;
mod openers;
mod paste;
pub mod photo;
pub mod recent;
pub mod rules;
mod speed;

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use lifelapse_core::{
    Format, Pattern, ReadOptions, Snapshot, Warning,
    job::{AtOnce, Job},
};
use lifelapse_files::{
    Tables,
    library::{slug, stem_of},
};

pub use self::{
    backup::BackupCommand,
    collections::{CollectionAdded, CollectionCommand},
    opened::{Opened, name_if_nameless, opening_of, warnings_of},
    openers::{FileOpener, LinkOpener, OpenAs, Openers},
    paste::ReadPasted,
    speed::suit_speed,
};
use self::{link::LinkCommand, rules::OwnRules};
use crate::{
    board::{
        Introduced, Leaving, LiveBoard,
        timer::{SimulationTimer, TimeCommand},
    },
    command::{Action, AddBindings, Command, Group, Perform, Shortcut, bind},
    open_boards::{ReturnToOwnBoard, TabCommand, Tabs},
    pace::{AddWork, SHORT_SLEEP},
    platform::{self, Background, NoDialog, OutputFile},
    schedule::Stage,
    settings::Settings,
    storage::{self, Kept, Restored, Store},
    toasts::Toasts,
};

/// Above this population RLE could be larger than the game opens, so macrocell in gzip is suggested.
const MOST_FOR_RLE: u128 = if platform::HAS_FOLDERS { 1 << 26 } else { 1 << 21 };

pub fn plugin(app: &mut App) {
    app.init_resource::<link::ShortLinks>();
    app.add_plugins((backup::plugin, photo::plugin, recent::plugin, speed::plugin));
    app.init_resource::<FileWork>().init_resource::<Openers>().init_resource::<OwnRules>();
    let systems = (take_drops, follow_dialog, finish_opening, open_next, finish_saving).chain();
    app.add_systems(PreUpdate, systems.in_set(Stage::Input)).add_observer(give_up_opening);
    app.add_work(|work: &FileWork| (!work.is_idle()).then_some(SHORT_SLEEP));
    let keys = [
        bind(FileCommand::AskWhatToOpen, &[Shortcut::Ctrl('o')], "Open a pattern"),
        bind(FileCommand::AskWhereToSave, &[Shortcut::Ctrl('s')], "Save the pattern"),
        bind(LinkCommand::Copy, &[], "Copy a link to this board"),
    ];
    app.add_bindings(Group::Playing, keys);
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileCommand {
    AskWhatToOpen,
    /// Ask for a folder, to add to the library.
    AskWhichFolder,
    /// Open a file or a folder. If another is still being opened, it gets a tab of its own.
    Open(PathBuf),
    /// Open a file that has no path, given what to call it and what it holds.
    OpenBytes(String, Arc<Vec<u8>>),
    /// Show the dialog for saving, with a name for a format that suits the board.
    AskWhereToSave,
    AskWhereToSaveAs(Format),
    Save(PathBuf),
}

impl Action for FileCommand {
    fn handle(self, commands: &mut Commands) {
        match self {
            Self::AskWhatToOpen => commands.run_system_cached_with(ask_what_to_open, false),
            Self::AskWhichFolder => commands.run_system_cached_with(ask_what_to_open, true),
            Self::Open(path) if platform::is_folder(&path) => {
                commands.perform(CollectionCommand::AddFolder(path))
            }
            Self::Open(path) => {
                commands.run_system_cached_with(open, ((file_name(&path), path, None), false))
            }
            Self::OpenBytes(name, bytes) => {
                commands.run_system_cached_with(open, ((name, PathBuf::new(), Some(bytes)), false))
            }
            Self::AskWhereToSave => commands.run_system_cached_with(ask_where_to_save, None),
            Self::AskWhereToSaveAs(format) => {
                commands.run_system_cached_with(ask_where_to_save, Some(format))
            }
            Self::Save(path) => commands.run_system_cached_with(save, path),
        }
    }
}

/// The folder that videos, figures and backups go to.
#[derive(Resource)]
pub struct OutputDir(pub PathBuf);

type Pending<T> = Option<Background<AtOnce<T>>>;

/// What a file or a link has turned out to be.
pub enum Loaded {
    Board(Box<Opened>),
    /// Something other than a board, with the command that opens it.
    Other(Command),
}

impl From<Opened> for Loaded {
    fn from(opened: Opened) -> Self {
        Self::Board(opened.into())
    }
}

/// The file dialog, and the opening, saving and restoring that are under way.
#[derive(Resource, Default)]
pub struct FileWork {
    dialog: Pending<Option<PathBuf>>,
    /// While the dialog for saving is open, this is the board as it was when asked, and the
    /// suggested name.
    to_save: Option<(Pattern, String)>,
    opening: Pending<Loaded>,
    /// The files that wait for that one, each to be opened in a new tab.
    queue: VecDeque<FileToOpen>,
    saving: Pending<(PathBuf, Option<Warning>)>,
    restoring: Pending<storage::backup::Restoration>,
}

impl FileWork {
    /// Loads a board off the frame, and then changes to it.
    pub fn open<T: Into<Loaded>>(
        &mut self,
        load: impl FnOnce() -> Result<T> + Send + 'static,
        toasts: &mut Toasts,
    ) {
        if self.opening.is_some() {
            return toasts.inform("Another file is still being opened.");
        }
        self.opening = start(AtOnce::new(|| load().map(Into::into)), toasts);
    }

    pub fn is_idle(&self) -> bool {
        self.dialog.is_none() && self.queue.is_empty() && self.activity().is_none()
    }

    pub fn is_saving(&self) -> bool {
        self.saving.is_some() || self.restoring.is_some()
    }

    pub fn activity(&self) -> Option<&'static str> {
        let restoring = self.restoring.as_ref().map(|_| "Restoring the backup…");
        let saving = self.saving.as_ref().map(|_| "Saving…");
        self.opening.as_ref().map(|_| "Opening…").or(saving).or(restoring)
    }
}

impl Drop for FileWork {
    /// Waits for a save that is under way, so that closing the window does not lose it.
    fn drop(&mut self) {
        if let Some(Err(error)) = self.saving.take().map(Background::wait) {
            warn!("{error:#}");
        }
    }
}

fn start<J: Job>(job: J, toasts: &mut Toasts) -> Option<Background<J>> {
    Background::start(job).inspect_err(|error| toasts.report(error)).ok()
}

/// Returns the job's output once it has ended. An error is shown as a toast instead.
fn finish<T: Send + 'static>(job: &mut Pending<T>, toasts: &mut Toasts) -> Option<T> {
    let outcome = job.take_if(|job| job.has_ended())?.wait();
    outcome.inspect_err(|error| toasts.report(error)).ok()?
}

fn ask_what_to_open(
    In(is_folder): In<bool>,
    mut work: ResMut<FileWork>,
    mut toasts: ResMut<Toasts>,
) {
    if work.dialog.is_none() {
        work.dialog = start(platform::ask_what_to_open(is_folder), &mut toasts);
        work.to_save = None;
    }
}

fn ask_where_to_save(
    In(wanted): In<Option<Format>>,
    mut work: ResMut<FileWork>,
    (mut board, settings): (ResMut<LiveBoard>, Res<Settings>),
    mut toasts: ResMut<Toasts>,
) {
    if work.dialog.is_some() {
        return;
    }
    board.stop_seeking(&mut toasts);
    let pattern = board.pattern(settings.options());
    board.caveat(&pattern).inspect(|it| toasts.inform(format!("The board will be saved. {it}")));
    let name = suggested_name(&pattern, wanted.unwrap_or_else(|| format_for(&pattern.snapshot)));
    work.dialog = start(platform::ask_where_to_save(&name), &mut toasts);
    work.to_save = Some((pattern, name));
}

/// A format in which `cells` are small enough to be opened here again.
fn format_for(cells: &Snapshot) -> Format {
    match Format::suited_to(cells) {
        Format::RLE if cells.population() > MOST_FOR_RLE => Format::MACROCELL.compressed(),
        suited => suited,
    }
}

fn suggested_name(pattern: &Pattern, format: Format) -> String {
    let stem = slug(pattern.name.as_deref().unwrap_or("").trim_end_matches(".rle"));
    let stem = if stem.is_empty() { "pattern" } else { &stem };
    let ending = if format == format.compressed() { ".gz" } else { "" };
    format!("{stem}.{}{ending}", format.extension())
}

fn take_drops(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    for path in dropped {
        commands.perform(FileCommand::Open(path.clone()));
    }
}

fn follow_dialog(
    mut work: ResMut<FileWork>,
    store: Res<Store>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let Some(answer) = Background::collect(&mut work.dialog) else { return };
    let answer = match (answer, &work.to_save) {
        // With no dialog, the board is saved in the library, from where it can also be opened
        // without one.
        (Err(error), Some((_, name))) if error.is::<NoDialog>() => {
            toasts.inform("This system has no file dialog, so the board goes to your library.");
            store.library().free_path(name).map(Some)
        }
        (answer, _) => answer,
    };
    match answer.inspect_err(|error| toasts.report(error)).ok().flatten() {
        Some(path) if work.to_save.is_some() => commands.perform(FileCommand::Save(path)),
        Some(path) => commands.perform(FileCommand::Open(path)),
        None => work.to_save = None,
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}

/// A file's name and path, with its contents if it is not on a disk.
type FileToOpen = (String, PathBuf, Option<Arc<Vec<u8>>>);

fn open(
    In((file, has_own_tab)): In<(FileToOpen, bool)>,
    mut work: ResMut<FileWork>,
    (settings, store, openers): (Res<Settings>, Res<Store>, Res<Openers>),
    mut toasts: ResMut<Toasts>,
) {
    if work.opening.is_some() {
        return work.queue.push_back(file);
    }
    let ((name, path, bytes), openers) = (file, openers.clone());
    let file = bytes.is_none().then_some(&*path);
    let (settings, tables) = (*settings, Tables::new(store.rules()).first_in(file, &[]));
    let load = move || {
        let bytes = bytes.map_or_else(|| platform::read_input(&path).map(Arc::new), Ok);
        let loaded = bytes.and_then(|bytes| read(&bytes, &name, &settings, &tables, &openers));
        Ok(match loaded.with_context(|| format!("{name} cannot be opened"))? {
            Loaded::Board(opened) => Opened { has_own_tab, ..*opened }.into(),
            other => other,
        })
    };
    work.open(load, &mut toasts);
}

fn open_next(mut work: ResMut<FileWork>, mut commands: Commands) {
    if work.opening.is_none()
        && let Some(file) = work.queue.pop_front()
    {
        commands.run_system_cached_with(open, (file, true));
    }
}

fn read(
    bytes: &[u8],
    name: &str,
    settings: &Settings,
    tables: &Tables,
    openers: &Openers,
) -> Result<Loaded> {
    if let Some(command) = openers.command_for(bytes, name)? {
        return Ok(Loaded::Other(command));
    }
    let mut pattern = tables.pattern(bytes, &ReadOptions::default())?;
    name_if_nameless(&mut pattern, stem_of(name));
    let pointer = match pattern.comments.is_empty() {
        true => "",
        false => " Its comments are in the Menu, under Files.",
    };
    let speed = suit_speed(&pattern.snapshot).filter(|_| pattern.commentary.speed.is_none());
    let mut opened = Opened::of(pattern, name, settings)?;
    opened.then.extend(speed);
    match opened.board.commentary().starts_running {
        true => opened.then.push(TimeCommand::TogglePause.into()),
        false => opened.message += " The Play button runs it.",
    }
    opened.message += pointer;
    Ok(opened.into())
}

/// An undo to another run cancels any opening. The undo may return to the very board that is being
/// read, and changes to that board would then be lost.
fn give_up_opening(leaving: On<Leaving>, mut work: ResMut<FileWork>) {
    if *leaving == Leaving::ByUndo {
        work.opening = None;
    }
}

fn finish_opening(mut work: ResMut<FileWork>, mut toasts: ResMut<Toasts>, mut commands: Commands) {
    match finish(&mut work.opening, &mut toasts) {
        Some(Loaded::Board(opened)) => show(*opened, &mut commands),
        Some(Loaded::Other(command)) => commands.perform(command),
        None => {}
    }
}

/// Puts a board that has been loaded on screen.
pub fn show(opened: Opened, commands: &mut Commands) {
    commands.perform(ReturnToOwnBoard);
    if opened.has_own_tab {
        commands.queue(move |world: &mut World| {
            let count = world.resource::<Tabs>().count();
            world.commands().perform(TabCommand::New);
            world.flush();
            // With no room for a tab, the board is not opened, and a toast has said why.
            if world.resource::<Tabs>().count() > count {
                show(Opened { has_own_tab: false, ..opened }, &mut world.commands());
                world.flush();
                world.resource_mut::<LiveBoard>().forget_undo();
            }
        });
        return;
    }
    if opened.is_kept {
        commands.trigger(Leaving::ForKeptBoard);
        commands.trigger(Kept(opened.board.moment().run()));
    } else {
        commands.trigger(Leaving::ForOpenedBoard);
    }
    let source = opened.source.clone();
    if let Some(source) = source.clone() {
        commands.trigger(Restored(opened.board.moment().run(), source));
    }
    commands.run_system_cached_with(show_opened, opened);
    if source.is_none() {
        commands.trigger(Introduced);
    }
}

fn show_opened(
    In(Opened { board: new, about, message, warnings, then, is_kept, .. }): In<Opened>,
    mut board: ResMut<LiveBoard>,
    mut timer: ResMut<SimulationTimer>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    timer.pause();
    if is_kept && !board.is_empty() && board.timeline().edits().next().is_some() {
        toasts.inform("Your own board is kept: Undo brings it back.");
    }
    board.replace(new, about, &mut commands);
    then.into_iter().for_each(|command| commands.perform(command));
    if !message.is_empty() {
        toasts.inform(message);
    }
    toasts.warn_all(warnings);
}

fn save(
    In(chosen): In<PathBuf>,
    mut work: ResMut<FileWork>,
    (board, settings): (Res<LiveBoard>, Res<Settings>),
    mut toasts: ResMut<Toasts>,
) {
    let pattern = work
        .to_save
        .take()
        .map_or_else(|| board.pattern(settings.options()), |(pattern, _)| pattern);
    if work.saving.is_some() {
        return toasts
            .warn("The board was not saved, because another file is still being written.");
    }
    let write = move || {
        let write = || -> Result<_> {
            let named = Format::for_file_name(&file_name(&chosen));
            let path =
                if named.is_some() { chosen.clone() } else { chosen.with_added_extension("rle") };
            // A file with the added extension is never replaced, because the dialog asked only
            // about the name as it was typed.
            ensure!(named.is_some() || !path.exists(), "{} already exists", file_name(&path));
            let warning = OutputFile::new(&path)?
                .write(|file| Ok(pattern.write(named.unwrap_or(Format::RLE), file)?))?;
            Ok((path, warning))
        };
        write().with_context(|| format!("{} was not saved", file_name(&chosen)))
    };
    work.saving = start(AtOnce::new(write), &mut toasts);
}

fn finish_saving(mut work: ResMut<FileWork>, mut toasts: ResMut<Toasts>) {
    if let Some((path, warning)) = finish(&mut work.saving, &mut toasts) {
        warning.inspect(|warning| toasts.warn(format!("{}: {warning}.", file_name(&path))));
        toasts.saved(path);
    }
}
