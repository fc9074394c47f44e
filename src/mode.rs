//! What the player is doing, as a Bevy state.

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_state::<Mode>();
}

/// The mode of the board that is on screen. A feature that has a board of its own defines its mode
/// as a constant, and runs its systems and shows its panels only in that state.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// The player is on their own board, which is the one that is saved.
    #[default]
    FreePlay,
    /// The player is on a board that belongs to the feature of this name.
    Feature(&'static str),
}
