//! Writing a file atomically: under a hidden name first, which is renamed once the file is
//! complete.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::{
    renaming,
    temporary::{sweep, temporary_file},
};

/// Replaces the file at `path` with `contents` atomically. An error names the path.
pub fn write_file(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || OutputFile::new(path)?.write(|file| Ok(file.write_all(contents)?));
    write().with_context(|| cannot_write(path))
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// The path of a file that will be written later, in a folder that is known to be writable.
#[derive(Debug)]
pub struct OutputFile(PathBuf);

impl OutputFile {
    /// Checks that a file can be written at `path`, so that a mistake is reported before any long
    /// work.
    pub fn new(path: &Path) -> Result<Self> {
        // Resolving a symbolic link means that its target is replaced, and the link stays.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        ensure!(!path.is_dir(), "it is a folder");
        // Renaming over a device such as `/dev/null` would destroy it.
        ensure!(path.is_file() || !path.exists(), "it is a device or a pipe, not a file");
        check_writable(folder_of(&path))?;
        Ok(Self(path))
    }

    /// Replaces the file with what `write` writes. If that fails, any existing file is unchanged.
    pub fn write<T>(self, write: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
        let mut draft = self.begin()?;
        let written = write(draft.file.as_file_mut())?;
        draft.finish()?;
        Ok(written)
    }

    /// Starts the new contents, with the permissions of any file that they will replace.
    pub(super) fn begin(self) -> Result<Draft> {
        let file = temporary_file(folder_of(&self.0))?;
        if let Ok(existing) = fs::metadata(&self.0) {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Draft { file, path: self.0 })
    }
}

/// The unfinished contents of an [`OutputFile`], under a hidden name. Dropping a draft deletes it
/// and leaves any existing file unchanged.
pub(super) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    /// Returns a handle that writes to the draft.
    pub fn handle(&self) -> Result<File> {
        Ok(self.file.as_file().try_clone()?)
    }

    /// Flushes the draft to the disk and renames it to the output's path.
    pub fn finish(self) -> Result<()> {
        self.file.as_file().sync_all()?;
        Ok(renaming::persist(&mut Some(self.file), &self.path)?)
    }
}

fn folder_of(absolute: &Path) -> &Path {
    absolute.parent().unwrap_or(absolute)
}

/// Fails unless a file can be created in `folder`. It also removes the temporary files that killed
/// processes left there.
pub(super) fn check_writable(folder: &Path) -> io::Result<()> {
    sweep(folder);
    temporary_file(folder).map(drop)
}
