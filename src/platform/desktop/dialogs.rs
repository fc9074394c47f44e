//! The system's file dialogs. A background job opens each one and waits for it, so that the game
//! keeps running.

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use bevy::tasks::block_on;
use lifelapse_core::job::AtOnce;
use rfd::{AsyncFileDialog, FileHandle};

use crate::platform::{Instant, NoDialog};

/// `rfd` reports a dialog that could not be shown as if it had been cancelled. A cancellation that
/// comes sooner than this is too quick for a person, and is taken for such a failure.
const QUICKEST_ANSWER: Duration = Duration::from_millis(400);

/// The formats that can be saved, with their extensions.
const SAVED: [(&str, &str); 4] =
    [("RLE", "rle"), ("Macrocell", "mc"), ("Plaintext", "cells"), ("Life 1.06", "lif")];

pub fn ask_what_to_open(is_folder: bool) -> AtOnce<Option<PathBuf>> {
    if is_folder {
        let dialog = AsyncFileDialog::new().set_title("Add a folder of patterns");
        return answer(|| block_on(dialog.pick_folder()));
    }
    let mut dialog = AsyncFileDialog::new().set_title("Open a pattern");
    // On macOS, `rfd` merges the filters and takes `*` for a literal extension, which would make
    // all other files impossible to choose. So no filters are set there.
    if !cfg!(target_os = "macos") {
        let patterns =
            ["rle", "cells", "lif", "life", "mc", "mcl", "gz", "zip", "txt", "csv", "toml"];
        let all = [
            &patterns[..],
            &["png", "jpg", "jpeg", "JPG", "gif", "webp", "bmp", "pbm", "pgm", "ppm"],
        ]
        .concat();
        dialog = dialog
            .add_filter("Patterns, pictures, puzzles and backups", &all)
            .add_filter("All files", &["*"]);
    }
    answer(|| block_on(dialog.pick_file()))
}

pub fn ask_where_to_save(suggestion: &str) -> AtOnce<Option<PathBuf>> {
    // macOS appends the chosen filter's first extension to a name that has none of that filter's
    // extensions. So the first filter lists them all, and `x.mc` does not become `x.mc.rle`.
    let all: Vec<_> = SAVED.iter().map(|format| format.1).chain(["life", "gz"]).collect();
    let dialog = AsyncFileDialog::new()
        .set_title("Save the pattern")
        .set_file_name(suggestion)
        .add_filter("Any format, by the name's ending", &all);
    let dialog = SAVED
        .iter()
        .fold(dialog, |dialog, (name, extension)| dialog.add_filter(*name, &[extension]));
    answer(|| block_on(dialog.save_file()))
}

/// Returns a job that shows a dialog by calling `ask`. On macOS, `ask` waits for the main thread,
/// so calling it from within a frame would deadlock.
fn answer(ask: impl FnOnce() -> Option<FileHandle> + Send + 'static) -> AtOnce<Option<PathBuf>> {
    AtOnce::new(move || -> Result<_> {
        let (shown, chosen) = (Instant::now(), ask().map(PathBuf::from));
        ensure!(chosen.is_some() || shown.elapsed() > QUICKEST_ANSWER, NoDialog);
        Ok(chosen)
    })
}
