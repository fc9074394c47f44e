//! `lifelapse collide`: lists the collisions of gliders that make an object.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::Args;
use lifelapse_core::{
    Format, Pattern, ReadOptions,
    description::Tally,
    numbers::grouped,
    workbench::{Collision, Target},
};
use lifelapse_files::{InputPath, RememberedSearch, Tables};
use serde_json::json;

use super::{complete, identify::census_json, output::PatternFile, tell};
use crate::platform::{self, Storage};

#[derive(Args)]
pub struct Collide {
    /// What to make: a library name, an apgcode, a pattern file, or - for standard input [default: list them all]
    target: Option<PathBuf>,
    /// Use at most this many gliders [default: 3 with a target, else 2]
    #[arg(long, value_name = "2|3", value_parser = clap::value_parser!(u8).range(2..=3))]
    gliders: Option<u8>,
    /// Save the first collision as .rle, .cells, .lif or .mc
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

impl Collide {
    pub fn execute(self) -> Result<()> {
        let output = self.output.as_deref().map(|path| PatternFile::new("collide", path));
        let (output, target) = (output.transpose()?, self.target()?);
        let gliders = self.gliders.unwrap_or(2 + u8::from(target.is_some()));
        platform::catch_interrupts(|| {})?;
        let library = Storage::of_user().library();
        let found = complete(RememberedSearch::new(target, gliders == 3, &library))?;

        let none =
            format!("no collision of up to {gliders} gliders was found that makes that alone");
        match output {
            Some(file) => file.write(&found.first().context(none)?.cells.clone().into())?,
            None if found.is_empty() => tell(format_args!("note: {none}")),
            None => {}
        }
        let mut stdout = io::stdout().lock();
        if self.json {
            let collisions: Vec<_> = found.iter().map(report_json).collect::<Result<_>>()?;
            return Ok(writeln!(stdout, "{}", json!({ "collisions": collisions }))?);
        }
        found.iter().try_for_each(|collision| Ok(writeln!(stdout, "{}", report_text(collision)?)?))
    }

    fn target(&self) -> Result<Option<Target>> {
        let Some(path) = self.target.as_deref().map(InputPath) else { return Ok(None) };
        let pattern =
            path.open(&ReadOptions::default(), &Tables::new(Storage::of_user().rules()))?;
        pattern
            .warnings
            .iter()
            .for_each(|warning| tell(format_args!("warning: {path}: {warning}")));
        Target::of(&pattern.snapshot).map(Some).with_context(|| format!("{path} cannot be made"))
    }
}

/// The collision's RLE from its header on, since its position means nothing.
fn rle_of(collision: &Collision) -> Result<String> {
    let text = Pattern::from(collision.cells.clone()).to_text(Format::RLE)?;
    Ok(text.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect())
}

fn report_json(collision: &Collision) -> Result<serde_json::Value> {
    Ok(json!({
        "rle": rle_of(collision)?,
        "gliders": collision.gliders,
        "generations": collision.generations,
        "census": census_json(&collision.census),
    }))
}

fn report_text(collision: &Collision) -> Result<String> {
    let Collision { gliders, generations, census, .. } = collision;
    let (result, cells) =
        (Tally::of(census).indefinite(), String::from_iter(rle_of(collision)?.lines().skip(1)));
    Ok(format!(
        "{gliders} gliders leave {result} after {} generations: {cells}",
        grouped(*generations)
    ))
}
