//! The library as the player sees it: the famous patterns, followed by the files in the player's
//! own folder.

mod changes;
mod claim;
pub mod collection;

use std::sync::Arc;

use anyhow::{Context, Result};
pub use lifelapse_core::library::{name_for, name_of, slug};
use lifelapse_core::{
    Pattern, ReadOptions, Snapshot, Speed,
    library::{self, Category, Claim},
};

pub use self::changes::{Deleted, add};
use crate::{OwnFolder, Tables};

/// Listing the library reads the player's files up to this size. A larger file is read only when it
/// is chosen.
const MAX_LISTED_BYTES: u64 = 1 << 20;

/// A name is suggested if its Jaro-Winkler similarity to what was typed is at least this.
const NEAR_MISS: f64 = 0.8;

/// A heading in the library's list. Sections sort in the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    /// One category of the famous patterns.
    Famous(Category),
    /// The files in the player's own folder.
    Own,
    /// The files of a [collection], which has a heading of its own.
    Collected,
}

impl Section {
    /// Returns every section but that of collections, in the order in which they are shown.
    pub fn all() -> Vec<Self> {
        let famous = library::all().iter().map(|entry| Self::Famous(entry.category));
        std::collections::BTreeSet::from_iter(famous.chain([Self::Own])).into_iter().collect()
    }

    /// Returns the section's heading.
    pub fn name(self) -> &'static str {
        match self {
            Self::Famous(category) => category.name(),
            Self::Own => "Your own",
            Self::Collected => "Collections",
        }
    }
}

/// One pattern in the library's list.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The pattern's name as it is typed on the command line.
    pub slug: String,
    /// The pattern's name as it is shown.
    pub name: String,
    /// The heading under which the pattern is listed.
    pub section: Section,
    /// A famous pattern's period, speed or lifespan, and its rule unless that is Life. For one of
    /// the player's own patterns, this is the name of its file.
    pub facts: String,
    /// A sentence about the pattern, or about why its file cannot be read.
    pub about: String,
    /// Who found the pattern and when, and where it was taken from.
    pub credit: String,
    /// The pattern's cells, unless its file is unreadable or was not read for the list.
    pub cells: Option<Snapshot>,
    source: Source,
}

#[derive(Clone, Debug, PartialEq)]
enum Source {
    Famous(&'static library::Entry),
    /// The folder that holds the pattern's file, and that file's name.
    Own(OwnFolder, String),
    /// The collection, the file's path in it, and the folder of the player's own patterns.
    Collected(Arc<collection::Place>, String, OwnFolder),
}

impl Entry {
    /// Returns the list's entry for a famous pattern.
    pub fn famous(entry: &'static library::Entry) -> Self {
        let facts = [entry.lanes.map_or(claim::describe(entry.claim), claim::lanes)];
        let facts = facts.into_iter().chain(entry.rule.clone());
        Self {
            slug: slug(&entry.name),
            name: entry.name.clone(),
            section: Section::Famous(entry.category),
            facts: facts.collect::<Vec<_>>().join(", "),
            about: entry.about.clone(),
            credit: entry.credit(),
            cells: entry.pattern(None).ok().map(|pattern| pattern.snapshot),
            source: Source::Famous(entry),
        }
    }

    fn own(folder: &OwnFolder, file: String, is_read: bool) -> Self {
        let stem = stem_of(&file).to_owned();
        let mut entry = Self {
            slug: slug(&stem),
            name: stem,
            section: Section::Own,
            facts: file.clone(),
            about: String::new(),
            credit: String::new(),
            cells: None,
            source: Source::Own(folder.clone(), file),
        };
        let line = |text: &String| one_line(text);
        match is_read.then(|| entry.pattern(&ReadOptions::default())) {
            Some(Ok(pattern)) => {
                entry.name = pattern.name.as_ref().map_or(entry.name, line);
                entry.about = pattern.comments.first().map(line).unwrap_or_default();
                entry.credit = pattern.author.as_ref().map(line).unwrap_or_default();
                entry.cells = Some(pattern.snapshot);
            }
            Some(Err(error)) => entry.about = format!("{error:#}."),
            None => {}
        }
        entry
    }

    /// Reads the pattern. Of the `options`, a famous pattern heeds only the rule.
    pub fn pattern(&self, options: &ReadOptions) -> Result<Pattern> {
        match &self.source {
            Source::Famous(entry) => Ok(entry.pattern(options.rule)?),
            Source::Own(folder, file) => {
                let read = || tables_for(folder).pattern(&folder.read(file)?, options);
                read().with_context(|| format!("{file} cannot be opened"))
            }
            Source::Collected(place, path, library) => {
                let read = place.pattern(path, None, options, library);
                read.with_context(|| format!("{} cannot be opened", self.facts))
            }
        }
    }

