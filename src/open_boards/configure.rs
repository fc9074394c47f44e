//! Changing the settings, which decide the memory of the board and its history.

use bevy::prelude::*;
use lifelapse_film::Theme;

use super::OwnBoard;
use crate::{
    board::OtherRunShown,
    command::{AddBindings, Group, Shortcut, bind, handled_by},
    settings::Settings,
    toasts::Toasts,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Settings>().add_observer(return_theme);
    let key = bind(SettingsCommand::ToggleGrid, &[Shortcut::Letter('g')], "Grid lines");
    app.add_bindings(Group::Looking, [key]);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingsCommand {
    Set(Settings),
    /// Show this theme until another board is opened, and leave the player's own choice as it is.
    BorrowTheme(&'static Theme),
    ToggleGrid,
}

handled_by!(SettingsCommand, configure);

fn return_theme(_: On<OtherRunShown>, mut settings: ResMut<Settings>) {
    if settings.borrowed_theme.is_some() {
        settings.borrowed_theme = None;
    }
}

fn configure(
    In(command): In<SettingsCommand>,
    mut settings: ResMut<Settings>,
    mut board: OwnBoard,
    mut toasts: ResMut<Toasts>,
) {
    match command {
        SettingsCommand::Set(mut new) => {
            new.other_tabs = settings.other_tabs;
            if new.engine_mebibytes != settings.engine_mebibytes
                && let Err(limit) = board.set_options(new.options())
            {
                toasts.warn(format!("The memory was not changed: {limit}."));
                new.engine_mebibytes = settings.engine_mebibytes;
            }
            if new.history_mebibytes != settings.history_mebibytes {
                board.set_every_history_budget(new.history_bytes());
            }
            *settings = new;
        }
        SettingsCommand::BorrowTheme(theme) => settings.borrowed_theme = Some(theme),
        SettingsCommand::ToggleGrid => settings.grid_lines ^= true,
    }
}
