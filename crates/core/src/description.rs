//! What an analysis found, in words.

use lifelapse_core::{Identity, Kind, Rule, Species, StateRole};

use super::{compass::heading, library, numbers::grouped};

/// A heading and the rest, for a pattern that was at generation `start`.
pub fn describe(identity: &Identity, start: u64) -> (&'static str, String) {
    match (identity.kind, identity.spaceship) {
        (Kind::Unknown { limit }, _) if identity.is_explosion => {
            let growth = "It grows faster and faster";
            ("Unknown", format!("{growth}, and was given up after {} generations.", grouped(limit)))
        }
        (Kind::Settles { generation, .. }, Some(ship)) => {
            let (at, ship) = (grouped(generation), describe_kind(ship, start).1);
            ("Settles", format!("At generation {at}, into a spaceship: {ship}"))
        }
        (Kind::Gun { period }, _)
            if let Some(gun) = identity.gun.as_ref().filter(|gun| !gun.fires.is_empty()) =>
        {
            let ships = |code: &String| {
                library::name_of(code, gun.body.rule())
                    .map_or(format!("spaceships ({code})"), |name| name.to_lowercase() + "s")
            };
            let ships = Vec::from_iter(gun.fires.iter().map(ships)).join(" and ");
            ("Gun", format!("Period {}. It fires {ships} for ever.", grouped(period)))
        }
        (kind, _) => describe_kind(kind, start),
    }
}

pub fn describe_kind(kind: Kind, start: u64) -> (&'static str, String) {
    let every = |period: u64| {
        if period == 1 {
            "every generation".into()
        } else {
            format!("every {} generations", grouped(period))
        }
    };
    match kind {
        Kind::StillLife => ("Still life", "It never changes.".into()),
        Kind::Oscillator { period } => ("Oscillator", format!("Period {}.", grouped(period))),
        Kind::Spaceship { period, shift } => {
            let speed = kind.speed().map(|speed| speed.to_string()).unwrap_or_default();
            (
                "Spaceship",
                format!("{speed}, heading {}. Period {}.", heading(shift), grouped(period)),
            )
        }
        Kind::Gun { period } => {
            ("Gun", format!("Period {}. It sends out spaceships for ever.", grouped(period)))
        }
        Kind::LinearGrowth { period, cells } => (
            "Linear growth",
            format!("It gains {} cells {}, for ever.", grouped(cells), every(period)),
        ),
        Kind::Dies { generation } => {
            ("Dies", format!("No cells are left at generation {}.", grouped(generation)))
        }
        Kind::Settles { generation, period } => {
            let since = if period == 1 {
                "stays the same".into()
            } else {
                format!("repeats {}", every(period))
            };
            if generation == start {
                return ("Settled", format!("Its population {since}."));
            }
            (
                "Settles",
                format!(
                    "At generation {}. From then on its population {since}.",
                    grouped(generation)
                ),
            )
        }
        Kind::Unknown { limit: 0 } => {
            ("Unknown", "It is too large to search: the limit is 16,777,216 cells.".into())
        }
        Kind::Unknown { limit } => (
            "Unknown",
            format!("Nothing was found within the limit of {} generations.", grouped(limit)),
        ),
        _ => ("Unknown", String::new()),
    }
}

pub fn sentence((heading, rest): (&str, String)) -> String {
    format!("{heading}: {rest}")
}

/// A name, or else the kind of thing that it is, and its apgcode.
pub fn species(species: &Species) -> (&'static str, &str) {
    let Some(code) = &species.apgcode else { return ("Other", "does not last alone") };
    let kind = match code.get(..2) {
        Some("xs") => "Still life",
        Some("xp") => "Oscillator",
        _ => "Spaceship",
    };
    (library::name_of(code, species.specimen.rule()).unwrap_or(kind), code)
}

/// A state's number, and what it is called.
pub fn state_name(rule: Rule, state: u8) -> String {
    let name = rule.name_of(state).or(match rule.role_of(state) {
        StateRole::Empty => Some("empty"),
        StateRole::Alive => Some("alive"),
        StateRole::Fading { .. } => Some("fading"),
        _ => None,
    });
    name.map_or(state.to_string(), |name| format!("{state}, {name}"))
}
