//! Playing puzzles.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::{fs, time::Duration};

use bevy::{input::touch::TouchPhase, prelude::*};
use egui_phosphor::regular as icon;
use lifelapse_core::{Cell, CellRect};

use super::{
    files::drop_file,
    player::{GLIDER, Player, list, new_home},
    storage::home_of_format,
};
use crate::{
    board::timer::SimulationTimer,
    editing::{EditCommand, Selection, Tool},
    files::OpenAs,
    mode::Mode,
    platform::Storage,
    puzzles::{
        Attempt, Progress, PuzzleCommand,
        records::{Record, Records},
    },
    storage::{Contents, Store},
};

const OWN_PUZZLE: &str = r#"
title = "<b>Mine</b>"
goal = "Make a block."
region = [0, 0, 3, 3]
budget = 4

[[check]]
is = "block"
by = 2
"#;

fn open(player: &mut Player, name: &str) {
    player.paste(&format!("#puzzle={name}"));
    player.saved_files();
}

fn playing(name: &str) -> Player {
    let mut player = Player::cleared();
    open(&mut player, name);
    player
}

fn middle_of(player: &Player, (x, y): (i64, i64)) -> Vec2 {
    player
        .view()
        .point_of(Cell::new(x, y))
        .midpoint(player.view().point_of(Cell::new(x + 1, y + 1)))
}

fn draw(player: &mut Player, cells: &[(i64, i64)]) {
    cells.iter().for_each(|&cell| player.click(middle_of(player, cell)));
}

/// Lets the board run until the panel says `words`.
#[track_caller]
fn await_result(player: &mut Player, words: &str) {
    while player.app.world().resource::<Attempt>().is_judging() {
        player.settle();
    }
    for _ in 0..60 {
        player.wait(0.25);
        player.arrive();
        if player.words().contains(words) {
            return;
        }
    }
    panic!("nothing says {words:?} in {}", player.words());
}

fn run(player: &mut Player, words: &str) {
    player.tap(" ");
    await_result(player, words);
}

fn best(player: &Player, name: &str) -> Option<usize> {
    player.app.world().resource::<Progress>().best(&lifelapse_puzzle::named(name).unwrap())
}

#[test]
fn the_tour_is_offered_at_the_first_launch_only_and_can_be_played_through() {
    let mut player = Player::new();
    player.press("Take the tour");
    let answers: [&[_]; 6] = [
        &[(1, 2), (3, 2)],
        &[(1, 1), (2, 1), (3, 1)],
        &[(1, 2)],
        &[(1, 0), (0, 1), (2, 1), (1, 2)],
        &[(3, 0), (3, 1), (3, 2)],
        &GLIDER,
    ];
    for answer in answers {
        draw(&mut player, answer);
        player.press("Run");
        await_result(&mut player, "Solved at par");
        player.press("Next");
    }
    assert!(player.find("Mend the loaf").is_some());
    let mut player = Player::returning(player.quit());
    assert!(player.find("Take the tour").is_none());
    player.open_page("Puzzles");
    assert!(player.find("THE TOUR: 6 OF 6").is_some());
}

#[test]
fn a_failure_says_why_and_one_key_is_back_at_the_drawing() {
    let mut player = playing("survive");
    draw(&mut player, &[(1, 1)]);
    run(&mut player, "Not yet. The marked cell had 1 neighbour, so it died.");
    assert_eq!((player.generation(), player.cells()), (1, vec![]));
    player.tap("r");
    player.arrive();
    assert_eq!(player.cells(), [(1, 1), (2, 2)]);
    player.tap("c");
    assert_eq!(player.cells(), [(2, 2)]);
}

#[test]
fn cells_stay_in_the_region_and_the_budget_and_given_ones_stay() {
    let mut player = playing("survive");
    for (cell, cause) in [((5, 2), "inside the frame"), ((2, 2), "stay as they are")] {
        draw(&mut player, &[cell]);
        assert!(player.last_toast().contains(cause), "{}", player.last_toast());
    }
    player.stroke(&[middle_of(&player, (0, 0)), middle_of(&player, (5, 0))]);
    assert_eq!(player.cells(), [(0, 0), (1, 0), (2, 0), (2, 2)]);
    draw(&mut player, &[(4, 4)]);
    assert!(player.last_toast().contains("allows 3 cells"));
}

#[test]
fn a_hint_comes_first_and_an_answer_that_was_shown_does_not_count() {
    let mut player = playing("blinker");
    assert!(player.find("Answer").is_none());
    player.press("Hint");
    player.press("Answer");
    run(&mut player, "That is an answer");
    assert_eq!(best(&player, "blinker"), None);
}

