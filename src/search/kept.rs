//! The collections, kept in storage as they grow.

use std::time::Duration;

use lifelapse_core::{Deadline, Rule, SoupSymmetry};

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

pub struct Kept {
    /// `None` until they are first wanted.
    storage: Option<Storage>,
    /// Each with whether this window has added to it.
    collections: Vec<(Collection, bool)>,
    writer: Writer,
    next_save: Option<Deadline>,
}

impl Default for Kept {
    fn default() -> Self {
        let writer = Writer::new("The collection");
        Self { storage: None, collections: Vec::new(), writer, next_save: None }
    }
}

impl Kept {
    /// Only the first call does anything.
    pub fn load(&mut self, storage: &Storage, toasts: &mut Toasts) {
        if self.storage.replace(storage.clone()).is_some() {
            return;
        }
        match collections::load(storage) {
            Ok((collections, warning)) => {
                self.collections = collections.into_iter().map(|stored| (stored, false)).collect();
                warning.into_iter().for_each(|warning| toasts.warn(warning));
            }
            Err(cause) => toasts.warn(format!(
                "The collection could not be read: {cause:#}. It was left as it is."
            )),
        }
    }

    /// Two windows may each have begun one. This is the larger.
    pub fn get(&self, rule: Rule, symmetry: SoupSymmetry) -> Option<&Collection> {
        let all = self.collections.iter().map(|(collection, _)| collection);
        all.filter(|it| (it.haul.rule(), it.haul.symmetry()) == (rule, symmetry))
            .max_by_key(|it| it.haul.soups())
    }

    pub fn put(&mut self, new: Collection) {
        let kind = |it: &Collection| (it.haul.rule(), it.haul.symmetry());
        self.collections.retain(|(old, _)| kind(old) != kind(&new));
        self.collections.push((new, true));
        self.writer.note_change();
    }

    fn changed(&self) -> Vec<Collection> {
        self.collections
            .iter()
            .filter(|(_, is_changed)| *is_changed)
            .map(|(it, _)| it.clone())
            .collect()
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
            let changed = self.changed();
            self.writer.start(move || collections::save(&storage, changed));
            self.next_save = Some(Deadline::after(SAVE_EVERY));
        }
    }
}

impl Drop for Kept {
    /// Closing the window loses nothing.
    fn drop(&mut self) {
        if let Some(storage) = &self.storage {
            let changed = self.changed();
            self.writer.finish(|| collections::save(storage, changed));
        }
    }
}
