//! Where the camera is, whatever the window's size. Saved boards and links hold it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    /// A cell near the middle, and how far the middle is to the right of its corner and below it.
    pub cell: [i64; 2],
    pub offset: [f32; 2],
    /// In logical pixels.
    pub cell_width: f64,
}
