//! Which file each of a window's boards is stored in, and which files are no longer wanted.
//!
//! A board has one file. Undo can return to it, and Recent can open it as a new run, so several runs
//! may be one board.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use lifelapse_core::RunId;

use super::{
    Contents, TabList,
    saved_board::{HEADING_BYTES, Heading},
};
use crate::platform::{Item, Storage};

/// Beyond this many, the oldest boards that the player has not edited are deleted.
const MAX_UNEDITED: usize = 20;

/// The file that a board was read from.
#[derive(Clone)]
pub struct Source {
    name: String,
    /// The hash of the file's text, which tells whether another window has written to it since.
    text_hash: u64,
    is_edited: bool,
}

impl Source {
    pub fn new(name: String, text: &str, is_edited: bool) -> Self {
        Self { name, text_hash: hash(text), is_edited }
    }

    fn remove_if_unchanged(&self, storage: &Storage) {
        let text = storage.read(Item::Board(&self.name)).ok().flatten();
        if text.is_some_and(|text| hash(&text) == self.text_hash) {
            storage.remove(Item::Board(&self.name));
        }
    }
}

pub(super) fn hash(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(text)
}

#[derive(Clone, Default)]
pub struct BoardFile {
    /// The name that this window stores the board under. No other window writes to that name.
    pub name: String,
    /// Another window's file, which the first save replaces.
    source: Option<Source>,
    /// Whether the board has been under Recent, or was restored at launch.
    pub was_kept: bool,
    /// Whether the board has been stored with edits.
    pub was_edited: bool,
    /// Whether the board has been left and is not worth keeping, so that its file is to be removed.
    pub is_unwanted: bool,
}

impl BoardFile {
    /// The name that the board is stored under now, if it has been stored.
    pub fn stored_name(&self) -> &str {
        self.source.as_ref().map_or(&self.name, |source| &source.name)
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.name == name || self.stored_name() == name
    }

    pub fn remove_source(&self, storage: &Storage) {
        self.source.iter().for_each(|source| source.remove_if_unchanged(storage));
    }

    pub fn remove(&self, storage: &Storage) {
        self.remove_source(storage);
        storage.remove(Item::Board(&self.name));
    }
}

#[derive(Default)]
pub struct BoardFiles {
    by_name: HashMap<String, BoardFile>,
    names: HashMap<RunId, String>,
}

impl BoardFiles {
    pub fn get(&self, run: RunId) -> Option<&BoardFile> {
        self.by_name.get(self.names.get(&run)?)
    }

    pub fn named(&self, name: &str) -> Option<&BoardFile> {
        self.by_name.get(name)
    }

    /// The file of a run. A run that has none yet gets one of its own.
    pub fn of(&mut self, run: RunId) -> &mut BoardFile {
        let name = self.names.entry(run).or_insert_with(new_name);
        let new = || BoardFile { name: name.clone(), ..BoardFile::default() };
        self.by_name.entry(name.clone()).or_insert_with(new)
    }

    /// Notes that `run` was read from `source`. If that is the file of one of this window's boards,
    /// the run shares it, unless the board `is_busy` being saved and may have changed since.
    pub fn adopt(&mut self, run: RunId, source: Source, is_busy: impl Fn(&BoardFile) -> bool) {
        let known = self.by_name.values().find(|file| file.has_name(&source.name));
        let is_foreign = known.is_none();
        if let Some(file) = known.filter(|file| !is_busy(file)) {
            self.names.insert(run, file.name.clone());
        }
        let file = self.of(run);
        (file.was_kept, file.was_edited) = (true, file.was_edited || source.is_edited);
        if is_foreign {
            file.source = Some(source);
        }
    }

    /// Notes that the player has changed a file's notes. Returns the runs that are that board.
    pub fn note_rewritten(&mut self, source: Source) -> Vec<RunId> {
        let Some(file) = self.by_name.values_mut().find(|file| file.has_name(&source.name)) else {
            return Vec::new();
        };
        (file.was_kept, file.was_edited) = (true, true);
        file.source = file.source.take().map(|_| source);
        self.names.iter().filter(|(_, name)| **name == file.name).map(|(&run, _)| run).collect()
    }

    pub fn unwanted(&self) -> impl Iterator<Item = &BoardFile> {
        self.by_name.values().filter(|file| file.is_unwanted)
    }

    /// Notes that the file of this name has been written or removed, and its source with it.
    pub fn note_done(&mut self, name: &str, was_removed: bool) {
        if let Some(file) = self.by_name.get_mut(name) {
            file.source = None;
            file.is_unwanted &= !was_removed;
        }
    }

    /// Forgets the boards that undo cannot return to, and that leave nothing to do.
    pub fn forget_finished(&mut self, is_held: impl Fn(RunId) -> bool) {
        self.names.retain(|&run, _| is_held(run));
        let in_use: HashSet<_> = self.names.values().collect();
        self.by_name.retain(|name, file| in_use.contains(name) || file.is_unwanted);
    }
}

pub(super) fn new_name() -> String {
    format!("{}-{:08x}", jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S"), rand::random::<u32>())
}

pub fn heading(storage: &Storage, name: &str) -> Option<Heading> {
    Heading::parse(&storage.read_start(Item::Board(name), HEADING_BYTES).ok()??).ok()
}

/// Deletes the oldest unedited boards beyond `MAX_UNEDITED`. Soups and opened files can be had
/// again, but what the player drew cannot, so that is never deleted. Nor is the board of a tab.
pub fn remove_oldest_unedited(storage: &Storage) {
    let names = storage.boards();
    if names.len() > MAX_UNEDITED {
        let list = storage.read(Item::File(TabList::NAME)).ok().flatten().unwrap_or_default();
        let open = TabList::parse(&list).unwrap_or_default().tabs.concat();
        let is_unedited = |name: &&String| {
            !open.contains(name) && heading(storage, name).is_some_and(|it| !it.is_edited())
        };
        for name in names.iter().filter(is_unedited).skip(MAX_UNEDITED) {
            storage.remove(Item::Board(name));
        }
    }
}
