//! Playing a duel at one screen.

use std::{fs, path::Path};

use bevy::prelude::State;
use lifelapse_core::{Cell, Pattern};
use lifelapse_duel::{Duel, Level, Move, Outcome, Position, Search, Side, Spot};

use super::player::{Player, new_home};
use crate::{
    board::seek::SeekCommand,
    duel::{DuelCommand, OpenDuel, Table},
    mode::Mode,
    view::PointedAt,
};

/// Each side has two blocks, which outlast any one kill, and a blinker.
const STEADY: &str = "2$2.2A3.2A3.3A$2.2A3.2A7$2.2B3.2B3.3B$2.2B3.2B!";

pub fn duel_from(generation: u64, cells: &str) -> Duel {
    let text = format!(
        "#CXRLE Pos=-9,-8 Gen={generation}\nx = 18, y = 16, rule = Immigration:P18,16\n{cells}"
    );
    Duel::new(Position::try_from(&text.parse::<Pattern>().unwrap().snapshot).unwrap())
}

pub fn table(player: &Player) -> &Table {
    player.app.world().resource()
}

fn moves(player: &Player) -> Vec<Vec<[i64; 2]>> {
    table(player).duel.moves().map(|(_, made)| made.coordinates()).collect()
}

fn challenge(player: &mut Player, duel: Duel, level: Level) {
    player.ask(OpenDuel::Challenge(duel, level, 1));
    player.settle();
}

fn click(player: &mut Player, cells: &[(i64, i64)]) {
    cells.iter().for_each(|&(x, y)| player.click(player.view().middle_of(Cell::new(x, y))));
}

/// Lets the computer think, and its move be shown.
pub fn await_turn(player: &mut Player) {
    player.settle();
    while table(player).sleep().is_some() {
        std::thread::sleep(std::time::Duration::from_millis(2));
        player.wait(0.2);
    }
    player.arrive();
    assert_eq!(player.universe().snapshot(), table(player).duel.position().snapshot());
}

#[test]
fn a_first_duel_teaches_each_move_by_touch_and_a_second_does_not() {
    let mut player = Player::new();
    player.hold_a_phone(360, 640);
    challenge(&mut player, duel_from(0, STEADY), Level::Easy);
    let tap = |player: &mut Player, owner: Option<Side>, nth: usize| {
        let position = *table(player).duel.position();
        let spot = Spot::all().filter(|&spot| position.owner(spot) == owner).nth(nth).unwrap();
        player.finger_tap(player.view().middle_of(spot.cell()));
    };
    assert!(player.words().contains("tap a big circle to kill it"), "{}", player.words());
    player.press("Pass");
    player.press("Play");
    assert!(moves(&player).is_empty());
    tap(&mut player, Some(Side::Second), 0);
    player.press("Play");
    await_turn(&mut player);

    assert!(player.words().contains("Now try a birth"), "{}", player.words());
    tap(&mut player, None, 0);
    tap(&mut player, Some(Side::First), 0);
    assert!(player.words().contains("one more of your squares"), "{}", player.words());
    tap(&mut player, Some(Side::First), 4);
    player.press("Play");
    await_turn(&mut player);

    player.press("Pass");
    player.press("Play");
    await_turn(&mut player);
    assert_eq!(Vec::from_iter(moves(&player).iter().step_by(2).map(Vec::len)), [1, 3, 0]);

    let mut player = Player::returning(player.quit());
    player.open_page("Duel");
    player.press("Medium computer");
    assert!(player.words().contains("to buy it with two"), "{}", player.words());
}

#[test]
fn the_counts_foretell_a_move_before_it_is_played() {
    let mut player = Player::cleared();
    challenge(&mut player, duel_from(2, STEADY), Level::Easy);
    let foretells = |player: &Player, own: u32, theirs: u32| {
        let words = player.words().replace(egui_phosphor::regular::ARROW_RIGHT, "to");
        assert!(words.contains(&format!("You 11 to {own}\nComputer 11 to {theirs}")), "{words}");
    };
    foretells(&player, 11, 11);
    click(&mut player, &[(4, 2)]);
    foretells(&player, 11, 8);
    click(&mut player, &[(4, 2)]);
    foretells(&player, 11, 11);
    // A lone newborn dies, a block that has lost two cells dies, and one that has lost one mends.
    click(&mut player, &[(8, -2), (-7, -6), (-6, -6)]);
    foretells(&player, 7, 11);
    click(&mut player, &[(-2, -6)]);
    foretells(&player, 11, 11);
    assert_eq!(player.universe().population(), 22);
    player.tap(" ");
    assert_eq!(moves(&player)[0], [[8, -2], [-6, -6], [-2, -6]]);
}

