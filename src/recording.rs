//! Notes what the screen shows while the board runs, for an export to replay.

use bevy::prelude::*;
use lifelapse_film::Recording;

use crate::{
    app::Stage,
    board::{LiveBoard, RunEnded, Stroke},
    camera::BoardView,
    simulation::SimulationTimer,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Recorder>()
        .add_systems(Update, record.in_set(Stage::Show))
        .add_observer(end_run);
}

#[derive(Resource, Default, Deref)]
pub struct Recorder(Recording);

fn record(
    mut recorder: ResMut<Recorder>,
    timer: Res<SimulationTimer>,
    stroke: Res<Stroke>,
    board: Res<LiveBoard>,
    view: Res<BoardView>,
) {
    if timer.is_running(&stroke) {
        recorder.0.record(timer.elapsed(), board.moment(), timer.age(), view.view);
    }
}

fn end_run(ended: On<RunEnded>, mut recorder: ResMut<Recorder>) {
    recorder.0.end_run(&ended.0);
}
