//! The library: famous patterns compiled into the game, and the files in the player's own folder.

mod catalogue;
mod names;
mod shelf;

use anyhow::{Context, Result};
use lifelapse_core::{Pattern, ReadOptions, Snapshot};

pub use self::{
    catalogue::Category,
    names::{name_for, name_of, named, slug, suggestion},
    shelf::{Shelf, Title, plugin},
};
use self::{
    catalogue::{CATALOGUE, Claim, Listing},
    names::key,
};
use crate::{platform::OwnFolder, speed::Speed};

/// Listing the player's files reads those up to this size, and the rest only when they are chosen.
const MAX_LISTED_BYTES: u64 = 1 << 20;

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
        match is_read.then(|| entry.pattern(&crate::files::detecting())) {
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

    pub fn pattern(&self, options: &ReadOptions) -> Result<Pattern> {
        match &self.source {
            Source::Catalogue(listing) => {
                let mut pattern = Pattern::read_with(listing.rle.as_bytes(), options)?;
                (pattern.name, pattern.author) =
                    (Some(self.name.clone()), listing.discoverer.clone());
                pattern.comments = vec![self.about.clone(), self.credit.clone()];
                Ok(pattern)
            }
            Source::Own(folder, file) => {
                let read =
                    || Ok::<_, anyhow::Error>(Pattern::read_with(&folder.read(file)?, options)?);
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
