//! The collections, kept in storage as they grow.

use std::{cmp::Reverse, time::Duration};

use lifelapse_core::{Deadline, Haul, Lifespan, Rule, SoupSymmetry};

use crate::{
    platform::Storage,
    storage::{
        Writer,
        collections::{self, Collection},
    },
    toasts::Toasts,
};

/// While a search runs. What a crash loses is found again, since the same soups are run again.
const SAVE_EVERY: Duration = Duration::from_secs(5);

/// How many of the longest-lived soups are shown.
const LONGEST_LIVED: usize = 10;

/// All that has been found under one rule and symmetry. Two windows that begin a search at once each
/// pick a root, and so does each machine that a backup comes from, so it may have several roots.
pub struct Findings {
    pub haul: Haul,
    /// The longest first, each with its soup's address.
    pub longest_lived: Vec<(String, Lifespan)>,
}

pub struct Kept {
    /// `None` until they are first wanted.
    storage: Option<Storage>,
    collections: Vec<Collection>,
    /// The collections that this window has added to.
    changed: Vec<Collection>,
    findings: Vec<Findings>,
    writer: Writer,
    next_save: Option<Deadline>,
}

impl Default for Kept {
    fn default() -> Self {
        let (storage, collections, changed, findings, next_save) = Default::default();
        let writer = Writer::new("The collection");
        Self { storage, collections, changed, findings, writer, next_save }
    }
}

fn kind_of(haul: &Haul) -> (Rule, SoupSymmetry) {
    (haul.rule(), haul.symmetry())
}

impl Kept {
    /// Takes in what is stored, which other windows may have added to.
    pub fn load(&mut self, storage: &Storage, toasts: &mut Toasts) {
        match collections::load(self.storage.insert(storage.clone())) {
            Ok((stored, warning)) => {
                stored.into_iter().for_each(|collection| self.add(collection));
                warning.into_iter().for_each(|warning| toasts.warn(warning));
            }
            Err(cause) => toasts.warn(format!(
                "The collection could not be read: {cause:#}. It was left as it is."
            )),
        }
    }

    pub fn findings(&self, rule: Rule, symmetry: SoupSymmetry) -> Option<&Findings> {
        self.findings.iter().find(|findings| kind_of(&findings.haul) == (rule, symmetry))
    }

    /// The collection that a search goes on with.
    pub fn largest(&self, rule: Rule, symmetry: SoupSymmetry) -> Option<&Collection> {
        let all = self.collections.iter().filter(|it| kind_of(&it.haul) == (rule, symmetry));
        all.max_by_key(|it| it.haul.soups())
    }

    /// Takes what this window's search has come to.
    pub fn put(&mut self, new: Collection) {
        new.clone().add_to(&mut self.changed);
        self.add(new);
        self.writer.note_change();
    }

    fn add(&mut self, new: Collection) {
        let kind = kind_of(&new.haul);
        new.add_to(&mut self.collections);
        let mut alike = self.collections.iter().filter(|it| kind_of(&it.haul) == kind);
        let with_addresses = alike.clone().flat_map(|Collection { haul, longest_lived }| {
            longest_lived.iter().map(|&soup| (haul.address(haul.root(), soup.index), soup))
        });
        let mut longest_lived = Vec::from_iter(with_addresses);
        longest_lived.sort_by_key(|(_, soup)| Reverse(soup.generations));
        longest_lived.truncate(LONGEST_LIVED);
        let Some(mut haul) = alike.next().map(|first| first.haul.clone()) else { return };
        // The game's roots are random and of one length, so two of them have no soup in common.
        alike.for_each(|other| _ = haul.merge(&other.haul));
        self.findings.retain(|old| kind_of(&old.haul) != kind);
        self.findings.push(Findings { haul, longest_lived });
    }

    pub fn is_saving(&self) -> bool {
        self.writer.is_saving()
    }

    /// Saves what has changed, but not too often while more `is_coming`.
    pub fn save(&mut self, is_coming: bool, toasts: &mut Toasts) {
        self.writer.collect(toasts);
        let is_due = !is_coming || self.next_save.is_none_or(Deadline::has_passed);
        if self.writer.is_ready()
            && is_due
            && let Some(storage) = self.storage.clone()
        {
            let changed = self.changed.clone();
            self.writer.start(move || collections::save(&storage, changed));
            self.next_save = Some(Deadline::after(SAVE_EVERY));
        }
    }
}

impl Drop for Kept {
    /// Closing the window loses nothing.
    fn drop(&mut self) {
        if let Some(storage) = &self.storage {
            let changed = std::mem::take(&mut self.changed);
            self.writer.finish(|| collections::save(storage, changed));
        }
    }
}
