//! The toolbar, the drawer and the help, found by the words on screen.

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use super::player::{MIDDLE, Player, at};
use crate::settings::Settings;

fn with_drawer() -> Player {
    let mut player = Player::cleared();
    player.press(icon::GEAR_SIX);
    player
}

/// Clicks the drawer's slider below `name`, at its far right.
fn push_to_the_top(player: &mut Player, name: &str) {
    player.drag(
        MouseButton::Left,
        player.find(name).unwrap() + Vec2::new(60.0, 25.0),
        Vec2::new(1279.0, 0.0),
    );
}

#[test]
fn buttons_do_what_their_keys_do_and_nothing_to_the_cells_beneath() {
    let mut player = Player::new();
    player.press("Clear");
    assert_eq!(player.cells(), []);
    player.press("Random");
    assert!(player.cells().len() > 2500);
    player.press("Play");
    player.wait(0.5);
    player.press("Pause");
    player.wait(0.5);
    assert_eq!(player.generation(), 7);
    assert!(player.find("7").is_some() && player.find("Paused").is_some());
}

#[test]
fn space_never_presses_a_button() {
    let mut player = Player::cleared();
    player.press("Random");
    let soup = player.cells();
    // Tab walks the focus over every button.
    for _ in 0..12 {
        player.tap("\t");
        player.tap(" ");
        player.tap(" ");
    }
    assert_eq!(player.cells(), soup);
}

#[test]
fn drags_and_scrolls_on_a_panel_stay_there() {
    let mut player = with_drawer();
    let (panel, view) = (player.find("BOARD").unwrap(), player.view().view);
    player.drag(MouseButton::Left, panel, MIDDLE);
    player.drag(MouseButton::Right, panel, MIDDLE);
    player.scroll(panel, 3.0);
    assert_eq!((player.cells(), player.view().view), (vec![], view));

    player.drag(MouseButton::Left, Vec2::new(800.0, panel.y), panel);
    assert!(player.cells().len() > 10, "a stroke goes on beneath a panel");
}

#[test]
fn the_board_can_be_made_fixed_resized_and_infinite() {
    let mut player = with_drawer();
    player.click(at(-57, 0));
    player.click(at(0, 0));
    player.click(at(0, 25));
    player.press("Fixed");
    assert_eq!(player.universe().rule().to_string(), "B3/S23:P110,52");
    assert_eq!(
        (player.cells(), player.last_toast()),
        (vec![(0, 0), (0, 25)], "1 cell was outside the new board.")
    );

    // The field has the keyboard: its C does not clear.
    player.press("110");
    player.tap("c");
    player.tap("\n");
    player.press("52");
    player.tap("40");
    player.tap("\n");
    assert!(player.find("1 cell would be cut off").is_some());
    player.press("Apply");
    assert_eq!((player.universe().rule().grid().size(), player.cells()), ([110, 40], vec![(0, 0)]));

    player.press("Infinite");
    assert_eq!(player.universe().rule().grid().size(), [0, 0]);
}

#[test]
fn the_sliders_set_density_speed_and_length() {
    let mut player = with_drawer();
    push_to_the_top(&mut player, "Random density");
    player.tap("r");
    assert_eq!(player.universe().population(), 128 * 72);

    push_to_the_top(&mut player, "Length");
    assert_eq!(player.app.world().resource::<Settings>().video_seconds, 60);

    player.drag(
        MouseButton::Left,
        player.find("Size").unwrap() + Vec2::new(60.0, -25.0),
        Vec2::new(1279.0, 0.0),
    );
    assert!(player.find("As fast as possible").is_some());
}

#[test]
fn a_slider_takes_a_click_that_lasts_one_frame() {
    let mut player = with_drawer();
    player.click(Vec2::new(1247.0, player.find("Length").unwrap().y + 25.0));
    assert_eq!(player.app.world().resource::<Settings>().video_seconds, 60);
}

#[test]
fn esc_closes_a_drop_down_and_leaves_its_drawer() {
    let mut player = with_drawer();
    player.press("Carry on");
    assert!(player.find("Pause there").is_some());
    player.tap("\u{1b}");
    assert!(player.find("Pause there").is_none() && player.find("Carry on").is_some());
}

#[test]
fn the_memory_can_be_changed_under_a_board() {
    let mut player = with_drawer();
    player.draw_glider();
    // The default allowance depends on the machine, so the test sets its own.
    player.app.world_mut().resource_mut::<Settings>().engine_mebibytes = 2048;
    player.resize(1280, 1000);
    player.press("2 GiB");
    player.press("512 MiB");
    assert_eq!(player.app.world().resource::<Settings>().engine_mebibytes, 512);
    assert_eq!(player.cells().len(), 5);
}

#[test]
fn the_colour_picker_changes_the_cells_colour() {
    let mut player = with_drawer();
    player.press("Look");
    let swatch = Vec2::new(1235.0, player.find("Live cells").unwrap().y);
    player.click(swatch);
    player.click(swatch + Vec2::new(-100.0, -150.0));
    // This click only closes the colour picker.
    player.click(MIDDLE);
    assert_ne!(
        player.app.world().resource::<Settings>().look().colours.alive,
        Settings::default().look().colours.alive
    );
    assert_eq!(player.cells(), []);
}

#[test]
fn a_picker_changes_one_of_the_player_s_own_colours_whatever_the_theme() {
    let mut player = Player::returning(super::storage::home_of_format(1));
    let own = player.app.world().resource::<Settings>().own_colours();
    player.open_page("Look");
    player.press("Paper");
    let swatch = Vec2::new(1235.0, player.find("Live cells").unwrap().y);
    player.click(swatch);
    player.click(swatch + Vec2::new(-100.0, -150.0));
    let now = player.app.world().resource::<Settings>().look().colours;
    assert_ne!(now.alive, own.alive);
    assert_eq!((now.old, now.fading, now.dead), (own.old, own.fading, own.dead));
}

#[test]
fn help_opens_and_esc_closes_one_thing_at_a_time() {
    let mut player = with_drawer();
    player.tap("?");
    assert!(
        ["Loneliness", "Survival", "Crowding", "Birth", "Clear the board"]
            .iter()
            .all(|words| player.find(words).is_some())
    );
    player.tap("\u{1b}");
    assert!(player.find("Birth").is_none() && player.find("Settings").is_some());
    player.tap("\u{1b}");
    assert!(player.find("Settings").is_none());
}

#[test]
fn a_hidden_interface_lets_clicks_through() {
    let mut player = Player::cleared();
    let button = player.find("Random").unwrap();
    player.tap("h");
    player.click(button);
    assert_eq!(player.cells().len(), 1);
}

#[test]
fn every_panel_survives_a_tiny_window() {
    let mut player = with_drawer();
    player.tap("e?");
    for (width, height) in [(40, 30), (1, 1), (0, 0), (1280, 720)] {
        player.resize(width, height);
        player.tap("rf");
    }
    assert!(player.find("Birth").is_some());
}
