//! From a name to its pattern, and from a pattern to its name.

use std::iter;

use lifelapse_core::{Clip, Identity, Orientation, Rule, Snapshot};

use super::{
    Entry,
    catalogue::{CATALOGUE, Listing},
};
use crate::platform::OwnFolder;

/// How alike a name must be to be suggested, by Jaro and Winkler's measure.
const NEAR_MISS: f64 = 0.8;

/// Only the letters and digits of a name, in lower case and with hyphens between words. It cannot
/// be a path.
pub fn slug(name: &str) -> String {
    let name = name.replace(['\'', '’'], "").to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(60).collect()
}

/// What two spellings of one name have in common.
pub(super) fn key(name: &str) -> String {
    slug(name).replace('-', "")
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
