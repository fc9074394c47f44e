//! The player's best answers to the puzzles and their latest drawings, as one TOML file.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use toml_edit::ser::to_string_pretty;

use crate::storage::{
    Contents,
    versioned::{self, FORMAT},
};

/// A record for each puzzle that has been tried, by the puzzle's name.
#[derive(Clone, Default, PartialEq)]
pub struct Records(pub BTreeMap<String, Record>);

/// The player's progress in one puzzle. Cells are stored as RLE text, with their position.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub drawing: Option<String>,
    pub best: Option<Best>,
    /// Whether the puzzle is being played. It is stored only while it is.
    pub is_open: Option<bool>,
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
        self.is_open = later.is_open.or(self.is_open);
        self.best = later.best.into_iter().chain(self.best.take()).min_by_key(|best| best.cells);
    }
}

#[derive(Serialize, Deserialize)]
struct File {
    #[serde(default)]
    format: i64,
    #[serde(default)]
    puzzles: BTreeMap<String, Record>,
}

impl Contents for Records {
    const NAME: &str = "puzzles";
    const SUBJECT: &str = "The puzzles' progress";

    fn parse(text: &str) -> Result<Self> {
        Ok(Self(versioned::read::<File>(text)?.puzzles))
    }

    fn to_text(&self) -> Result<String> {
        let mut puzzles = self.0.clone();
        puzzles.retain(|_, record| {
            record.is_open.take_if(|is_open| !*is_open);
            *record != Record::default()
        });
        Ok(to_string_pretty(&File { format: FORMAT, puzzles })?)
    }

    fn merge(&mut self, later: Self) {
        for (name, record) in later.0 {
            self.0.entry(name).or_default().merge(record);
        }
    }
}
