//! Names and rarities for the objects that a soup search finds.

use std::cmp::Reverse;

use crate::{
    Haul, Rule, library,
    numbers::{counted, grouped},
};

/// An object counts as a rare find if it takes more soups than this to turn up.
pub const RARE_AFTER_SOUPS: u64 = 1000;

/// Returns the first two letters of an apgcode and the number after them, which is the population
/// of a still life and otherwise a period.
pub fn prefix_of(code: &str) -> (&str, Option<u64>) {
    let (letters, rest) = code.split_at_checked(2).unwrap_or((code, ""));
    (letters, rest.split('_').next().and_then(|number| number.parse().ok()))
}

/// Returns whether an apgcode stands for a pattern that grows for ever.
pub fn is_growth(code: &str) -> bool {
    matches!(prefix_of(code).0, "yl" | "zz")
}

/// Returns the name of the object with this apgcode, or a description of its kind if it has no
/// name.
pub fn name_of(code: &str, rule: Rule) -> String {
    if let Some(name) = library::name_of(code, rule) {
        return name.into();
    }
    match prefix_of(code) {
        ("xs", Some(cells)) => format!("Still life of {}", counted(cells, "cell")),
        ("xp", Some(period)) => format!("Oscillator of period {}", grouped(period)),
        ("xq", Some(period)) => format!("Spaceship of period {}", grouped(period)),
        ("yl", Some(period)) => match code {
            "yl144_1_16_afb5f3db909e60548f086e22ee3353ac" => "Block-laying switch engine".into(),
            "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326" => {
                "Glider-producing switch engine".into()
            }
            _ => format!("Linear growth of period {}", grouped(period)),
        },
        _ => match code {
            "zz_REPLICATOR" => "Replicator",
            "zz_LINEAR" => "Irregular growth",
            "zz_EXPLOSIVE" => "Explosion",
            "zz_QUADRATIC" => "Quadratic growth",
            _ => "Other",
        }
        .into(),
    }
}

/// Returns a word for how rare an object is that occurred `count` times in `soups` soups, and that
/// frequency in words.
pub fn rarity(count: u64, soups: u64) -> (&'static str, String) {
    let soups_each = soups / count.max(1);
    let word = match soups_each {
        ..10 => "Common",
        10..1000 => "Uncommon",
        1000..100_000 => "Rare",
        _ => "Very rare",
    };
    match soups_each {
        ..2 => (word, format!("{:.1} a soup", count as f64 / soups.max(1) as f64)),
        _ => (word, format!("1 in {} soups", grouped(soups_each))),
    }
}

/// Returns each apgcode in `haul` with its count, rarest first. Among objects with the same count,
/// those that grow or move come first, and then the larger ones.
pub fn rarest_first(haul: &Haul) -> Vec<(&str, u64)> {
    let mut census = haul.census();
    census.sort_by_cached_key(|&(code, count)| {
        let (letters, number) = prefix_of(code);
        (count, ["xq", "xp", "xs"].iter().position(|&plain| plain == letters), Reverse(number))
    });
    census
}
