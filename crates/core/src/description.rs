//! English descriptions of what an analysis found, which the game and the subcommands share.

use std::collections::BTreeMap;

use crate::{
    Census, Identity, Kind, Rule, Species, StateRole, Vitals, library,
    numbers::{counted, grouped},
};

/// Returns a heading, such as "Oscillator", and a sentence of details about an identified pattern.
/// `start` is the generation at which the analysis began.
pub fn describe(identity: &Identity, start: u64) -> (&'static str, String) {
    match (identity.kind, identity.spaceship) {
        (Kind::Unknown { limit }, _) if identity.is_explosion => {
            let growth = "It grows faster and faster";
            (
                "Unknown",
                format!("{growth}, and was given up after {}.", counted(limit, "generation")),
            )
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

/// Returns a heading and a sentence as [`describe`] does, from the pattern's kind alone.
pub fn describe_kind(kind: Kind, start: u64) -> (&'static str, String) {
    let every = |period: u64| match period {
        1 => "every generation".into(),
        _ => format!("every {} generations", grouped(period)),
    };
    match kind {
        Kind::StillLife => ("Still life", "It never changes.".into()),
        Kind::Oscillator { period } => ("Oscillator", format!("Period {}.", grouped(period))),
        Kind::Spaceship { period, shift } => {
            let speed = kind.speed().map(|speed| speed.to_string()).unwrap_or_default();
            let (heading, period) = (heading(shift), grouped(period));
            ("Spaceship", format!("{speed}, heading {heading}. Period {period}."))
        }
        Kind::Gun { period } => {
            ("Gun", format!("Period {}. It sends out spaceships for ever.", grouped(period)))
        }
        Kind::LinearGrowth { period, cells } => (
            "Linear growth",
            format!("It gains {} {}, for ever.", counted(cells, "cell"), every(period)),
        ),
        Kind::Dies { generation } => {
            ("Dies", format!("No cells are left at generation {}.", grouped(generation)))
        }
        Kind::Settles { generation, period } => {
            let since = match period {
                1 => "stays the same".into(),
                _ => format!("repeats {}", every(period)),
            };
            if generation == start {
                return ("Settled", format!("Its population {since}."));
            }
            let at = grouped(generation);
            ("Settles", format!("At generation {at}. From then on its population {since}."))
        }
        Kind::Unknown { limit: 0 } => {
            ("Unknown", "It is too large to search: the limit is 16,777,216 cells.".into())
        }
        Kind::Unknown { limit } => (
            "Unknown",
            format!("Nothing was found within the limit of {}.", counted(limit, "generation")),
        ),
    }
}

/// Joins the heading and the details that [`describe`] returns into one line.
pub fn sentence((heading, rest): (&str, String)) -> String {
    format!("{heading}: {rest}")
}

/// Returns the name and the apgcode of an object in a census. An object with no name of its own is
/// called by its kind, such as "Still life".
pub fn species(species: &Species) -> (&'static str, &str) {
    let Some(code) = &species.apgcode else { return ("Other", "does not last alone") };
    let kind = match code.get(..2) {
        Some("xs") => "Still life",
        Some("xp") => "Oscillator",
        _ => "Spaceship",
    };
    (library::name_of(code, species.specimen.rule()).unwrap_or(kind), code)
}

/// Returns a state's number and its name under `rule`, such as "1, alive".
pub fn state_name(rule: Rule, state: u8) -> String {
    let name = rule.name_of(state).or(match rule.role_of(state) {
        StateRole::Empty => Some("empty"),
        StateRole::Alive => Some("alive"),
        StateRole::Fading { .. } => Some("fading"),
        _ => None,
    });
    name.map_or(state.to_string(), |name| format!("{state}, {name}"))
}

/// Returns the compass direction of a movement, such as "north-east". North is at the top.
pub fn heading([right, down]: [i64; 2]) -> String {
    let along = |by: i64, back, forth| [back, "", forth][(by.signum() + 1) as usize];
    [along(down, "north", "south"), along(right, "west", "east")].join("-").trim_matches('-').into()
}

/// Returns each figure of a pattern's vitals with its name, such as `("heat", "42.67")`. A still life
/// has only its population.
pub fn vitals(vitals: &Vitals) -> Vec<(&'static str, String)> {
    let [least, most] = vitals.populations.map(grouped);
    let population = if least == most { least } else { format!("{least} to {most}") };
    let decimal = |number: f64| ((number * 100.0).round() / 100.0).to_string();
    let count = |cells: usize| grouped(cells as u64);
    let others = [
        ("heat", vitals.heat().map(decimal)),
        ("rotor", vitals.rotor().map(count)),
        ("stator", vitals.stator().map(count)),
        ("volatility", vitals.volatility().map(decimal)),
    ];
    let others = others.into_iter().filter(|_| vitals.heat() != Some(0.0));
    let others = others.filter_map(|(name, figure)| Some((name, figure?)));
    [("population", population)].into_iter().chain(others).collect()
}

/// Returns an object's name as it is written inside a sentence.
pub(crate) fn in_a_sentence(name: &str) -> String {
    // A name such as "R-pentomino" or "Kok's galaxy" keeps its capital.
    let first_word = name.split(' ').next().unwrap_or_default();
    let is_plain = first_word.len() > 1
        && first_word.chars().skip(1).all(|it| it.is_lowercase() || it == '-')
        && !first_word[1..].starts_with('-');
    if is_plain { first_word.to_lowercase() + &name[first_word.len()..] } else { name.into() }
}

/// How many objects there are of each name, for putting into words.
#[derive(Clone, Debug, Default)]
pub struct Tally(BTreeMap<&'static str, usize>);

impl Tally {
    /// Counts all the objects of a census.
    pub fn of(census: &Census) -> Self {
        let mut tally = Self::default();
        census.species.iter().for_each(|species| tally.add(species, species.places.len()));
        tally
    }

    pub(crate) fn add(&mut self, kind: &Species, count: usize) {
        if count > 0 {
            *self.0.entry(species(kind).0).or_default() += count;
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the objects of both tallies, which must have no name in common.
    pub(crate) fn with(&self, other: &Self) -> Self {
        Self(self.0.iter().chain(&other.0).map(|(&name, &count)| (name, count)).collect())
    }

    /// Words for objects that are new, such as "2 blocks and a glider".
    pub fn indefinite(&self) -> String {
        self.words(|name, count| match count {
            1 if name.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {name}"),
            1 => format!("a {name}"),
            _ => format!("{count} {}", plural(name)),
        })
    }

    /// Words for objects that are on the board, such as "the gliders".
    pub(crate) fn definite(&self) -> String {
        self.words(|name, count| {
            format!("the {}", if count == 1 { name.into() } else { plural(name) })
        })
    }

    fn words(&self, one_kind: impl Fn(&str, usize) -> String) -> String {
        let kinds = self.0.iter().map(|(name, &count)| one_kind(&in_a_sentence(name), count));
        match &Vec::from_iter(kinds)[..] {
            [] => "nothing".into(),
            [only] => only.clone(),
            [one, other] => format!("{one} and {other}"),
            _ => counted(self.0.values().sum::<usize>() as u64, "object"),
        }
    }
}

fn plural(name: &str) -> String {
    match name.strip_suffix("loaf") {
        Some(start) => format!("{start}loaves"),
        None => format!("{name}s"),
    }
}
