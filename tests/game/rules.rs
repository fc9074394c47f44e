//! The page for the rule and the grid, and playing under other rules.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::fs;

use bevy::prelude::*;
use lifelapse_core::Cell;

use super::{
    files::drop_file,
    player::{GLIDER, Player},
    storage::settings,
};
use crate::settings::Settings;

fn with_rule_page(pattern: &str) -> Player {
    let mut player = Player::opening(pattern);
    player.resize(1280, 1400);
    player.open_page("Rule");
    player
}

#[test]
fn a_preset_changes_the_rule_and_keeps_the_cells_and_the_grid() {
    let mut player = with_rule_page("x = 3, y = 1, rule = Life:T50,50\n3o!");
    player.press("Brian's Brain");
    assert_eq!((player.rule(), player.cells().len()), ("/2/3:T50,50".into(), 3));

    player.tap(".");
    player.wait(0.1);
    player.tap("⇞");
    player.press("HighLife");
    assert_eq!(player.last_toast(), "3 cells were in states that this rule lacks.");
}

#[test]
fn a_presets_density_goes_with_its_rule_and_the_players_own_stays() {
    let share_after_r = |player: &mut Player| {
        player.tap("r");
        let visible = player.view().view.visible();
        (100.0 * player.cells().len() as f64 / (visible.width() * visible.height()) as f64).round()
    };
    let mut player = with_rule_page("3o!");
    player.press("Seeds");
    assert_eq!(settings(&player).density, 0.02);
    player.ctrl("z");
    assert!((31.0..=39.0).contains(&share_after_r(&mut player)));

    player.press("Seeds");
    drop_file(&mut player, "blinker.rle", "x = 3, y = 1, rule = B3/S23\n3o!");
    assert_eq!((player.rule(), settings(&player).density), ("B3/S23".into(), 0.35));

    player.press("Seeds");
    player.app.world_mut().resource_mut::<Settings>().density = 0.8;
    player.ctrl("z");
    assert_eq!((player.rule(), settings(&player).density), ("B3/S23".into(), 0.8));
}

#[test]
fn a_toggle_flips_one_count() {
    let mut player = with_rule_page("o!");
    player.click_control("Birth with 6");
    assert_eq!(player.rule(), "B36/S23");
    player.click_control("Survival with 6");
    player.click_control("Birth with 6");
    assert_eq!(player.rule(), "B3/S236");
}

#[test]
fn the_field_says_what_is_wrong_and_applies_on_enter() {
    let mut player = with_rule_page("o!");
    player.click_control("Rule");
    player.tap("z");
    // The refused rule keeps the focus, so its C and R below are no shortcuts.
    player.tap("\n");
    assert!(player.find("That rule cannot run: there is no arrangement 3z.").is_some());
    player.tap("\u{8}c4r");
    assert_eq!((player.rule(), player.cells()), ("B3/S23".into(), vec![(0, 0)]));
    player.tap("\n");
    assert_eq!(player.rule(), "B3/S23c4r");
}

#[test]
fn a_torus_is_chosen_by_name_and_brings_a_glider_back() {
    let mut player = with_rule_page("#CXRLE Pos=0,0\nx = 3, y = 3, rule = Life:P8,8\nbo$2bo$3o!");
    player.press("Walls");
    player.press("Torus");
    player.press("Apply");
    assert_eq!(player.rule(), "B3/S23:T8,8");
    player.tap(&".".repeat(32));
    player.wait(0.6);
    assert_eq!((player.generation(), player.cells()), (32, GLIDER.into()));
}

const DRIFT: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
    var a={0,1,2}\nvar w={a}\nvar e={a}\na,w,e,w # from the west\n@NAMES\n2 second\n";

fn states(player: &Player) -> Vec<u8> {
    player.universe().snapshot().cells().unwrap().into_iter().map(|(_, state)| state).collect()
}

