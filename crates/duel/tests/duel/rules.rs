//! Starts, moves and endings.

use std::collections::HashSet;

use lifelapse_core::Pattern;
use lifelapse_duel::{Duel, Move, Outcome, Position, Side};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{position, referee::Referee};

fn referee_of(position: &Position) -> Referee {
    let cells = position.snapshot().cells().unwrap().into_iter();
    let cells = cells.map(|(cell, state)| ([cell.x, cell.y], state)).collect();
    Referee { cells, moves: position.generation() }
}

#[test]
fn a_start_has_forty_cells_each_and_a_half_turn_exchanges_them() {
    let starts = HashSet::<_>::from_iter((0..200).chain([u64::MAX]).map(Position::start));
    assert_eq!(starts.len(), 201);
    for Referee { cells, moves } in starts.iter().map(referee_of) {
        assert_eq!((cells.len(), moves), (80, 0));
        assert!(cells.iter().all(|(&[x, y], &state)| cells[&[-1 - x, -1 - y]] == 3 - state));
    }
}

#[test]
fn random_moves_are_judged_and_played_as_by_the_referee() {
    let (mut rng, mut endings) = (Xoshiro256PlusPlus::seed_from_u64(1), HashSet::new());
    for seed in 0..60 {
        // Random play seldom lasts a hundred moves, so some duels begin near their end.
        let start = Position::start(seed).snapshot().with_generation(seed % 3 * 45);
        let mut ours = Position::try_from(&start).unwrap();
        let mut theirs = referee_of(&ours);
        while theirs.winner().is_none() {
            let live = Vec::from_iter(theirs.cells.keys().copied());
            let count = [0, 1, 1, 2, 3, 3, 3, 3, 3, 3, 3, 3, 4][rng.random_range(0..13)];
            let cell = |index| match rng.random_bool(if index == 0 { 0.3 } else { 0.95 }) {
                true => live[rng.random_range(0..live.len())],
                false => [rng.random_range(-10..10), rng.random_range(-9..9)],
            };
            let changed = Vec::from_iter((0..count).map(cell));
            let played = Move::at(&changed).and_then(|chosen| ours.after(chosen)).ok();
            assert_eq!(played.as_ref().map(referee_of), theirs.after(&changed), "{changed:?}");
            ours = played.unwrap_or(ours);
            theirs = referee_of(&ours);
            let winner =
                |outcome| if let Outcome::Win(side) = outcome { Side::state(side) } else { 0 };
            assert_eq!(ours.outcome().map(winner), theirs.winner());
        }
        assert!(ours.after(Move::Pass).is_err());
        endings.insert((theirs.winner(), theirs.moves == 100));
    }
    assert!(endings.len() >= 4, "{endings:?}");
}

#[test]
fn equal_numbers_are_a_draw_and_so_is_dying_together() {
    for last in [position(99, "2A3.2B$2A3.2B!"), position(7, "A3.B!")] {
        assert_eq!(last.after(Move::Pass).unwrap().outcome(), Some(Outcome::Draw));
    }
}

#[test]
fn a_pattern_that_is_no_position_is_refused_with_the_cause() {
    for (text, cause) in [
        ("x = 2, y = 1, rule = Immigration\nAB!", "this one is Immigration"),
        ("x = 2, y = 1, rule = QuadLife:P18,16\nAB!", "a duel's rule is Immigration:P18,16"),
        ("#CXRLE Gen=356\nx = 2, y = 1, rule = Immigration:P18,16\nAB!", "this is 356"),
    ] {
        let error = Position::try_from(&text.parse::<Pattern>().unwrap().snapshot).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_written_duel_is_read_back_unless_a_move_is_illegal() {
    let read = |moves: &str| {
        let start =
            "#CXRLE Pos=0,0 Gen=1\\nx = 7, y = 2, rule = Immigration:P18,16\\n2A3.2B$2A3.2B!";
        toml_edit::de::from_str::<Duel>(&format!("start = \"{start}\"\nmoves = {moves}"))
    };
    let duel = read("[[[0, 0]], [], [[7, 0], [5, 0], [5, 1]]]").unwrap();
    assert_eq!((duel.position().generation(), duel.position().cells(Side::First)), (4, 4));
    assert_eq!(toml_edit::de::from_str(&toml_edit::ser::to_string(&duel).unwrap()), Ok(duel));
    for (moves, cause) in [
        ("[[], [[3, 3]]]", "move 2 is illegal: it kills an empty cell"),
        ("[[[9, 0]]]", "move 1 is illegal: (9, 0) is off the board"),
        ("[[[3, 3], [0, 0], [0, 1]]]", "not the player's"),
        ("[[[3, 3], [5, 0], [5, 0]]]", "the same cell twice"),
        ("[[[0, 0], [5, 0], [5, 1]]]", "where a cell is alive"),
        ("[[[0, 0], [5, 0]]]", "no cell, one or three"),
        ("[[[-8, -8], [5, 0], [5, 1]], []]", "move 2 is illegal: the duel is over"),
    ] {
        let error = read(moves).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}
