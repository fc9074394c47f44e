//! The player's best answers to the puzzles and their latest drawings, as one TOML file.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use toml_edit::ser::to_string_pretty;

use super::{
    load_or_set_aside,
    versioned::{self, FORMAT},
};
use crate::platform::{Item, Storage};

/// By the puzzle's name.
pub type Records = BTreeMap<String, Record>;

/// Cells are RLE text, with their position.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub drawing: Option<String>,
    pub best: Option<Best>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub cells: usize,
    pub answer: String,
}

impl Record {
    /// Takes in a later record. Of two answers it keeps the one with fewer cells.
    pub fn merge(&mut self, later: Self) {
        self.drawing = later.drawing.or(self.drawing.take());
        self.best = later.best.into_iter().chain(self.best.take()).min_by_key(|best| best.cells);
    }
}

#[derive(Serialize, Deserialize)]
struct File {
    #[serde(default)]
    format: i64,
    #[serde(default)]
    puzzles: Records,
}

/// With a warning, if the file was damaged.
pub fn load(storage: &Storage) -> Result<(Records, Option<String>)> {
    read(storage, false)
}

fn read(storage: &Storage, is_for_saving: bool) -> Result<(Records, Option<String>)> {
    load_or_set_aside(storage, Item::Puzzles, is_for_saving, |file: File| Ok(file.puzzles))
}

/// Adds `changes` to what is stored, which another window may have added to meanwhile.
pub fn save(storage: &Storage, changes: &Records) -> Result<Option<String>> {
    let (mut puzzles, warning) = read(storage, true)?;
    for (name, record) in changes {
        puzzles.entry(name.clone()).or_default().merge(record.clone());
    }
    storage.write(Item::Puzzles, &to_string_pretty(&File { format: FORMAT, puzzles })?)?;
    Ok(warning)
}

/// Adds the progress in `text`, which is another machine's file. Where both have a drawing for a
/// puzzle, the one here stays.
pub fn restore(storage: &Storage, text: &str) -> Result<Option<String>> {
    let (File { mut puzzles, .. }, (here, _)) = (versioned::read(text)?, load(storage)?);
    for (name, record) in here {
        puzzles.entry(name).or_default().merge(record);
    }
    save(storage, &puzzles)
}
