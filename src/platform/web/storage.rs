//! The settings, the saved boards and the player's own patterns, as text in local storage.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::page;
use crate::platform::Item;

const BOARDS: &str = "boards/";

/// For each board, when it was written, in a form that sorts.
const TIMES: &str = "times/";

const LIBRARY: &str = "library/";

fn key(item: Item) -> String {
    match item {
        Item::Settings => "settings".into(),
        Item::Board(name) => format!("{BOARDS}{name}"),
    }
}

fn names_in(folder: &str) -> Vec<String> {
    let mut names: Vec<_> = page::stored_keys()
        .iter()
        .filter_map(|key| key.strip_prefix(folder).map(str::to_owned))
        .collect();
    names.sort();
    names
}

#[derive(Clone)]
pub struct Storage;

impl Storage {
    pub fn of_user() -> Self {
        Self
    }

    pub fn library(&self) -> OwnFolder {
        OwnFolder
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
        Ok(page::load(&key(item)))
    }

    pub fn read_start(&self, item: Item, _most_bytes: u64) -> Result<Option<String>> {
        self.read(item)
    }

    pub fn write(&self, item: Item, text: &str) -> Result<()> {
        page::store(&key(item), text)?;
        let Item::Board(name) = item else { return Ok(()) };
        page::store(
            &format!("{TIMES}{name}"),
            &format!("{:016}", jiff::Timestamp::now().as_millisecond()),
        )
    }

    pub fn remove(&self, item: Item) {
        page::forget(&key(item));
        if let Item::Board(name) = item {
            page::forget(&format!("{TIMES}{name}"));
        }
    }

    /// Gives the item a name that is never read or written, and returns that.
    pub fn set_aside(&self, item: Item) -> Result<String> {
        let aside = format!("unreadable/{}/{}", jiff::Timestamp::now(), key(item));
        page::store(&aside, &self.read(item)?.context("it is gone")?)?;
        self.remove(item);
        Ok(aside)
    }

    /// The names of the saved boards, the latest first.
    pub fn boards(&self) -> Vec<String> {
        let mut names = names_in(BOARDS);
        names.sort_by_cached_key(|name| page::load(&format!("{TIMES}{name}")));
        names.reverse();
        names
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct OwnFolder;

impl OwnFolder {
    /// The name and the size in bytes of each pattern, in order of name.
    pub fn files(&self) -> Vec<(String, u64)> {
        let with_size =
            |name: String| self.read(&name).ok().map(|bytes| (name, bytes.len() as u64));
        names_in(LIBRARY).into_iter().filter_map(with_size).collect()
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        page::load(&format!("{LIBRARY}{name}")).map(String::into_bytes).context("it is gone")
    }

    /// Adds a pattern, unless there is one of that name.
    pub fn add(&self, name: &str, text: &str) -> Result<PathBuf> {
        ensure!(self.read(name).is_err(), "the library already has a {name}");
        page::store(&format!("{LIBRARY}{name}"), text).map(|()| name.into())
    }

    pub fn free_path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.create()?.join(name))
    }

    pub fn create(&self) -> Result<&Path> {
        bail!("a page has no folders")
    }
}
