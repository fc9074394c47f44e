//! Looking back over a duel for the move that cost most.

use std::fmt;

use anyhow::Result;
use lifelapse_core::{
    Deadline,
    job::{Job, Progress},
};

use crate::{Duel, Move, Outcome, Position, Side, tree::Tree};

/// The work for each position, in steps of a batch of boards.
const WORK: u64 = 20_000;

/// A lead of this share of the cells is taken to win three games in four.
const CLEAR_LEAD: f32 = 0.25;

/// A move that was worse than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blunder {
    /// The generation at which the move was made.
    pub generation: u64,
    /// The move that the computer would have made.
    pub better: Move,
}

/// The work of finding the move that lowered its player's chances most. It finds none if the computer
/// would have done no better.
pub struct Review {
    duel: Duel,
    sides: Vec<Side>,
    /// For each position so far, the best move and the lead that this gives.
    judged: Vec<(Move, f32)>,
    tree: Option<Tree>,
}

impl Review {
    /// Begins a review of the moves of `sides`.
    pub fn new(duel: Duel, sides: &[Side]) -> Self {
        Self { duel, sides: sides.into(), judged: Vec::new(), tree: None }
    }

    fn worst(&self) -> Option<Blunder> {
        // A cell matters less once the duel is as good as won or lost.
        let chances = |lead: f32| lead / (lead.abs() + CLEAR_LEAD);
        let moves = self.duel.moves().zip(self.judged.array_windows());
        let costs = moves.filter_map(|((position, made), &[(better, before), (_, after)])| {
            let cost = chances(before) - chances(-after);
            let is_other = position.after_legal(made) != position.after_legal(better);
            (self.sides.contains(&position.mover()) && is_other && cost > 0.0)
                .then(|| (cost, Blunder { generation: position.generation(), better }))
        });
        costs.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, blunder)| blunder)
    }
}

/// The mover's lead in a position in which the duel is over.
fn final_lead(position: &Position) -> Option<f32> {
    Some(match position.outcome()? {
        Outcome::Draw => 0.0,
        Outcome::Win(winner) if winner == position.mover() => 1.0,
        Outcome::Win(_) => -1.0,
    })
}

impl Job for Review {
    type Output = Option<Blunder>;

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<Self::Output>> {
        let first = self.duel.start().generation();
        while let Some((position, _)) = self.duel.at(first + self.judged.len() as u64) {
            if let Some(lead) = final_lead(position) {
                self.judged.push((Move::Pass, lead));
                continue;
            }
            let tree = self.tree.get_or_insert_with(|| Tree::new(*position));
            if tree.grow_to(WORK, deadline) {
                self.judged.extend(self.tree.take().map(|tree| tree.best()));
            }
            if deadline.has_passed() {
                let share = self.judged.len() as f32 / (self.duel.moves().len() + 1) as f32;
                return Ok(Progress::Working(share));
            }
        }
        Ok(Progress::Done(self.worst()))
    }
}

impl fmt::Debug for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Review").finish_non_exhaustive()
    }
}
