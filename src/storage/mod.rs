//! What outlasts the window: the settings and the board. `docs/storage.md` gives the formats.

mod autosave;
mod recent;
mod saved_board;
mod settings_file;
mod versioned;

use bevy::prelude::*;

pub use self::{autosave::Autosave, recent::Recent, settings_file::load as load_settings};
use crate::platform::{Item, Storage};

pub fn plugin(app: &mut App) {
    app.add_plugins((autosave::plugin, recent::plugin));
}

/// Moves a file that cannot be read out of harm's way, and says so.
fn set_aside(storage: &Storage, item: Item, cause: &anyhow::Error) -> String {
    let what = if matches!(item, Item::Settings) { "The settings" } else { "A saved board" };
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
