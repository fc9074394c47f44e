//! The library in the game: picking a pattern up, opening one, and adding the player's own.

use anyhow::{Result, ensure};
use bevy::prelude::*;
use lifelapse_core::{Format, Pattern, Snapshot};

use crate::{
    board::LiveBoard,
    command::{EditCommand, LibraryCommand},
    common::{
        about::About,
        library::{Entry, built_in, entries, slug},
    },
    editing::Editor,
    files::{FileWork, Opened},
    platform::{self, Background, OwnFolder, job::AtOnce},
    settings::Settings,
    storage::Autosave,
    toasts::Toasts,
};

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
    loading: Option<Background<AtOnce<Vec<Entry>>>>,
}

impl LibraryList {
    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }
}

fn update(mut library: ResMut<LibraryList>) {
    if let Some(Ok(entries)) = Background::collect(&mut library.loading) {
        (library.entries, library.edition) = (entries, library.edition + 1);
    }
}

fn on_command(
    command: On<LibraryCommand>,
    mut library: ResMut<LibraryList>,
    (board, editor, settings, autosave): (Res<LiveBoard>, Editor, Res<Settings>, Res<Autosave>),
    mut files: ResMut<FileWork>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let folder = autosave.storage.library();
    let outcome = match command.clone() {
        LibraryCommand::Refresh => {
            if library.is_empty() {
                library.entries = built_in().collect();
            }
            // Without a thread, the built-in patterns are still there.
            return library.loading =
                Background::start(AtOnce::new(move || Ok(entries(&folder)))).ok();
        }
        LibraryCommand::PickUp(entry) => entry.pattern(&default()).map(|pattern| {
            pattern.warnings.iter().for_each(|why| toasts.warn(format!("{}: {why}.", entry.name)));
            // It is a part to build with, and the whole will not be its discoverer's.
            commands.trigger(EditCommand::PickUp(pattern.snapshot, About::default()))
        }),
        LibraryCommand::Open(entry) => {
            let settings = *settings;
            return files.open(move || Opened::of_entry(&entry, &settings), &mut toasts);
        }
        LibraryCommand::Add(name) => {
            commands.trigger(LibraryCommand::Refresh);
            let cells = editor.subject(&board).map_err(Into::into);
            cells.and_then(|cells| add(cells, name.trim(), &folder)).map(|path| toasts.saved(path))
        }
        LibraryCommand::ShowFolder => folder.create().and_then(platform::open),
    };
    if let Err(error) = outcome {
        toasts.report(&error);
    }
}

fn add(cells: Snapshot, name: &str, folder: &OwnFolder) -> Result<std::path::PathBuf> {
    ensure!(cells.population() > 0, "there are no live cells to save");
    ensure!(!slug(name).is_empty(), "a name needs a letter or a digit");
    let (format, mut pattern) = (Format::suited_to(&cells), Pattern::from(cells));
    pattern.name = Some(name.into());
    folder.add(&format!("{}.{}", slug(name), format.extension()), &pattern.to_text(format)?)
}
