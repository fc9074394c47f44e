//! Notes what the screen shows while the board runs, for an export to replay.

use bevy::prelude::*;
use lifelapse_film::Recording;

use crate::{
    board::{LiveBoard, timer::SimulationTimer},
    schedule::Stage,
    view::BoardView,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Recorder>().add_systems(Update, record.in_set(Stage::Show));
}

#[derive(Resource, Default, Deref)]
pub struct Recorder(Recording);

fn record(
    mut recorder: ResMut<Recorder>,
    timer: Res<SimulationTimer>,
    board: Res<LiveBoard>,
    view: Res<BoardView>,
    mut jumps: Local<u64>,
) {
    if board.is_seeking() {
        return;
    }
    let is_cut = std::mem::replace(&mut *jumps, board.jumps) != board.jumps;
    if is_cut || (!timer.is_running() && (board.is_changed() || view.is_changed())) {
        recorder.0.record_still(board.moment(), view.filmed, is_cut);
    }
    if timer.is_running() {
        recorder.0.record(timer.elapsed(), board.moment(), timer.age(), view.filmed);
    }
}
