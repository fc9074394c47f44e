//! What the game starts with.

use std::path::PathBuf;

use bevy::prelude::*;
use lifelapse_core::{Board, Grid};

use crate::{
    board::LiveBoard, command::Command, export::OutputDir, files::About,
    simulation::SimulationTimer, speed::Speed, toasts::Toasts,
};

pub fn plugin(app: &mut App) {
    app.add_systems(PostStartup, begin);
}

#[derive(Resource)]
pub struct Launch {
    pub board: Board,
    /// Whether to fill the board at random, as R does.
    pub randomize: bool,
    pub about: About,
    /// What was doubtful about the input.
    pub warnings: Vec<String>,
    pub paused: bool,
    pub speed: Speed,
    pub output_dir: PathBuf,
}

fn begin(world: &mut World) {
    let launch = world.remove_resource::<Launch>().expect("the app is given a `Launch`");
    let is_bounded = launch.board.universe().rule().grid() != Grid::INFINITE;
    world.insert_resource(LiveBoard(launch.board));
    world.insert_resource(OutputDir(launch.output_dir));
    if launch.randomize {
        world.trigger(Command::Randomize);
    }
    if is_bounded || !launch.randomize {
        world.trigger(Command::Fit);
    }
    world.flush();

    world.insert_resource(launch.about);
    let mut timer = world.resource_mut::<SimulationTimer>();
    (timer.paused, timer.speed) = (launch.paused, launch.speed);
    for warning in launch.warnings {
        world.resource_mut::<Toasts>().warn(warning);
    }
}
