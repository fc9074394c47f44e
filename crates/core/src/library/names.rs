//! Looking up a library pattern by its name, and finding the library's name for a pattern.

use super::{Claim, Entry, all};
use crate::{
    Deadline, Identity, Lattice, LimitError, Options, Rule, Snapshot, Universe, analysis::body_of,
    geometry::Transform,
};

/// Reduces a name to its letters and digits in lower case, with hyphens between words. The result
/// is safe as a file name, since it can never be a path.
pub fn slug(name: &str) -> String {
    let name = name.replace(['\'', '’'], "").to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(60).collect()
}

/// Finds the entry with this name, ignoring case and punctuation.
pub fn named(name: &str) -> Option<&'static Entry> {
    let key = |name: &str| slug(name).replace('-', "");
    let wanted = key(name);
    all()
        .iter()
        .find(|entry| entry.also.iter().chain([&entry.name]).any(|name| key(name) == wanted))
}

/// The library's name for the object with this apgcode under `rule`.
pub fn name_of(apgcode: &str, rule: Rule) -> Option<&'static str> {
    let rule = rule.unmarked(false);
    let is_it = |entry: &&Entry| {
        let own_rule = || entry.rule.as_deref().map_or(Ok(Rule::LIFE), str::parse);
        // A still life has the same name under any rule on the square lattice that it is stable in.
        entry.apgcode.as_deref() == Some(apgcode)
            && (apgcode.starts_with("xs")
                && rule.lattice() == Lattice::Square
                && rule.neighbours() > 0
                || own_rule().is_ok_and(|own| own.with_grid(rule.grid()) == rule))
    };
    all().iter().find(is_it).map(|entry| entry.name.as_str())
}

/// Returns the library's name for `cells`, whose analysis gave `identity`. A gun may be in any
/// phase, and may have its streams. Any other pattern with no apgcode must have exactly the cells
/// of an entry, in any orientation.
pub fn name_for(identity: &Identity, cells: &Snapshot) -> Option<&'static str> {
    if let Some(code) = &identity.apgcode {
        return name_of(code, cells.rule());
    }
    let cells = &cells.unmarked().ok()?;
    let is_it = |entry: &&Entry| {
        let Ok(listed) = entry.pattern(None).map(|pattern| pattern.snapshot) else { return false };
        let is_same_gun = || match (entry.claim, &identity.gun) {
            (Claim::Gun { period }, Some(gun)) if identity.kind.period() == Some(period) => {
                has_phase(&listed, period, &gun.body) == Ok(true)
            }
            _ => false,
        };
        is_turned(&listed, cells) || is_same_gun()
    };
    all().iter().find(is_it).map(|entry| entry.name.as_str())
}

/// Whether two patterns differ only by their position, and by a rotation or reflection under which
/// their rule is invariant.
fn is_turned(one: &Snapshot, other: &Snapshot) -> bool {
    (one.population(), one.rule()) == (other.population(), other.rule())
        && one.cells().ok().zip(other.cells().ok()).is_some_and(|(cells, other)| {
            let wanted = Transform::SAME.shape_of(&other);
            let mut turns = one.rule().family().symmetries().into_iter();
            !cells.is_empty() && turns.any(|turn| turn.shape_of(&cells) == wanted)
        })
}

/// Whether `body` is the body of the library's `gun` in any of its phases.
fn has_phase(gun: &Snapshot, period: u64, body: &Snapshot) -> Result<bool, LimitError> {
    /// The generation by which the first spaceships of every gun in the library are well clear of
    /// it.
    const FULL_SWING: u64 = 512;
    let mut universe = Universe::new(&gun.advanced(FULL_SWING)?, Options::default())?;
    for _ in 0..period {
        if is_turned(body_of(&universe.snapshot())?.cells(), body) {
            return Ok(true);
        }
        universe.advance(1, Deadline::NEVER)?;
    }
    Ok(false)
}
