//! A log of what the game is asked and what it is doing, by which `benches/doors` times it.
//!
//! `RUST_LOG=activity=debug` turns it on.

use bevy::{diagnostic::FrameCount, prelude::*};
use bevy_egui::{EguiOutput, egui::output::OutputEvent};

use crate::{board::LiveBoard, command::Asked, pace, schedule::Stage};

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (log_focus, log_frame).chain().after(Stage::Store));
    app.add_observer(|asked: On<Asked>| debug!(target: "activity", "asked {:?}", asked.0));
}

fn log_frame(world: &World) {
    let universe = world.resource::<LiveBoard>().universe();
    debug!(
        target: "activity",
        "frame={} generation={} population={} work={}",
        world.resource::<FrameCount>().0,
        universe.generation(),
        universe.population(),
        pace::under_way(world).join(","),
    );
}

fn log_focus(output: Single<&EguiOutput>) {
    for event in &output.platform_output.events {
        if let OutputEvent::FocusGained(control) = event {
            debug!(target: "activity", "focus {}", control.description());
        }
    }
}
