//! A duel as a board's run, in which each move is an edit. The timeline and films then replay it as they
//! would any other run.

use anyhow::{Result, bail};
use bevy::prelude::*;
use lifelapse_core::{About, Board, Deadline, Edit};
use lifelapse_duel::{BOARD, Duel};

use super::DuelCommand;
use crate::{
    board::{LiveBoard, Permissions},
    settings::Settings,
};

/// The board at the duel's latest position, or with `is_before_move`, at the latest move.
pub fn board_for(duel: &Duel, is_before_move: bool, settings: &Settings) -> Result<LiveBoard> {
    let mut board = Board::new(duel.start().snapshot(), settings.options())?;
    for (position, made) in duel.moves() {
        let flip = |spot| {
            let state = position.owner(spot).map_or(position.mover().state(), |_| 0);
            Edit::Draw(vec![spot.cell()], state)
        };
        let edits = Vec::from_iter(made.spots().into_iter().map(flip));
        if !edits.is_empty() {
            board.edit(edits)?;
        }
        board.advance(1, Deadline::NEVER)?;
    }
    let last = duel.position().generation();
    board.seek(last.saturating_sub(is_before_move.into()));
    board.travel(Deadline::NEVER)?;
    board.forget_undo();

    let mut board =
        LiveBoard::new(board, About { name: Some("Duel".into()), ..default() }, settings);
    board.permissions = Permissions {
        filter: Some(Box::new(|_, _| bail!("only moves change a duel's cells"))),
        on_press: Some(|cell| DuelCommand::Press(cell).into()),
        last_generation: Some(last),
        owner: Some("the duel"),
        ..default()
    };
    board.scene = Some(BOARD);
    board.landmarks = Some(Vec::new());
    Ok(board)
}
