//! The game's plugins, and the order of their work in a frame.

use bevy::{input::InputSystems, prelude::*};
use bevy_egui::EguiPreUpdateSet;
use bevy_pancam::PanCamSystems;

use crate::{
    board, camera, canvas, command, editing, exit, export, fate, files, findings, frame_cost,
    input, launch, library, link, plot, recording, settings, simulation, soup, storage,
    time_travel, toasts, ui,
};

/// The whole game, for an app that has Bevy's default plugins and a [`launch::Launch`].
pub fn plugin(app: &mut App) {
    app.configure_sets(
        PreUpdate,
        (Stage::Begin, Stage::Input, Stage::Commands, Stage::Travel)
            .chain()
            .after(InputSystems)
            .after(EguiPreUpdateSet::InitContexts),
    );
    // The board steps in `FixedUpdate`, between the two. The interface comes after both, and its
    // commands wait for the next frame.
    app.configure_sets(Update, (Stage::Steer, PanCamSystems, Stage::View, Stage::Show).chain());

    app.add_plugins((
        board::plugin,
        camera::plugin,
        canvas::plugin,
        command::plugin,
        editing::plugin,
        exit::plugin,
        export::plugin,
        fate::plugin,
        files::plugin,
        findings::plugin,
        frame_cost::plugin,
        input::plugin,
    ));
    app.add_plugins((
        launch::plugin,
        library::plugin,
        link::plugin,
        plot::plugin,
        recording::plugin,
        settings::plugin,
        simulation::plugin,
        soup::plugin,
        storage::plugin,
        time_travel::plugin,
        toasts::plugin,
        ui::plugin,
    ));
}

/// The parts of a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Per-frame state is reset.
    Begin,
    /// Keys and the pointer become commands.
    Input,
    /// The commands are carried out.
    Commands,
    /// A seek gets its share of the frame.
    Travel,
    /// The camera is told what input it may have.
    Steer,
    /// The camera's position becomes the view.
    View,
    /// The board is drawn and recorded.
    Show,
}
