//! What a new player gets, and the boards that they come back to.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::{collections::BTreeSet, fs};

use egui_phosphor::regular as icon;

use super::{
    player::{Player, at, plain_home},
    storage::{settings, show_recent},
};
use crate::{
    files::FileCommand,
    pace::{EVERY_FRAME, longest_sleep},
    ui::Slot,
};

fn effects(player: &Player) -> [bool; 2] {
    [settings(player).colour_by_age, settings(player).trails]
}

#[test]
fn a_fresh_install_has_age_and_trails_for_good_and_stored_settings_do_not_gain_them() {
    let mut player = Player::new();
    assert_eq!(effects(&player), [true; 2]);
    player.tap("g");
    assert_eq!(effects(&Player::returning(player.quit())), [true; 2]);
    assert_eq!(effects(&Player::returning(Player::new().quit())), [true; 2]);
    assert_eq!(effects(&Player::returning(plain_home())), [false; 2]);
}

#[test]
fn the_first_screen_names_the_five_controls_and_the_rest_arrives_when_it_is_wanted() {
    let bars = |player: &Player| {
        [Slot::Welcome, Slot::Timeline, Slot::Tools]
            .map(|it| player.arrangement().place(it).is_some())
    };
    let mut player = Player::new();
    assert!(["Space", "C", "R", "E"].iter().all(|key| player.find(key).is_some()));
    assert!(player.words().contains("Click the board"));
    assert_eq!(bars(&player), [true, false, false]);
    let view = player.view().view;
    player.tap(" ");
    assert_eq!(bars(&player), [true, true, false]);
    player.click(at(0, 0));
    assert_eq!((bars(&player), player.view().view), ([false, true, true], view));
}

#[test]
fn a_surprise_is_a_symmetric_soup_and_then_a_showpiece_running_and_can_be_undone() {
    let mut player = Player::opening("3o!");
    player.open_page("Surprise");
    player.saved_files();
    player.wait(0.2);
    let (cells, bounds) =
        (BTreeSet::from_iter(player.cells()), player.universe().snapshot().bounds().unwrap());
    let opposite = |&(x, y): &(i64, i64)| {
        (bounds.left + bounds.right - 1 - x, bounds.top + bounds.bottom - 1 - y)
    };
    assert!(player.generation() > 0 && cells.len() > 500);
    assert_eq!(BTreeSet::from_iter(cells.iter().map(opposite)), cells);

    player.open_page("Surprise");
    player.saved_files();
    assert!(
        lifelapse_core::library::named(player.board().about().name.as_ref().unwrap()).is_some()
    );
    player.ctrl("zzzz");
    assert_eq!(player.cells().len(), 3);
}

fn describe(player: &mut Player, name: &str, comment: &str) {
    player.tap(&"\u{8}".repeat(20));
    player.tap(name);
    player.press("What it is, or how you made it");
    player.tap(comment);
    player.press("Done");
}

#[test]
fn a_recent_board_is_named_and_described_and_both_go_into_its_saved_file() {
    let mut player = Player::cleared();
    player.draw_glider();
    player.tap("c");
    let mut player = Player::returning(player.quit());
    show_recent(&mut player);
    while longest_sleep(player.app.world()) == Some(EVERY_FRAME) {
        player.settle();
    }
    player.press(icon::DOTS_THREE);
    player.press("Name and describe");

    describe(&mut player, "Zoë's ship", "It flies.");
    player.await_words("It flies.");

    let mut player = Player::returning(player.quit());
    show_recent(&mut player);
    player.press("Zoë's ship");
    player.saved_files();
    let path = player.videos.path().join("ship.rle");
    player.ask(FileCommand::Save(path.clone()));
    player.saved_files();
    let saved = fs::read_to_string(path).unwrap();
    assert!(
        saved.contains("#N Zoë's ship\n#C It flies.\n") && saved.ends_with("bo$2bo$3o!\n"),
        "{saved}"
    );
}

#[test]
fn the_board_on_screen_keeps_the_name_that_it_is_given() {
    let mut player = Player::cleared();
    player.click(at(0, 0));
    let mut player = Player::returning(player.quit());
    player.open_page("Files");
    player.press("Name and describe it");
    describe(&mut player, "Dot", "Just one.");
    let about = Player::returning(player.quit()).board().about().clone();
    assert_eq!((about.name.as_deref(), about.comments), (Some("Dot"), vec!["Just one.".into()]));
}

#[test]
fn a_surprise_s_theme_is_not_stored() {
    let mut player = Player::opening("3o!");
    player.open_page("Look");
    player.press("Paper");
    let chosen = super::storage::settings(&player);
    player.open_page("Surprise");
    player.saved_files();
    assert!(super::storage::settings(&player).borrowed_theme.is_some());
    assert_eq!(super::storage::settings(&Player::returning(player.quit())), chosen);
}
