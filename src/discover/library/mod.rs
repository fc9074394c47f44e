//! The library in the game: picking a pattern up, opening one, and changing the player's own.

mod collection_rows;
mod collections;
mod page;
mod saving;

use anyhow::Context;
use bevy::prelude::*;
use egui_phosphor::regular as icon;
use lifelapse_core::{About, job::AtOnce};
use lifelapse_files::library::{Deleted, Entry, add, built_in, collection, entries};

use self::collections::Collections;
use crate::{
    board::LiveBoard,
    command::{AddBindings, Command, Group, Perform, Shortcut, bind, handled_by},
    editing::{EditCommand, Editor},
    files::{FileWork, Opened, warnings_of},
    pace::{AddWork, SHORT_SLEEP},
    platform::{self, Background},
    settings::Settings,
    storage::Store,
    toasts::Toasts,
    ui::{AddPage, Page, PanelCommand, Section},
};

const PAGE: Page = Page {
    name: "Library",
    symbol: icon::BOOKS,
    section: Some(Section::ToDo(3, "Famous patterns")),
};
pub const SAVING: Page =
    Page { name: "Save to your library", symbol: icon::BOOKMARK_SIMPLE, section: None };

pub fn plugin(app: &mut App) {
    app.add_plugins(collections::plugin).init_resource::<LibraryList>().add_systems(Update, update);
    app.init_resource::<Exhibits>();
    app.add_work(|library: &LibraryList| library.loading.as_ref().map(|_| SHORT_SLEEP));
    let search_field = app.register_system(page::search);
    let entry = app.add_page(PAGE, page::show);
    entry.field = Some(search_field);
    entry.on_open = Some(LibraryCommand::Refresh.into());
    let name_field = app.register_system(saving::field);
    app.add_page(SAVING, saving::show).field = Some(name_field);
    let key =
        bind(PanelCommand::TogglePage(PAGE), &[Shortcut::Letter('l')], "The library of patterns");
    app.add_bindings(Group::FindingOut, [key]);
}

/// Something of another feature's that a search of the library finds.
pub struct Exhibit {
    pub name: &'static str,
    pub about: &'static str,
    pub command: Command,
}

/// The functions that give the exhibits for a search.
#[derive(Resource, Default)]
pub struct Exhibits(pub Vec<fn(&str) -> Vec<Exhibit>>);

#[derive(Clone, Debug, PartialEq)]
pub enum LibraryCommand {
    /// Read the player's own folder again.
    Refresh,
    PickUp(Box<Entry>),
    Open(Box<Entry>),
    /// Save the selection, or else the board, under this name.
    Add(String),
    /// These two change only the player's own entries.
    Rename(Box<Entry>, String),
    Delete(Box<Entry>),
    /// Bring back the entry that had this name.
    Restore(Deleted, String),
    ShowFolder,
    /// Take out the collection that has this file and this name.
    RemoveCollection(String, String),
}

handled_by!(LibraryCommand, on_command);

/// The entries, as of when the library was last opened or changed.
#[derive(Resource, Default, Deref)]
pub struct LibraryList {
    #[deref]
    entries: Vec<Entry>,
    /// This number goes up whenever the entries change.
    pub edition: u64,
    loading: Option<Background<AtOnce<Vec<Entry>>>>,
}

fn update(mut library: ResMut<LibraryList>) {
    if let Some(Ok(entries)) = Background::collect(&mut library.loading) {
        (library.entries, library.edition) = (entries, library.edition + 1);
    }
}

fn on_command(
    In(command): In<LibraryCommand>,
    (mut library, mut collections): (ResMut<LibraryList>, ResMut<Collections>),
    (board, editor, settings, store): (Res<LiveBoard>, Editor, Res<Settings>, Res<Store>),
    mut files: ResMut<FileWork>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let folder = store.library();
    let outcome = match command {
        LibraryCommand::Refresh => {
            if library.is_empty() {
                library.entries = built_in().collect();
            }
            // A folder may have changed since, but a page's archives cannot.
            if !collections.is_listed || (platform::HAS_FOLDERS && !collections.is_listing()) {
                collections.list(folder.clone());
            }
            // If no thread can be started, the list still has the built-in patterns.
            return library.loading =
                Background::start(AtOnce::new(move || Ok(entries(&folder)))).ok();
        }
        LibraryCommand::PickUp(entry) => entry.pattern(&default()).map(|pattern| {
            toasts.warn_all(warnings_of(&pattern, &entry.name));
            // A part is picked up without its credits, because what is built with it is not its
            // discoverer's work.
            commands.perform(EditCommand::PickUp(pattern.snapshot, About::default()))
        }),
        LibraryCommand::Open(entry) => {
            let settings = *settings;
            return files.open(move || Opened::of_entry(&entry, &settings), &mut toasts);
        }
        LibraryCommand::Add(name) => {
            commands.perform(LibraryCommand::Refresh);
            let cells = editor.subject(&board).map_err(Into::into);
            let added = cells.and_then(|cells| add(cells, &name, &folder));
            added.map(|_| toasts.inform(format!("“{}” is now in your library.", name.trim())))
        }
        LibraryCommand::Rename(entry, name) => {
            commands.perform(LibraryCommand::Refresh);
            entry.rename(&name).with_context(|| format!("“{}” was not renamed", entry.name))
        }
        LibraryCommand::Delete(entry) => {
            commands.perform(LibraryCommand::Refresh);
            let name = &entry.name;
            entry.delete().with_context(|| format!("“{name}” was not deleted")).map(|deleted| {
                let undo = LibraryCommand::Restore(deleted, name.clone());
                toasts.offer(deletion_news(name), "Undo".into(), undo);
            })
        }
        LibraryCommand::RemoveCollection(file, name) => {
            let removed = collection::remove(&file, &folder)
                .with_context(|| format!("“{name}” was not taken out"));
            collections.list(folder);
            removed.map(|removed| {
                toasts.offer(
                    deletion_news(&name),
                    "Undo".into(),
                    LibraryCommand::Restore(removed, name),
                )
            })
        }
        LibraryCommand::Restore(deleted, name) => {
            collections.is_listed = false;
            commands.perform(LibraryCommand::Refresh);
            deleted.restore().with_context(|| format!("“{name}” was not brought back")).map(|()| {
                toasts.dismiss(&deletion_news(&name));
                toasts.inform(format!("“{name}” is back in your library."));
            })
        }
        LibraryCommand::ShowFolder => folder.create().and_then(platform::open),
    };
    if let Err(error) = outcome {
        toasts.report(&error);
    }
}

fn deletion_news(name: &str) -> String {
    format!("“{name}” was deleted from your library.")
}
