//! Puzzles as links and files. `docs/web.md` gives the links' format, which every later release must open.

use anyhow::{Context, Result};
use bevy::prelude::*;
use lifelapse_puzzle::{Puzzle, is_puzzle_file};
use serde::{Deserialize, Serialize};

use super::{Attempt, OpenPuzzle};
use crate::{
    command::Command,
    files::{
        FileOpener, LinkOpener, Openers,
        link::{self, fragment},
    },
    toasts::Toasts,
};

/// The prefixes of a link that only names a built-in puzzle, and of one that holds a `SharedPuzzle`.
const NAMED: &str = "#puzzle=";
const PACKED: &str = "#p1=";

#[derive(Default, Serialize, Deserialize)]
struct SharedPuzzle {
    /// A built-in puzzle has its name, and any other the text of its file.
    name: Option<String>,
    file: Option<String>,
    /// The answer is in RLE.
    answer: Option<String>,
}

pub fn plugin(app: &mut App) {
    let mut openers = app.world_mut().resource_mut::<Openers>();
    openers.files.push(FileOpener { noun: "puzzle", recognises: is_puzzle_file, open: open_file });
    openers.links.push(LinkOpener { prefix: NAMED, open: open_named });
    openers.links.push(LinkOpener { prefix: PACKED, open: open_packed });
}

fn open_file(bytes: &[u8]) -> Result<Command> {
    Ok(OpenPuzzle::This(Puzzle::read(bytes)?.into(), None).into())
}

fn open_named(name: &str) -> Result<Command> {
    open(SharedPuzzle { name: Some(fragment::decode_name(name)), ..default() })
}

fn open_packed(packed: &str) -> Result<Command> {
    open(fragment::unpack(packed).context(link::DAMAGED)?)
}

fn open(SharedPuzzle { name, file, answer }: SharedPuzzle) -> Result<Command> {
    let puzzle = match (file, name.unwrap_or_default()) {
        (Some(file), _) => Puzzle::read(file.as_bytes())?.into(),
        (None, name) => lifelapse_puzzle::named(&name)
            .with_context(|| format!("there is no puzzle called \"{name:.60}\""))?,
    };
    let answer = answer.map(|answer| puzzle.read_drawing(&answer)).transpose()?;
    Ok(OpenPuzzle::This(puzzle, answer).into())
}

/// Once the puzzle is solved, its link holds the answer too.
pub fn copy_link(attempt: &Attempt, toasts: &mut Toasts, commands: &mut Commands) {
    let Puzzle { name, chapter, source, .. } = &*attempt.puzzle;
    let answer = attempt.is_solved().then_some(&attempt.drawing);
    let shared = SharedPuzzle {
        name: chapter.map(|_| name.clone()),
        file: chapter.is_none().then(|| source.clone()),
        answer: answer.and_then(|answer| lifelapse_puzzle::text_of(answer).ok()),
    };
    let what = if shared.answer.is_some() { "this puzzle with your answer" } else { "this puzzle" };
    let fragment = match &shared {
        SharedPuzzle { name: Some(name), answer: None, .. } => Some(format!("{NAMED}{name}")),
        _ => fragment::pack(PACKED, &shared),
    };
    match fragment {
        Some(fragment) => link::hand_out(&fragment, what, commands),
        None => toasts.warn("This puzzle is too big for a link. Send its file instead."),
    }
}
