//! Seeing what a part will do, snapping it, finding collisions, and the small tools.

use std::time::Duration;

use bevy::prelude::*;
use lifelapse_core::{Cell, library};

use super::{
    player::{GLIDER, Player, at},
    steps::perform,
};
use crate::{
    board::seek::SeekCommand,
    editing::{Brush, EditCommand, Figure, Placing},
    workbench::Foresight,
};

const EATER: &str = "x = 4, y = 4\n2o$obo$2bo$2b2o!";

/// Waits for the forecast of the part where it is now.
fn forecast(player: &mut Player) -> Option<String> {
    for _ in 0..6000 {
        player.settle();
        if player.app.world().resource::<Foresight>().is_up_to_date() {
            player.settle();
            return player.app.world().resource::<Foresight>().sentence();
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("no forecast came");
}

fn population_at(player: &mut Player, generation: u64) -> u128 {
    player.ask(SeekCommand::GoTo(generation));
    player.arrive();
    player.universe().population()
}

#[test]
fn the_forecast_follows_the_pointer_and_one_key_finds_the_place() {
    let mut player = Player::cleared();
    player.draw_glider();
    player.paste(EATER);
    player.point_at(at(22, 10));
    assert_eq!(forecast(&mut player).unwrap(), "It touches nothing");
    assert!(player.words().contains("It touches nothing\nRepeat time 14"), "{}", player.words());
    player.point_at(at(12, 14));
    let words = forecast(&mut player).unwrap();
    assert!(words.starts_with("It is hit by the glider"), "{words}");

    player.point_at(at(22, 12));
    player.tap("j");
    assert_eq!(forecast(&mut player).unwrap(), "It eats the glider");
    // A hand that trembles does not lose the place.
    player.click(at(23, 12));
    assert_eq!((player.cells().len(), population_at(&mut player, 500)), (12, 7));
    assert_eq!(forecast(&mut player), None);
}

#[test]
fn a_finger_snaps_a_part_and_puts_it_down() {
    let mut player = Player::opening(
        &library::named("Gosper glider gun")
            .unwrap()
            .pattern(None)
            .unwrap()
            .to_text(lifelapse_core::Format::RLE)
            .unwrap(),
    );
    player.hold_a_phone(390, 800);
    perform(&mut player, crate::view::ViewCommand::CentreOn(Cell::new(50, 40)));
    player.paste(EATER);
    player.press("Snap");
    assert_eq!(forecast(&mut player).unwrap(), "It eats the gliders");
    player.press("Put");
    assert_eq!(population_at(&mut player, 3000), population_at(&mut player, 6000));
}

#[test]
fn a_click_picks_one_object_and_a_second_takes_it_in_hand() {
    let mut player = Player::cleared();
    player.draw_glider();
    player.paste("x = 2, y = 2\n2o$2o!");
    player.click(at(7, 1));
    let block = [(6, 0), (7, 0), (6, 1), (7, 1)];
    let all = player.cells();
    player.tap("s");
    for _ in 0..2 {
        player.click(at(1, 2));
    }
    assert!(player.app.world().resource::<Placing>().is_some());
    player.tap("\u{1b}");
    assert_eq!(player.cells(), all);

    for place in [at(1, 2), at(1, 2), at(1, 21)] {
        player.click(place);
    }
    assert_eq!(player.cells(), [&block[..], &GLIDER.map(|(x, y)| (x, y + 20))].concat());
    player.ctrl("z");
    assert_eq!(player.cells(), all);
}

#[test]
fn the_collisions_of_a_selected_or_named_object_are_ready_to_put_down_and_are_remembered() {
    let mut player = Player::opening("x = 3, y = 3\nbo$obo$bo!");
    player.ctrl("a");
    player.press("More");
    player.press("How do I make this?");
    player.await_words("Click one to pick it up.");
    assert!(player.home.path().join("collisions/xs4_252.txt").exists());
    player.press("3 gliders leave a tub");
    player.click(player.view().area.min + 40.0);
    assert_eq!((player.cells().len(), population_at(&mut player, 300)), (19, 8));

    let mut player = Player::returning(player.quit());
    player.open_page("Collisions");
    player.await_words("EVERY COLLISION OF TWO GLIDERS");
    player.tap("tub\n");
    player.await_words("3 gliders leave a tub");
    player.tap("\u{1b}");
    player.open_page("Collisions");
    player.tap("gosper glider gun\n");
    assert!(player.words().contains("a target is a still life"), "{}", player.words());
}

#[test]
fn identify_gives_an_oscillators_figures_and_its_periods() {
    let mut player = Player::opening("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401");
    player.tap("i");
    player.await_words("Pulsar");
    let figures = "Population 48 to 72, heat 42.67, rotor 64, stator 24, volatility 0.73.";
    assert!(player.words().replace('\u{a0}', " ").contains(figures), "{}", player.words());
    player.press("Colour cells by their period");
    assert!(
        player.find("Period 1: 24 cells").is_some() && player.find("Period 3: 64 cells").is_some()
    );
}

#[test]
fn a_rectangle_is_drawn_flooded_inverted_shrunk_and_tiled() {
    let mut player = Player::cleared();
    let brush = |player: &mut Player, figure| {
        perform(player, EditCommand::SetBrush(Brush { figure, ..default() }))
    };
    brush(&mut player, Figure::Rectangle);
    player.drag(MouseButton::Left, at(5, 4), at(0, 0));
    assert_eq!(player.cells().len(), 18);
    brush(&mut player, Figure::Flood);
    player.click(at(2, 2));
    assert_eq!(player.cells().len(), 30);

    player.tap("s");
    player.drag(MouseButton::Left, at(-1, -1), at(12, 4));
    perform(&mut player, EditCommand::Tile);
    assert_eq!((player.cells().len(), player.cells()[6]), (60, (7, 0)));
    perform(&mut player, EditCommand::Shrink);
    perform(&mut player, EditCommand::Invert);
    assert_eq!(player.cells(), [0, 1, 2, 3, 4].map(|y| (6, y)));

    player.paste("x = 3, y = 3\nbo$2bo$3o!");
    player.press("AND");
    player.click(at(6, 1));
    player.step(1);
    let mut player = Player::returning(player.quit());
    assert_eq!(population_at(&mut player, 0), 4);
}
