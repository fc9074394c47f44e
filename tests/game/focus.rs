//! What has the keys, and playing with the keyboard alone.

use bevy::{
    input::{ButtonState, keyboard::Key},
    prelude::*,
};
use bevy_egui::egui::{self, accesskit::Action};

use super::player::{Player, at};
use crate::{
    editing::Placing,
    export::ExportDialog,
    puzzles::{Attempt, OpenPuzzle},
    settings::Settings,
};

/// The name of the control that has the focus.
fn focused(player: &mut Player) -> String {
    let id = player.egui().memory(egui::Memory::focused).map(|id| id.accesskit_id());
    let node = player.read_aloud().into_iter().find(|(other, _)| Some(*other) == id);
    node.and_then(|(_, node)| node.label().map(Into::into)).unwrap_or_default()
}

#[track_caller]
fn tab_to(player: &mut Player, name: &str) {
    for _ in 0..80 {
        if focused(player).starts_with(name) {
            return;
        }
        player.tap("\t");
    }
    panic!("Tab never reaches {name:?}");
}

/// Tabs to the control whose name starts with `name`, and presses Enter.
#[track_caller]
fn enter(player: &mut Player, name: &str) {
    tab_to(player, name);
    player.tap("\n");
}

#[test]
fn a_dialog_has_the_keys_from_the_moment_that_it_is_asked_for() {
    for (opening, title) in [("E", "Export"), ("?", "The Game of Life")] {
        for is_at_once in [true, false] {
            let mut player = Player::opening("3o!");
            player.key(KeyCode::ShiftLeft, Key::Shift, ButtonState::Pressed, false);
            player.type_in(opening);
            player.key(KeyCode::ShiftLeft, Key::Shift, ButtonState::Released, false);
            if !is_at_once {
                player.settle();
            }
            player.tap("Marc .");
            player.wait(0.3);
            assert_eq!(
                (player.rule(), player.cells().len(), player.generation()),
                ("B3/S23".into(), 3, 0)
            );
            assert!(player.find(title).is_some());
            player.tap("\u{1b}c");
            assert_eq!(player.cells(), []);
        }
    }
}

#[test]
fn the_help_scrolls_by_key_and_the_board_behind_it_stays_still() {
    let mut player = Player::opening("3o!");
    let view = player.view().view;
    player.tap("?");
    let top = player.find("PLAYING").unwrap().y;
    player.key(KeyCode::ArrowDown, Key::ArrowDown, ButtonState::Pressed, false);
    player.wait(0.1);
    assert!(player.find("PLAYING").unwrap().y < top && player.view().view == view);
    player.tap("⇲");
    assert!(player.find("Erase outside").is_some() && player.find("Loneliness").is_none());
    player.tap("⇱");
    assert!(player.find("Loneliness").is_some());
}

#[test]
fn a_double_click_on_a_dialogs_button_reaches_nothing_beneath() {
    // On a phone the button is where the menu's is about to be.
    for (width, height) in [(1280, 720), (360, 640)] {
        let mut player = Player::cleared();
        player.draw_glider();
        player.resize(width, height);
        player.shift(|player| player.tap("E"));
        player.press("One PNG");
        let button = player.find("Make it").unwrap();
        player.click(button);
        player.wait(0.15);
        player.click(button);
        assert_eq!((player.cells().len(), player.find("Puzzles")), (5, None));
        player.wait(0.5);
        player.click(button);
        assert!(player.cells().len() == 6 || player.find("Puzzles").is_some());
    }
}

#[test]
fn a_double_click_on_a_control_that_goes_away_or_changes_counts_once() {
    let double_click = |player: &mut Player, name| {
        let place = player.control(name).center();
        player.click(place);
        player.wait(0.15);
        player.click(place);
        player.wait(0.5);
    };
    let mut player = Player::cleared();
    double_click(&mut player, "Close");
    player.paste("3o!");
    double_click(&mut player, "Cancel");
    player.paste("no pattern");
    double_click(&mut player, "Dismiss");
    assert_eq!(player.cells(), []);

    player.ask(OpenPuzzle::First);
    player.settle();
    double_click(&mut player, "Hint");
    let attempt = player.app.world().resource::<Attempt>();
    assert!(attempt.has_hint && attempt.drawing.is_empty());
}

