//! Hidden files and folders for unfinished work, and sweeping up those that a killed process left.
//!
//! Each is locked for as long as it is in use. The system drops the lock however its process ends.

use std::{
    fs::{self, DirEntry, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::Duration,
};

use tempfile::NamedTempFile;

const PREFIX: &str = ".lifelapse-";
const SUFFIX: &str = ".unfinished";

/// The first release's files have no suffix and no lock, and count as abandoned at this age.
const STALE: Duration = Duration::from_secs(3600);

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
    let Some(rest) = name.to_str().and_then(|name| name.strip_prefix(PREFIX)) else {
        return Ok(());
    };
    if !entry.file_type()?.is_file() {
        return Ok(());
    }
    if rest.ends_with(SUFFIX) {
        let file = File::open(&path)?;
        file.try_lock()?;
        let _ = fs::remove_dir_all(folder_beside(&path));
        return fs::remove_file(&path);
    }
    // Elsewhere, a file of such a name could be somebody's own.
    let is_ours = path.parent().is_some_and(|folder| folder.ends_with("boards"));
    let is_stale = entry.metadata()?.modified()?.elapsed().is_ok_and(|age| age > STALE);
    if is_ours && is_stale { fs::remove_file(&path) } else { Ok(()) }
}
