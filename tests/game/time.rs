//! The timeline, undo and redo.

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use super::{
    files::drop_file,
    player::{GLIDER, Player, at},
};

/// A glider moves one cell down and to the right in four generations.
fn glider_at(generation: i64) -> Vec<(i64, i64)> {
    GLIDER.map(|(x, y)| (x + generation / 4, y + generation / 4)).into()
}

fn flown(generations: u64) -> Player {
    let mut player = Player::cleared();
    player.draw_glider();
    player.step(generations);
    player
}

fn go_to(player: &mut Player, text: &str) {
    player.press("Go to…");
    player.tap(text);
    player.tap("\n");
}

#[test]
fn comma_steps_back_and_home_shows_what_was_drawn() {
    let mut player = flown(21);
    player.tap(",");
    assert_eq!((player.generation(), player.cells()), (20, glider_at(20)));
    player.tap("⇱,");
    assert_eq!((player.generation(), player.cells()), (0, glider_at(0)));
    player.tap("⇲,,,,,");
    assert_eq!((player.generation(), player.cells()), (16, glider_at(16)));
}

#[test]
fn dragging_the_timeline_shows_earlier_generations_and_pauses() {
    let mut player = flown(40);
    let [left, right] =
        [icon::SKIP_FORWARD, icon::FAST_FORWARD].map(|icon| player.find(icon).unwrap());
    player.tap(" ");
    player.drag(MouseButton::Left, right - Vec2::X * 40.0, left.midpoint(right));
    player.wait(0.5);
    assert_eq!((player.generation(), player.cells()), (20, glider_at(20)));
    player.drag(MouseButton::Left, left.midpoint(right), Vec2::ZERO);
    assert_eq!((player.generation(), player.cells()), (0, glider_at(0)));
    assert_eq!(player.board().timeline().last(), 40);
}

#[test]
fn the_field_goes_anywhere_and_names_a_bad_number() {
    let mut player = flown(4);
    for (text, generation) in
        [("1e12", 1_000_000_000_000), ("-4", 999_999_999_996), ("1,000", 1000), ("+8", 1008)]
    {
        go_to(&mut player, text);
        player.arrive();
        assert_eq!(player.cells(), glider_at(generation), "{text}");
    }
    go_to(&mut player, "soon");
    assert!(player.last_toast().starts_with("That is neither a generation nor a cell"));
    assert_eq!(player.generation(), 1008);
}

#[test]
fn a_long_jump_shows_progress_and_escape_returns() {
    let mut player =
        Player::opening("x = 3, y = 3, rule = B3/S23:T1000000007,999999937\nbo$2bo$3o!");
    let start = player.cells();
    go_to(&mut player, "1e15");
    player.await_words("Cancel");
    assert!(player.find("Going to generation 1.00e15…").is_some());
    player.tap("\u{1b}");
    assert_eq!((player.generation(), player.cells()), (0, start));
}

#[test]
fn the_past_replays_its_edits_until_it_is_edited_and_undo_brings_that_future_back() {
    let mut player = flown(8);
    let block = [(-20, -20), (-19, -20), (-20, -19), (-19, -19)];
    block.into_iter().for_each(|(x, y)| player.click(at(x, y)));
    player.step(8);
    let future = player.cells();
    assert_eq!(future, [block.to_vec(), glider_at(16)].concat());

    player.tap("⇱");
    player.step(16);
    assert_eq!(player.cells(), future);

    go_to(&mut player, "4");
    player.click(at(30, 0));
    assert_eq!(player.board().timeline().last(), 4);
    player.step(12);
    assert_eq!(player.cells(), glider_at(16));

    player.ctrl("zz");
    assert_eq!((player.generation(), player.cells()), (4, glider_at(4)));
    player.tap("⇲");
    assert_eq!(player.cells(), future);
}

#[test]
fn undo_returns_to_the_resumption_then_takes_back_one_edit_at_a_time() {
    let mut player = Player::new();
    player.tap(" ");
    let mut states = vec![(player.cells(), player.rule())];
    let actions: [&dyn Fn(&mut Player); 8] = [
        &|player| player.tap("cc"),
        &|player| player.drag(MouseButton::Left, at(0, 0), at(9, 0)),
        &|player| {
            player.tap(" ");
            player.wait(0.5);
            player.tap(" ");
        },
        &|player| {
            player.ctrl("a");
            player.tap(">\u{1b}");
        },
        &|player| {
            player.paste("3o!");
            player.click(at(-20, 5));
        },
        &|player| {
            player.open_page("Rule");
            player.press("HighLife");
        },
        &|player| player.tap("r"),
        &|player| {
            drop_file(player, "far.rle", "#CXRLE Pos=9000,0\n#N Far\n2o$2o!");
        },
    ];
    let view = player.view().view;
    for action in actions {
        action(&mut player);
        assert_ne!(states.last(), Some(&(player.cells(), player.rule())));
        states.push((player.cells(), player.rule()));
    }
    for expected in states.iter().rev().skip(1) {
        player.ctrl("z");
        assert_eq!(&(player.cells(), player.rule()), expected);
        assert_eq!(player.view().view, view);
    }
    player.ctrl("z");
    assert_eq!(player.last_toast(), "There is nothing to undo.");
    for (index, expected) in states.iter().enumerate().skip(1) {
        match index % 3 {
            0 => player.ctrl("y"),
            1 => player.shift(|player| player.ctrl("Z")),
            _ => player.press(icon::ARROW_U_UP_RIGHT),
        }
        player.arrive();
        assert_eq!(&(player.cells(), player.rule()), expected);
    }
    assert_eq!(player.board().about().name.as_deref(), Some("Far"));
}

#[test]
fn a_slip_of_c_costs_nothing() {
    let mut player = Player::new();
    player.wait(1.0);
    let before = (player.generation(), player.cells());
    player.tap("c");
    player.ctrl("z");
    player.wait(0.5);
    assert_eq!((player.generation(), player.cells()), before);
    assert_eq!(player.board().timeline().first(), 0);
}
