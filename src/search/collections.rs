//! What the player's soup searches have found, as one TOML file.

use std::cmp::Reverse;

use anyhow::{Context, Result};
use lifelapse_core::{Haul, Lifespan, Rule, SoupSymmetry};
use serde::{Deserialize, Serialize};
use toml_edit::ser::to_string_pretty;

use crate::storage::{
    Contents,
    versioned::{self, FORMAT},
};

/// How many of the longest-lived soups are shown.
const LONGEST_LIVED: usize = 10;

/// What the first soups of one root have left, under one rule and symmetry.
#[derive(Clone, Debug, PartialEq)]
pub struct Collection {
    pub haul: Haul,
    pub longest_lived: Vec<Lifespan>,
}

/// All that has been found under one rule and symmetry. It may come from several roots, because two
/// windows that begin a search at once each pick their own, and so does each machine that a backup
/// comes from.
pub struct Findings {
    pub haul: Haul,
    /// The soups that lasted longest, longest first, each with its address.
    pub longest_lived: Vec<(String, Lifespan)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Collections(pub Vec<Collection>);

impl Collections {
    fn of_kind(&self, rule: Rule, symmetry: SoupSymmetry) -> impl Iterator<Item = &Collection> {
        self.0.iter().filter(move |it| (it.haul.rule(), it.haul.symmetry()) == (rule, symmetry))
    }

    /// The collection that a search under this rule and symmetry goes on with.
    pub fn largest(&self, rule: Rule, symmetry: SoupSymmetry) -> Option<&Collection> {
        self.of_kind(rule, symmetry).max_by_key(|it| it.haul.soups())
    }

    pub fn findings(&self, rule: Rule, symmetry: SoupSymmetry) -> Option<Findings> {
        let with_addresses =
            self.of_kind(rule, symmetry).flat_map(|Collection { haul, longest_lived }| {
                longest_lived.iter().map(|&soup| (haul.address(haul.root(), soup.index), soup))
            });
        let mut longest_lived = Vec::from_iter(with_addresses);
        longest_lived.sort_by_key(|(_, soup)| Reverse(soup.generations));
        longest_lived.truncate(LONGEST_LIVED);
        let mut alike = self.of_kind(rule, symmetry);
        let mut haul = alike.next()?.haul.clone();
        // The game's roots are random and of one length, so two of them have no soup in common.
        alike.for_each(|other| _ = haul.merge(&other.haul));
        Some(Findings { haul, longest_lived })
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

impl Contents for Collections {
    const NAME: &str = "collections";
    const SUBJECT: &str = "The collection";

    fn parse(text: &str) -> Result<Self> {
        let collection = |Entry { longest_lived, haul }| {
            let lifespan = |Soup { index, generations }| Lifespan { index, generations };
            let longest_lived = longest_lived.into_iter().map(lifespan).collect();
            Ok(Collection { haul: haul.parse().context("a haul is damaged")?, longest_lived })
        };
        let entries = versioned::read::<File>(text)?.collections;
        entries.into_iter().map(collection).collect::<Result<_>>().map(Self)
    }

    fn to_text(&self) -> Result<String> {
        let soup = |Lifespan { index, generations }| Soup { index, generations };
        let entry = |it: &Collection| Entry {
            haul: it.haul.to_string(),
            longest_lived: it.longest_lived.iter().copied().map(soup).collect(),
        };
        let file = File { format: FORMAT, collections: self.0.iter().map(entry).collect() };
        Ok(to_string_pretty(&file)?)
    }

    /// Of two collections from the same root, the one that has got further holds all that the other does.
    fn merge(&mut self, later: Self) {
        let key = |haul: &Haul| (haul.rule(), haul.symmetry(), haul.root().to_owned());
        for new in later.0 {
            match self.0.iter_mut().find(|old| key(&old.haul) == key(&new.haul)) {
                Some(old) if old.haul.soups() > new.haul.soups() => {}
                Some(old) => *old = new,
                None => self.0.push(new),
            }
        }
    }
}
