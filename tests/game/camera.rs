//! Clicks land on the right cell however the view has moved.

use std::time::Duration;

use bevy::{
    input::{
        ButtonState::Pressed,
        keyboard::Key,
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
};

use super::player::{MIDDLE, Player, at};

#[test]
fn right_and_middle_drags_pan_and_a_left_drag_does_not() {
    let mut player = Player::cleared();
    player.drag(MouseButton::Right, MIDDLE, MIDDLE + Vec2::new(300.0, 0.0));
    player.drag(MouseButton::Middle, MIDDLE, MIDDLE + Vec2::new(0.0, -120.0));
    player.drag(MouseButton::Left, at(0, 0), at(1, 0));
    assert_eq!(player.cells(), [(-30, 12), (-29, 12)]);
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_back() {
    let mut player = Player::cleared();
    let pointer = at(30, -20);
    player.scroll(pointer, 4.0);
    player.click(pointer);
    player.click(pointer + Vec2::new(-200.0, 100.0));
    assert_eq!(player.cells(), [(30, -20), (20, -15)]);

    // One large scroll zooms no further than the same notches would one at a time.
    player.scroll(pointer, -16.0);
    player.scroll(pointer, 12.0);
    assert_eq!(player.view().pixels_per_cell(), 10.0);
    player.click(at(20, -15));
    assert_eq!(player.cells(), [(30, -20)]);
}

#[test]
fn a_trackpad_zooms_as_much_on_a_dense_screen() {
    for density in [1.0, 2.0] {
        let mut player = Player::cleared();
        player.set_scale_factor(density);
        player.point_at(Vec2::new(300.0, 180.0));
        let (before, window) = (player.view().pixels_per_cell(), player.window);
        let (unit, phase) = (MouseScrollUnit::Pixel, TouchPhase::Moved);
        player.send(MouseWheel { unit, x: 0.0, y: 400.0 * density, window, phase });
        player.settle();
        assert_eq!(player.view().pixels_per_cell(), 2.0 * before, "at {density}");
    }
}

#[test]
fn brackets_zoom_about_the_pointer() {
    let mut player = Player::cleared();
    player.point_at(at(30, -20));
    player.tap("[");
    player.click(at(30, -20) + Vec2::new(50.0, 0.0));
    assert_eq!(player.cells(), [(40, -20)]);
}

#[test]
fn below_a_pixel_a_click_says_to_zoom_in() {
    let mut player = Player::cleared();
    player.tap("[[[[");
    player.click(MIDDLE);
    assert_eq!(player.cells(), []);
    assert!(player.last_toast().starts_with("Zoom in"));
}

#[test]
fn the_zoom_limits_can_be_reached_and_left() {
    let mut player = Player::opening("o!");
    for keys in ["[".repeat(80), "]".repeat(80)] {
        player.point_at(Vec2::new(1200.0, 600.0));
        player.tap(&keys);
        player.scroll(MIDDLE, 1000.0);
        player.scroll(MIDDLE, -1000.0);
    }
    player.tap("f");
    player.click(player.view().area.center());
    assert_eq!(player.cells(), []);
}

#[test]
fn an_arrow_after_an_idle_spell_moves_a_little() {
    let mut player = Player::cleared();
    player.key(KeyCode::ArrowRight, Key::ArrowRight, Pressed, false);
    player.frame_of(Duration::from_secs(600));
    assert_eq!(player.view().cell_at(at(0, 0)).x, 2);
    player.wait(0.5);
    assert_eq!(player.view().cell_at(at(0, 0)).x, 38);
}

#[test]
fn a_cell_at_ten_to_the_fifteen_is_clicked_exactly() {
    const FAR: i64 = 1_000_000_000_000_000;
    let mut player = Player::opening(&format!("#CXRLE Pos={FAR},-{FAR}\no!"));
    // Opening has fitted the cell, 20 pixels wide, in the middle.
    player.click(MIDDLE + Vec2::new(10.0, 9.0));
    assert_eq!(player.cells(), [(FAR, -FAR), (FAR + 1, -FAR)]);
}

#[test]
fn clicks_are_exact_on_a_dense_screen() {
    let mut player = Player::cleared();
    player.set_scale_factor(1.5);
    player.click(at(-40, 20) + 4.5);
    assert_eq!((player.view().pixels_per_cell(), player.cells()), (15.0, vec![(-40, 20)]));
}

#[test]
fn f_brings_the_whole_pattern_into_view() {
    let mut player = Player::opening("#CXRLE Pos=-90000,5000\no30000$200000bo!");
    player.tap("]]]]]]f");
    let (visible, bounds) =
        (player.view().visible(), player.universe().snapshot().bounds().unwrap());
    assert_eq!(visible.intersection(bounds), Some(bounds));
    assert!(visible.width() < 250_000);
}

#[test]
fn f_ignores_escaping_gliders_until_it_is_pressed_again() {
    let mut player = Player::opening("b2o$2o$bo!");
    player.press("Go to…");
    player.tap("1e6\n");
    player.arrive();
    player.tap("f");
    assert!((100..400).contains(&player.view().visible().width()));
    player.tap("f");
    let bounds = player.universe().snapshot().bounds();
    assert_eq!(player.view().visible().intersection(bounds.unwrap()), bounds);
}

#[test]
fn shift_f_follows_a_ship_at_any_speed_until_the_view_is_moved() {
    let mut player = Player::opening("bo$2bo$3o!");
    let is_in_view = |player: &Player| {
        let bounds = player.universe().snapshot().bounds();
        player.view().visible().intersection(bounds.unwrap()) == bounds
    };
    player.shift(|player| player.tap("F"));
    player.tap(" ");
    for _ in 0..7 {
        player.tap("+");
        player.wait(0.3);
    }
    player.tap(" ");
    player.wait(1.0);
    assert!(player.generation() > 1000 && is_in_view(&player));
    player.tap("[ ");
    player.wait(1.0);
    assert!(!is_in_view(&player));
}

#[test]
fn drawing_ends_following() {
    let mut player = Player::cleared();
    player.shift(|player| player.tap("F"));
    let view = player.view().view;
    player.click(at(20, 20));
    player.wait(0.5);
    assert_eq!(player.view().view, view);
}

#[test]
fn n_keeps_its_subject_and_goes_on_following_it() {
    let is_in_view = |player: &Player| {
        let bounds = player.universe().snapshot().bounds();
        player.view().visible().intersection(bounds.unwrap()) == bounds
    };
    let mut player = Player::cleared();
    player.click(at(50, 25));
    player.tap("n");
    assert!(is_in_view(&player));

    let mut player = Player::opening("bo$2bo$3o!");
    player.shift(|player| player.tap("F"));
    player.tap("++ ");
    player.wait(1.0);
    player.tap("n");
    player.wait(3.0);
    assert!(player.generation() > 200 && is_in_view(&player));
    assert_eq!(player.view().cell_width(), 32.0);
}
