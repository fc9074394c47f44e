//! The computer's choice of a move, at each level.

use std::{fmt, str::FromStr};

use anyhow::{Context, Error, Result, ensure};
use lifelapse_core::{
    Deadline,
    job::{Job, Progress},
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use crate::{Move, Position, candidates::best_of_some, tree::Tree};

/// The number of random moves that the two lower levels choose from.
const EASY_MOVES: usize = 3;
const MEDIUM_MOVES: usize = 60;

/// The hard level's work for a move, in steps of a batch of boards.
const HARD_WORK: u64 = 500_000;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// It looks at a handful of moves.
    Easy,
    /// It looks at dozens of moves, but not at the replies.
    #[default]
    Medium,
    /// It looks many moves ahead.
    Hard,
}

impl Level {
    /// The levels, from the easiest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// The level's name, in lower case.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |level: &Self| level.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).context("expected easy, medium or hard")
    }
}

/// The work of choosing one move.
pub struct Search(Stage);

enum Stage {
    Chosen(Move),
    Growing(Tree),
}

impl Search {
    /// Begins to choose the mover's move. The same arguments always give the same one.
    pub fn new(position: &Position, level: Level, seed: u64) -> Result<Self> {
        ensure!(position.outcome().is_none(), "the duel is over");
        let rng =
            &mut Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(8) ^ position.generation());
        Ok(match level {
            Level::Easy => Self(Stage::Chosen(best_of_some(position, EASY_MOVES, rng))),
            Level::Medium => Self(Stage::Chosen(best_of_some(position, MEDIUM_MOVES, rng))),
            Level::Hard => Self(Stage::Growing(Tree::new(*position))),
        })
    }

    /// Works until the move is chosen, however long that takes.
    pub fn finish(self) -> Move {
        match self.0 {
            Stage::Chosen(chosen) => chosen,
            Stage::Growing(mut tree) => {
                tree.grow_to(HARD_WORK, Deadline::NEVER);
                tree.best().0
            }
        }
    }
}

impl Job for Search {
    type Output = Move;

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<Move>> {
        Ok(match &mut self.0 {
            Stage::Chosen(chosen) => Progress::Done(*chosen),
            Stage::Growing(tree) => match tree.grow_to(HARD_WORK, deadline) {
                true => Progress::Done(tree.best().0),
                false => Progress::Working(tree.work as f32 / HARD_WORK as f32),
            },
        })
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").finish_non_exhaustive()
    }
}
