//! The file system as a [`FileStore`].

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::{OutputFile, read_file};
use crate::FileStore;

/// The [`FileStore`] whose paths are those of the operating system.
#[derive(Debug)]
pub(crate) struct Disk;

impl FileStore for Disk {
    fn describe(&self, folder: &Path) -> String {
        folder.display().to_string()
    }

    fn list(&self, folder: &Path) -> Vec<(String, u64)> {
        let describe = |entry: fs::DirEntry| {
            let data = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?;
            let name = entry.file_name().into_string().ok()?;
            (!name.starts_with('.')).then_some((name, data.len()))
        };
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(describe).collect()
    }

    fn holds(&self, path: &Path) -> bool {
        path.exists()
    }

    fn read(&self, file: &Path) -> Result<Vec<u8>> {
        read_file(file)
    }

    fn write(&self, file: &Path, contents: &[u8]) -> Result<PathBuf> {
        file.parent().map(|folder| self.create(folder)).transpose()?;
        OutputFile::new(file)?.write(|file| Ok(file.write_all(contents)?))?;
        Ok(file.into())
    }

    fn remove(&self, file: &Path) -> Result<()> {
        Ok(fs::remove_file(file)?)
    }

    fn create(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
    }
}
