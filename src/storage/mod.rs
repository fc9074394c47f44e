//! What outlasts the window: the settings and the board. `docs/storage.md` gives the formats.

mod autosave;
mod recent;
mod saved_board;
mod settings_file;

use anyhow::{Result, bail, ensure};
use bevy::prelude::*;
use toml_edit::Table;

pub use self::{autosave::Autosave, recent::Recent, settings_file::load as load_settings};
use crate::platform::{Item, Storage};

/// The version of what is written. Every earlier one must stay readable.
const FORMAT: i64 = 1;

pub fn plugin(app: &mut App) {
    app.add_plugins((autosave::plugin, recent::plugin));
}

/// A file with no version is taken for the first.
fn check_format(file: &Table) -> Result<()> {
    let Some(format) = file.get("format") else { return Ok(()) };
    let Some(format @ 1..) = format.as_integer() else {
        bail!("its format is not a version number")
    };
    ensure!(format <= FORMAT, "it was written by a later Lifelapse, in format {format}");
    Ok(())
}

/// Where TOML went wrong, on one line.
fn syntax_error(error: &toml_edit::TomlError, text: &str) -> anyhow::Error {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
    anyhow::anyhow!("line {}: {}", before.matches('\n').count() + 1, error.message().trim())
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