#[test]
fn the_players_board_its_undo_and_its_file_are_untouched() {
    let mut player = Player::cleared();
    player.draw_glider();
    player.step(4);
    let before = (player.cells(), player.generation(), player.view().view);
    open(&mut player, "blinker");
    draw(&mut player, &[(0, 0), (1, 0), (2, 0)]);
    run(&mut player, "Solved");
    player.ctrl(&"z".repeat(9));
    assert_eq!(player.cells(), []);
    player.press("Leave");
    assert_eq!((player.cells(), player.generation(), player.view().view), before);
    while player.cells() != GLIDER[..4] {
        assert!(player.board().can_undo());
        player.ctrl("z");
    }

    open(&mut player, "survive");
    let player = Player::returning(player.quit());
    assert_eq!(player.cells(), GLIDER[..4]);
    assert_eq!(list(&player.home.path().join("boards")).len(), 1);
}

#[test]
fn the_best_answer_and_the_latest_drawing_are_kept() {
    let mut player = playing("survive");
    draw(&mut player, &[(1, 2), (3, 2)]);
    run(&mut player, "Solved at par");
    player.tap("r");
    player.arrive();
    draw(&mut player, &[(2, 1)]);
    run(&mut player, "Solved with 3 cells. It can be done with 2.");

    let mut player = Player::returning(player.quit());
    open(&mut player, "survive");
    assert_eq!((best(&player, "survive"), player.cells().len()), (Some(2), 4));
    player.press("Your best");
    assert_eq!(player.cells(), [(1, 2), (2, 2), (3, 2)]);
}

#[test]
fn progress_of_format_1_opens_whole() {
    let mut player = Player::returning(home_of_format(1));
    open(&mut player, "blinker");
    assert_eq!(player.cells(), [(0, 0), (1, 0)]);
    player.press("Your best");
    assert_eq!(player.cells(), [(1, 2), (2, 2), (3, 2)]);
}

#[test]
fn damaged_progress_is_set_aside_and_that_of_a_later_version_is_left() {
    for (text, name) in
        [("puzzles = 3", "puzzles.toml.unreadable-1"), ("format = 99", "puzzles.toml")]
    {
        let home = new_home();
        fs::write(home.path().join("puzzles.toml"), text).unwrap();
        let mut player = Player::returning(home);
        assert!(!player.last_toast().is_empty());
        open(&mut player, "blinker");
        draw(&mut player, &[(0, 0)]);
        assert_eq!(fs::read_to_string(player.quit().path().join(name)).unwrap(), text);
    }
}

#[test]
fn a_solved_puzzle_is_filmed_and_shared_with_its_answer() {
    let mut sender = Player::cleared();
    drop_file(&mut sender, "mine.toml", OWN_PUZZLE);
    fs::remove_file(sender.videos.path().join("mine.toml")).unwrap();
    draw(&mut sender, &[(0, 0), (1, 0), (0, 1)]);
    run(&mut sender, "Solved, with 3 cells!");
    sender.press("Link");
    let mut friend = Player::cleared();
    friend.paste(&sender.clipboard().clone());
    friend.await_words("<b>Mine</b>");
    assert_eq!(friend.cells(), [(0, 0), (1, 0), (0, 1)]);

    sender.press("Film");
    sender.press("720p");
    sender.press("Small");
    sender.press("Make it");
    assert_eq!(&fs::read(&sender.saved_files()[0]).unwrap()[4..8], b"ftyp");
}

/// A link that has been given out. It must open in every later release.
#[test]
fn a_puzzle_link_of_version_1_opens() {
    let mut player = Player::cleared();
    player.paste("https://example.org/life/#p1=eJzLS8xNVbBVUErKyczLTi1S4krMKy5PLQIJKSlxKTtHBPm4KgTkF9sa6hhxVQCFjXUUKoGUoY5CUWkOSKuTsX6wkTGXcb4iF0gLAJwkFFk");
    player.await_words("A blinker");
    assert_eq!(player.cells(), [(1, 2), (2, 2), (3, 2)]);
}

#[test]
fn a_bad_puzzle_file_is_refused_with_its_line() {
    let mut player = Player::opening("3o!");
    drop_file(&mut player, "mine.toml", OWN_PUZZLE.replace("budget = 4", "budget = 0"));
    assert!(player.last_toast().contains("line 5: expected 1 to 1000, not 0"));
    assert_eq!(player.cells().len(), 3);
}

#[test]
fn the_case_that_fails_is_the_one_that_is_shown() {
    let mut player = playing("not-gate");
    run(&mut player, "Not yet. Gun off: Nothing reached the marked area");
    assert_eq!(player.app.world().resource::<Attempt>().case, 1);
}

#[test]
fn on_a_phone_a_part_is_placed_turned_and_run_by_touch() {
    let mut player = Player::new();
    open(&mut player, "target");
    player.resize(360, 640);
    let tap = |player: &mut Player, point| {
        player.touch(&[(1, TouchPhase::Started, point), (1, TouchPhase::Ended, point)]);
    };
    let press = |player: &mut Player, words| tap(player, player.find(words).unwrap());
    press(&mut player, "Glider");
    let middle = middle_of(&player, (2, 2));
    tap(&mut player, middle);
    assert_eq!(player.cells().len(), 5);
    press(&mut player, icon::FLIP_VERTICAL);
    press(&mut player, "Run");
    await_result(&mut player, "Solved at par");
}

