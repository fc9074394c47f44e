//! What outlasts the window: the settings, the board, the puzzles' progress and the collections.
//! `docs/storage.md` gives the formats.

mod autosave;
pub mod backup;
pub mod board_files;
pub mod collections;
pub mod puzzle_progress;
mod rescue;
mod save;
pub mod saved_board;
pub mod saved_run;
mod settings_file;
mod versioned;
mod writer;

use anyhow::{Error, Result, ensure};
use bevy::prelude::*;
use lifelapse_core::{LimitError, Options, ReadError};
use serde::de::DeserializeOwned;

pub use self::{
    autosave::{Autosave, Kept, Restored, Saver},
    board_files::Source,
    rescue::Rescue,
    settings_file::load as load_settings,
    writer::Writer,
};
use self::{saved_board::LoadedBoard, versioned::LaterFormat};
use crate::platform::{Item, Storage};

pub fn plugin(app: &mut App) {
    app.add_plugins(autosave::plugin);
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

/// Whether the fault is in the file. Otherwise more memory, other permissions or a later version
/// would open it.
fn is_damage(error: &Error) -> bool {
    !error.chain().any(|cause| {
        cause.is::<std::io::Error>()
            || cause.is::<LaterFormat>()
            || cause.is::<LimitError>()
            || cause.downcast_ref().and_then(ReadError::limit).is_some()
    })
}

/// What `convert` makes of a TOML file. A damaged one is set aside, with a warning, and counts as empty.
/// One that is only out of reach is an error, and so is one that is `about_to_be_written` over.
fn load_or_set_aside<F: DeserializeOwned, T: Default>(
    storage: &Storage,
    item: Item,
    about_to_be_written: bool,
    convert: impl FnOnce(F) -> Result<T>,
) -> Result<(T, Option<String>)> {
    let read = || convert(versioned::read(&storage.read(item)?.unwrap_or_default())?);
    match read() {
        Err(cause) if is_damage(&cause) => {
            let warning = set_aside(storage, item, &cause);
            ensure!(
                !about_to_be_written || !storage.holds(item),
                "{} cannot be read or set aside",
                storage.describe(item)
            );
            Ok((T::default(), Some(warning)))
        }
        read => Ok((read?, None)),
    }
}

/// Moves a damaged file out of harm's way, and says so.
fn set_aside(storage: &Storage, item: Item, cause: &Error) -> String {
    let what = match item {
        Item::Settings => "The settings",
        Item::Puzzles => "The puzzles' progress",
        Item::Collections => "The collection",
        Item::Board(_) => "A saved board",
    };
    match storage.set_aside(item) {
        Ok(aside) => {
            format!("{what} could not be read: {cause:#}. The file was set aside as {aside}.")
        }
        Err(_) => format!(
            "{what} could not be read: {cause:#}. {} was left as it is.",
            storage.describe(item)
        ),
    }
}
