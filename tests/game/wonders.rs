//! The shelf of wonders, building words with gliders, and the adder's switches.

use std::time::Duration;

use lifelapse_core::{Cell, CellRect, Rule, Soup};
use lifelapse_film::words;
use lifelapse_wonders::adder::Adder;

use super::{
    player::{Player, at},
    steps::{offered, perform},
};
use crate::{
    board::seek::SeekCommand, commentary::TourCommand, files::link::LinkCommand, pace::under_way,
    wonders::WonderCommand,
};

/// A link to the fleet for a glider, in format 1.
const STORED_LINK: &str = "#b1=eJxLTs3JKVawVVCqABLGOgqVEKqoNCcVyHIy1g82Mo7JS8pXMQJi43xFJS4AVR8NAg";

/// Waits until the board has this name.
fn await_board(player: &mut Player, name: &str) {
    for _ in 0..12_000 {
        player.settle();
        if player.board().about().name.as_deref() == Some(name) {
            return player.settle();
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("{name} did not open: {}", player.words());
}

fn link_of(player: &mut Player) -> String {
    perform(player, LinkCommand::Copy);
    format!("#{}", player.clipboard().split_once('#').unwrap().1)
}

fn population_at(player: &mut Player, generation: u64) -> u128 {
    perform(player, TourCommand::End);
    player.ask(SeekCommand::GoTo(generation));
    player.arrive();
    player.universe().population()
}

#[test]
fn one_button_builds_words_and_their_link_holds_only_the_words() {
    let mut player = Player::cleared();
    player.tap("t");
    player.tap("Zoë 1\n");
    player.click(at(0, 0));
    player.press("Build it");
    await_board(&mut player, "Zoë 1, built by gliders");
    let link = link_of(&mut player);
    assert_eq!(link, "#built=Zo%C3%AB%201");

    let cells = words::pattern("Zoë 1", 16, Rule::LIFE).unwrap().snapshot.population();
    let mut friend = Player::cleared();
    friend.paste(&link);
    await_board(&mut friend, "Zoë 1, built by gliders");
    assert_eq!([0, 5000].map(|it| population_at(&mut friend, it)), [10 * cells, 4 * cells]);
}

#[test]
fn a_drawing_is_built_and_its_link_holds_the_drawing() {
    let mut player = Player::cleared();
    player.draw_glider();
    player.open_page("Wonders");
    player.press("Build yours");
    player.press("This board");
    await_board(&mut player, "A picture, built by gliders");
    assert_eq!(player.last_toast(), "Your own board is kept: Undo brings it back.");
    while offered(&player, "Send a link").is_none() {
        player.wait(1.0);
    }
    let link = link_of(&mut player);
    assert!(link.starts_with("#b1="));
    for link in [&link, STORED_LINK] {
        let mut friend = Player::cleared();
        friend.paste(link);
        await_board(&mut friend, "A picture, built by gliders");
        assert_eq!(population_at(&mut friend, 1000), 20);
    }
    player.ctrl("z");
    player.ctrl("z");
    player.arrive();
    assert_eq!(player.universe().population(), 5);
}

#[test]
fn the_adders_digits_can_be_pressed_even_after_a_restart() {
    let mut player = Player::cleared();
    player.open_page("Wonders");
    player.press("A machine that adds");
    await_board(&mut player, "A machine that adds");
    assert_eq!(link_of(&mut player), "#wonder=adder");
    perform(&mut player, TourCommand::GoTo(usize::MAX));
    player.arrive();
    player.wait(2.0);
    assert!(player.find("= 12").is_some(), "{}", player.words());

    let adder = Adder::get().unwrap();
    for (input, bit, sum) in [(0, 3, "= 20"), (1, 0, "= 19")] {
        player = Player::returning(player.quit());
        player.step(7);
        player.click(player.view().middle_of(adder.inputs[input][bit].label()));
        player.tap(" ");
        let later = player.generation() + Adder::DELAY;
        population_at(&mut player, later);
        assert!(player.find(sum).is_some(), "{}", player.words());
    }
}

#[test]
fn the_adders_digits_stay_in_sight_on_a_phone() {
    let mut player = Player::new();
    player.hold_a_phone(360, 640);
    player.paste("#wonder=adder");
    await_board(&mut player, "A machine that adds");
    perform(&mut player, TourCommand::GoTo(usize::MAX));
    player.arrive();
    player.wait(2.0);
    let inputs = &Adder::get().unwrap().inputs;
    player.click(player.view().middle_of(inputs[0][3].label()));
    assert!(inputs[0][3].eater.iter().all(|&cell| player.universe().state(cell) == 0));
    player.wait(0.5);
    let view = player.view();
    assert!(inputs.iter().flatten().all(|it| view.area.contains(view.middle_of(it.label()))));
    player.click(view.middle_of(inputs[1][0].label()));
    assert!(!player.words().contains("Zoom in to draw"));

    let later = player.generation() + Adder::DELAY;
    population_at(&mut player, later);
    let mut friend = Player::cleared();
    friend.paste(&link_of(&mut player));
    await_board(&mut friend, "A machine that adds");
    friend.wait(0.2);
    assert!(friend.find("= 19").is_some(), "{}", friend.words());
}

#[test]
fn a_long_planning_is_shown_and_is_given_up_for_another_board() {
    let picture = Soup::new(CellRect::around(Cell::default(), 220, 220), 1.0, 0);
    let picture = picture.generate(Rule::LIFE).unwrap();
    let ways_out: [fn(&mut Player); 2] = [|it| it.press("Cancel"), |it| it.tap("r")];
    for leave in ways_out {
        let mut player = Player::cleared();
        player.ask(WonderCommand::Build(picture.clone(), None));
        player.await_words("Planning the gliders' paths…");
        leave(&mut player);
        player.settle();
        assert!(!under_way(player.app.world()).contains(&"Building".into()));
        assert!(!player.words().contains("Planning") && player.board().about().name.is_none());
    }
}

#[test]
fn after_a_wonder_the_five_controls_play_life_again() {
    for (query, name) in [("computer", "A machine that adds"), ("wire clock", "A clock of wire")] {
        let mut player = Player::cleared();
        player.tap("l");
        player.tap(query);
        player.press(name);
        await_board(&mut player, name);
        perform(&mut player, TourCommand::GoTo(usize::MAX));
        player.wait(2.0);
        player.tap("c");
        if let Some(command) = offered(&player, "Back to Life") {
            perform(&mut player, command);
        }
        player.click(at(0, 9));
        assert_eq!((player.rule(), player.universe().population()), ("B3/S23".into(), 1), "{name}");
    }
}
