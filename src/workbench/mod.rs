//! Help with making things: seeing what a part will do, snapping it into place, and finding the gliders
//! that make an object.

mod foresight;
mod making;
mod making_page;
mod marks;
mod snapping;

use bevy::prelude::*;

pub use self::{foresight::Foresight, making::MakingCommand, snapping::SnapPart};
use crate::ui::{AddPanel, Slot};

pub fn plugin(app: &mut App) {
    app.add_plugins((foresight::plugin, snapping::plugin, making::plugin));
    app.add_panel(Slot::Marks, marks::path);
    app.add_panel(Slot::ToolMarks, marks::lanes_and_words);
}
