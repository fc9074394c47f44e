//! Telling an answer that the game drew from the same answer drawn by the player.

use std::collections::HashMap;

use lifelapse_core::Moment;
use lifelapse_puzzle::Drawing;

#[derive(Default)]
pub struct Borrowing {
    /// The answers that the game has shown, or that came in a link.
    answers: Vec<Drawing>,
    /// The cells of the present drawing that the game put there.
    lent: Drawing,
    /// The lent cells of each earlier drawing, by its moment, since undo can bring those back.
    lent_at: HashMap<Moment, Drawing>,
}

impl Borrowing {
    /// Notes that the game has drawn `answer`, which led to the moment `start`.
    pub fn lend(&mut self, answer: &Drawing, start: Moment) {
        self.answers.push(answer.clone());
        self.lent_at.insert(start, answer.clone());
    }

    /// Notes that the board now starts at `start`, with `drawing`. A cell that has been taken away
    /// is no longer lent, so it is the player's own if they put it back.
    pub fn follow(&mut self, drawing: &Drawing, start: Moment) {
        let kept = || self.lent.intersection(drawing).copied().collect();
        self.lent = self.lent_at.entry(start).or_insert_with(kept).clone();
    }

    /// Whether `drawing` is an answer that was shown, and still has cells that the game drew.
    pub fn covers(&self, drawing: &Drawing) -> bool {
        !self.lent.is_empty() && self.answers.contains(drawing)
    }
}
