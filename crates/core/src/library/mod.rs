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

/// Returns every pattern of the library, in the order in which they are listed.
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
    /// The pattern's name, which is unique in the library.
    pub name: String,
    /// Another name that the pattern goes by.
    pub also: Option<String>,
    /// The heading that the pattern is listed under.
    pub category: Category,
    /// A sentence that describes the pattern.
    pub about: String,
    discoverer: Option<String>,
    year: Option<u16>,
    /// Where the cells, discoverer and year were taken from. A pattern with no source was found by
    /// running soups or small seeds.
    source: Option<String>,
    /// The name of the rule that the pattern is for, unless that is Life.
    pub rule: Option<String>,
    /// How the pattern behaves.
    pub claim: Claim,
    /// The pattern's canonical apgcode, if it is a still life, oscillator or spaceship.
    pub apgcode: Option<String>,
    /// For an eater or a reflector: the number of lanes on which it eats or turns a glider, and the
    /// shortest of their repeat times. A lane on which a reflector only eats is not counted.
    pub lanes: Option<[u64; 2]>,
    rle: String,
}

impl Entry {
    /// Returns the entry's cells, name and credits as a pattern. If `rule` is given, it replaces
    /// the entry's own.
    pub fn pattern(&self, rule: Option<Rule>) -> Result<Pattern, ReadError> {
        Ok(Pattern {
            name: Some(self.name.clone()),
            author: self.discoverer.clone(),
            comments: vec![self.about.clone(), self.credit()],
            ..Pattern::read(self.rle.as_bytes(), rule)?
        })
    }

    /// Returns a sentence or two on who found the pattern and when, and where it was taken from.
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
    /// The category's name as a heading, in the plural.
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

/// How the library says that a pattern behaves. A test runs every pattern to check its claim.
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
    /// The pattern gains `cells` in every `period` generations.
    Grows {
        period: u64,
        cells: u64,
    },
    /// The pattern grows quadratically, so that twice the time gives four times the cells.
    Quadratic,
    /// The pattern is a methuselah, and settles at this generation.
    Settles {
        generation: u64,
    },
    /// The pattern has no cells from this generation on.
    Dies {
        generation: u64,
    },
    /// The pattern has this many `cells` at this `generation`.
    Reaches {
        generation: u64,
        cells: u64,
    },
    /// The pattern is a replicator, and has become `copies` of itself after `generations`.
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
