//! Notes what the screen shows while the board runs, for an export to replay.

use bevy::prelude::*;
use lifelapse_film::Recording;

use crate::{app::Stage, board::LiveBoard, camera::BoardView, simulation::SimulationTimer};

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
) {
    if timer.is_running() {
        recorder.0.record(timer.elapsed(), board.moment(), timer.age(), view.view);
    }
}
