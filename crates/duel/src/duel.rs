//! A whole game, and the form in which it is stored and sent.

use anyhow::{Error, Result, anyhow};
use lifelapse_core::{Format, Pattern};
use serde::{Deserialize, Serialize};

use crate::{Level, Move, Position};

/// A start, and the legal moves that have been made from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Duel {
    /// The position before each move, and then the present one.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Duel {
    /// A duel in which no move has been made.
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    /// The position that the duel began from.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position after the latest move.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Each move, with the position that it was made in.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (&Position, Move)> + ExactSizeIterator {
        self.positions.iter().zip(self.moves.iter().copied())
    }

    /// The position at a generation, if the duel has had one.
    pub fn at(&self, generation: u64) -> Option<(&Position, Option<Move>)> {
        let index = usize::try_from(generation.checked_sub(self.start().generation())?).ok()?;
        Some((self.positions.get(index)?, self.moves.get(index).copied()))
    }

    /// Makes a move, unless it is illegal.
    pub fn play(&mut self, chosen: Move) -> Result<()> {
        self.positions.push(self.position().after(chosen)?);
        self.moves.push(chosen);
        Ok(())
    }

    /// Takes back the latest move, if there is one.
    pub fn take_back(&mut self) -> Option<Move> {
        self.moves.pop().inspect(|_| _ = self.positions.pop())
    }

    /// Whether this duel is `earlier`, perhaps with more moves.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.start() == earlier.start() && self.moves.starts_with(&earlier.moves)
    }
}

/// The start of the fragment of a link that holds a [`Written`] duel.
pub const LINK: &str = "#d1=";

/// A duel as it is stored and sent, which may not be legal. `docs/duel.md` gives the format, which every
/// later release must read.
#[derive(Debug, Serialize, Deserialize)]
pub struct Written {
    /// The start is in RLE.
    start: String,
    moves: Vec<Vec<[i64; 2]>>,
    /// In a link, the level at which the computer plays the side that is not to move.
    pub level: Option<Level>,
    /// In a link, the seed of the computer's choices. TOML has no larger integers than these.
    pub seed: Option<i64>,
}

impl From<Duel> for Written {
    fn from(duel: Duel) -> Self {
        let start = Pattern::from(duel.start().snapshot()).to_text(Format::RLE);
        let moves = duel.moves.into_iter().map(Move::coordinates).collect();
        Self { start: start.expect("RLE holds any small board"), moves, level: None, seed: None }
    }
}

impl TryFrom<Written> for Duel {
    type Error = Error;

    /// Serde shows only an error's outermost words, so each cause is written into those.
    fn try_from(Written { start, moves, .. }: Written) -> Result<Self> {
        let read = || Position::try_from(&start.parse::<Pattern>()?.snapshot);
        let mut duel = Self::new(read().map_err(|cause| anyhow!("its start is wrong: {cause:#}"))?);
        for (coordinates, number) in moves.iter().zip(1..) {
            let played = Move::at(coordinates).and_then(|chosen| duel.play(chosen));
            played.map_err(|cause| anyhow!("move {number} is illegal: {cause}"))?;
        }
        Ok(duel)
    }
}