#[test]
fn the_players_selection_speed_and_recording_wait_with_their_board() {
    let mut player = Player::opening("bo$2bo$3o!");
    player.tap("+ ");
    player.wait(1.0);
    player.tap(" ");
    player.ctrl("a");
    let state = |player: &Player| {
        let world = player.app.world();
        (
            world.resource::<Selection>().rect(),
            world.resource::<SimulationTimer>().speed,
            **world.resource::<State<Mode>>(),
        )
    };
    let before = state(&player);
    assert!(before.0.is_some() && before.2 == Mode::FreePlay);

    open(&mut player, "blinker");
    assert!(matches!(state(&player), (None, _, Mode::Feature(_))));
    player.tap("e");
    assert!(player.last_toast().starts_with("Nothing has moved yet"), "{}", player.last_toast());

    player.press("Leave");
    assert_eq!(state(&player), before);
    player.tap("e");
    assert_eq!(player.saved_files().len(), 1);
    player.tap("c");
    assert!(player.cells().is_empty() && !player.app.world().contains_resource::<Attempt>());
}

#[test]
fn progress_is_stored_when_the_game_ends_with_no_further_frame() {
    let mut player = playing("survive");
    let record = Record { drawing: Some("o!".into()), ..default() };
    let change = Records([("late".into(), record)].into());
    player
        .app
        .world_mut()
        .resource_mut::<Progress>()
        .change(change.clone(), Duration::from_secs(3600));
    player.settle();
    let storage = Storage::at(player.home.path());
    let stored = || Records::load(&storage).unwrap().0.0.remove("late");
    assert!(stored().is_none());
    player.app.world().resource::<Store>().rescue.save_now();
    assert!(stored().as_ref() == change.0.get("late"));
}

#[test]
fn a_selection_made_after_a_move_comes_back_unchanged_from_a_puzzle() {
    let mut player = Player::opening("bo$2bo$3o!");
    let selection = |player: &Player| player.app.world().resource::<Selection>().rect();
    player.ctrl("a");
    player.ask(EditCommand::Nudge(1, 0));
    player.settle();
    let moved = selection(&player);
    player.ask(EditCommand::Deselect);
    player.ask(EditCommand::ChooseTool(Tool::Select));
    player.ask(EditCommand::Press { cell: Cell::new(20, 20), shift: false });
    player.ask(EditCommand::DragTo(Cell::new(25, 25)));
    player.ask(EditCommand::Release);
    player.settle();
    let chosen = selection(&player);
    assert!(chosen.is_some() && chosen != moved);

    open(&mut player, "blinker");
    player.await_words("Leave");
    player.press("Leave");
    player.settle();
    assert_eq!(selection(&player), chosen);
}

#[test]
fn a_file_that_is_named_as_a_puzzle_opens_as_one_however_its_keys_are_written() {
    let quoted = OWN_PUZZLE
        .replace("goal =", "'goal' =")
        .replace("region =", "'region' =")
        .replace("budget =", "'budget' =");
    let player = Player::launch(|launch| {
        launch.first_command = Some(OpenAs("puzzle", quoted.into()).into())
    });
    assert!(player.find("Make a block.").is_some(), "{}", player.words());
}

#[test]
fn a_puzzle_that_was_interrupted_is_offered_once_at_the_next_launch() {
    let mut player = Player::returning(playing("eat").quit());
    assert_eq!(player.last_toast(), "You were in the puzzle “Eat the stream”.");
    player.press("Carry on with it");
    assert_eq!(player.app.world().resource::<Attempt>().puzzle.name, "eat");
    player.press("Leave");
    let player = Player::returning(player.quit());
    assert!(player.find("Carry on with it").is_none());
    assert!(Records::load(&Storage::at(player.home.path())).unwrap().0.0.is_empty());
}

#[test]
fn explaining_a_failure_shows_the_drawing_and_then_the_whole_scene_again() {
    let mut player = playing("survive");
    player.tap(" ");
    await_result(&mut player, "Not yet");
    player.press("Explain");
    player.arrive();
    assert_eq!((player.generation(), player.cells().len()), (0, 1));

    open(&mut player, "eat");
    player.hold_a_phone(360, 640);
    let (scene, region) =
        (player.board().scene.unwrap(), CellRect::spanning(Cell::new(0, 0), Cell::new(5, 5)));
    player.ask(PuzzleCommand::PickUpPart(0));
    player.settle();
    player.tap("\n");
    assert_eq!(player.app.world().resource::<Selection>().rect().unwrap().union(region), region);
    player.press("Explain");
    assert!(player.words().contains("Tap a cell to ask why") && !player.view().shows(scene));
    player.press("Explain");
    assert!(player.view().shows(scene));
}
