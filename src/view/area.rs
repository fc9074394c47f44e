//! The board's rectangle: the part of the window that no panel takes.
//!
//! The camera still spans the whole window, so that a bar can come and go without moving a cell.

use bevy::prelude::*;

/// How much of the window the panels take, in logical pixels. The interface's layout sets this.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct BoardArea {
    /// The room that all the panels take at the left and the top, and at the right and the bottom.
    pub before: Vec2,
    pub after: Vec2,
    /// The part of `after` that a page or a mode's panel takes.
    pub page: Vec2,
    /// Whether that page is a phone's sheet, which would hide the middle of the window.
    pub is_sheet: bool,
}

impl BoardArea {
    /// The board's rectangle in a window of this size. It is never empty.
    pub fn within(self, window: Vec2) -> Rect {
        let min = self.before.min(window - 1.0).max(Vec2::ZERO);
        Rect { min, max: (window - self.after).max(min + 1.0) }
    }

    /// How far a sheet pushes the cells, so that those in the window's middle stay in sight.
    pub fn push(self, window: Vec2) -> Vec2 {
        let to_middle = self.within(window).center() - window / 2.0;
        if self.is_sheet { to_middle.round() } else { Vec2::ZERO }
    }
}
