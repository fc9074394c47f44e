//! Famous patterns by name, and what each does.
//!
//! ```
//! let gun = lifelapse_core::library::named("Gosper glider gun").unwrap();
//! assert_eq!(gun.claim.period(), Some(30));
//! assert_eq!(gun.pattern(None)?.snapshot.population(), 36);
//! # Ok::<(), lifelapse_core::ReadError>(())
//! ```

mod names;

use std::sync::LazyLock;

use serde::Deserialize;

pub use self::names::{name_for, name_of, named, slug};
use crate::{Pattern, ReadError, Rule};

/// Every pattern, in the order to show them in.
pub fn all() -> &'static [Entry] {
    #[derive(Deserialize)]
    struct Catalogue {
        pattern: Vec<Entry>,
    }
    static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
        toml_edit::de::from_str(include_str!("catalogue.toml")).expect("a test reads the library")
    });
    &CATALOGUE.pattern
}

/// A pattern of the library.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// No two entries have the same.
    pub name: String,
    /// Another name that it goes by.
    pub also: Option<String>,
    /// Where it is listed.
    pub category: Category,
    /// A sentence about it.
    pub about: String,
    discoverer: Option<String>,
    year: Option<u16>,
    /// Where the cells and those facts are from. With none, it turned up in a soup or is a mere seed.
    source: Option<String>,
    /// The name of the rule that it is for, unless that is Life.
    pub rule: Option<String>,
    /// What it does.
    pub claim: Claim,
    /// Its canonical code, if it repeats.
    pub apgcode: Option<String>,
    rle: String,
}

impl Entry {
    /// Its cells, name and credits. `rule` replaces its own.
    pub fn pattern(&self, rule: Option<Rule>) -> Result<Pattern, ReadError> {
        Ok(Pattern {
            name: Some(self.name.clone()),
            author: self.discoverer.clone(),
            comments: vec![self.about.clone(), self.credit()],
            ..Pattern::read(self.rle.as_bytes(), rule)?
        })
    }

    /// Who found it and when, and where it was taken from.
    pub fn credit(&self) -> String {
        let found = match (&self.discoverer, self.year) {
            (Some(who), Some(year)) => format!("{who}, {year}. "),
            (Some(who), None) => format!("{who}. "),
            (None, Some(year)) => format!("Found in {year}. "),
            (None, None) => String::new(),
        };
        found
            + &self.source.as_ref().map_or("Found by trying soups and seeds.".into(), |source| {
                format!("From {source}.")
            })
    }
}

/// A heading of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "`name` says what each is")]
pub enum Category {
    Spaceship,
    Gun,
    Oscillator,
    Methuselah,
    Puffer,
    Growth,
    Eater,
    StillLife,
    OtherRule,
}

impl Category {
    /// As a heading, in the plural.
    pub fn name(self) -> &'static str {
        match self {
            Self::Spaceship => "Spaceships",
            Self::Gun => "Guns",
            Self::Oscillator => "Oscillators",
            Self::Methuselah => "Methuselahs",
            Self::Puffer => "Puffers and rakes",
            Self::Growth => "Infinite growth",
            Self::Eater => "Eaters and reflectors",
            Self::StillLife => "Still lifes",
            Self::OtherRule => "Other rules",
        }
    }
}

/// What a pattern does. A test checks each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the first four, and the fields, are as in `Kind`")]
pub enum Claim {
    StillLife,
    Oscillator {
        period: u64,
    },
    Spaceship {
        period: u64,
        shift: [i64; 2],
    },
    Gun {
        period: u64,
    },
    /// It gains `cells` in every `period`.
    Grows {
        period: u64,
        cells: u64,
    },
    /// Twice the time gives four times the cells.
    Quadratic,
    /// Its lifespan.
    Settles {
        generation: u64,
    },
    /// No cells are left by then.
    Dies {
        generation: u64,
    },
    /// It has so many cells by then.
    Reaches {
        generation: u64,
        cells: u64,
    },
    /// After `generations` it has become `copies` of itself.
    Copies {
        generations: u64,
        copies: u64,
    },
}

impl Claim {
    /// The period of the pattern, or of its growth.
    pub fn period(self) -> Option<u64> {
        match self {
            Self::StillLife => Some(1),
            Self::Oscillator { period }
            | Self::Spaceship { period, .. }
            | Self::Gun { period }
            | Self::Grows { period, .. } => Some(period),
            _ => None,
        }
    }
}
