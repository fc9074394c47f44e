//! `lifelapse build`, `metafy` and `wonder`, which each write a machine to a file.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use clap::Args;
use lifelapse_core::{Pattern, numbers::grouped};
use lifelapse_wonders::{
    Fleet, FleetPlanner, meta,
    shelf::{self, Wonder},
};
use serde_json::{Value, json};

use super::{complete, input::Input, output::PatternFile};
use crate::platform;

#[derive(Args)]
#[command(group = super::input::required())]
pub struct Build {
    #[command(flatten)]
    input: Input,
    /// Save the gliders as .rle, .cells, .lif or .mc
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

impl Build {
    pub fn execute(self) -> Result<()> {
        let file = PatternFile::new("build", &self.output)?;
        let planner = FleetPlanner::new(&self.input.load_for_subcommand()?.snapshot)?;
        let fleet = complete(planner)?;
        file.write(&fleet.toured())?;
        let Fleet { blocks, generations, .. } = fleet;
        let (gliders, pitch) = (fleet.gliders(), Fleet::PITCH);
        let figures = json!({ "gliders": gliders, "blocks": blocks, "pitch": pitch, "generations": generations });
        let [gliders, blocks, generations] = [gliders, blocks, generations].map(grouped);
        let words = format!(
            "gliders      {gliders}\nblocks       {blocks}\npitch        {pitch}\ngenerations  {generations}"
        );
        report(self.json, figures, &words)
    }
}

#[derive(Args)]
#[command(group = super::input::required())]
pub struct Metafy {
    #[command(flatten)]
    input: Input,
    /// Save the result as .mc, which is much the smallest, or as .rle, .cells or .lif
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Take a machine after a whole number of periods, and save the board that it stands for
    #[arg(long)]
    read: bool,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

impl Metafy {
    pub fn execute(self) -> Result<()> {
        let file = PatternFile::new("metafy", &self.output)?;
        let cells = self.input.load_for_subcommand()?.snapshot;
        let cells = if self.read { meta::read(&cells) } else { meta::metafy(&cells) }?;
        file.write(&Pattern::from(cells))?;
        let (cell, period) = (meta::SIDE, meta::PERIOD);
        let words = format!("cell    {}\nperiod  {}", grouped(cell as u64), grouped(period));
        report(self.json, json!({ "cell": cell, "period": period }), &words)
    }
}

#[derive(Args)]
pub struct SaveWonder {
    /// Which wonder to save [default: list them]
    #[arg(requires = "output")]
    name: Option<String>,
    /// Save it, with its tour, as .mc or .rle
    #[arg(short, long, value_name = "FILE", requires = "name")]
    output: Option<PathBuf>,
}

impl SaveWonder {
    pub fn execute(self) -> Result<()> {
        let Some((name, path)) = self.name.zip(self.output) else {
            let line =
                |it: &Wonder| writeln!(io::stdout(), "{:14}{}. {}", it.slug, it.name, it.about);
            return Ok(shelf::ALL.iter().try_for_each(line)?);
        };
        let (file, pattern) =
            (PatternFile::new("wonder", &path)?, Wonder::named(&name)?.pattern()?);
        platform::catch_interrupts(|| {})?;
        file.write(&pattern)
    }
}

fn report(is_json: bool, figures: Value, words: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", if is_json { figures.to_string() } else { words.into() })?)
}
