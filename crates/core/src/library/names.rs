//! From a name to its pattern, and from a pattern to its name.

use super::{Entry, all};
use crate::{Clip, Identity, Rule, Snapshot};

/// Only the letters and digits of a name, in lower case and with hyphens between words. It cannot
/// be a path.
pub fn slug(name: &str) -> String {
    let name = name.replace(['\'', '’'], "").to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(60).collect()
}

/// The entry of this name, in any case and with any punctuation.
pub fn named(name: &str) -> Option<&'static Entry> {
    let key = |name: &str| slug(name).replace('-', "");
    let wanted = key(name);
    all()
        .iter()
        .find(|entry| entry.also.iter().chain([&entry.name]).any(|name| key(name) == wanted))
}

/// The library's name for the object with this apgcode under `rule`.
pub fn name_of(apgcode: &str, rule: Rule) -> Option<&'static str> {
    let is_it = |entry: &&Entry| {
        let own_rule = || entry.rule.as_deref().map_or(Ok(Rule::LIFE), str::parse);
        // A still life that lasts under two rules is the same thing in both.
        entry.apgcode.as_deref() == Some(apgcode)
            && (apgcode.starts_with("xs")
                || own_rule().is_ok_and(|own| own.with_grid(rule.grid()) == rule))
    };
    all().iter().find(is_it).map(|entry| entry.name.as_str())
}

/// The library's name for `cells`, which were identified so. One with no apgcode must be the very
/// cells of an entry, turned or flipped in any way.
pub fn name_for(identity: &Identity, cells: &Snapshot) -> Option<&'static str> {
    if let Some(code) = &identity.apgcode {
        return name_of(code, cells.rule());
    }
    let is_it = |entry: &&Entry| {
        let listed = entry.pattern(None).ok().map(|pattern| pattern.snapshot);
        let is_alike = |listed: &Snapshot| {
            (listed.population(), listed.rule()) == (cells.population(), cells.rule())
        };
        let Some(clip) = listed.filter(is_alike).as_ref().and_then(Clip::whole) else {
            return false;
        };
        let turns = cells.rule().family().symmetries().iter();
        turns
            .filter_map(|&turn| clip.turned(turn).ok())
            .any(|clip| clip.cells().shape() == cells.shape())
    };
    all().iter().find(is_it).map(|entry| entry.name.as_str())
}