    /// Reads the cells of a collection's pattern for a thumbnail, if its file is small enough.
    pub fn small_cells(&self) -> Option<Snapshot> {
        let Source::Collected(place, path, library) = &self.source else { return None };
        let pattern = place.pattern(path, Some(MAX_LISTED_BYTES), &ReadOptions::default(), library);
        pattern.ok().map(|pattern| pattern.snapshot)
    }

    /// Returns a speed at which the pattern's behaviour is easy to see.
    pub fn speed(&self) -> Speed {
        match &self.source {
            Source::Famous(entry) => claim::speed(entry.claim),
            _ => Speed::NORMAL,
        }
    }

    /// Returns whether the pattern soon moves or grows out of a view of its first generation.
    pub fn outgrows_its_place(&self) -> bool {
        let Source::Famous(entry) = &self.source else { return false };
        !matches!(entry.claim, Claim::StillLife | Claim::Oscillator { .. } | Claim::Gun { .. })
            && entry.category != Category::Eater
    }

    /// Returns whether each word of `query` is in the entry's name, section, facts or credit. A
    /// period is written `p15` or `period 15`, and a speed `c/4` or `diagonal`. A number must match
    /// a whole word.
    pub fn matches(&self, query: &str) -> bool {
        let entry = if let Source::Famous(entry) = &self.source { Some(entry) } else { None };
        let period =
            entry.and_then(|entry| entry.claim.period()).map(|period| format!("p{period}"));
        let also = entry.and_then(|entry| entry.also.as_deref()).unwrap_or_default();
        let speed = entry.map(|entry| claim::unreduced_speed(entry.claim)).unwrap_or_default();
        let (period, section) = (period.unwrap_or_default(), self.section.name());
        // A collection has no kinds or periods, so its descriptions are searched instead.
        let section = if self.section == Section::Collected { &self.about } else { section };
        let text = [&self.name, &self.facts, &self.credit, section, &period, also, &speed];
        let text = text.join(" ").to_lowercase();
        let is_found = |word: &str| {
            if word.trim_start_matches('p').parse::<u64>().is_ok() || word.contains('/') {
                return text.split_whitespace().any(|it| it.trim_end_matches([',', '.']) == word);
            }
            text.contains(word) || (!key(word).is_empty() && key(&self.name).contains(&key(word)))
        };
        query.to_lowercase().replace("period ", "p").split_whitespace().all(is_found)
    }
}

/// Cuts `text` down to one line of the list.
fn one_line(text: &str) -> String {
    text.chars().filter(|c| !c.is_control()).take(160).collect()
}

fn tables_for(library: &OwnFolder) -> Tables {
    Tables::new(library.beside("rules"))
}

/// Returns a file's name without its extension, such as `.rle` or `.mc.gz`.
pub fn stem_of(file: &str) -> &str {
    fn split(name: &str) -> Option<(&str, &str)> {
        name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty())
    }
    match split(file) {
        Some((plain, ending)) if ending.eq_ignore_ascii_case("gz") => {
            split(plain).map_or(plain, |(stem, _)| stem)
        }
        parts => parts.map_or(file, |(stem, _)| stem),
    }
}

/// Returns the famous patterns, followed by the player's own files in `folder`.
pub fn entries(folder: &OwnFolder) -> Vec<Entry> {
    let own = |(file, bytes)| Entry::own(folder, file, bytes <= MAX_LISTED_BYTES);
    built_in().chain(folder.files().into_iter().map(own)).collect()
}

/// Returns the entries of the famous patterns.
pub fn built_in() -> impl Iterator<Item = Entry> {
    library::all().iter().map(Entry::famous)
}

/// Returns `name` without case, spaces or punctuation, so that its spellings compare equal.
fn key(name: &str) -> String {
    slug(name).replace('-', "")
}

fn own_unread(folder: &OwnFolder) -> impl Iterator<Item = Entry> {
    folder.files().into_iter().map(|(file, _)| Entry::own(folder, file, false))
}

/// Returns the entry called `name`, ignoring case and punctuation.
pub fn named(name: &str, folder: &OwnFolder) -> Option<Entry> {
    let wanted = Some(key(name)).filter(|key| !key.is_empty())?;
    let own = || own_unread(folder).find(|entry| key(&entry.slug) == wanted);
    library::named(name).map(Entry::famous).or_else(own)
}

/// Returns the slug that `name` is most likely a misspelling of, if any is close.
pub fn suggestion(name: &str, folder: &OwnFolder) -> Option<String> {
    let famous = library::all().iter().map(|entry| slug(&entry.name));
    nearest(name, famous.chain(own_unread(folder).map(|entry| entry.slug)))
}

/// Returns the candidate that `name` is most likely a misspelling of, if any is close.
pub fn nearest(name: &str, candidates: impl Iterator<Item = String>) -> Option<String> {
    let rated = candidates.map(|it| (strsim::jaro_winkler(&key(name), &key(&it)), it));
    let near = rated.filter(|(likeness, _)| *likeness >= NEAR_MISS);
    near.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}
