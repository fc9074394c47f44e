//! The system's file dialogs. They are opened here and waited for by a job, so the game goes on.

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use bevy::tasks::block_on;
use rfd::{AsyncFileDialog, FileHandle};

use crate::platform::{Instant, NoDialog, job::AtOnce};

/// A dialog that cannot be shown looks like one that was cancelled, but sooner than anyone could.
const QUICKEST_ANSWER: Duration = Duration::from_millis(400);

pub fn ask_what_to_open() -> AtOnce<Option<PathBuf>> {
    let dialog = AsyncFileDialog::new()
        .set_title("Open a pattern")
        .add_filter(
            "Life patterns",
            &["rle", "cells", "lif", "life", "mc", "mcl", "gz", "zip", "png", "txt", "csv"],
        )
        .add_filter("All files", &["*"]);
    answer(dialog.pick_file())
}

pub fn ask_where_to_save(suggestion: &str) -> AtOnce<Option<PathBuf>> {
    let dialog = AsyncFileDialog::new()
        .set_title("Save the pattern")
        .set_file_name(suggestion)
        .add_filter("RLE", &["rle"])
        .add_filter("Macrocell", &["mc"])
        .add_filter("Plaintext", &["cells"])
        .add_filter("Life 1.06", &["lif"]);
    answer(dialog.save_file())
}

fn answer(
    dialog: impl Future<Output = Option<FileHandle>> + Send + 'static,
) -> AtOnce<Option<PathBuf>> {
    let shown = Instant::now();
    AtOnce::new(move || -> Result<_> {
        let chosen = block_on(dialog).map(PathBuf::from);
        ensure!(chosen.is_some() || shown.elapsed() > QUICKEST_ANSWER, NoDialog);
        Ok(chosen)
    })
}
