//! Space, clicks, C and R, and the keys for speed.

use std::time::Duration;

use bevy::{
    input::{
        ButtonState::{Pressed, Released},
        keyboard::{Key, KeyboardFocusLost},
    },
    prelude::*,
};
use lifelapse_core::CellRect;

use super::player::{GLIDER, Player, at};

#[test]
fn the_game_starts_on_a_running_soup_that_fills_the_window() {
    let mut player = Player::new();
    let window = CellRect { left: -64, top: -36, right: 64, bottom: 36 };
    assert_eq!(player.universe().snapshot().bounds(), Some(window));
    // The soup should have 35% of 9,216 cells, give or take eight standard deviations.
    assert!(player.universe().population().abs_diff(3226) < 370);
    player.wait(2.05);
    assert_eq!(player.generation(), 30);
}

#[test]
fn space_pauses_and_resumes() {
    let mut player = Player::new();
    player.wait(0.25);
    player.tap(" ");
    let cells = player.cells();
    player.wait(0.5);
    assert_eq!((player.generation(), player.cells()), (3, cells));

    // The window slept until the key came; that time is not owed.
    player.type_in(" ");
    player.frame_of(Duration::from_secs(600));
    assert_eq!(player.generation(), 3);
    player.wait(1.0);
    assert_eq!(player.generation(), 18);
}

#[test]
fn two_presses_in_one_frame_are_two_and_a_held_key_is_one() {
    let mut player = Player::new();
    player.tap("  ");
    player.key(KeyCode::Space, Key::Space, Pressed, true);
    player.wait(0.5);
    assert_eq!(player.generation(), 7);
}

#[test]
fn a_click_flips_a_cell() {
    let mut player = Player::cleared();
    player.click(at(-3, 7));
    player.click(at(0, 0) - 5.0);
    player.click(at(0, 0) - 6.0);
    assert_eq!(player.cells(), [(-1, -1), (0, 0), (-3, 7)]);
    player.click(at(-3, 7) + 4.0);
    assert_eq!(player.cells(), [(-1, -1), (0, 0)]);
}

#[test]
fn a_fast_drag_leaves_no_gaps_and_paints_one_state() {
    let mut player = Player::cleared();
    player.click(at(0, 0));
    player.stroke(&[at(-50, -20), at(50, 20)]);
    let mut line = player.cells();
    line.sort();
    assert_eq!(line.iter().map(|cell| cell.0).collect::<Vec<_>>(), Vec::from_iter(-50..=50));
    assert!(line.iter().all(|&(x, y)| (y as f64 - 0.4 * x as f64).abs() <= 0.5));

    player.stroke(&[at(-50, -20), at(50, 20), at(50, -10)]);
    assert_eq!(player.cells(), []);
}

#[test]
fn a_stroke_holds_the_run_until_the_button_or_the_focus_goes() {
    for loses_focus in [false, true] {
        let mut player = Player::new();
        player.point_at(at(0, 0));
        player.button(MouseButton::Left, Pressed);
        player.wait(0.5);
        assert_eq!(player.generation(), 0);
        if loses_focus {
            player.send(KeyboardFocusLost);
        } else {
            player.button(MouseButton::Left, Released);
        }
        player.wait(0.5);
        assert_eq!(player.generation(), 7);
    }
}

#[test]
fn a_drawn_glider_flies() {
    let mut player = Player::cleared();
    player.draw_glider();
    player.tap(" ");
    player.wait(1.1);
    assert_eq!(player.cells(), GLIDER.map(|(x, y)| (x + 4, y + 4)));
}

#[test]
fn c_clears_and_pauses() {
    let mut player = Player::new();
    player.wait(0.5);
    player.tap("c");
    player.wait(0.5);
    assert_eq!((player.generation(), player.cells()), (0, vec![]));
}

#[test]
fn r_makes_a_new_board_and_leaves_the_pause_as_it_was() {
    let mut player = Player::new();
    let first = player.cells();
    player.wait(0.5);
    player.tap("r");
    assert_eq!(player.generation(), 0);
    assert!(player.cells().len() > 2500 && player.cells() != first);
    player.wait(0.5);
    assert_eq!(player.generation(), 7);

    player.tap(" r");
    player.wait(0.5);
    assert_eq!(player.generation(), 0);
}

#[test]
fn r_fills_a_bounded_board_whole_and_at_most_2048_of_an_infinite_one() {
    let mut player = Player::opening("x = 1, y = 1, rule = HighLife:P3000,300\no!");
    player.tap("]]]r");
    let bounds = player.universe().snapshot().bounds().unwrap();
    assert_eq!((bounds.width(), bounds.height()), (3000, 300));
    assert_eq!(player.universe().rule().to_string(), "B36/S23:P3000,300");

    let mut player = Player::cleared();
    player.tap("[[[[[[[[");
    player.tap("r");
    let bounds = player.universe().snapshot().bounds().unwrap();
    assert_eq!(bounds, CellRect::around(player.view().view.visible().centre(), 2048, 2048));
}

#[test]
fn letters_follow_the_layout_and_never_fire_with_ctrl() {
    let clears = |code: KeyCode, typed: &str, with_ctrl: bool| {
        let mut player = Player::opening("3o!");
        if with_ctrl {
            player.key(KeyCode::ControlLeft, Key::Control, Pressed, false);
        }
        player.key(code, Key::Character(typed.into()), Pressed, false);
        player.key(KeyCode::ControlLeft, Key::Control, Released, false);
        player.settle();
        player.cells().is_empty()
    };
    assert!(clears(KeyCode::KeyC, "C", false), "Caps Lock");
    assert!(clears(KeyCode::KeyI, "c", false), "Dvorak's C");
    assert!(!clears(KeyCode::KeyC, "j", false), "Dvorak's J");
    assert!(clears(KeyCode::KeyC, "\u{441}", false), "Russian");
    assert!(!clears(KeyCode::KeyC, "c", true), "Ctrl+C");
}

#[test]
fn a_full_stop_steps_once_for_each_press() {
    let mut player = Player::new();
    player.tap("...");
    player.wait(0.5);
    assert_eq!(player.generation(), 3);
}

#[test]
fn plus_and_minus_change_the_speed_and_a_new_board_calms_an_extreme_one() {
    let mut player = Player::opening("3o!");
    player.tap("+= ");
    player.wait(1.0);
    assert!(player.generation().abs_diff(60) <= 1);

    player.tap(&format!("c {}", "-".repeat(20)));
    player.wait(2.1);
    assert_eq!(player.generation(), 2);

    player.tap(&"+".repeat(20));
    player.wait(0.1);
    assert!(player.generation() > 1_000_000);
    player.tap("r");
    player.wait(0.5);
    assert_eq!(player.generation(), 7);
}
