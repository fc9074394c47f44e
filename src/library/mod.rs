//! The library: famous patterns compiled into the game, and the files in the player's own folder.

mod catalogue;
mod shelf;

use std::iter;

use anyhow::{Context, Result};
use lifelapse_core::{Clip, Identity, Orientation, Pattern, Rule, Snapshot};

use self::catalogue::{CATALOGUE, Claim, Listing};
pub use self::{
    catalogue::Category,
    shelf::{Shelf, Title, plugin},
};
use crate::{platform::OwnFolder, speed::Speed};

/// Listing the player's files reads those up to this size, and the rest only when they are chosen.
const MAX_LISTED_BYTES: u64 = 1 << 20;

/// How alike a name must be to be suggested, by Jaro and Winkler's measure.
const NEAR_MISS: f64 = 0.8;

#[derive(Clone)]
pub struct Entry {
    /// What it is called on the command line.
    pub slug: String,
    pub name: String,
    pub category: Category,
    /// Its period, speed or lifespan, and its rule unless that is Life.
    pub facts: String,
    pub about: String,
    /// Who found it and when, and where it was taken from.
    pub credit: String,
    /// Its cells, if they were worth reading for the list.
    pub cells: Option<Snapshot>,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Catalogue(&'static Listing),
    /// By its file name.
    Own(OwnFolder, String),
}

/// Only the letters and digits of a name, in lower case and with hyphens between words. It cannot
/// be a path.
pub fn slug(name: &str) -> String {
    let name = name.replace(['\'', '’'], "").to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(60).collect()
}

/// What two spellings of one name have in common.
fn key(name: &str) -> String {
    slug(name).replace('-', "")
}

impl Entry {
    fn listed(listing: &'static Listing) -> Self {
        let cells =
            Pattern::read(listing.rle.as_bytes(), None).ok().map(|pattern| pattern.snapshot);
        let rule = listing.rule.iter().cloned();
        Self {
            slug: slug(&listing.name),
            name: listing.name.clone(),
            category: listing.category,
            facts: [listing.claim.to_string()]
                .into_iter()
                .chain(rule)
                .collect::<Vec<_>>()
                .join(", "),
            about: listing.about.clone(),
            credit: listing.credit(),
            cells,
            source: Source::Catalogue(listing),
        }
    }

