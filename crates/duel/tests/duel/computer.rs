//! The computer's moves and its reviews. `benches/strength` measures how well it plays.

use std::time::Duration;

use lifelapse_core::{
    Deadline,
    job::{Job, Progress},
};
use lifelapse_duel::{Duel, Level, Move, Outcome, Position, Review, Search, Side};

use crate::position;

/// Runs a job in the shortest slices that it has, and counts them.
fn in_slices<J: Job>(mut job: J) -> (J::Output, usize) {
    let slice = |count| match job.advance(Deadline::after(Duration::ZERO)).unwrap() {
        Progress::Done(output) => Some((output, count)),
        Progress::Working(_) => None,
    };
    (1..).find_map(slice).unwrap()
}

fn play(start: Position, levels: [Level; 2], seed: u64) -> Duel {
    let mut duel = Duel::new(start);
    while let Ok(search) =
        Search::new(duel.position(), levels[duel.position().mover() as usize], seed)
    {
        duel.play(search.finish()).unwrap();
    }
    duel
}

#[test]
fn each_level_plays_legal_moves_and_beats_the_one_below() {
    use Level::*;
    let wins = |levels, seeds| {
        let outcome = |seed| play(Position::start(seed), levels, seed).position().outcome();
        (0..seeds).filter(|&seed| outcome(seed) == Some(Outcome::Win(Side::Second))).count()
    };
    assert!(wins([Easy, Medium], 40) >= 36);
    assert_eq!(wins([Medium, Hard], 2), 2);
}

#[test]
fn a_move_does_not_depend_on_how_the_work_is_sliced() {
    let search = || Search::new(&Position::start(5), Level::Hard, 0).unwrap();
    let (chosen, slices) = in_slices(search());
    assert_eq!(chosen, search().finish());
    assert!(slices > 200, "{slices}");
}

/// The page's tests expect the same moves of the hard level, so they hold for WebAssembly too.
#[test]
fn a_seed_gives_the_same_moves_on_every_processor() {
    let second = Position::start(1).after(Move::Pass).unwrap();
    let moves =
        Level::ALL.map(|level| Search::new(&second, level, 1).unwrap().finish().coordinates());
    assert_eq!(format!("{moves:?}"), "[[[1, 6]], [[-5, 0]], [[-1, 2], [-3, -4], [-6, 0]]]");
}

#[test]
fn every_level_moves_on_a_full_board_and_with_one_cell() {
    let full = format!("{}!", "9A9B$".repeat(16));
    for (cells, level) in
        [&full, "A3.2B$4.2B!"].into_iter().flat_map(|it| Level::ALL.map(|level| (it, level)))
    {
        for start in [0, 1, 99].map(|generation| position(generation, cells)) {
            start.after(Search::new(&start, level, 0).unwrap().finish()).unwrap();
        }
    }
}

/// The second side has only a blinker, which dies if any of its cells is killed.
const BLINKER_AND_BLOCK: &str = "2$2.2A$2.2A6$10.3B!";

#[test]
fn the_hard_level_takes_a_win_at_once_and_escapes_a_loss() {
    let won = play(position(0, BLINKER_AND_BLOCK), [Level::Hard, Level::Easy], 0);
    assert_eq!((won.moves().len(), won.position().outcome()), (1, Some(Outcome::Win(Side::First))));
    // With the last move, the side that is behind can level the counts by killing a blinker.
    let last = play(position(99, "2$2.2A4.2B$2.2A4.2B6$10.3A!"), [Level::Hard; 2], 0);
    assert_ne!(last.position().outcome(), Some(Outcome::Win(Side::First)));
}

#[test]
fn a_review_finds_the_move_that_threw_the_duel_away() {
    let mut duel = Duel::new(position(0, "2$2.3A7$10.3B!"));
    duel.play(Move::Pass).unwrap();
    duel.play(Search::new(duel.position(), Level::Hard, 0).unwrap().finish()).unwrap();
    assert_eq!(duel.position().outcome(), Some(Outcome::Win(Side::Second)));
    let blunder = in_slices(Review::new(duel.clone(), &[Side::First])).0.unwrap();
    assert_eq!(blunder.generation, 0);
    assert_eq!(
        duel.start().after(blunder.better).unwrap().outcome(),
        Some(Outcome::Win(Side::First))
    );
    assert_eq!(in_slices(Review::new(duel, &[Side::Second])).0, None);
}
