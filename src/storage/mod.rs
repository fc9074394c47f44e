//! What outlasts the window: the settings, the boards, and the files that features register.
//! `docs/storage.md` gives the formats.

mod autosave;
pub mod backup;
pub mod board_files;

mod rescue;
mod save;
pub mod saved_board;
pub mod saved_run;
mod settings_file;
mod stored_file;
mod tab_list;
pub mod versioned;

use anyhow::{Error, Result};
use bevy::prelude::*;
use lifelapse_core::{LimitError, Options, ReadError};

pub use self::{
    autosave::{Autosave, Kept, Restored, Saver, update_rescue},
    board_files::Source,
    rescue::Rescue,
    settings_file::load as load_settings,
    stored_file::{AddStoredFile, Contents, StoredFile},
};
use self::{saved_board::LoadedBoard, tab_list::TabList, versioned::LaterFormat};
use crate::{
    platform::{Item, Storage},
    schedule::Stage,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(autosave::plugin).add_stored_file::<TabList>();
    app.add_systems(Last, tab_list::note_tabs.before(Stage::Store));
}

/// Where the game keeps things. A clone is the same store, for another thread.
#[derive(Resource, Clone, Deref)]
pub struct Store {
    #[deref]
    storage: Storage,
    pub rescue: Rescue,
    /// Whether nothing was stored when the game started.
    pub is_first_launch: bool,
}

impl Store {
    pub fn new(storage: Storage) -> Self {
        let is_first_launch = !storage.holds(Item::Settings) && storage.boards().is_empty();
        Self { storage, rescue: default(), is_first_launch }
    }
}

/// The saved board of this name, if there is one.
pub fn load_board(
    storage: &Storage,
    name: &str,
    options: Options,
) -> Result<Option<(LoadedBoard, Source)>> {
    let Some(text) = storage.read(Item::Board(name))? else { return Ok(None) };
    let loaded = LoadedBoard::parse(&text, options)?;
    let source = Source::new(name.into(), &text, loaded.is_edited);
    Ok(Some((loaded, source)))
}

/// Whether `error` means that the file is damaged. If not, more memory, other permissions or a
/// later version would open it.
fn is_damage(error: &Error) -> bool {
    !error.chain().any(|cause| {
        cause.is::<std::io::Error>()
            || cause.is::<LaterFormat>()
            || cause.is::<LimitError>()
            || cause.downcast_ref().and_then(ReadError::limit).is_some()
    })
}

/// Renames a damaged file so that nothing overwrites it, and returns a warning that begins with `what`.
fn set_aside(storage: &Storage, item: Item, what: &str, cause: &Error) -> String {
    match storage.set_aside(item) {
        Ok(aside) => {
            format!("{what} could not be read: {cause:#}. The file was set aside as {aside}.")
        }
        Err(_) => format!(
            "{what} could not be read: {cause:#}; {} was left as it is.",
            storage.describe(item)
        ),
    }
}
