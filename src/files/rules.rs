//! The player's own rules.

use std::sync::Arc;

use bevy::prelude::*;
use lifelapse_core::Rule;
use lifelapse_files::Tables;

use crate::{
    board::BoardCommand,
    command::{Perform, handled_by},
    open_boards::ReturnToOwnBoard,
    storage::Store,
    toasts::Toasts,
};

#[derive(Clone, Debug, PartialEq)]
pub enum RuleCommand {
    /// Change to the rule in this `.rule` file, and keep the file.
    Keep(Rule, Arc<Vec<u8>>),
    /// Read the names of the player's own rules again.
    List,
}

handled_by!(RuleCommand, on_command);

#[derive(Resource)]
pub struct OwnRules {
    pub tables: Tables,
    /// The names of the player's rules, as of when they were last listed.
    pub names: Vec<String>,
}

impl FromWorld for OwnRules {
    fn from_world(world: &mut World) -> Self {
        Self { tables: Tables::new(world.resource::<Store>().rules()), names: Vec::new() }
    }
}

fn on_command(
    In(command): In<RuleCommand>,
    mut own: ResMut<OwnRules>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    match &command {
        RuleCommand::List => {}
        RuleCommand::Keep(rule, bytes) => {
            commands.perform(ReturnToOwnBoard);
            commands.perform(BoardCommand::SetRule(*rule));
            match own.tables.keep(*rule, bytes) {
                Ok(()) => toasts
                    .inform(format!("The rule is now {rule}. It is kept with your own rules.")),
                Err(error) => {
                    toasts.warn(format!("The rule is now {rule}, but it was not kept: {error:#}."))
                }
            }
        }
    }
    own.names = own.tables.own_names();
}
