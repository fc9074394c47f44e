//! `lifelapse identify`: says what a pattern is.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::Args;
use lifelapse_core::{
    Analysis, Census, Identity, Kind, Options, Species, Vitals, description,
    numbers::{grouped, parse_count},
};
use lifelapse_files::library;
use serde_json::{Map, Value, json};

use super::{complete, input::Input, tell};

#[derive(Args)]
#[command(group = super::input::required())]
pub struct Identify {
    #[command(flatten)]
    input: Input,
    /// Also count the objects that it settles into
    #[arg(long)]
    census: bool,
    /// Try this many generations before giving up, however long they take
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<u64>,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

impl Identify {
    pub fn execute(self) -> Result<()> {
        let cells = self.input.load_for_subcommand()?.snapshot;
        let analysis = Analysis::new(cells.clone(), Options::default()).with_vitals();
        let analysis = self.limit.into_iter().fold(analysis, Analysis::with_patience);
        let identity = complete(if self.census { analysis.with_census()? } else { analysis })?;
        let name = library::name_for(&identity, &cells);
        if self.census && identity.census.is_none() {
            tell("warning: there is no census, since the pattern was not seen to settle");
        }
        if self.limit.is_none()
            && !identity.is_explosion
            && matches!(identity.kind, Kind::Unknown { limit: 1.. })
        {
            tell("note: --limit N tries more generations");
        }
        let report = if self.json {
            report_json(&identity, name, self.census).to_string()
        } else {
            report_text(&identity, name, cells.generation())
        };
        Ok(writeln!(io::stdout(), "{report}")?)
    }
}

fn parse_limit(text: &str) -> Result<u64> {
    let (limit, most) = (parse_count(text).map_err(anyhow::Error::msg)?, Analysis::MAX_PATIENCE);
    ensure!((1..=most).contains(&limit), "the limit must be from 1 to {}", grouped(most));
    Ok(limit)
}

fn report_text(identity: &Identity, name: Option<&str>, start: u64) -> String {
    let mut lines = vec![description::sentence(description::describe(identity, start))];
    lines.extend(name.map(|name| format!("name     {name}")));
    lines.extend(identity.apgcode.iter().map(|code| format!("apgcode  {code}")));
    let figures = identity.vitals.iter().flat_map(description::vitals);
    let figures = Vec::from_iter(figures.map(|(name, figure)| format!("{name} {figure}")));
    lines.extend(identity.vitals.as_ref().map(|_| format!("figures  {}", figures.join(", "))));
    for species in identity.census.iter().flat_map(|census| &census.species) {
        let (name, code) = description::species(species);
        lines.push(format!("{:>7}  {name:<24} {code}", grouped(species.places.len() as u64)));
    }
    lines.join("\n")
}

fn report_json(identity: &Identity, name: Option<&str>, wants_census: bool) -> Value {
    let (kind, vitals) = (identity.kind, identity.vitals.as_ref());
    let (generation, growth, limit) = match kind {
        Kind::LinearGrowth { cells, .. } => (None, Some(cells), None),
        Kind::Dies { generation } | Kind::Settles { generation, .. } => {
            (Some(generation), None, None)
        }
        Kind::Unknown { limit } => (None, None, Some(limit)),
        _ => (None, None, None),
    };
    let mut report = json!({
        "kind": kind.keyword(),
        "period": kind.period(),
        "dx": kind.shift().map(|shift| shift[0]),
        "dy": kind.shift().map(|shift| shift[1]),
        "speed": kind.speed().map(|speed| speed.to_string()),
        "apgcode": identity.apgcode,
        "name": name,
        // The generation is a string, as in the report of `run`, because it can be too large for a
        // double.
        "generation": generation.map(|generation| generation.to_string()),
        "growth": growth,
        "limit": limit,
        "fires": identity.gun.as_ref().map(|gun| &gun.fires),
        "heat": vitals.and_then(Vitals::heat),
        "rotor": vitals.and_then(Vitals::rotor),
        "stator": vitals.and_then(Vitals::stator),
        "volatility": vitals.and_then(Vitals::volatility),
        "least_population": vitals.map(|vitals| vitals.populations[0]),
        "most_population": vitals.map(|vitals| vitals.populations[1]),
    });
    if wants_census {
        report["census"] = identity.census.as_ref().map(census_json).into();
    }
    report
}

/// The number of objects that have each apgcode.
pub fn census_json(census: &Census) -> Map<String, Value> {
    let count = |species: &Species| {
        (species.apgcode.clone().unwrap_or("other".into()), species.places.len().into())
    };
    census.species.iter().map(count).collect()
}
