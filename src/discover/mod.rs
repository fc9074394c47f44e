//! Finding things out: the library, identifying, surprises, and noticing that the board has settled.

pub mod identify;
pub mod library;
pub mod settling;
mod surprise;

use bevy::prelude::*;

pub use self::surprise::Surprise;

pub fn plugin(app: &mut App) {
    app.add_plugins((library::plugin, identify::plugin, settling::plugin, surprise::plugin));
}
