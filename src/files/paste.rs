//! Text from the clipboard, as a link or a file to open, or a pattern to put down.

use bevy::prelude::*;
use lifelapse_core::{Grid, ReadOptions};

use super::{link::Fragment, rules::OwnRules};
use crate::{
    board::LiveBoard,
    command::{EditCommand, FileCommand},
    common::{about::About, puzzle::is_puzzle_file, tables::Tables},
    platform,
    toasts::Toasts,
};

pub fn plugin(app: &mut App) {
    app.add_observer(read);
}

fn read(
    command: On<FileCommand>,
    (own, board): (Res<OwnRules>, Res<LiveBoard>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let FileCommand::ReadPasted(text) = &*command else { return };
    if text.trim().is_empty() {
        return toasts.inform("There is no text or picture on the clipboard to paste.");
    }
    if Fragment::is_in(text) {
        return commands.trigger(FileCommand::OpenLink { text: text.clone(), may_run: false });
    }
    if let Some(path) = platform::pasted_file(text) {
        return commands.trigger(FileCommand::Open(path));
    }
    if is_puzzle_file(text.as_bytes()) {
        return commands.trigger(FileCommand::OpenBytes(
            "the pasted puzzle".into(),
            text.clone().into_bytes().into(),
        ));
    }
    if let Ok(Some(rule)) = Tables::alone_in(text.as_bytes(), "") {
        return commands.trigger(FileCommand::KeepRule(rule, text.clone().into_bytes().into()));
    }
    // Text that names no rule is no reason to change the one that the player has chosen.
    let mut options = ReadOptions::default();
    options.usual_rule = board.universe().rule().with_grid(Grid::INFINITE);
    match own.tables.pattern(text.as_bytes(), &options) {
        Ok(pattern) => {
            for warning in &pattern.warnings {
                toasts.warn(format!("Pasted, but {warning}."));
            }
            commands.trigger(EditCommand::PickUp(pattern.snapshot.clone(), About::of(&pattern)));
        }
        Err(error) => toasts.warn(format!("The text on the clipboard is no pattern: {error:#}.")),
    }
}
