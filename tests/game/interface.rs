//! The bars, the pages and the help, found by the words on screen.

use bevy::prelude::*;
use bevy_egui::egui::accesskit::{Action, ActionRequest, Live, Role, TreeId};
use lifelapse_core::Cell;

use super::player::{MIDDLE, Player, at};
use crate::{
    export::Finales,
    settings::Settings,
    ui::{PanelCommand, pages::Pages},
    view::ViewCommand,
};

fn with_settings() -> Player {
    let mut player = Player::cleared();
    player.open_page("Settings");
    player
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
    assert!(player.find("Generation 7").is_some() && player.find("Play").is_some());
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
    let mut player = with_settings();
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
    let mut player = with_settings();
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
    assert!(player.find("1 cell would be cut off.").is_some());
    player.press("Apply");
    assert_eq!((player.universe().rule().grid().size(), player.cells()), ([110, 40], vec![(0, 0)]));

    player.press("Infinite");
    assert_eq!(player.universe().rule().grid().size(), [0, 0]);
}

#[test]
fn the_sliders_set_density_speed_and_length() {
    let mut player = with_settings();
    player.slide("Random density", 1279.0);
    player.tap("r");
    assert_eq!(player.universe().population(), 128 * 72);

    player.slide("Length", 1279.0);
    assert_eq!(player.app.world().resource::<Settings>().video_seconds, 60);

    player.tap("⇞⇞");
    player.slide("Speed", 1279.0);
    assert!(player.find("As fast as possible").is_some());
}

#[test]
fn a_slider_takes_a_click_that_lasts_one_frame() {
    let mut player = with_settings();
    let slider = player.control("Length");
    player.click(slider.max - 3.0);
    assert_eq!(player.app.world().resource::<Settings>().video_seconds, 60);
}

#[test]
fn esc_closes_a_drop_down_and_leaves_its_page() {
    let mut player = with_settings();
    player.press("Carry on");
    assert!(player.find("Pause there").is_some());
    player.tap("\u{1b}");
    assert!(player.find("Pause there").is_none() && player.find("Carry on").is_some());
}

#[test]
fn the_memory_can_be_changed_under_a_board() {
    let mut player = with_settings();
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
fn the_sliders_change_the_cells_colour() {
    let mut player = Player::cleared();
    player.open_page("Look");
    for (slider, x) in [("Hue", 0.0), ("Saturation", 1279.0), ("Brightness", 1279.0)] {
        player.slide(slider, x);
    }
    assert_eq!(player.app.world().resource::<Settings>().look().colours.alive, [255, 0, 0]);
    assert_eq!(player.cells(), []);
}

#[test]
fn a_slider_changes_one_of_the_player_s_own_colours_whatever_the_theme() {
    let mut player = Player::returning(super::storage::home_of_format(1));
    let own = player.app.world().resource::<Settings>().own_colours();
    player.open_page("Look");
    player.press("Paper");
    player.slide("Hue", 1100.0);
    let now = player.app.world().resource::<Settings>().look().colours;
    assert_ne!(now.alive, own.alive);
    assert_eq!((now.old, now.fading, now.dead), (own.old, own.fading, own.dead));
}

#[test]
fn help_opens_and_esc_closes_one_thing_at_a_time() {
    let mut player = with_settings();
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
    let button = player.find("Menu").unwrap();
    player.tap("h");
    player.click(button);
    assert_eq!(player.cells().len(), 1);
}

#[test]
fn every_panel_survives_a_tiny_window() {
    let mut player = with_settings();
    player.tap("e?");
    for (width, height) in
        [(200, 200), (900, 200), (200, 900), (40, 30), (1, 1), (0, 0), (1280, 720)]
    {
        player.resize(width, height);
        for keys in ["\u{1b}rf", "\u{1b}n", "l", "\u{1b}", "?"] {
            player.tap(keys);
        }
    }
    assert!(player.find("Birth").is_some());
}

#[test]
fn the_interface_grows_and_shrinks_as_far_as_the_window_allows_and_is_remembered() {
    let mut player = Player::cleared();
    player.ctrl("++");
    assert_eq!((player.egui().zoom_factor(), player.find("15/s").is_some()), (1.25, true));
    player.click(at(3, 4));
    assert_eq!(player.cells(), [(3, 4)]);
    let mut player = Player::returning(player.quit());
    assert_eq!(player.egui().zoom_factor(), 1.25);
    for (keys, width, height, scale) in [
        ("=======", 1920, 1080, 2.5),
        ("", 360, 640, 1.1),
        ("-----", 360, 640, 0.75),
        ("0", 360, 640, 1.0),
    ] {
        player.resize(width, height);
        player.ctrl(keys);
        assert_eq!(player.egui().zoom_factor(), scale, "{keys}");
    }
    player.open_page("Settings");
    player.click_control("Smaller");
    assert!(player.find("90%").is_some());
}

#[test]
fn the_status_gives_a_scale_once_cells_are_under_a_pixel() {
    let mut player = Player::cleared();
    player.tap("[[[");
    assert!(!player.words().contains("pixel"));
    // The cells began ten pixels wide, and have been halved nine times.
    player.tap("[[[[[[");
    assert!(player.find("1 pixel = 51 cells").is_some(), "{}", player.words());
}

#[test]
fn go_to_takes_a_cell() {
    let mut player = Player::cleared();
    player.press("Go to…");
    player.tap("1e15, -45");
    player.tap("\n");
    assert_eq!(player.view().cell_at(player.view().area.center()), Cell::new(10_i64.pow(15), -45));
}

#[test]
fn long_words_and_a_pasted_torus_are_brought_into_view() {
    let mut player = Player::new();
    player.resize(360, 640);
    player.tap("tWolfeschlegelsteinhausen\n");
    player.tap("\n");
    let words = player.app.world().resource::<Finales>().of(player.board()).unwrap().frame();
    assert!(words.width() > 200 && player.view().shows(words));

    player.tap("c");
    player.ask(ViewCommand::CentreOn(Cell::new(5000, 5000)));
    player.paste("x = 3, y = 3, rule = B3/S23:T300,200\nbo$2bo$3o!");
    player.tap("\n");
    assert_eq!(player.cells().len(), 5);
    assert!(
        player.view().shows(player.universe().rule().grid().rect()),
        "{:?}",
        player.view().visible()
    );
}

#[test]
fn a_screen_reader_is_told_each_control_and_each_toast_and_can_press_a_button() {
    let mut player = Player::cleared();
    player.ctrl("a");
    let toast = player.read_aloud().into_iter().find(|(_, node)| node.live() == Some(Live::Polite));
    assert_eq!(toast.unwrap().1.value(), Some("There is nothing to select."));
    for page in Vec::from_iter(player.app.world().resource::<Pages>().all()) {
        player.ask(PanelCommand::OpenPage(page));
        player.settle();
        for (_, node) in player.read_aloud().iter().filter(|it| it.1.supports_action(Action::Focus))
        {
            let name = node
                .label()
                .or(node.value().filter(|_| node.role() == Role::Label))
                .unwrap_or_default();
            let is_spoken = name.contains(char::is_alphanumeric)
                && !name.contains(|it| ('\u{e000}'..'\u{f900}').contains(&it));
            assert!(is_spoken, "{}: {node:?}", page.name);
        }
    }
    let target_node = player.node("Random").0;
    let request =
        ActionRequest { action: Action::Click, target_node, target_tree: TreeId::ROOT, data: None };
    player.app.world_mut().write_message(bevy::a11y::ActionRequest(request));
    player.settle();
    assert!(player.cells().len() > 2500);
}
