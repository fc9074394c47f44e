//! The library, identifying, the census, noticing, the plot and explaining.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::{fs, time::Duration};

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use super::player::{Player, at, new_home};
use crate::{discover::settling::SettlingWatch, settings::Settings};

fn search(player: &mut Player, query: &str) {
    player.tap("l");
    player.tap(query);
}

#[test]
fn the_library_takes_the_keys_from_the_moment_that_it_is_asked_for() {
    for (at_once, later) in [("l", "glider"), ("lgli", "der"), ("lglider", "")] {
        let mut player = Player::opening("3o!");
        player.type_in(at_once);
        player.frame_of(Duration::ZERO);
        for letter in later.chars() {
            player.type_in(&letter.to_string());
            player.frame_of(Duration::ZERO);
        }
        player.settle();
        assert!(player.find("glider").is_some() && player.find("Glider").is_some(), "{at_once}");
        assert_eq!((player.cells().len(), player.last_toast()), (3, ""));
        player.tap("\u{1b}");
        assert!(player.find("Glider").is_none());
    }
}

#[test]
fn space_still_pauses_while_the_library_s_search_is_empty() {
    let mut player = Player::opening("3o!");
    player.open_page("Library");
    player.tap(" ");
    assert!(player.find("Pause").is_some() && player.find("Name, p15 or c/4").is_some());
}

#[test]
fn a_pattern_is_found_picked_up_turned_and_stamped() {
    let mut player = Player::cleared();
    search(&mut player, "p15");
    assert!(player.find("Glider").is_none());
    player.press("Pentadecathlon");
    player.tap(">");
    player.click(at(-20, 0));
    let bounds = player.universe().snapshot().bounds().unwrap();
    assert_eq!(
        (player.cells().len(), bounds.width(), bounds.height(), bounds.centre().x),
        (12, 3, 10, -20)
    );
}

#[test]
fn a_pattern_opens_alone_under_its_rule_and_runs_in_view() {
    let mut player = Player::new();
    search(&mut player, "morley c/7");
    player.click(Vec2::new(1250.0, player.find("c/7 diagonal, period 7, Morley").unwrap().y));
    player.saved_files();
    assert_eq!(player.rule(), "B368/S245");
    player.wait(2.0);
    let bounds = player.universe().snapshot().bounds();
    assert!(player.generation() > 20 && player.cells().len() < 12);
    assert_eq!(player.view().visible().intersection(bounds.unwrap()), bounds);
}

#[test]
fn the_players_files_are_listed_and_a_selection_joins_them() {
    let home = new_home();
    fs::create_dir(home.path().join("library")).unwrap();
    fs::write(home.path().join("library/found.cells"), "!Name: Found\nOO\nOO\n").unwrap();
    let mut player = Player::opening_in(home, "3o5bo!");
    player.tap("s");
    player.drag(MouseButton::Left, Vec2::new(400.0, 300.0), Vec2::new(640.0, 400.0));
    player.tap("l");
    player.press("All kinds");
    player.press("Your own");
    player.await_words("Found");
    player.press("Save");
    player.tap("../My row");
    player.tap("\n");
    player.await_words("“../My row” is now in your library.");
    let saved = fs::read_to_string(player.home.path().join("library/my-row.rle")).unwrap();
    assert!(saved.ends_with("#N ../My row\nx = 3, y = 1, rule = B3/S23\n3o!\n"), "{saved}");
}

