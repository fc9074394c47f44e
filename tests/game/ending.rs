//! Endings that leave no further frame, such as Cmd+Q and a closing tab.

use std::time::Duration;

use super::{
    player::{GLIDER, Home, Player, at, list},
    storage::{autosave, finish_saving},
};
use crate::{
    settings::Settings,
    storage::{Autosave, Store},
};

/// Lets a moment pass in which nothing is saved in the ordinary way.
fn linger(player: &mut Player) {
    finish_saving(player);
    while player.app.world().resource::<Autosave>().time_to_next() == Some(Duration::ZERO) {
        player.frame_of(Duration::ZERO);
    }
}

/// Drops the game's resources with no further frame, as Bevy does when winit's event loop ends.
fn end_abruptly(player: &mut Player) -> Home {
    linger(player);
    player.app.world_mut().clear_all();
    player.home.clone()
}

fn boards(home: &Home) -> usize {
    list(&home.path().join("boards")).len()
}

#[test]
fn the_board_its_start_and_the_settings_are_saved() {
    let mut player = Player::cleared();
    player.draw_glider();
    player.step(8);
    player.click(at(20, 20));
    player.tap("g]");
    let view = player.view().view;

    let mut player = Player::returning(end_abruptly(&mut player));
    let mut expected = GLIDER.map(|(x, y)| (x + 2, y + 2)).to_vec();
    expected.push((20, 20));
    assert_eq!((player.cells(), player.generation(), player.view().view), (expected, 8, view));
    assert!(!player.app.world().resource::<Settings>().grid_lines);

    // The board still has exactly one file, whether or not it has changed since.
    assert_eq!(boards(&end_abruptly(&mut player)), 1);
    let mut player = Player::returning(player.home);
    player.step(1);
    assert_eq!(boards(&end_abruptly(&mut player)), 1);
    assert_eq!(Player::returning(player.home).generation(), 9);
}

#[test]
fn a_video_is_finished() {
    let mut player = Player::new();
    player.wait(1.0);
    player.tap(" e");
    end_abruptly(&mut player);
    let [video] = &list(player.videos.path())[..] else { panic!("expected one video") };
    assert_eq!(video.extension().unwrap(), "mp4");
}

/// A game goes on after a rescue when a hidden tab is shown again.
#[test]
fn the_game_can_go_on_after_a_rescue() {
    let mut player = Player::cleared();
    player.draw_glider();
    linger(&mut player);
    player.app.world().resource::<Store>().rescue.save_now();
    assert_eq!(boards(&player.home), 1);

    player.step(4);
    autosave(&mut player);
    let other = Player::returning(player.home.clone());
    assert_eq!((other.generation(), boards(&other.home)), (4, 1));
}

#[test]
fn undoing_what_a_rescue_has_stored_is_stored_too() {
    let mut player = Player::cleared();
    player.draw_glider();
    autosave(&mut player);
    player.click(at(20, 20));
    player.tap("g");
    linger(&mut player);
    player.app.world().resource::<Store>().rescue.save_now();

    player.ctrl("z");
    player.tap("g");
    let player = Player::returning(end_abruptly(&mut player));
    assert_eq!(player.cells(), GLIDER);
    assert!(player.app.world().resource::<Settings>().grid_lines);
}
