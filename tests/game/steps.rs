//! Things that a player does in several kinds of test.

use lifelapse_core::Cell;

use super::player::Player;
use crate::{command::Command, editing::EditCommand, toasts::Toasts};

/// Carries `command` out, with all the work that it starts.
pub fn perform(player: &mut Player, command: impl Into<Command>) {
    player.ask(command);
    player.saved_files();
    player.arrive();
}

pub fn flip(player: &mut Player, cell: Cell) {
    player.ask(EditCommand::Press { cell, shift: false });
    perform(player, EditCommand::Release);
}

/// The command of the latest toast whose button says `words`.
pub fn offered(player: &Player, words: &str) -> Option<Command> {
    let toasts = player.app.world().resource::<Toasts>();
    let mut buttons = toasts.iter().rev().flat_map(|toast| toast.tone.buttons());
    buttons.find(|button| button.0 == words).map(|button| button.1.clone())
}