#[test]
fn i_names_the_selection_and_offers_its_loop() {
    let mut player = Player::cleared();
    player.draw_glider();
    player.click(at(20, 0));
    player.tap("s");
    player.drag(MouseButton::Left, at(-1, -1), at(4, 4));
    player.tap("i");
    ["Glider", "c/4 diagonal, heading south-east. Period 4.", "xq4_153"]
        .into_iter()
        .for_each(|words| player.await_words(words));
    player.press("Looping GIF");
    assert!(fs::read(&player.saved_files()[0]).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn an_answer_is_shown_only_while_the_board_is_what_was_asked_about() {
    let mut player = Player::opening("bo$2bo$3o!");
    player.tap("i");
    player.await_words("xq4_153");
    player.step(3);
    assert!(player.find("xq4_153").is_some());
    player.click(at(-20, 0));
    assert!(player.find("xq4_153").is_none());
    assert!(player.find("The board has changed since you asked.").is_some());
    player.ctrl("z");
    assert!(player.find("xq4_153").is_some());
}

#[test]
fn a_row_of_the_census_shows_its_objects_on_the_board() {
    let mut player = Player::opening("b2o$2o$bo!");
    player.tap("i");
    player.await_words("R-pentomino");
    player.press("Census");
    player.await_words("8 × Block");
    assert_eq!(player.generation(), 0);
    player.press("6 × Glider");
    player.arrive();
    let places = player
        .app
        .world()
        .resource::<crate::discover::identify::Identification>()
        .shown(player.board());
    assert_eq!(places.len(), 6);
    for &place in places {
        assert_eq!(
            player
                .cells()
                .iter()
                .filter(|&&(x, y)| place.contains(lifelapse_core::Cell::new(x, y)))
                .count(),
            5
        );
        assert_eq!(player.view().visible().intersection(place), Some(place));
    }
}

#[test]
fn a_long_analysis_leaves_the_game_running_and_can_be_cancelled() {
    let mut player = Player::new();
    player.tap(" [[[[");
    player.tap("r");
    player.tap("i ");
    player.wait(0.3);
    assert!(player.generation() >= 4);
    player.press("Cancel");
    assert!(player.find("There is no answer: it was cancelled.").is_some());
}

/// Runs for this long, with time for each look ahead to end.
fn run(player: &mut Player, seconds: u32) {
    for _ in 0..seconds * 4 {
        player.wait(0.25);
        while player.app.world().resource::<SettlingWatch>().is_looking() {
            player.settle();
        }
    }
}

fn with_setting(pattern: &str, choice: &str) -> Player {
    let mut player = Player::opening(pattern);
    player.open_page("Settings");
    player.press("Carry on");
    player.press(choice);
    player.tap("\u{1b}+++ ");
    player
}

#[test]
fn the_game_pauses_once_where_the_board_settles() {
    let mut player = with_setting("ob2o$3o$bo!", "Pause there");
    run(&mut player, 1);
    assert!(player.find("Settled").is_none());
    run(&mut player, 1);
    // The B-heptomino's published lifespan.
    assert_eq!((player.generation(), player.last_toast()), (148, "Settled at generation 148."));
    player.tap(" ");
    run(&mut player, 1);
    assert!(player.generation() > 200 && player.find("Settled").is_some());
    player.tap("⇱");
    assert!(player.find("Settled").is_none());
}

#[test]
fn a_board_is_not_settled_while_anything_is_on_its_way_to_anything() {
    for pattern in
        ["bo$2bo$3o2000$2002b2o$2002b2o!", "x = 3, y = 3, rule = B3/S23:P1000,1000\nbo$2bo$3o!"]
    {
        let mut player = with_setting(pattern, "Pause there");
        run(&mut player, 2);
        assert!(player.generation() > 200 && player.last_toast().is_empty(), "{pattern}");
    }
    let mut player = with_setting("bo$2bo$3o!", "Pause there");
    run(&mut player, 1);
    assert!(player.find("A spaceship").is_some() && player.find("Settled").is_none());
}

#[test]
fn a_look_ahead_takes_only_part_of_the_memory() {
    // Each block has a tile to itself, and a tile takes over a kibibyte.
    for (blocks, mebibytes, is_noticed) in [(100, 16, true), (5000, 16, false), (5000, 64, true)] {
        let row = "2o62b".repeat(blocks);
        let mut player = Player::opening(&format!("{row}${row}!"));
        player.app.world_mut().resource_mut::<Settings>().engine_mebibytes = mebibytes;
        player.tap(" ");
        run(&mut player, 1);
        assert_eq!(player.find("Settled").is_some(), is_noticed, "{blocks} in {mebibytes} MiB");
    }
}

#[test]
fn a_board_that_dies_says_so_and_can_give_way_to_a_new_soup() {
    let mut player = with_setting("6bo$2o$bo3b3o!", "Start a new soup");
    run(&mut player, 2);
    assert!(player.find("Died out").is_some());
    run(&mut player, 2);
    assert!(player.board().about().soup.is_some() && player.find("Died out").is_none());
}

#[test]
fn the_plot_saves_the_populations_as_csv() {
    let mut player = Player::opening("b2o$2o$bo!");
    player.step(4);
    player.press(icon::CHART_LINE);
    player.press("Log");
    player.press("CSV");
    let csv = fs::read_to_string(&player.saved_files()[0]).unwrap();
    assert_eq!(csv, "generation,population\n0,5\n1,6\n2,7\n3,9\n4,8\n");
}

#[test]
fn n_zooms_in_and_says_why_the_cell_under_the_pointer_lives_or_dies() {
    let mut player = Player::cleared();
    player.drag(MouseButton::Left, at(-1, 0), at(1, 0));
    player.tap("n");
    let cases = [
        ((0.0, 0.0), "This live cell has 2 neighbours, so it survives. Survival takes 2 or 3."),
        ((1.0, 0.0), "This live cell has 1 neighbour, so it dies. Survival takes 2 or 3."),
        ((0.0, 1.0), "This empty cell has 3 neighbours, so it is born. Birth takes exactly 3."),
        ((1.0, 1.0), "This empty cell has 2 neighbours, so it stays empty. Birth takes exactly 3."),
    ];
    for (cell, words) in cases {
        player.point_at(player.view().middle_of(default()) + 32.0 * Vec2::from(cell));
        player.settle();
        assert!(player.find(words).is_some(), "{words}");
    }
}
