//! Hidden files and folders for unfinished work, and sweeping up those that a killed process left.
//!
//! Each is locked for as long as it is in use. The system drops the lock however its process ends.

use std::{
    fs::{self, DirEntry, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

const PREFIX: &str = ".lifelapse-";
const SUFFIX: &str = ".unfinished";

/// A hidden file that is deleted when dropped, with the permissions of any new file.
pub(super) fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| {
        let file = File::create_new(path)?;
        // Where there are no locks, nothing is swept either.
        let _ = file.lock();
        // If it was swept before it was locked, this error asks for another name.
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

/// Removes what killed processes left in `folder`. What cannot be removed does no harm.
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
