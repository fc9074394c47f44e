//! `lifelapse duel`: opens a duel, or prints the computer's move.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use lifelapse_core::ReadOptions;
use lifelapse_duel::{Duel, Level, Position, Search, Written};
use lifelapse_files::{InputPath, Tables};
use serde_json::json;

use super::{complete, play};
use crate::platform::{self, Storage, new_seed};

#[derive(Args)]
pub struct PlayDuel {
    /// A pattern file under Immigration:P18,16 to play from, or - for standard input [default: a random start]
    position: Option<PathBuf>,
    /// How well the computer plays [default: medium]
    #[arg(long, value_parser = levels(), ignore_case = true)]
    level: Option<Level>,
    /// Which start, and which of the computer's random choices [default: 0 with --move, else random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the computer's move instead, with no window
    #[arg(long = "move", id = "move")]
    prints_move: bool,
    /// Report as JSON
    #[arg(long, requires = "move")]
    json: bool,
}

fn levels() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name)).try_map(|name| name.parse())
}

impl PlayDuel {
    pub fn execute(self) -> Result<()> {
        if !self.prints_move && (&self.position, self.level, self.seed) == (&None, None, None) {
            return play::duel(None);
        }
        let seed = self.seed.unwrap_or_else(|| if self.prints_move { 0 } else { new_seed() });
        let (position, level) = (self.load(seed)?, self.level.unwrap_or_default());
        if !self.prints_move {
            let mut duel = Written::from(Duel::new(position));
            (duel.level, duel.seed) = (Some(level), Some(seed as i64));
            return play::duel(Some(duel));
        }
        platform::catch_interrupts(|| {})?;
        let chosen = complete(Search::new(&position, level, seed).context("there is no move")?)?;
        let (name, cells) = (chosen.name(), chosen.coordinates());
        let report = match self.json {
            true => json!({"move": name, "cells": cells}).to_string(),
            false => cells.iter().fold(name.into(), |line, [x, y]| format!("{line} {x},{y}")),
        };
        Ok(writeln!(io::stdout(), "{report}")?)
    }

    fn load(&self, seed: u64) -> Result<Position> {
        let Some(path) = self.position.as_deref().map(InputPath) else {
            return Ok(Position::start(seed));
        };
        let pattern =
            path.open(&ReadOptions::default(), &Tables::new(Storage::of_user().rules()))?;
        for warning in &pattern.warnings {
            super::tell(format_args!("warning: {path}: {warning}"));
        }
        Position::try_from(&pattern.snapshot)
            .with_context(|| format!("{path} is no duel's position"))
    }
}
