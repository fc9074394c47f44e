//! The bars that are not on the first screen. Each arrives when it is first wanted, and then stays.

use bevy::prelude::*;

use crate::{
    board::{BoardCommand, timer::SimulationTimer},
    command::Asked,
    editing::{CursorCommand, EditCommand, Editor, Gesture},
    view::ViewCommand,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Revealed>().add_observer(note_request).add_systems(Update, reveal);
}

#[derive(Resource, Default)]
pub struct Revealed {
    pub timeline: bool,
    pub tools: bool,
    has_touched: bool,
    has_edited: bool,
}

fn note_request(asked: On<Asked>, mut revealed: ResMut<Revealed>) {
    let command = &asked.0;
    // Clearing counts as an edit, because the player will next draw, or want to undo it.
    revealed.has_edited |= *command == BoardCommand::Clear
        || *command == CursorCommand::Press
        || matches!(command.get(), Some(EditCommand::Release | EditCommand::ChooseTool(_)));
    revealed.has_touched |= matches!(command.get(), Some(ViewCommand::Pinch { .. }));
}

/// A bar waits for the end of a stroke, so that it does not appear under the pointer.
fn reveal(mut revealed: ResMut<Revealed>, timer: Res<SimulationTimer>, editor: Editor) {
    if matches!(*editor.gesture, Gesture::None) {
        revealed.tools |= revealed.has_edited || editor.takes_arrows();
        revealed.timeline |= revealed.tools || revealed.has_touched || timer.paused;
    }
}