#[test]
fn two_players_need_only_the_keyboard() {
    let mut player = Player::cleared();
    for keys in ["/", "du", "\n", "\t", "\t", "\t", "\n"] {
        player.tap(keys);
    }
    assert!(player.words().contains("The squares move."), "{}", player.words());
    player.tap("\n");
    let position = *table(&player).duel.position();
    let target = Spot::all().find(|&spot| position.owner(spot).is_some()).unwrap().cell();
    let from = player.app.world().resource::<PointedAt>().cursor.unwrap();
    for (by, [back, on]) in [(target.x - from.x, ["←", "→"]), (target.y - from.y, ["↑", "↓"])]
    {
        (0..by.abs()).for_each(|_| player.tap(if by < 0 { back } else { on }));
    }
    ["\n", " ", " ", " "].into_iter().for_each(|key| player.tap(key));
    assert_eq!(moves(&player), [vec![[target.x, target.y]], vec![]]);
    player.ctrl("z");
    assert!(player.words().contains("The circles move."), "{}", player.words());
}

#[test]
fn a_hint_wins_and_taking_back_returns_to_the_players_turn() {
    let mut player = Player::cleared();
    challenge(&mut player, duel_from(2, "2$2.2A3.2A$2.2A3.2A7$12.3B!"), Level::Easy);
    player.press("Hint");
    await_turn(&mut player);
    player.press("Play");
    await_turn(&mut player);
    assert!(player.words().contains("You won!"), "{}", player.words());
    player.open_page("Duel");
    assert!(player.words().contains("You won 1 (1 with help), lost 0"), "{}", player.words());

    challenge(&mut player, duel_from(2, STEADY), Level::Medium);
    for _ in 0..2 {
        player.tap("  ");
        await_turn(&mut player);
    }
    let before = moves(&player);
    player.press("Take back");
    await_turn(&mut player);
    assert_eq!((before.len(), moves(&player)), (4, before[..2].to_vec()));
}

#[test]
fn a_lost_duel_is_reviewed_replayed_and_filmed() {
    let mut player = Player::cleared();
    challenge(&mut player, duel_from(2, "2$2.3A7$10.3B!"), Level::Hard);
    player.tap("  ");
    await_turn(&mut player);
    assert_eq!(table(&player).outcome(), Some(Outcome::Win(Side::Second)));
    assert_eq!(player.board().landmarks, Some(vec![2]));
    player.press("Move 3 cost most");
    assert!(player.words().contains("Move 3: You passed."), "{}", player.words());

    // The board stops at the duel's end, however it is asked to go on.
    player.press("Replay");
    player.wait(3.0);
    player.tap("..");
    player.ask(SeekCommand::GoTo(50));
    await_turn(&mut player);
    player.tap("e");
    assert_eq!(player.saved_files().len(), 1);
    player.press("Take back");
    player.tap("  ");
    await_turn(&mut player);
    player.open_page("Duel");
    assert!(player.words().contains("You won 0, lost 2"), "{}", player.words());
    player.tap("\u{1b}");
    player.press("Again");
    assert_eq!(table(&player).record.own_side(), Side::Second);
}

#[test]
fn a_duel_survives_a_restart_and_leaves_the_players_board_alone() {
    let mut player = Player::opening("b2o$2o$bo!");
    let own = player.universe().snapshot();
    challenge(&mut player, Duel::new(Position::start(4)), Level::Hard);
    player.ask(DuelCommand::SkipLessons);
    player.tap("  ");
    // The game is closed while the computer may still be thinking.
    let mut player = Player::returning(player.quit());
    assert_eq!(
        (player.universe().snapshot(), *player.app.world().resource::<State<Mode>>().get()),
        (own, Mode::FreePlay)
    );
    player.press("Carry on with it");
    await_turn(&mut player);
    let mut expected = Duel::new(Position::start(4));
    expected.play(Move::Pass).unwrap();
    expected.play(Search::new(expected.position(), Level::Hard, 1).unwrap().finish()).unwrap();
    assert_eq!(table(&player).duel, expected);

    player.press("Leave");
    player.open_page("Duel");
    player.click_control("Give up");
    assert!(player.words().contains("You won 0, lost 1"), "{}", player.words());
    player.press("Keep playing it");
    assert!(!player.words().contains("lost 1"), "{}", player.words());
}

#[test]
fn format_1_opens_whole() {
    let (sample, home) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/format-1"), new_home());
    fs::copy(sample.join("duels.toml"), home.path().join("duels.toml")).unwrap();
    let mut player = Player::returning(home);
    player.open_page("Duel");
    assert!(
        player.words().contains("You won 1 (1 with help), lost 0, drew 0."),
        "{}",
        player.words()
    );
    player.press("Their move, by link");
    assert_eq!(moves(&player), [[[0, 0]]]);
}
