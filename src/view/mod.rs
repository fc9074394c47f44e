//! Showing the board: the camera, what it frames, and drawing.

mod area;
pub mod camera;
mod commands;
pub mod draw;
mod following;
mod framing;
mod viewpoints;

use bevy::prelude::*;
use lifelapse_core::Cell;

use self::following::Following;
pub use self::{
    area::BoardArea,
    camera::BoardView,
    commands::{ToggleFullScreen, ViewCommand},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<PointedAt>().init_resource::<BoardArea>();
    app.add_plugins((
        camera::plugin,
        commands::plugin,
        draw::plugin,
        following::plugin,
        framing::plugin,
        viewpoints::plugin,
    ));
}

/// The place on the board that the player is pointing at.
#[derive(Resource, Default)]
pub struct PointedAt {
    /// Where the mouse or a finger is, in logical pixels, while it is on the board.
    pub point: Option<Vec2>,
    /// The cell cursor, which the keyboard moves. While it is shown, it counts in place of `point`.
    pub cursor: Option<Cell>,
    /// Where pointing starts, on a board that is edited in one place.
    pub home: Option<Cell>,
}

impl PointedAt {
    /// The cell that is pointed at, if any is.
    pub fn any_cell(&self, view: &BoardView) -> Option<Cell> {
        self.cursor.or(self.point.map(|point| view.cell_at(point)))
    }

    /// The home cell if that is in view, or else the one in the middle of the board's rectangle.
    pub fn start(&self, view: &BoardView) -> Cell {
        self.home.filter(|&cell| view.visible().contains(cell)).unwrap_or(view.visible().centre())
    }

    /// The cell that is pointed at, or else the one where pointing starts.
    pub fn cell(&self, view: &BoardView) -> Cell {
        self.any_cell(view).unwrap_or(self.start(view))
    }
}
