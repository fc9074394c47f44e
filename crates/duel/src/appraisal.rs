//! Scoring moves, by running the board for a few generations after each.

use std::array;

use lifelapse_core::two_colours::{self, BOARDS, Lanes};

use crate::{LAST_GENERATION, Move, Outcome, Position, Side, Spot, spot::WIDTH};

/// How much the cells of each coming generation count. Later ones count less, since the other player can
/// still change them. Looking further ahead made the computer no stronger.
const WEIGHTS: [u16; 4] = [4, 4, 3, 2];

/// A lead is measured as a share of the cells and this many more, so that a lead of a few cells on an
/// almost empty board does not look like a won game.
const DAMPING: f32 = 40.0;

/// A move that ends the duel has this much added to its share if it wins, and taken away if it loses.
const DECIDED: f32 = 3.0;

/// A move, with how good it looks for the player who makes it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub chosen: Move,
    /// The player's lead, from -1 to 1, unless the move [wins or loses](Self::is_decided).
    pub score: f32,
}

impl Candidate {
    pub fn is_decided(&self) -> bool {
        self.score.abs() > 1.0
    }
}

impl From<Move> for Candidate {
    fn from(chosen: Move) -> Self {
        Self { chosen, score: 0.0 }
    }
}

/// Scores `candidates`, and returns the work that this took, in steps of a batch of boards.
///
/// The moves need not be legal: each of a move's cells is simply flipped.
pub(crate) fn appraise(position: &Position, candidates: &mut [Candidate]) -> u64 {
    let (mover, next) = (position.mover(), position.generation() + 1);
    let weights = &WEIGHTS[..WEIGHTS.len().min((LAST_GENERATION + 1 - next) as usize)];
    let damping = DAMPING * f32::from(weights.iter().sum::<u16>());
    let sign = if mover == Side::First { 1.0 } else { -1.0 };
    for batch in candidates.chunks_mut(BOARDS) {
        let mut boards = changed(position, batch);
        let counts = two_colours::step(&mut boards);
        let mut sums = counts.map(|Lanes(counts)| counts.map(|count| count * weights[0]));
        for &weight in &weights[1..] {
            for (sums, Lanes(later)) in sums.iter_mut().zip(two_colours::step(&mut boards)) {
                sums.iter_mut().zip(later).for_each(|(sum, count)| *sum += count * weight);
            }
        }
        let leads: [f32; BOARDS] = array::from_fn(|lane| {
            let [all, first] = [f32::from(sums[0][lane]), f32::from(sums[1][lane])];
            sign * (2.0 * first - all) / (all + damping)
        });
        for (lane, candidate) in batch.iter_mut().enumerate() {
            let [all, first] = [counts[0].0[lane], counts[1].0[lane]].map(u32::from);
            candidate.score = match Outcome::of([first, all - first], next) {
                None => leads[lane],
                Some(Outcome::Draw) => 0.0,
                Some(Outcome::Win(winner)) if winner == mover => leads[lane] + DECIDED,
                Some(Outcome::Win(_)) => leads[lane] - DECIDED,
            };
        }
    }
    (candidates.len().div_ceil(BOARDS) * weights.len()) as u64
}

/// A batch of boards, each of which has one of `candidates` made on it.
fn changed(position: &Position, candidates: &[Candidate]) -> [[Lanes; 2]; WIDTH] {
    let mut boards = position.in_every_lane();
    let own = if position.mover() == Side::First { u16::MAX } else { 0 };
    for (lane, candidate) in candidates.iter().enumerate() {
        let mut flip = |spot: Spot| {
            let [Lanes(alive), Lanes(first)] = &mut boards[spot.column()];
            alive[lane] ^= spot.bit();
            first[lane] = (first[lane] | own & spot.bit()) & alive[lane];
        };
        match candidate.chosen {
            Move::Pass => {}
            Move::Kill(spot) => flip(spot),
            Move::Birth(born, [one, other]) => [born, one, other].into_iter().for_each(flip),
        }
    }
    boards
}
