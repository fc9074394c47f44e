//! The system's file dialogs. A job opens them and waits for them, so the game goes on.

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use bevy::tasks::block_on;
use lifelapse_core::job::AtOnce;
use rfd::{AsyncFileDialog, FileHandle};

use crate::platform::{Instant, NoDialog};

/// A dialog that cannot be shown looks like one that was cancelled, but sooner than anyone could.
const QUICKEST_ANSWER: Duration = Duration::from_millis(400);

/// The formats that can be saved, with their extensions.
const SAVED: [(&str, &str); 4] =
    [("RLE", "rle"), ("Macrocell", "mc"), ("Plaintext", "cells"), ("Life 1.06", "lif")];

pub fn ask_what_to_open() -> AtOnce<Option<PathBuf>> {
    let mut dialog = AsyncFileDialog::new().set_title("Open a pattern");
    // On a Mac rfd merges the filters and takes `*` for an extension, which would bar other files.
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
    // A Mac adds the chosen filter's first extension to a name that has none of its own. So the first
    // filter has them all, and `x.mc` does not become `x.mc.rle`.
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

/// On a Mac `ask` waits for the main thread, so no part of a frame may call it.
fn answer(ask: impl FnOnce() -> Option<FileHandle> + Send + 'static) -> AtOnce<Option<PathBuf>> {
    AtOnce::new(move || -> Result<_> {
        let (shown, chosen) = (Instant::now(), ask().map(PathBuf::from));
        ensure!(chosen.is_some() || shown.elapsed() > QUICKEST_ANSWER, NoDialog);
        Ok(chosen)
    })
}
