//! `lifelapse puzzle`: lists the puzzles, opens one, or judges an answer.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use lifelapse_core::{Pattern, numbers::counted};
use lifelapse_puzzle::{Judge, Judgement, Puzzle, chapters};
use serde_json::{Value, json};

use super::{complete, play};
use crate::platform;

#[derive(Args)]
pub struct Puzzles {
    /// A puzzle's name or file, to open in the game; with none, they are listed
    #[arg(id = "puzzle", value_name = "NAME|FILE")]
    name: Option<PathBuf>,
    /// Judge this pattern file as the answer instead, with no window; - is standard input
    #[arg(long, value_name = "ANSWER", requires = "puzzle")]
    check: Option<PathBuf>,
    /// Report as JSON. With a puzzle and no answer, describe that puzzle
    #[arg(long)]
    json: bool,
}

impl Puzzles {
    pub fn execute(self) -> Result<()> {
        let all = || chapters().iter().flat_map(|chapter| &chapter.puzzles);
        let report = match (self.name.as_deref().map(load).transpose()?, &self.check) {
            (None, _) if self.json => {
                Value::from_iter(all().map(|puzzle| summary(puzzle))).to_string()
            }
            (None, _) => list(),
            (Some(puzzle), Some(answer)) => check(puzzle, answer, self.json)?,
            (Some(puzzle), None) if self.json => summary(&puzzle).to_string(),
            (Some(puzzle), None) => return play::puzzle(puzzle),
        };
        Ok(writeln!(io::stdout(), "{report}")?)
    }
}

/// Loads the puzzle that `path` stands for. An existing file takes precedence over a built-in
/// puzzle of the same name.
fn load(path: &Path) -> Result<Arc<Puzzle>> {
    let name = path.display();
    if let Some(puzzle) =
        path.to_str().filter(|_| !path.is_file()).and_then(lifelapse_puzzle::named)
    {
        return Ok(puzzle);
    }
    ensure!(
        path.exists() || path == Path::new("-"),
        "there is no puzzle or file called {name}; `lifelapse puzzle` lists them"
    );
    let bytes = platform::read_input(path).with_context(|| format!("cannot read {name}"))?;
    Ok(Arc::new(Puzzle::read(&bytes).with_context(|| name.to_string())?))
}

fn list() -> String {
    let line = |puzzle: &Arc<Puzzle>| {
        format!("  {:<16}par {:<4}{}", puzzle.name, puzzle.par.unwrap_or(0), puzzle.goal)
    };
    let lines = chapters().iter().flat_map(|chapter| {
        [chapter.title.to_owned()].into_iter().chain(chapter.puzzles.iter().map(line))
    });
    Vec::from_iter(lines).join("\n")
}

fn summary(puzzle: &Puzzle) -> Value {
    let Puzzle { name, chapter, title, goal, region, budget, par, .. } = puzzle;
    let region = json!({"x": region.left, "y": region.top, "width": region.width(), "height": region.height()});
    json!({"name": name, "chapter": chapter, "par": par, "title": title, "goal": goal, "budget": budget, "region": region})
}

fn check(puzzle: Arc<Puzzle>, answer: &Path, as_json: bool) -> Result<String> {
    let bytes = platform::read_input(answer)
        .with_context(|| format!("cannot read {}", answer.display()))?;
    let cells = Pattern::read(&bytes, None).with_context(|| answer.display().to_string())?.snapshot;
    platform::catch_interrupts(|| {})?;
    let (cells, solved, reason) = match puzzle.drawing_in(&cells) {
        Ok(drawing) => {
            let count = drawing.len() as u64;
            let Judgement { is_solved, reason, .. } = complete(Judge::new(puzzle, drawing))?;
            (count, is_solved, reason)
        }
        Err(_) => {
            let (has, budget) = (counted(cells.population(), "cell"), puzzle.budget);
            let reason = format!("It has {has}, and the budget is {budget}.");
            (cells.population().try_into().unwrap_or(u64::MAX), false, reason)
        }
    };
    let answer = if solved { "yes" } else { "no" };
    Ok(match as_json {
        true => json!({"solved": solved, "cells": cells, "reason": reason}).to_string(),
        false => format!("solved  {answer}\ncells   {cells}\nreason  {reason}"),
    })
}
