//! Looking through a folder of patterns.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

/// No more than this many files and folders are looked at, in case a whole disk has been added.
const MAX_VISITED: usize = 500_000;

/// The folder of an installed Golly's patterns, if there is one.
pub fn golly_patterns() -> Option<PathBuf> {
    super::golly::folders_called("Patterns").pop()
}

/// The paths of the files in `folder` and the folders inside it, with slashes between their parts.
/// Whatever is hidden, or is not a plain file, is left out.
pub fn files_under(folder: &Path) -> Result<impl Iterator<Item = String>> {
    fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_shown);
    let files = entries.take(MAX_VISITED).flatten().filter(|entry| entry.path().is_file());
    Ok(files.filter_map(move |entry| {
        let parts = entry.path().strip_prefix(folder).ok()?.iter().map(|part| part.to_str());
        Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
    }))
}

pub fn open(file: &Path) -> io::Result<File> {
    File::open(file)
}
