//! The settings, the saved boards and the player's own patterns, as text in the browser's database.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use lifelapse_files::{FileStore, OwnFolder};

use super::page;
use crate::platform::Item;

const BOARDS: &str = "boards/";

fn key(item: Item) -> String {
    match item {
        Item::Settings => "settings".into(),
        Item::File(name) => name.into(),
        Item::Board(name) => format!("{BOARDS}{name}"),
    }
}

/// The names of the entries in `folder`, with the latest first.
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
        OwnFolder::new(&Database, "library")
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

/// The browser's database as a store of files, in which a file's key is its path.
#[derive(Debug)]
struct Database;

impl FileStore for Database {
    fn describe(&self, folder: &Path) -> String {
        format!("this browser's stored {}", folder.display())
    }

    fn list(&self, folder: &Path) -> Vec<(String, u64)> {
        let with_size = |name: String| {
            let bytes = self.read(&folder.join(&name)).ok()?;
            Some((name, bytes.len() as u64))
        };
        names_in(&format!("{}/", folder.display())).into_iter().filter_map(with_size).collect()
    }

    fn holds(&self, path: &Path) -> bool {
        self.read(path).is_ok()
    }

    fn read(&self, file: &Path) -> Result<Vec<u8>> {
        page::load(&file.to_string_lossy(), u32::MAX).map(String::into_bytes).context("it is gone")
    }

    fn write(&self, file: &Path, contents: &[u8]) -> Result<PathBuf> {
        let text = str::from_utf8(contents).ok().context("a page stores only text")?;
        store(&file.to_string_lossy(), text)?;
        Ok(file.file_name().unwrap_or_default().into())
    }

    fn remove(&self, file: &Path) -> Result<()> {
        page::forget(&file.to_string_lossy());
        Ok(())
    }

    fn create(&self, _: &Path) -> Result<()> {
        bail!("a page has no folders")
    }
}
