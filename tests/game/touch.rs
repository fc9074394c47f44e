//! Fingers.

use bevy::{
    input::touch::TouchPhase::{self, *},
    prelude::*,
};

use super::player::{Player, at};

/// Sends each touch in a frame of its own.
pub fn touch(player: &mut Player, touches: &[(u64, TouchPhase, Vec2)]) {
    for &(id, phase, position) in touches {
        player.send(TouchInput { id, phase, position, window: player.window, force: None });
        player.settle();
    }
}

#[test]
fn a_tap_flips_the_cell_that_it_began_on_and_a_drag_draws() {
    let mut player = Player::cleared();
    let slipped = at(0, 0) + Vec2::X * 6.0;
    touch(&mut player, &[(1, Started, at(0, 0)), (1, Moved, slipped), (1, Ended, slipped)]);
    touch(
        &mut player,
        &[(2, Started, at(0, 5)), (2, Moved, at(2, 5)), (2, Moved, at(3, 5)), (2, Ended, at(3, 5))],
    );
    assert_eq!(player.cells(), [(0, 0), (0, 5), (1, 5), (2, 5), (3, 5)]);
}

#[test]
fn two_fingers_keep_their_cells_beneath_them_and_leave_none() {
    for early_drift in [0, 3] {
        let mut player = Player::cleared();
        let first = at(-10 + early_drift, 0);
        touch(&mut player, &[(1, Started, at(-10, 0)), (1, Moved, first), (2, Started, at(10, 0))]);
        let held = [first, at(10, 0)].map(|point| player.view().cell_at(point));
        let ends = [at(-30, 9), at(20, 9)];
        touch(&mut player, &[(1, Moved, ends[0]), (2, Moved, ends[1])]);
        assert_eq!(ends.map(|point| player.view().cell_at(point)), held);
        touch(&mut player, &[(2, Ended, ends[1]), (1, Moved, at(0, 0)), (1, Ended, at(0, 0))]);
        assert_eq!(player.cells(), []);
    }
}

#[test]
fn a_finger_presses_buttons_pans_with_the_pan_tool_and_places_where_it_is_lifted() {
    let mut player = Player::cleared();
    let hand = player.find(egui_phosphor::regular::HAND).unwrap();
    touch(&mut player, &[(1, Started, hand), (1, Ended, hand)]);
    touch(&mut player, &[(1, Started, at(0, 0)), (1, Moved, at(7, 3)), (1, Ended, at(7, 3))]);
    player.paste("3o!");
    touch(&mut player, &[(1, Started, at(0, 0)), (1, Moved, at(17, 3)), (1, Ended, at(17, 3))]);
    assert_eq!(player.cells(), [(9, 0), (10, 0), (11, 0)]);
}
