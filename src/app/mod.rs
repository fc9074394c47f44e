//! The whole game: its plugins, what it starts with, and its window.

mod activity;
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
pub mod host;
pub mod launch;
pub mod window;

use bevy::prelude::*;

/// Adds the game to an app that has Bevy's default plugins and a [`launch::Launch`].
///
/// The order of the plugins is the order of the lines in the help.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        launch::plugin,
        crate::schedule::plugin,
        crate::mode::plugin,
        crate::command::plugin,
        crate::toasts::plugin,
        crate::board::plugin,
        crate::view::plugin,
        crate::editing::plugin,
        crate::recording::plugin,
        crate::open_boards::plugin,
        crate::storage::plugin,
        crate::ui::plugin,
    ));
    app.add_plugins((
        crate::export::plugin,
        crate::discover::plugin,
        crate::commentary::plugin,
        crate::workbench::plugin,
        crate::files::plugin,
        crate::exit::plugin,
        crate::controls::plugin,
        crate::input::plugin,
    ));
    // No other module names these features, so each can be removed with its folder and its line here.
    app.add_plugins(crate::puzzles::plugin);
    app.add_plugins(crate::duel::plugin);
    app.add_plugins(crate::search::plugin);
    app.add_plugins(crate::tabs::plugin);
    app.add_plugins(crate::wonders::plugin);
}
