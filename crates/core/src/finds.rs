//! What a soup search finds, in words, and the roots that it starts from.

use std::cmp::Reverse;

use lifelapse_core::{Haul, Rule};
use rand::RngExt;

use super::{library, numbers::grouped};

/// A kind that takes more soups than this to turn up is worth telling of.
pub const RARE_AFTER_SOUPS: u64 = 1000;

/// A root that nobody else has, in the form of apgsearch's.
pub fn random_root() -> String {
    let letters = rand::rng().sample_iter(rand::distr::Alphanumeric).take(12);
    "k_".chars().chain(letters.map(char::from)).collect()
}

/// The two letters of a code, and the number after them: a population or a period.
pub fn prefix_of(code: &str) -> (&str, Option<u64>) {
    let (letters, rest) = code.split_at_checked(2).unwrap_or((code, ""));
    (letters, rest.split('_').next().and_then(|number| number.parse().ok()))
}

pub fn is_growth(code: &str) -> bool {
    matches!(prefix_of(code).0, "yl" | "zz")
}

/// The object's own name, or else the kind of thing that it is.
pub fn name_of(code: &str, rule: Rule) -> String {
    if let Some(name) = library::name_of(code, rule) {
        return name.into();
    }
    match prefix_of(code) {
        ("xs", Some(cells)) => format!("Still life of {} cells", grouped(cells)),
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

/// A word for how rare a kind is, and how often it has turned up.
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

/// Of those found equally often, what moves or grows comes first, and then what is larger.
pub fn rarest_first(haul: &Haul) -> Vec<(&str, u64)> {
    let mut census = haul.census();
    census.sort_by_cached_key(|&(code, count)| {
        let (letters, number) = prefix_of(code);
        (count, ["xq", "xp", "xs"].iter().position(|&plain| plain == letters), Reverse(number))
    });
    census
}