    fn own(folder: &OwnFolder, file: String, is_read: bool) -> Self {
        let plain = file.strip_suffix(".gz").unwrap_or(&file);
        let stem = plain.rsplit_once('.').map_or(plain, |(stem, _)| stem).to_owned();
        let mut entry = Self {
            slug: slug(&stem),
            name: stem,
            category: Category::Yours,
            facts: file.clone(),
            about: String::new(),
            credit: String::new(),
            cells: None,
            source: Source::Own(folder.clone(), file),
        };
        let line =
            |text: &String| text.chars().filter(|c| !c.is_control()).take(160).collect::<String>();
        match is_read.then(|| entry.pattern(None)) {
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

    /// `rule` replaces the pattern's own.
    pub fn pattern(&self, rule: Option<Rule>) -> Result<Pattern> {
        match &self.source {
            Source::Catalogue(listing) => {
                let mut pattern = Pattern::read(listing.rle.as_bytes(), rule)?;
                (pattern.name, pattern.author) =
                    (Some(self.name.clone()), listing.discoverer.clone());
                pattern.comments = vec![self.about.clone(), self.credit.clone()];
                Ok(pattern)
            }
            Source::Own(folder, file) => {
                let read = || Ok::<_, anyhow::Error>(Pattern::read(&folder.read(file)?, rule)?);
                read().with_context(|| format!("{file} cannot be opened"))
            }
        }
    }

    /// A speed at which it shows what it does.
    pub fn speed(&self) -> Speed {
        match &self.source {
            Source::Catalogue(listing) => listing.claim.speed(),
            Source::Own(..) => Speed::NORMAL,
        }
    }

    /// Whether it soon leaves a view of where it starts.
    fn outgrows_its_place(&self) -> bool {
        let Source::Catalogue(listing) = &self.source else { return false };
        !matches!(listing.claim, Claim::StillLife | Claim::Oscillator { .. } | Claim::Gun { .. })
            && self.category != Category::Eater
    }

    /// Whether each word of `query` is in its name, category or facts. A period is `p15` or `period
    /// 15`, and a speed `c/4` or `diagonal`; numbers match whole.
    pub fn matches(&self, query: &str) -> bool {
        let listing =
            if let Source::Catalogue(listing) = &self.source { Some(listing) } else { None };
        let period =
            listing.and_then(|listing| listing.claim.period()).map(|period| format!("p{period}"));
        let others = listing.map(|listing| {
            format!("{} {}", listing.also.as_deref().unwrap_or(""), listing.claim.unreduced_speed())
        });
        let text = [
            &self.name,
            &self.facts,
            &self.credit,
            self.category.name(),
            &period.unwrap_or_default(),
            &others.unwrap_or_default(),
        ];
        let text = text.join(" ").to_lowercase();
        let is_found = |word: &str| {
            let is_number =
                word.trim_start_matches('p').parse::<u64>().is_ok() || word.contains('/');
            match is_number {
                true => {
                    text.split_whitespace().any(|whole| whole.trim_end_matches([',', '.']) == word)
                }
                false => {
                    text.contains(word)
                        || (!key(word).is_empty() && key(&self.name).contains(&key(word)))
                }
            }
        };
        query.to_lowercase().replace("period ", "p").split_whitespace().all(is_found)
    }
}

/// The catalogue, and then the player's own files.
pub fn entries(folder: &OwnFolder) -> Vec<Entry> {
    let own = folder
        .files()
        .into_iter()
        .map(|(file, bytes)| Entry::own(folder, file, bytes <= MAX_LISTED_BYTES));
    built_in().chain(own).collect()
}

fn built_in() -> impl Iterator<Item = Entry> {
    CATALOGUE.iter().map(Entry::listed)
}

fn own_unread(folder: &OwnFolder) -> impl Iterator<Item = Entry> {
    folder.files().into_iter().map(|(file, _)| Entry::own(folder, file, false))
}

/// The entry of this name, in any case and with any punctuation.
pub fn named(name: &str, folder: &OwnFolder) -> Option<Entry> {
    let wanted = Some(key(name)).filter(|key| !key.is_empty())?;
    let listing = CATALOGUE.iter().find(|listing| {
        [&listing.name].into_iter().chain(&listing.also).any(|name| key(name) == wanted)
    });
    listing
        .map(Entry::listed)
        .or_else(|| own_unread(folder).find(|entry| key(&entry.slug) == wanted))
}

/// The name that `name` is most likely a slip for.
pub fn suggestion(name: &str, folder: &OwnFolder) -> Option<String> {
    let slugs = CATALOGUE
        .iter()
        .map(|listing| slug(&listing.name))
        .chain(own_unread(folder).map(|entry| entry.slug));
    let rated = slugs.map(|slug| (strsim::jaro_winkler(&key(name), &key(&slug)), slug));
    rated
        .filter(|(likeness, _)| *likeness >= NEAR_MISS)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, slug)| slug)
}

/// The catalogue's name for the object with this apgcode under `rule`.
pub fn name_of(apgcode: &str, rule: Rule) -> Option<&'static str> {
    let is_it = |listing: &&Listing| {
        let own_rule = || listing.rule.as_deref().map_or(Ok(Rule::LIFE), str::parse);
        // A still life that lasts under two rules is the same thing in both.
        listing.apgcode.as_deref() == Some(apgcode)
            && (apgcode.starts_with("xs")
                || own_rule().is_ok_and(|own| own.with_grid(rule.grid()) == rule))
    };
    CATALOGUE.iter().find(is_it).map(|listing| listing.name.as_str())
}

/// The catalogue's name for `cells`, which were identified so. One with no apgcode must be the very
/// cells of an entry, turned or flipped in any way.
pub fn name_for(identity: &Identity, cells: &Snapshot) -> Option<&'static str> {
    if let Some(code) = &identity.apgcode {
        return name_of(code, cells.rule());
    }
    let shape = |cells: &Snapshot| {
        let (corner, cells) = (cells.bounds()?.corner(), cells.cells().ok()?);
        Some(Vec::from_iter(
            cells.into_iter().map(|(cell, state)| (cell.offset(-corner.x, -corner.y), state)),
        ))
    };
    let is_it = |listing: &&'static Listing| {
        let is_alike = |listed: &Snapshot| {
            (listed.population(), listed.rule()) == (cells.population(), cells.rule())
        };
        let clip = Entry::listed(listing).cells.filter(is_alike).as_ref().and_then(Clip::whole);
        let turns = |clip: Option<Clip>| {
            iter::successors(clip, |clip| clip.turned(Orientation::CLOCKWISE).ok()).take(4)
        };
        let flipped = clip.as_ref().and_then(|clip| clip.turned(Orientation::FLIP_X).ok());
        turns(clip).chain(turns(flipped)).any(|clip| shape(clip.cells()) == shape(cells))
    };
    CATALOGUE.iter().find(is_it).map(|listing| listing.name.as_str())
}
