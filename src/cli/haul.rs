//! The output flags and the reports that `search` and `merge` share.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::Args;
use lifelapse_core::{
    Haul, finds,
    numbers::{counted, grouped},
};
use lifelapse_files::OutputFile;
use serde_json::{Map, Value, json};

use super::wrong_usage;

/// The text report lists at most this many kinds of object, which are the rarest, and this many
/// unresolved soups.
const MAX_LISTED: usize = 100;

#[derive(Args)]
pub struct Output {
    /// Save the haul as apgsearch does; or - for it on standard output
    #[arg(short, long, value_name = "HAUL")]
    output: Option<PathBuf>,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

impl Output {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    fn is_standard(&self) -> bool {
        self.output.is_some() && self.path().is_none()
    }

    /// Fails if the haul could not be saved, so that the mistake is reported before the work is
    /// done.
    pub fn check(&self, subcommand: &str) -> Result<()> {
        if self.json && self.is_standard() {
            wrong_usage(subcommand, "--json and -o - cannot both have standard output");
        }
        let Some(path) = self.path() else { return Ok(()) };
        OutputFile::new(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Prints the haul or a report of it on standard output. `seconds` is how long the search took,
    /// if there was one.
    pub fn report(&self, haul: &Haul, seconds: Option<f64>) -> Result<()> {
        let report = match () {
            () if self.is_standard() => haul.to_string(),
            () if self.json => format!("{}\n", report_json(haul, seconds)),
            () => report_text(haul),
        };
        Ok(io::stdout().write_all(report.as_bytes())?)
    }
}

fn report_json(haul: &Haul, seconds: Option<f64>) -> Value {
    let census = haul.census();
    let lists_of = |root: &str| {
        let samples = census.iter().map(|&(code, _)| (code, haul.samples(root, code)));
        let samples = samples.filter(|(_, soups)| !soups.is_empty());
        let samples = Map::from_iter(samples.map(|(code, soups)| (code.into(), soups.into())));
        json!({ "root": root, "samples": samples, "unresolved": haul.unresolved(root) })
    };
    let mut report = lists_of(haul.root());
    report["rule"] = haul.rule().to_string().into();
    report["symmetry"] = haul.symmetry().to_string().into();
    report["soups"] = haul.soups().into();
    report["objects"] = haul.objects().into();
    report["census"] = census.iter().copied().collect();
    if haul.roots().count() > 1 {
        report["other_roots"] = haul.roots().skip(1).map(lists_of).collect();
    }
    if let Some(seconds) = seconds {
        report["search_seconds"] = seconds.into();
    }
    report
}

fn report_text(haul: &Haul) -> String {
    let (census, roots) = (haul.census(), haul.roots().count());
    let from = if roots > 1 { counted(roots as u64, "root") } else { haul.root().into() };
    let mut lines = vec![format!(
        "{} of {from} in {}, under {}, left {} of {}.",
        counted(haul.soups(), "soup"),
        haul.symmetry(),
        haul.rule(),
        counted(haul.objects(), "object"),
        counted(census.len() as u64, "kind"),
    )];
    let hidden = census.len().saturating_sub(MAX_LISTED);
    lines.extend((hidden > 0).then(|| format!("These are the {MAX_LISTED} rarest:")));
    let width = census.get(hidden).map_or(0, |&(_, count)| grouped(count).len());
    for &(code, count) in &census[hidden..] {
        let sample = |root| Some(haul.address(root, *haul.samples(root, code).first()?));
        let soup = haul.roots().find_map(sample).unwrap_or_default();
        let name = finds::name_of(code, haul.rule());
        let line = format!("{:>width$}  {name:<30} {code:<24} {soup}", grouped(count));
        lines.push(line.trim_end().into());
    }
    for (root, soups) in haul.roots().map(|root| (root, haul.unresolved(root))) {
        let listed = Vec::from_iter(soups.iter().take(MAX_LISTED).map(u64::to_string)).join(" ");
        let more = if soups.len() > MAX_LISTED { " …" } else { "" };
        lines.extend((!soups.is_empty()).then(|| {
            format!("Unresolved, {} of {root}: {listed}{more}", counted(soups.len() as u64, "soup"))
        }));
    }
    lines.join("\n") + "\n"
}