#[test]
fn an_open_list_keeps_the_arrows_and_gives_the_focus_back() {
    let mut player = Player::opening("3o!");
    player.shift(|player| player.tap("E"));
    let size = |player: &Player| player.app.world().resource::<ExportDialog>().spec().unwrap().size;
    assert_eq!(size(&player), [1920, 1080]);
    enter(&mut player, "Size");
    for (keys, name) in [("↓", "4K"), ("↓↓↓↓", "Vertical"), ("→", "Vertical"), ("↑", "Square")]
    {
        player.tap(keys);
        assert!(focused(&mut player).starts_with(name), "{}", focused(&mut player));
    }
    player.tap("\u{1b}");
    assert_eq!((focused(&mut player), size(&player)), ("Size".into(), [1920, 1080]));
    ["\n", "↑", "\n"].into_iter().for_each(|key| player.tap(key));
    assert_eq!((focused(&mut player), size(&player)), ("Size".into(), [1280, 720]));
}

#[test]
fn letters_in_the_menu_go_to_the_entry_that_they_start() {
    let mut player = Player::opening("3o!");
    ["/", "r", "u"].into_iter().for_each(|key| player.tap(key));
    assert_eq!(focused(&mut player), "Rule");
    player.wait(1.1);
    player.tap("Set");
    player.tap("\n");
    assert!(player.find("Interface size").is_some() && player.cells().len() == 3);
}

#[test]
fn closing_the_export_dialog_lets_a_running_board_run_on() {
    for (mut player, runs) in [(Player::new(), true), (Player::opening("3o!"), false)] {
        player.shift(|player| player.tap("E"));
        player.wait(0.3);
        player.tap("\u{1b}");
        assert_eq!(player.generation(), 0);
        player.wait(0.3);
        assert_eq!(player.generation() > 0, runs);
    }
}

#[test]
fn enter_in_the_librarys_search_picks_the_first_match() {
    for keys in [
        &["lacorn\n"][..],
        &["l", "acorn", "\n"],
        &["l", "zzz", "\n", "\u{8}\u{8}\u{8}acorn", "\n"],
    ] {
        let mut player = Player::cleared();
        keys.iter().for_each(|keys| player.tap(keys));
        assert!(player.app.world().resource::<Placing>().is_some(), "{keys:?}");
        player.tap("\n");
        assert_eq!(player.cells().len(), 7);
    }
}

#[test]
fn a_bracket_zooms_about_the_board_when_the_pointer_is_on_a_panel() {
    let mut player = Player::cleared();
    player.open_page("Settings");
    let middle = player.view().area.center();
    let cell = player.view().cell_at(middle);
    player.tap("]]");
    assert_eq!((player.view().cell_at(middle), player.view().cell_width()), (cell, 40.0));
}

#[test]
fn ctrl_c_on_selected_text_copies_that_and_claims_nothing_else() {
    let mut player = Player::opening("bo$2bo$3o!");
    player.tap("i");
    player.await_words("xq4_153");
    let code = player.find("xq4_153").unwrap();
    player.drag(MouseButton::Left, code - Vec2::X * 25.0, code + Vec2::X * 60.0);
    player.ctrl("c");
    assert_eq!((player.clipboard().clone(), player.last_toast()), (String::new(), ""));
    player.click(at(-40, 10));
    player.ctrl("c");
    assert_eq!(player.last_toast(), "Copied 6 cells as RLE.");
}

