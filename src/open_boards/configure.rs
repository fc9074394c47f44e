//! Changing the settings, which decide the memory of the board and its history.

use bevy::prelude::*;

use super::{RunStarted, own::OwnBoard};
use crate::{command::SettingsCommand, settings::Settings, toasts::Toasts};

pub fn plugin(app: &mut App) {
    app.init_resource::<Settings>().add_observer(configure).add_observer(return_theme);
}

fn return_theme(_: On<RunStarted>, mut settings: ResMut<Settings>) {
    if settings.borrowed_theme.is_some() {
        settings.borrowed_theme = None;
    }
}

fn configure(
    command: On<SettingsCommand>,
    mut settings: ResMut<Settings>,
    mut board: OwnBoard,
    mut toasts: ResMut<Toasts>,
) {
    match *command {
        SettingsCommand::Set(mut new) => {
            if new.engine_mebibytes != settings.engine_mebibytes
                && let Err(limit) = board.set_options(new.options())
            {
                toasts.warn(format!("The memory was not changed: {limit}."));
                new.engine_mebibytes = settings.engine_mebibytes;
            }
            if new.history_mebibytes != settings.history_mebibytes {
                board.set_history_budget(new.history_bytes());
            }
            *settings = new;
        }
        SettingsCommand::BorrowTheme(theme) => settings.borrowed_theme = Some(theme),
        SettingsCommand::ToggleGrid => settings.grid_lines ^= true,
    }
}
