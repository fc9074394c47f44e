//! The library in the game: picking a pattern up, opening one, and adding the player's own.

use anyhow::{Result, ensure};
use arrayvec::ArrayString;
use bevy::prelude::*;
use lifelapse_core::{CellRect, Format, Pattern, Snapshot};

use crate::{
    board::LiveBoard,
    command::Command,
    common::{
        about::About,
        library::{Entry, built_in, entries, slug},
    },
    editing::{Editor, PickUp},
    files::{FileWork, Opened, detecting},
    platform::{self, Background, OwnFolder, job::AtOnce},
    settings::Settings,
    storage::Autosave,
    toasts::Toasts,
    ui::{Page, Panels},
};

/// A name typed by the player: 40 characters of any kind.
pub type Title = ArrayString<160>;

/// The room that an opened pattern gets on each side, as a share of its size and at least.
const ROOM: (u64, u64) = (4, 14);

pub fn plugin(app: &mut App) {
    app.init_resource::<LibraryList>().add_observer(on_command).add_systems(Update, update);
}

/// The entries, as of when the library was last opened or added to.
#[derive(Resource, Default, Deref)]
pub struct LibraryList {
    #[deref]
    entries: Vec<Entry>,
    /// Goes up when the entries change.
    pub edition: u64,
    is_current: bool,
    loading: Option<Background<AtOnce<Vec<Entry>>>>,
}

impl LibraryList {
    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }
}

fn update(mut library: ResMut<LibraryList>, panels: Res<Panels>, autosave: Res<Autosave>) {
    let is_open = panels.drawer == Some(Page::Library);
    if is_open && !library.is_current {
        if library.is_empty() {
            library.entries = built_in().collect();
        }
        let folder = autosave.storage.library();
        // Without a thread, the built-in patterns are still there.
        library.loading = Background::start(AtOnce::new(move || Ok(entries(&folder)))).ok();
    }
    library.is_current = is_open;
    if let Some(Ok(entries)) = Background::collect(&mut library.loading) {
        (library.entries, library.edition) = (entries, library.edition + 1);
    }
}

fn on_command(
    command: On<Command>,
    mut library: ResMut<LibraryList>,
    (board, editor, settings, autosave): (Res<LiveBoard>, Editor, Res<Settings>, Res<Autosave>),
    mut files: ResMut<FileWork>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let outcome = match *command {
        Command::PickFromLibrary(index) if index < library.len() => {
            let entry = &library[index];
            entry.pattern(&detecting()).map(|pattern| {
                pattern
                    .all_warnings()
                    .for_each(|why| toasts.warn(format!("{}: {why}.", entry.name)));
                // It is a part to build with, and the whole will not be its discoverer's.
                commands.trigger(PickUp(pattern.snapshot, About::default()))
            })
        }
        Command::OpenFromLibrary(index) if index < library.len() => {
            let (entry, settings) = (library[index].clone(), *settings);
            return files.open(move || entry.opened(&settings), &mut toasts);
        }
        Command::AddToLibrary(title) => {
            library.is_current = false;
            let cells = editor.subject(&board).map_err(Into::into);
            cells
                .and_then(|cells| add(cells, title.trim(), &autosave.storage.library()))
                .map(|path| toasts.saved(path))
        }
        Command::ShowLibraryFolder => autosave.storage.library().create().and_then(platform::open),
        _ => return,
    };
    if let Err(error) = outcome {
        toasts.report(&error);
    }
}

impl Entry {
    /// It alone, with a view and a speed to suit, and running.
    pub fn opened(&self, settings: &Settings) -> Result<Opened> {
        let pattern = self.pattern(&detecting())?;
        let with_room = |bounds: CellRect| {
            let room = (bounds.width().max(bounds.height()) / ROOM.0).max(ROOM.1) as i64;
            bounds
                .moved_to(bounds.corner().offset(-room, -room))
                .union(bounds.moved_to(bounds.corner().offset(room, room)))
        };
        let view = pattern
            .snapshot
            .bounds()
            .map_or(Command::Fit, |bounds| Command::Frame(with_room(bounds)));
        let mut then = vec![view, Command::SetSpeed(self.speed()), Command::TogglePause];
        then.extend(self.outgrows_its_place().then_some(Command::Follow));
        let message = format!("{}. {}", self.name, self.about);
        Ok(Opened { message, then, ..Opened::of(pattern, &self.name, settings)? })
    }
}

fn add(cells: Snapshot, name: &str, folder: &OwnFolder) -> Result<std::path::PathBuf> {
    ensure!(cells.population() > 0, "there are no live cells to save");
    ensure!(!slug(name).is_empty(), "a name needs a letter or a digit");
    let (format, mut pattern) = (Format::suited_to(&cells), Pattern::from(cells));
    pattern.name = Some(name.into());
    folder.add(&format!("{}.{}", slug(name), format.extension()), &pattern.to_text(format)?)
}
