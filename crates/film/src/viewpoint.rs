//! A camera position that does not depend on the window's size.

use serde::{Deserialize, Serialize};

/// Where the camera is and how far it is zoomed, as saved boards and links store it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    /// The coordinates of a cell near the middle of the picture.
    pub cell: [i64; 2],
    /// How far the middle of the picture is to the right of and below the corner of `cell`.
    pub offset: [f32; 2],
    /// The width of a cell, in logical pixels.
    pub cell_width: f64,
}
