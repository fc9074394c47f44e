//! The settings, the saved boards and the player's own patterns, as text in the browser's database.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::page;
use crate::platform::Item;

const BOARDS: &str = "boards/";

fn key(item: Item) -> String {
    match item {
        Item::Settings => "settings".into(),
        Item::Puzzles => "puzzles".into(),
        Item::Collections => "collections".into(),
        Item::Board(name) => format!("{BOARDS}{name}"),
    }
}

/// The latest first.
fn names_in(folder: &str) -> Vec<String> {
    page::stored_keys()
        .iter()
        .filter_map(|key| key.strip_prefix(folder).map(str::to_owned))
        .collect()
}

fn store(key: &str, text: &str) -> Result<()> {
    page::store(key, text).map_or(Ok(()), |cause| Err(anyhow!(cause)))
}

#[derive(Clone)]
pub struct Storage;

impl Storage {
    pub fn of_user() -> Self {
        Self
    }

    pub fn library(&self) -> OwnFolder {
        OwnFolder("library")
    }

    pub fn rules(&self) -> OwnFolder {
        self.library().beside("rules")
    }

    /// Where the item is, for a message.
    pub fn describe(&self, item: Item) -> String {
        format!("this browser's stored {}", key(item))
    }

    pub fn holds(&self, item: Item) -> bool {
        page::stored_keys().contains(&key(item))
    }

    /// The item's text, or `None` if there is no such item.
    pub fn read(&self, item: Item) -> Result<Option<String>> {
        self.read_start(item, u64::MAX)
    }

    pub fn read_start(&self, item: Item, most_bytes: u64) -> Result<Option<String>> {
        Ok(page::load(&key(item), most_bytes.try_into().unwrap_or(u32::MAX)))
    }

    pub fn write(&self, item: Item, text: &str) -> Result<()> {
        store(&key(item), text)
    }

    pub fn remove(&self, item: Item) {
        page::forget(&key(item));
    }

    /// Gives the item a name that is never read or written, and returns that.
    pub fn set_aside(&self, item: Item) -> Result<String> {
        let aside = format!("unreadable/{}/{}", jiff::Timestamp::now(), key(item));
        store(&aside, &self.read(item)?.context("it is gone")?)?;
        self.remove(item);
        Ok(aside)
    }

    /// The names of the saved boards, the latest first.
    pub fn boards(&self) -> Vec<String> {
        names_in(BOARDS)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct OwnFolder(&'static str);

impl OwnFolder {
    pub fn beside(&self, name: &'static str) -> Self {
        Self(name)
    }

    pub fn describe(&self) -> String {
        format!("this browser's stored {}", self.0)
    }

    fn key(&self, name: &str) -> String {
        format!("{}/{name}", self.0)
    }

    /// The name and the size in bytes of each pattern, in order of name.
    pub fn files(&self) -> Vec<(String, u64)> {
        let with_size =
            |name: String| self.read(&name).ok().map(|bytes| (name, bytes.len() as u64));
        let mut files: Vec<_> = names_in(&self.key("")).into_iter().filter_map(with_size).collect();
        files.sort();
        files
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        page::load(&self.key(name), u32::MAX).map(String::into_bytes).context("it is gone")
    }

    /// Adds a pattern, unless there is one of that name.
    pub fn add(&self, name: &str, text: &str) -> Result<PathBuf> {
        ensure!(self.read(name).is_err(), "the library already has a {name}");
        self.write(name, text)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let text = str::from_utf8(contents.as_ref()).ok().context("a page stores only text")?;
        store(&self.key(name), text).map(|()| name.into())
    }

    pub fn free_path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.create()?.join(name))
    }

    pub fn create(&self) -> Result<&Path> {
        bail!("a page has no folders")
    }
}
