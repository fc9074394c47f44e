//! Files that pass between the game and the desktop: those that are pasted, and those it shows.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The file that pasted text names, as it does after copying one in a file manager.
pub fn pasted_file(text: &str) -> Option<PathBuf> {
    let text = text.trim().trim_matches('"');
    let path = PathBuf::from(
        match text.strip_prefix("file://") {
            Some(address) => percent_encoding::percent_decode_str(address).decode_utf8().ok()?,
            None => text.into(),
        }
        .as_ref(),
    );
    // Looking for a network share could stall the frame.
    (path.is_absolute() && !text.starts_with(r"\\") && path.is_file()).then_some(path)
}

/// Shows a file or a folder in the program that the system has for it.
pub fn open(path: &Path) -> Result<()> {
    open::that_detached(path).with_context(|| format!("cannot open {}", path.display()))
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}
