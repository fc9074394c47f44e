//! The duel that is on screen, and whose turn it is to do what.

use std::time::Duration;

use bevy::prelude::*;
use lifelapse_duel::{Blunder, Duel, Move, Outcome, Review, Search, Side};

use super::{
    choice::Choice,
    records::{Opponent, Record, Records, Verdict},
};
use crate::{
    board::LiveBoard,
    pace::{EVERY_FRAME, SHORT_SLEEP},
    platform::Background,
    storage::StoredFile,
};

/// The moves that a first duel teaches, in order.
const LESSONS: [&str; 3] = ["kill", "birth", "pass"];

/// This resource exists only in the duel mode.
#[derive(Resource)]
pub struct Table {
    pub duel: Duel,
    /// What is stored of the duel, apart from its moves and its result.
    pub record: Record,
    /// Whether the duel is someone else's, and so no part of the player's record.
    pub is_watched: bool,
    pub is_teaching: bool,
    pub choice: Choice,
    /// The search for the computer's move, or on the player's turn, for a hint.
    pub thinking: Option<Background<Search>>,
    /// For how much longer the other side's move is shown before its generation passes.
    pub showing: Option<Duration>,
    pub reviewing: Option<Background<Review>>,
    pub blunder: Option<Blunder>,
}

impl Table {
    pub fn new(duel: Duel, record: Record) -> Self {
        let (is_watched, is_teaching, choice, thinking, showing, reviewing, blunder) = default();
        let record = Record { duel: None, ..record };
        Self {
            duel,
            record,
            is_watched,
            is_teaching,
            choice,
            thinking,
            showing,
            reviewing,
            blunder,
        }
    }

    pub fn opponent(&self) -> Opponent {
        self.record.opponent
    }

    pub fn is_against_computer(&self) -> bool {
        matches!(self.opponent(), Opponent::Computer(_))
    }

    /// Whether `side` is played at this screen.
    pub fn is_here(&self, side: Side) -> bool {
        self.opponent() == Opponent::Here || side == self.record.own_side()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.duel.position().outcome()
    }

    /// Whether the duel waits for a move from someone at this screen.
    pub fn is_players_turn(&self) -> bool {
        self.outcome().is_none() && self.is_here(self.duel.position().mover())
    }

    /// Whether the board shows the latest position, and not an earlier one.
    pub fn is_present(&self, board: &LiveBoard) -> bool {
        board.destination().generation() == self.duel.position().generation()
    }

    pub fn own_moves(&self) -> usize {
        self.duel.moves().filter(|(position, _)| self.is_here(position.mover())).count()
    }

    /// The number of the lesson that is being taught, from 0, and the name of the move that it asks for.
    pub fn lesson(&self) -> Option<(usize, &'static str)> {
        let (number, position) = (self.own_moves(), self.duel.position());
        let can_give_birth = position.cells(self.record.own_side()) > 2;
        LESSONS.get(number).filter(|_| self.is_teaching && can_give_birth).map(|&it| (number, it))
    }

    /// The chosen move, if it is whole and is what any lesson asks for.
    pub fn playable(&self) -> Option<Move> {
        let is_wanted = |chosen: &Move| self.lesson().is_none_or(|(_, it)| it == chosen.name());
        self.choice.whole().filter(is_wanted)
    }

    /// Whether a move can be taken back. One that may have been sent cannot.
    pub fn can_take_back(&self) -> bool {
        self.opponent() != Opponent::Link && self.own_moves() > 0
    }

    /// A result stays in the record, so changing a duel that has ended makes it another duel.
    pub fn prepare_change(&mut self, records: &mut StoredFile<Records>) {
        if self.record.result.is_some() || self.outcome().is_some() {
            self.store(records, false);
            (self.record.id, self.record.result) = (Record::new_id(), None);
        }
    }

    pub fn sleep(&self) -> Option<Duration> {
        let is_working = self.thinking.is_some() || self.reviewing.is_some();
        self.showing.map(|_| EVERY_FRAME).or(is_working.then_some(SHORT_SLEEP))
    }

    /// Stores the duel, unless the player has had no part in it.
    pub fn store(&self, records: &mut StoredFile<Records>, is_open: bool) {
        let is_known = records.all().iter().any(|other| other.id == self.record.id);
        if self.is_watched || (self.own_moves() == 0 && !is_known) {
            return;
        }
        let verdict = self.outcome().map(|outcome| match outcome {
            Outcome::Draw => Verdict::Drawn,
            Outcome::Win(winner) if winner == self.record.own_side() => Verdict::Won,
            Outcome::Win(_) => Verdict::Lost,
        });
        let (duel, result) = (Some(self.duel.clone()), self.record.result.or(verdict));
        records.note(Record { duel, result, is_open, ..self.record.clone() });
    }
}
