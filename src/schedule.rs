//! The order of the work in a frame.

use bevy::{input::InputSystems, prelude::*};
use bevy_egui::EguiPreUpdateSet;
use bevy_pancam::PanCamSystems;

pub fn plugin(app: &mut App) {
    app.configure_sets(
        PreUpdate,
        (Stage::Begin, Stage::Input, Stage::Commands, Stage::Seek)
            .chain()
            .after(InputSystems)
            .after(EguiPreUpdateSet::InitContexts),
    );
    // The board steps in `FixedUpdate`, between `PreUpdate` and `Update`. The interface is drawn
    // after both, so its commands wait for the next frame.
    app.configure_sets(
        Update,
        (Stage::CameraInput, PanCamSystems, Stage::View, Stage::Show).chain(),
    );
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
    Seek,
    /// The camera is told what input it may have.
    CameraInput,
    /// The camera's position becomes the view.
    View,
    /// The board is drawn and recorded.
    Show,
    /// What has changed is written to storage, in `Last`.
    Store,
}
