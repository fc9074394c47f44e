//! Playing a duel by sending links.

use lifelapse_duel::{LINK, Side};

use super::{
    duel::{await_turn, table},
    player::Player,
};
use crate::{duel::Table, files::link::fragment, storage::Store};

fn receive(player: &mut Player, link: &str) {
    player.paste(link);
    player.saved_files();
}

/// Passes, and returns the link to send.
fn pass_and_send(player: &mut Player) -> String {
    await_turn(player);
    player.tap("  ");
    player.press("Send");
    player.clipboard().clone()
}

fn link_to(moves: &str) -> String {
    let start = "#CXRLE Pos=0,0\\nx = 7, y = 2, rule = Immigration:P18,16\\n2A3.2B$2A3.2B!";
    let text = format!("start = \"{start}\"\nmoves = {moves}");
    fragment::pack(LINK, &toml_edit::de::from_str::<lifelapse_duel::Written>(&text).unwrap())
        .unwrap()
}

#[test]
fn two_players_take_turns_and_an_old_link_loses_no_move() {
    let [mut one, mut other] = [(); 2].map(|()| Player::cleared());
    one.open_page("Duel");
    one.press("Someone far away");
    let first = pass_and_send(&mut one);
    receive(&mut one, &first);
    assert!(!table(&one).is_players_turn(), "the sender cannot move for the other side");

    receive(&mut other, &format!("Your turn! https://example.org/life/{first}. See you"));
    assert!(other.words().contains("Move 1: They passed."), "{}", other.words());
    assert_eq!(table(&other).record.own_side(), Side::Second);
    let second = pass_and_send(&mut other);
    other.ctrl("z");
    assert_eq!(other.last_toast(), "A move by link cannot be taken back.");

    let mut one = Player::returning(one.quit());
    receive(&mut one, &second);
    receive(&mut one, &first);
    assert!(one.last_toast().contains("gone further"), "{}", one.last_toast());
    assert_eq!(table(&one).duel, table(&other).duel);
    assert!(table(&one).is_players_turn());
}

#[test]
fn an_illegal_or_damaged_link_is_refused_with_the_cause() {
    let (mut player, good) = (Player::cleared(), link_to("[[[0, 0]], []]"));
    for (link, cause) in [
        (link_to("[[], [[3, 3]]]"), "move 2 is illegal: it kills an empty cell"),
        (good[..good.len() - 3].into(), "it is damaged or cut short"),
        (format!("{}x{}", &good[..30], &good[30..]), "it is damaged or cut short"),
    ] {
        receive(&mut player, &link);
        assert_eq!(player.last_toast(), format!("Sorry, the link cannot be opened: {cause}."));
        assert!(!player.app.world().contains_resource::<Table>());
    }
    receive(&mut player, &good);
    pass_and_send(&mut player);
    receive(&mut player, &link_to("[[], [], [], []]"));
    assert!(player.last_toast().contains("its moves differ"), "{}", player.last_toast());
}

#[test]
fn someone_elses_finished_duel_is_no_part_of_the_record() {
    let mut player = Player::cleared();
    receive(&mut player, &link_to("[[[-8, -8], [0, 0], [0, 1]]]"));
    await_turn(&mut player);
    assert!(player.words().contains("Circles won!"), "{}", player.words());
    player.open_page("Duel");
    assert!(!player.words().contains("You won"), "{}", player.words());
}

#[test]
fn leaving_an_old_tab_keeps_the_moves_of_a_newer_one() {
    let mut old = Player::cleared();
    receive(&mut old, &link_to("[[]]"));
    pass_and_send(&mut old);
    old.app.world().resource::<Store>().rescue.save_now();
    let mut new = Player::returning(old.home.clone());
    receive(&mut new, &link_to("[[], [], []]"));
    pass_and_send(&mut new);
    drop(new.quit());

    old.press("Leave");
    let mut last = Player::returning(old.quit());
    receive(&mut last, "#duel");
    assert_eq!(table(&last).duel.moves().len(), 4);
}
