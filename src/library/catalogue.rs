//! The patterns in `assets/library.toml`, and what each claims to do.

use std::{fmt, sync::LazyLock};

use lifelapse_core::Kind;
use serde::Deserialize;

use crate::{numbers::grouped, speed::Speed};

pub(super) static CATALOGUE: LazyLock<Vec<Listing>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        pattern: Vec<Listing>,
    }
    let file: File = toml_edit::de::from_str(include_str!("../../assets/library.toml"))
        .expect("a test reads the library");
    file.pattern
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Listing {
    pub name: String,
    /// Another name that it goes by.
    pub also: Option<String>,
    pub category: Category,
    pub about: String,
    pub discoverer: Option<String>,
    year: Option<u16>,
    /// Where the cells and those facts are from. With none, it turned up in a soup or is a mere seed.
    source: Option<String>,
    /// The preset that it is for, unless that is Life.
    pub rule: Option<String>,
    pub claim: Claim,
    pub apgcode: Option<String>,
    pub rle: String,
}

impl Listing {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    Yours,
}

impl Category {
    pub const ALL: [Self; 10] = [
        Self::Spaceship,
        Self::Gun,
        Self::Oscillator,
        Self::Methuselah,
        Self::Puffer,
        Self::Growth,
        Self::Eater,
        Self::StillLife,
        Self::OtherRule,
        Self::Yours,
    ];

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
            Self::Yours => "Your own",
        }
    }
}

/// What a test checks of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Claim {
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
    Settles {
        generation: u64,
    },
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

    /// A spaceship's speed as it is also written, such as `2c/4`.
    pub fn unreduced_speed(self) -> String {
        let Self::Spaceship { period, shift: [x, y] } = self else { return String::new() };
        format!("{}c/{period}", x.abs().max(y.abs()))
    }

    /// A short period is slowed until it can be followed, and a long life sped up to a minute or so.
    pub fn speed(self) -> Speed {
        let wanted = match self {
            Self::Oscillator { period } | Self::Spaceship { period, .. } => {
                (period as f64 * 1.5).min(30.0)
            }
            Self::Gun { .. } | Self::Grows { .. } => 30.0,
            Self::Quadratic => 120.0,
            Self::Settles { generation } | Self::Dies { generation } => {
                (generation as f64 / 40.0).max(15.0)
            }
            Self::StillLife | Self::Reaches { .. } | Self::Copies { .. } => 15.0,
        };
        Speed::LADDER.into_iter().find(|stop| stop.per_second() >= wanted).unwrap_or(Speed::NORMAL)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::StillLife => f.write_str("Still life"),
            Self::Oscillator { period } => write!(f, "Period {period}"),
            Self::Spaceship { period, shift } => {
                let speed =
                    Kind::Spaceship { period, shift }.speed().map(|speed| speed.to_string());
                write!(f, "{}, period {period}", speed.unwrap_or_default())
            }
            Self::Gun { period } => write!(f, "Gun, period {period}"),
            Self::Grows { period, cells } => {
                write!(f, "{cells} more cells every {period} generations")
            }
            Self::Reaches { generation, cells } => {
                write!(f, "{} cells at {}", grouped(cells), grouped(generation))
            }
            Self::Quadratic => f.write_str("Quadratic growth"),
            Self::Settles { generation } => write!(f, "Settles at {}", grouped(generation)),
            Self::Dies { generation } => write!(f, "Dies at {}", grouped(generation)),
            Self::Copies { generations, copies } => {
                write!(f, "{copies} copies after {generations} generations")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use lifelapse_core::{Analysis, Deadline, Options, Pattern, Rule, Snapshot, Universe};

    use super::*;
    use crate::ui::PRESETS;

    fn cells(listing: &Listing) -> Snapshot {
        Pattern::read(listing.rle.as_bytes(), None).unwrap().snapshot
    }

    fn population_at(generation: u64, start: &Snapshot) -> u128 {
        let mut universe = Universe::new(start, Options::default()).unwrap();
        universe.advance(generation, Deadline::NEVER).unwrap();
        universe.population()
    }

    #[test]
    fn every_pattern_does_what_it_claims() {
        for listing in CATALOGUE.iter() {
            let (start, name) = (cells(listing), &listing.name);
            assert_eq!(
                start.rule(),
                listing.rule.as_deref().map_or(Rule::LIFE, |rule| rule.parse().unwrap()),
                "{name}"
            );
            match listing.claim {
                Claim::Quadratic => {
                    let ratio = population_at(1 << 15, &start) as f64
                        / population_at(1 << 14, &start) as f64;
                    assert!((3.6..4.2).contains(&ratio), "{name}: {ratio}");
                }
                Claim::Copies { generations, copies } => {
                    assert_eq!(
                        population_at(generations, &start),
                        start.population() * u128::from(copies),
                        "{name}"
                    )
                }
                Claim::Reaches { generation, cells } => {
                    assert_eq!(population_at(generation, &start), cells.into(), "{name}")
                }
                claim => {
                    let found = Analysis::new(start, Options::default())
                        .advance(Deadline::NEVER)
                        .unwrap()
                        .unwrap();
                    let seen = match found.kind {
                        Kind::StillLife => Claim::StillLife,
                        Kind::Oscillator { period } => Claim::Oscillator { period },
                        Kind::Spaceship { period, shift } => Claim::Spaceship { period, shift },
                        Kind::Gun { period } => Claim::Gun { period },
                        Kind::LinearGrowth { period, cells } => Claim::Grows { period, cells },
                        Kind::Settles { generation, .. } => Claim::Settles { generation },
                        Kind::Dies { generation } => Claim::Dies { generation },
                        other => panic!("{name} is {other:?}"),
                    };
                    assert_eq!((seen, found.apgcode), (claim, listing.apgcode.clone()), "{name}");
                }
            }
        }
    }

    #[test]
    fn the_library_covers_every_category_period_and_preset() {
        let keys: HashSet<_> =
            CATALOGUE.iter().map(|listing| crate::library::key(&listing.name)).collect();
        assert!(keys.len() == CATALOGUE.len() && keys.len() >= 120);
        for category in Category::ALL.into_iter().filter(|&category| category != Category::Yours) {
            assert!(CATALOGUE.iter().any(|listing| listing.category == category), "{category:?}");
        }
        for period in 2..=16 {
            assert!(
                CATALOGUE.iter().any(|listing| listing.claim == Claim::Oscillator { period }
                    && listing.rule.is_none()),
                "{period}"
            );
        }
        for (preset, ..) in PRESETS {
            assert!(
                CATALOGUE.iter().any(|listing| listing.rule.as_deref().unwrap_or("Life") == preset),
                "{preset}"
            );
        }
    }
}
