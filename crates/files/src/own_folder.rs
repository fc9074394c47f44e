//! A folder of the player's own patterns or rules, on a disk or in a browser's database.

use std::{
    fmt::Debug,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

/// A place that keeps files by their paths: the disk, or a browser's database.
pub trait FileStore: Debug + Sync {
    /// Names `folder` in a way that suits a message to the player.
    fn describe(&self, folder: &Path) -> String;
    /// Returns the name and the size in bytes of each file in `folder` that is not hidden.
    fn list(&self, folder: &Path) -> Vec<(String, u64)>;
    /// Returns whether anything exists at `path`.
    fn holds(&self, path: &Path) -> bool;
    /// Returns the contents of a file.
    fn read(&self, file: &Path) -> Result<Vec<u8>>;
    /// Replaces a file atomically, and returns the path to show the player.
    fn write(&self, file: &Path, contents: &[u8]) -> Result<PathBuf>;
    /// Deletes a file. One that was written just before is stored safely first.
    fn remove(&self, file: &Path) -> Result<()>;
    /// Makes sure that `folder` exists where other programs can open it.
    fn create(&self, folder: &Path) -> Result<()>;
}

/// A folder of pattern or rule files. It need not exist until something is written to it.
#[derive(Clone, Debug)]
pub struct OwnFolder {
    store: &'static dyn FileStore,
    path: PathBuf,
}

impl PartialEq for OwnFolder {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl OwnFolder {
    /// Refers to the folder at `path` in `store`.
    pub fn new(store: &'static dyn FileStore, path: impl Into<PathBuf>) -> Self {
        Self { store, path: path.into() }
    }

    /// Returns the folder called `name` that has the same parent as this one.
    pub fn beside(&self, name: &str) -> Self {
        Self::new(self.store, self.path.with_file_name(name))
    }

    /// Returns the folder at another `path` in the same store.
    pub(crate) fn at(&self, path: PathBuf) -> Self {
        Self::new(self.store, path)
    }

    /// Names the folder in a way that suits a message to the player.
    pub fn describe(&self) -> String {
        self.store.describe(&self.path)
    }

    /// Returns the name and the size in bytes of each file that is not hidden, in order of name.
    pub fn files(&self) -> Vec<(String, u64)> {
        let mut files = self.store.list(&self.path);
        files.sort();
        files
    }

    /// Returns the contents of the file called `name`.
    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        self.store.read(&self.path.join(name))
    }

    /// Writes a new file, and fails if the folder already has one called `name`.
    pub fn add(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        ensure!(!self.holds(name), "the library already has a file called {name}");
        self.write(name, contents)
    }

    /// Deletes the file called `name`.
    pub fn remove(&self, name: &str) -> Result<()> {
        self.store.remove(&self.path.join(name))
    }

    fn holds(&self, name: &str) -> bool {
        self.store.holds(&self.path.join(name))
    }

    /// Writes the file called `name` atomically, replacing any that is there.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        self.store.write(&self.path.join(name), contents.as_ref())
    }

    /// Returns a path for a new file called `name`, with a number added if that name is taken.
    pub fn free_path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.create()?.join(self.free_name(name)?))
    }

    /// Returns `name`, with a number added if a file has that name already.
    pub(crate) fn free_name(&self, name: &str) -> Result<String> {
        let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
        let numbered = (2..).map(|number| format!("{stem}-{number}.{extension}"));
        let mut names = [name.to_owned()].into_iter().chain(numbered);
        names.find(|name| !self.holds(name)).context("there is no free name")
    }

    /// Creates the folder if it does not exist, and returns its path.
    pub fn create(&self) -> Result<&Path> {
        self.store.create(&self.path)?;
        Ok(&self.path)
    }
}
