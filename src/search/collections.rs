//! What the player's soup searches have found, as one TOML file.

use anyhow::{Context, Result};
use lifelapse_core::{Haul, Lifespan};
use serde::{Deserialize, Serialize};
use toml_edit::ser::to_string_pretty;

use super::{
    load_or_set_aside,
    versioned::{self, FORMAT},
};
use crate::platform::{Item, Storage};

/// The first soups of one root, in one rule and symmetry.
#[derive(Clone, Debug, PartialEq)]
pub struct Collection {
    pub haul: Haul,
    pub longest_lived: Vec<Lifespan>,
}

impl Collection {
    /// Adds it to `all`. Of two that have searched the same root, the one that has got further holds
    /// all that the other does.
    pub fn add_to(self, all: &mut Vec<Self>) {
        let key = |haul: &Haul| (haul.rule(), haul.symmetry(), haul.root().to_owned());
        match all.iter_mut().find(|old| key(&old.haul) == key(&self.haul)) {
            Some(old) if old.haul.soups() > self.haul.soups() => {}
            Some(old) => *old = self,
            None => all.push(self),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct File {
    #[serde(default)]
    format: i64,
    #[serde(default)]
    collections: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    haul: String,
    #[serde(default)]
    longest_lived: Vec<Soup>,
}

#[derive(Serialize, Deserialize)]
struct Soup {
    index: u64,
    generations: u64,
}

/// With a warning, if the file was damaged.
pub fn load(storage: &Storage) -> Result<(Vec<Collection>, Option<String>)> {
    read(storage, false)
}

fn read(storage: &Storage, is_for_saving: bool) -> Result<(Vec<Collection>, Option<String>)> {
    load_or_set_aside(storage, Item::Collections, is_for_saving, collections_in)
}

fn collections_in(file: File) -> Result<Vec<Collection>> {
    let collection = |Entry { longest_lived, haul }| {
        let lifespans = longest_lived
            .into_iter()
            .map(|Soup { index, generations }| Lifespan { index, generations });
        Ok(Collection {
            haul: haul.parse().context("a haul is damaged")?,
            longest_lived: lifespans.collect(),
        })
    };
    file.collections.into_iter().map(collection).collect()
}

/// Adds the collections in `text`, which is another machine's file.
pub fn restore(storage: &Storage, text: &str) -> Result<Option<String>> {
    save(storage, collections_in(versioned::read(text)?)?)
}

/// Adds `changed` to what is stored, which another window may have added to meanwhile.
pub fn save(storage: &Storage, changed: Vec<Collection>) -> Result<Option<String>> {
    let (mut all, warning) = read(storage, true)?;
    changed.into_iter().for_each(|new| new.add_to(&mut all));
    let entry = |Collection { haul, longest_lived }| Entry {
        longest_lived: longest_lived
            .iter()
            .map(|&Lifespan { index, generations }| Soup { index, generations })
            .collect(),
        haul: haul.to_string(),
    };
    let file = File { format: FORMAT, collections: all.into_iter().map(entry).collect() };
    storage.write(Item::Collections, &to_string_pretty(&file)?)?;
    Ok(warning)
}