#[test]
fn tab_goes_from_the_board_along_the_bars_and_round_again() {
    let mut player = Player::new();
    let stops = Vec::from_iter((0..11).map(|_| {
        player.tap("\t");
        focused(&mut player)
    }));
    let bars =
        ["Pause", "Clear", "Random", "Video", "Slower", "Faster", "Menu", "Take the tour", "Close"];
    assert!(stops[0].starts_with("The board") && stops[1..10] == bars, "{stops:?}");
    tab_to(&mut player, "The board");
    // Enter shows the cursor without Tab, which must then go on from the board.
    ["\u{1b}", "\n", "\t"].into_iter().for_each(|key| player.tap(key));
    assert_eq!(focused(&mut player), "Pause");
}

#[test]
fn tab_reaches_every_control_of_a_page_and_scrolls_to_it() {
    let mut player = Player::cleared();
    player.resize(360, 640);
    player.tap("/");
    enter(&mut player, "Settings");
    let controls = player
        .read_aloud()
        .iter()
        .filter(|it| it.1.supports_action(Action::Focus) && !it.1.is_disabled())
        .count();
    let mut reached = std::collections::HashSet::new();
    for _ in 0..controls + 2 {
        if let Some(id) = player.egui().memory(egui::Memory::focused) {
            let control = player.egui().read_response(id).unwrap();
            assert!(
                control.interact_rect.height() > control.rect.height() - 1.0,
                "{}",
                focused(&mut player)
            );
            reached.insert(id);
        }
        player.tap("\t");
    }
    assert!(controls > 15 && reached.len() == controls, "{} of {controls}", reached.len());
}

#[test]
fn sliders_lists_and_checkboxes_are_worked_by_key() {
    let mut player = Player::cleared();
    player.tap("/");
    enter(&mut player, "Settings");
    tab_to(&mut player, "Random density");
    player.tap("→");
    enter(&mut player, "When it settles");
    enter(&mut player, "Pause there");
    assert_eq!(focused(&mut player), "When it settles");
    enter(&mut player, "Save the frames");
    let settings = player.app.world().resource::<Settings>();
    assert_eq!((settings.density, settings.save_frames), (0.37, true));
    assert_eq!(settings.when_settled, crate::settings::WhenSettled::Pause);
}

#[test]
fn the_cursor_draws_selects_and_takes_the_view_along() {
    let mut player = Player::cleared();
    let start = player.view().visible().centre();
    let cells = |cells: &[(i64, i64)]| {
        Vec::from_iter(cells.iter().map(|(x, y)| (start.x + x, start.y + y)))
    };
    player.tap("\n\n→\n→\n↓\n\n");
    assert_eq!(player.cells(), cells(&[(0, 0), (1, 0), (2, 0)]));
    player.shift(|player| player.type_in("←↑"));
    player.tap("↓↓\n");
    assert_eq!(player.cells(), cells(&[(0, 0), (1, 2), (2, 2)]));
    player.tap(&("→".repeat(200) + "\n"));
    assert!(player.cells().contains(&(start.x + 201, start.y)));
    assert!(player.view().visible().contains(start.offset(201, 0)));
}

#[test]
fn a_puzzle_is_found_and_solved_with_the_keyboard_alone() {
    for (width, height) in [(1280, 720), (360, 640)] {
        let mut player = Player::new();
        player.resize(width, height);
        player.tap("/");
        enter(&mut player, "Puzzles");
        enter(&mut player, "Keep a cell alive");
        player.tap("\n←\n→→\n");
        assert_eq!(player.cells(), [(1, 2), (2, 2), (3, 2)]);
        player.tap(" ");
        while !player.app.world().resource::<Attempt>().is_solved() {
            player.wait(0.1);
            assert!(player.generation() < 50);
        }
        player.settle();
        player.tap("\n");
        assert_ne!(player.app.world().resource::<Attempt>().puzzle.name, "survive");
        enter(&mut player, "Leave");
        assert!(player.cells().len() > 2500);
    }
}
