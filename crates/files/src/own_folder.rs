//! A folder of the player's own patterns, or rules.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::{OutputFile, read_input};

#[derive(Clone, Debug, PartialEq)]
pub struct OwnFolder(pub(super) PathBuf);

impl OwnFolder {
    /// The folder of this name that lies beside it.
    pub fn beside(&self, name: &'static str) -> Self {
        Self(self.0.with_file_name(name))
    }

    /// Where it is, for a message.
    pub fn describe(&self) -> String {
        self.0.display().to_string()
    }

    /// The name and the size in bytes of each file that is not hidden, in order of name.
    pub fn files(&self) -> Vec<(String, u64)> {
        let describe = |entry: fs::DirEntry| {
            let data = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?;
            Some((
                entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?,
                data.len(),
            ))
        };
        let mut files: Vec<_> =
            fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(describe).collect();
        files.sort();
        files
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        read_input(&self.0.join(name))
    }

    /// Adds a file, unless there is one of that name.
    pub fn add(&self, name: &str, text: &str) -> Result<PathBuf> {
        ensure!(!self.0.join(name).exists(), "the library already has a {name}");
        self.write(name, text)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.create()?.join(name);
        OutputFile::new(&path)?.write(|file| Ok(file.write_all(contents.as_ref())?))?;
        Ok(path)
    }

    /// The path for a new file, with a number in its name if that is taken.
    pub fn free_path(&self, name: &str) -> Result<PathBuf> {
        let (folder, (stem, extension)) =
            (self.create()?, name.split_once('.').unwrap_or((name, "")));
        let numbered = (2..).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
        let mut paths = [folder.join(name)].into_iter().chain(numbered);
        paths.find(|path| !path.exists()).context("there is no free name")
    }

    /// Its path, once it exists.
    pub fn create(&self) -> Result<&Path> {
        fs::create_dir_all(&self.0)
            .with_context(|| format!("cannot create {}", self.0.display()))?;
        Ok(&self.0)
    }
}
