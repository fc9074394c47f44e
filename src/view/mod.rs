//! Showing the board: the camera, what it frames, and drawing.

pub mod camera;
mod commands;
pub mod draw;
mod framing;
mod viewpoints;

use bevy::prelude::*;
use lifelapse_core::Cell;

pub use self::{
    camera::BoardView,
    commands::{ToggleFullScreen, ViewCommand},
    framing::Following,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<PointedAt>();
    app.add_plugins((
        camera::plugin,
        commands::plugin,
        draw::plugin,
        framing::plugin,
        viewpoints::plugin,
    ));
}

/// Where the pointer or a finger last was with no panel beneath, in logical pixels.
#[derive(Resource, Default)]
pub struct PointedAt(pub Option<Vec2>);

impl PointedAt {
    /// The cell that was last pointed at, or else the one in the middle of the window.
    pub fn cell(&self, view: &BoardView) -> Cell {
        self.0.map_or(view.visible().centre(), |point| view.cell_at(point))
    }
}
