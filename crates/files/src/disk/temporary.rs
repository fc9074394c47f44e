//! Hidden files and folders for unfinished work, and removing those that a killed process left.
//!
//! Each file is locked while it is in use. The system releases the lock however the process ends,
//! so a file that can be locked is abandoned.

use std::{
    fs::{self, DirEntry, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

const PREFIX: &str = ".lifelapse-";
const SUFFIX: &str = ".unfinished";

/// Creates a hidden, locked file that is deleted when dropped. It has the permissions of any new
/// file.
pub(super) fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| {
        let file = File::create_new(path)?;
        // On a file system without locks this fails harmlessly, because `sweep` cannot lock the
        // file there either.
        let _ = file.lock();
        // Another process may have swept the file before it was locked. This error makes `tempfile`
        // try another name.
        if path.exists() { Ok(file) } else { Err(ErrorKind::AlreadyExists.into()) }
    })
}

/// A hidden folder that is deleted when dropped. Not every system can lock a folder, so a file
/// beside it holds the lock.
#[derive(Debug)]
pub(super) struct TemporaryFolder(NamedTempFile);

impl TemporaryFolder {
    pub fn new(within: &Path) -> io::Result<Self> {
        let folder = Self(temporary_file(within)?);
        fs::create_dir(folder.path())?;
        Ok(folder)
    }

    pub fn path(&self) -> PathBuf {
        folder_beside(self.0.path())
    }
}

impl Drop for TemporaryFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.path());
    }
}

fn folder_beside(file: &Path) -> PathBuf {
    file.with_added_extension("frames")
}

/// Removes the temporary files that killed processes left in `folder`. Errors are ignored, since a
/// leftover file does no harm.
pub(super) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let _ = remove_if_abandoned(&entry);
    }
}

fn remove_if_abandoned(entry: &DirEntry) -> io::Result<()> {
    let (name, path) = (entry.file_name(), entry.path());
    let is_ours =
        name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
    if !is_ours || !entry.file_type()?.is_file() {
        return Ok(());
    }
    let file = File::open(&path)?;
    file.try_lock()?;
    let _ = fs::remove_dir_all(folder_beside(&path));
    fs::remove_file(&path)
}
