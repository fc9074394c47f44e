//! The player's own rules.

use bevy::prelude::*;
use lifelapse_files::Tables;

use crate::{
    command::{BoardCommand, FileCommand, PuzzleCommand},
    platform::Storage,
    toasts::Toasts,
};

pub fn plugin(app: &mut App) {
    app.add_observer(on_command);
}

#[derive(Resource)]
pub struct OwnRules {
    pub tables: Tables,
    /// As they were when the drawer last showed them.
    pub names: Vec<String>,
}

impl OwnRules {
    pub fn new(storage: &Storage) -> Self {
        Self { tables: Tables::new(storage.rules()), names: Vec::new() }
    }
}

fn on_command(
    command: On<FileCommand>,
    mut own: ResMut<OwnRules>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    match &*command {
        FileCommand::ListRules => {}
        FileCommand::KeepRule(rule, bytes) => {
            commands.trigger(PuzzleCommand::Leave);
            commands.trigger(BoardCommand::SetRule(*rule));
            match own.tables.keep(*rule, bytes) {
                Ok(()) => toasts.inform(format!(
                    "The rule is now {rule}. It is kept in the drawer, under Rule."
                )),
                Err(error) => {
                    toasts.warn(format!("The rule is now {rule}, but it was not kept: {error:#}."))
                }
            }
        }
        _ => return,
    }
    own.names = own.tables.own_names();
}
