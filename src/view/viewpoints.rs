//! Where each run was being looked at. Opening moves the camera, so undoing that must move it back.

use std::collections::HashMap;

use bevy::prelude::*;
use lifelapse_core::RunId;
use lifelapse_film::Viewpoint;

use super::{BoardView, ViewCommand};
use crate::{
    board::{Leaving, LiveBoard, seek::Returned},
    command::Perform,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Viewpoints>().add_observer(note).add_observer(restore);
}

#[derive(Resource, Default)]
struct Viewpoints(HashMap<RunId, Viewpoint>);

fn note(
    leaving: On<Leaving>,
    mut viewpoints: ResMut<Viewpoints>,
    board: Res<LiveBoard>,
    view: Res<BoardView>,
) {
    viewpoints.0.retain(|&run, _| board.history().holds_run(run));
    if *leaving != Leaving::ForNewBoard {
        viewpoints.0.insert(board.destination().run(), view.resting);
    }
}

fn restore(
    _: On<Returned>,
    mut viewpoints: ResMut<Viewpoints>,
    board: Res<LiveBoard>,
    mut commands: Commands,
) {
    if let Some(viewpoint) = viewpoints.0.remove(&board.destination().run()) {
        commands.perform(ViewCommand::LookAt(viewpoint));
    }
}