#[test]
fn marks_are_turned_on_and_off_and_the_population_ignores_them() {
    let mut player = Player::opening("3o!");
    player.tap("m.");
    player.wait(0.1);
    assert_eq!((player.rule(), states(&player)), ("LifeHistory".into(), vec![1, 2, 1, 2, 1]));
    assert_eq!(player.universe().population(), 3);
    player.tap("m");
    assert_eq!((player.rule(), states(&player)), ("B3/S23".into(), vec![1, 1, 1]));
    player.ctrl("z");
    player.arrive();
    assert_eq!(states(&player), [1, 2, 1, 2, 1]);
}

#[test]
fn marks_and_tables_are_pasted_shared_and_there_at_the_next_launch() {
    for (text, rule) in [
        ("x = 2, y = 1, rule = LifeHistory\nAB!".into(), "LifeHistory"),
        (format!("Mine:\n{DRIFT}\nx = 2, y = 1, rule = Drift\nAB!"), "Drift"),
    ] {
        let expected = (String::from(rule), vec![1, 2]);
        let mut player = Player::cleared();
        player.paste(&text);
        player.tap("\n");
        player.share_link();
        let mut friend = Player::cleared();
        friend.paste(&player.clipboard().clone());
        friend.saved_files();
        let later = Player::returning(player.quit());
        for player in [friend, later] {
            assert_eq!((player.rule(), states(&player)), expected);
        }
    }
}

#[test]
fn a_dropped_rule_is_kept_for_later_patterns_and_replaces_nothing_for_good() {
    let mut player = Player::cleared();
    drop_file(&mut player, "Drift.rule", DRIFT);
    assert_eq!(player.rule(), "Drift");
    player.paste(&DRIFT.replace("second", "other"));
    let home = player.quit();
    let kept = ["Drift.rule", "Drift.rule.earlier-1"]
        .map(|name| fs::read_to_string(home.path().join("rules").join(name)).unwrap());
    assert_eq!(kept, [DRIFT.replace("second", "other"), DRIFT.into()]);

    let mut player = Player::opening_in(home, "o!");
    drop_file(&mut player, "ship.rle", "x = 1, y = 1, rule = Drift\nB!");
    assert_eq!(player.universe().rule().name_of(2), Some("other"));
    drop_file(&mut player, "ship.rle", "x = 1, y = 1, rule = Adrift\nB!");
    assert!(player.last_toast().contains("there is no Adrift.rule in "), "{}", player.last_toast());
}

#[test]
fn the_brush_draws_in_a_swatch_or_in_the_state_that_is_pointed_at() {
    let mut player = Player::opening("x = 1, y = 1, rule = WireWorld\nB!");
    let [tail, empty, other] = [0, 2, 4].map(|x| player.view().middle_of(Cell::new(x, 0)));
    player.press("3");
    player.click(empty);
    player.point_at(tail);
    player.tap("k");
    player.click(other);
    assert_eq!(states(&player), [2, 3, 2]);
}

#[test]
fn a_click_flips_the_hexagon_that_it_is_in() {
    let mut player = Player::opening("x = 1, y = 1, rule = B2/S34H\no!");
    let (middle, width) = (player.view().middle_of(Cell::default()), player.view().cell_width());
    // The points lie just past the middle of each of the hexagon's six sides.
    for sixth in 0..6u8 {
        player.click(
            middle + Vec2::from_angle(f32::from(sixth) * std::f32::consts::FRAC_PI_3) * 0.6 * width,
        );
    }
    assert_eq!(player.cells(), [(-1, -1), (0, -1), (-1, 0), (0, 0), (1, 0), (0, 1), (1, 1)]);
}

#[test]
fn a_presets_button_opens_a_start_that_shows_it() {
    let mut player = with_rule_page("o!");
    player.resize(1280, 2400);
    player.click(Vec2::new(1280.0 - 30.0, player.find("Rule 30").unwrap().y + 8.0));
    player.saved_files();
    assert_eq!(
        (player.rule(), player.board().about().name.as_deref()),
        ("W30".into(), Some("Rule 30 triangle"))
    );
}
