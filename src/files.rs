//! Opening and saving patterns, off the frame.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use lifelapse_core::{Board, Format, Pattern, Warning};

use crate::{
    app::Stage,
    board::{LiveBoard, RunEnded},
    command::Command,
    job::{AtOnce, Job},
    platform::{self, Background, OutputFile},
    settings::Settings,
    simulation::SimulationTimer,
    toasts::Toasts,
};

/// Above this population the name suggested for saving is a macrocell file's.
const MOST_FOR_RLE: u128 = 1 << 27;

pub fn plugin(app: &mut App) {
    app.init_resource::<About>().init_resource::<FileWork>();
    let systems = (take_drops, follow_dialog, finish_opening, finish_saving).chain();
    app.add_systems(PreUpdate, systems.in_set(Stage::Input));
    app.add_observer(ask).add_observer(open).add_observer(save).add_observer(forget);
}

/// What the open file says about its pattern. It is saved with the board.
#[derive(Resource, Clone, Default)]
pub struct About {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

impl About {
    pub fn of(pattern: &Pattern) -> Self {
        Self {
            name: pattern.name.clone(),
            author: pattern.author.clone(),
            comments: pattern.comments.clone(),
        }
    }
}

/// A file has been chosen or dropped.
#[derive(Event)]
pub struct OpenFile(pub PathBuf);

/// A place to save has been chosen.
#[derive(Event)]
pub struct SaveFile(pub PathBuf);

type Pending<T> = Option<Background<AtOnce<T>>>;

struct Opened {
    board: Board,
    about: About,
    warnings: Vec<Warning>,
    file_name: String,
}

/// The work under way.
#[derive(Resource, Default)]
pub struct FileWork {
    dialog: Pending<Option<PathBuf>>,
    /// The board as it was when the dialog was asked for, if that is for saving.
    to_save: Option<Pattern>,
    opening: Pending<Opened>,
    saving: Pending<(PathBuf, Option<Warning>)>,
}

impl FileWork {
    pub fn is_idle(&self) -> bool {
        self.dialog.is_none() && self.activity().is_none()
    }

    pub fn activity(&self) -> Option<&'static str> {
        self.opening.as_ref().map(|_| "Opening…").or(self.saving.as_ref().map(|_| "Saving…"))
    }
}

impl Drop for FileWork {
    /// Closing the window does not lose a save.
    fn drop(&mut self) {
        if let Some(Err(error)) = self.saving.take().map(Background::wait) {
            warn!("{error:#}");
        }
    }
}

fn start<J: Job>(job: J, toasts: &mut Toasts) -> Option<Background<J>> {
    Background::start(job).inspect_err(|error| toasts.warn(format!("Sorry, {error:#}."))).ok()
}

/// The job's output, once it has ended well.
fn finish<T: Send + 'static>(job: &mut Pending<T>, toasts: &mut Toasts) -> Option<T> {
    let outcome = job.take_if(|job| job.has_ended())?.wait();
    outcome.inspect_err(|error| toasts.warn(format!("Sorry, {error:#}."))).ok()?
}

fn ask(
    command: On<Command>,
    mut work: ResMut<FileWork>,
    board: Res<LiveBoard>,
    about: Res<About>,
    mut toasts: ResMut<Toasts>,
) {
    let (dialog, to_save) = match *command {
        _ if work.dialog.is_some() => return,
        Command::Open => (platform::ask_what_to_open(), None),
        Command::Save => {
            let pattern = current_pattern(&board, &about);
            (platform::ask_where_to_save(&suggested_name(&pattern)), Some(pattern))
        }
        _ => return,
    };
    (work.dialog, work.to_save) = (start(dialog, &mut toasts), to_save);
}

fn current_pattern(board: &LiveBoard, about: &About) -> Pattern {
    let mut pattern = Pattern::from(board.universe().snapshot());
    About { name: pattern.name, author: pattern.author, comments: pattern.comments } =
        about.clone();
    pattern
}

/// Only letters and digits of the pattern's name are used, so that it cannot be a path.
fn suggested_name(pattern: &Pattern) -> String {
    let name = pattern.name.as_deref().unwrap_or("").trim_end_matches(".rle");
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = if words.is_empty() {
        "pattern".into()
    } else {
        words.join("-").to_lowercase().chars().take(60).collect()
    };
    format!("{stem}.{}", if pattern.snapshot.population() > MOST_FOR_RLE { "mc" } else { "rle" })
}

fn take_drops(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    if let Some(path) = dropped.last() {
        commands.trigger(OpenFile(path.clone()));
    }
}

fn follow_dialog(mut work: ResMut<FileWork>, mut toasts: ResMut<Toasts>, mut commands: Commands) {
    match finish(&mut work.dialog, &mut toasts).flatten() {
        Some(path) if work.to_save.is_some() => commands.trigger(SaveFile(path)),
        Some(path) => commands.trigger(OpenFile(path)),
        None if work.dialog.is_none() => work.to_save = None,
        None => {}
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}

fn open(
    file: On<OpenFile>,
    mut work: ResMut<FileWork>,
    settings: Res<Settings>,
    mut toasts: ResMut<Toasts>,
) {
    if work.opening.is_some() {
        return toasts.inform("Another file is still being opened.");
    }
    let (path, options) = (file.0.clone(), settings.options());
    let load = move || {
        let read = || -> Result<_> {
            let pattern = Pattern::read(&platform::read_input(&path)?, None)?;
            let (about, warnings) = (About::of(&pattern), pattern.warnings);
            Ok(Opened {
                board: Board::new(pattern.snapshot, options)?,
                about,
                warnings,
                file_name: file_name(&path),
            })
        };
        read().with_context(|| format!("{} cannot be opened", file_name(&path)))
    };
    work.opening = start(AtOnce::new(load), &mut toasts);
}

fn finish_opening(
    mut work: ResMut<FileWork>,
    mut board: ResMut<LiveBoard>,
    mut timer: ResMut<SimulationTimer>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let Some(Opened { board: new, about, warnings, file_name }) =
        finish(&mut work.opening, &mut toasts)
    else {
        return;
    };
    timer.paused = true;
    board.replace(new, &mut commands);
    commands.trigger(Command::Fit);
    let pointer = if about.comments.is_empty() {
        ""
    } else {
        " Its comments are in the drawer, under Pattern."
    };
    toasts.inform(format!("Opened {file_name}. Space runs it.{pointer}"));
    warnings.iter().for_each(|warning| toasts.warn(format!("{file_name}: {warning}.")));
    commands.insert_resource(about);
}

fn save(
    file: On<SaveFile>,
    mut work: ResMut<FileWork>,
    board: Res<LiveBoard>,
    about: Res<About>,
    mut toasts: ResMut<Toasts>,
) {
    let pattern = work.to_save.take().unwrap_or_else(|| current_pattern(&board, &about));
    if work.saving.is_some() {
        return toasts.warn("Not saved: another file is still being written.");
    }
    let chosen = file.0.clone();
    let write = move || {
        let write = || -> Result<_> {
            let named = Format::for_file_name(&file_name(&chosen));
            let path =
                if named.is_some() { chosen.clone() } else { chosen.with_added_extension("rle") };
            // The dialog asked about replacing only the name as it was typed.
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

fn forget(_: On<RunEnded>, mut about: ResMut<About>) {
    *about = About::default();
}
