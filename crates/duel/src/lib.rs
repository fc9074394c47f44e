//! Life for two players.
//!
//! A [`Duel`] is a starting [`Position`] with the [`Move`]s made since. A [`Search`] chooses the computer's
//! move, and a [`Review`] finds the move that cost most.
//!
//! Scores use only the arithmetic that IEEE 754 defines exactly, and work is counted in steps and not in
//! time, so every machine chooses the same moves.

mod appraisal;
mod candidates;
mod duel;
mod position;
mod review;
mod search;
mod spot;
mod tree;

pub use duel::{Duel, LINK, Written};
pub use position::{LAST_GENERATION, Move, Outcome, Position, Side};
pub use review::{Blunder, Review};
pub use search::{Level, Search};
pub use spot::{BOARD, Spot};
