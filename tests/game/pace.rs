//! The window sleeps unless some work has registered itself.

use std::time::Duration;

use super::player::Player;
use crate::pace::{EVERY_FRAME, SHORT_SLEEP, longest_sleep};

fn sleep(player: &Player) -> Option<Duration> {
    longest_sleep(player.app.world())
}

/// Lets time pass until every toast has gone and everything is saved.
#[track_caller]
fn await_rest(player: &mut Player) {
    for _ in 0..2000 {
        player.frame_of(Duration::from_secs(1));
        if sleep(player).is_none() {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("the window stays awake, with a sleep of {:?}", sleep(player));
}

#[test]
fn work_keeps_the_window_awake_only_while_it_lasts() {
    let mut player = Player::opening("2o$2o!");
    player.open_page("Search");
    await_rest(&mut player);

    player.press("Start searching");
    assert_eq!(sleep(&player), Some(SHORT_SLEEP));
    player.press("Stop");
    await_rest(&mut player);

    player.tap(" ");
    assert_eq!(sleep(&player), Some(EVERY_FRAME));
    player.tap(" ");
    await_rest(&mut player);
}
