//! Rewinding through a run's edits after a restart.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::{fs, path::Path};

use bevy::prelude::*;
use lifelapse_core::{Board, Cell, CellRect, Deadline, Edit, Options, Rule, Snapshot, Soup};

use super::player::{Player, at, new_home};
use crate::{
    board::BoardCommand,
    storage::saved_run::{RunToSave, text_of},
};

/// The cells of each generation, found by stepping back from the present.
fn past(player: &mut Player) -> Vec<Snapshot> {
    let mut states = vec![player.universe().snapshot()];
    while player.generation() > 0 {
        player.tap(",");
        player.arrive();
        states.push(player.universe().snapshot());
    }
    states
}

fn with_every_kind_of_edit(mut player: Player) -> Player {
    let edits: [fn(&mut Player); 5] = [
        |player| player.stroke(&[at(-9, 9), at(9, 9)]),
        |player| {
            player.paste("bo$2bo$3o!");
            player.click(at(-20, -20));
        },
        |player| {
            player.tap("s");
            player.drag(MouseButton::Left, at(-10, 5), at(0, 12));
            player.tap(">→");
        },
        |player| player.tap("⌦"),
        |player| {
            player.ask(BoardCommand::SetRule("B36/S23".parse().unwrap()));
            player.settle();
        },
    ];
    for edit in edits {
        player.step(2);
        edit(&mut player);
    }
    player.step(2);
    player
}

fn with_a_row() -> Player {
    let mut player = Player::cleared();
    player.stroke(&[at(0, 0), at(6, 0)]);
    player
}

#[test]
fn every_generation_is_there_after_two_restarts() {
    let expected = past(&mut with_every_kind_of_edit(with_a_row()));
    let mut player = Player::returning(with_every_kind_of_edit(with_a_row()).quit());
    player.step(1);
    let mut player = Player::returning(player.quit());
    assert_eq!(player.board().timeline().forgotten().next(), None);
    let populations = Vec::from_iter(player.board().timeline().populations());
    assert_eq!(past(&mut player)[1..], expected);
    for state in &expected {
        assert!(populations.contains(&(state.generation(), state.population())));
    }
}

/// The sample was saved from the run that `with_every_kind_of_edit` makes.
#[test]
fn a_stored_run_opens_whole() {
    let home = new_home();
    let sample =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/format-1/edited-run.toml");
    fs::create_dir(home.path().join("boards")).unwrap();
    fs::copy(sample, home.path().join("boards/2027-01-01-120000-0000002a.toml")).unwrap();
    let expected = past(&mut with_every_kind_of_edit(with_a_row()));
    assert_eq!(past(&mut Player::returning(home)), expected);
}

#[test]
fn edits_that_do_not_fit_leave_a_gap_and_no_wrong_generation() {
    let soup = Soup::new(CellRect::around(Cell::default(), 30, 30), 0.4, 3);
    let start = soup.generate(Rule::LIFE).unwrap();
    let mut board = Board::new(start.clone(), Options::default()).unwrap();
    let mut states = vec![start.clone()];
    for generation in 1..=50 {
        board.advance(1, Deadline::NEVER).unwrap();
        if generation % 10 == 0 && generation < 50 {
            let row = (0..9).map(|x| Cell::new(x, generation));
            board.edit(vec![Edit::Draw(row.collect(), 1)]).unwrap();
        }
        states.push(board.universe().snapshot());
    }
    // There is room for the last two edits.
    let text_at =
        |moment: lifelapse_core::Moment| text_of(states[moment.generation() as usize].clone());
    let mut run = RunToSave::of(board.timeline()).unwrap().to_saved(400, text_at).read().unwrap();
    run.states.push(start);
    let mut resumed = Board::resumed(states[50].clone(), run, Options::default()).unwrap();
    assert_eq!(Vec::from_iter(resumed.timeline().forgotten()), std::slice::from_ref(&(10..20)));
    assert_eq!(resumed.timeline().population_curves().len(), 2);
    for generation in (0..10).chain(20..=50) {
        resumed.seek(generation);
        assert!(resumed.travel(Deadline::NEVER).unwrap());
        assert_eq!(resumed.universe().snapshot(), states[generation as usize]);
    }
}
