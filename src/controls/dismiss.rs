//! What Esc closes or cancels.

use bevy::prelude::*;

use crate::{
    board::seek::SeekCommand,
    command::{Perform, handled_by},
    commentary::{TourCommand, Touring},
    editing::{CursorCommand, EditCommand, Gesture, Tool},
    export::{ExportCommand, ExportDialog, ExportDialogCommand},
    files::photo::{PhotoCommand, PhotoDialog},
    ui::{Game, PanelCommand},
};

/// Close or cancel whatever is in front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dismiss;

handled_by!(Dismiss, dismiss);

fn dismiss(
    _: In<Dismiss>,
    game: Game,
    (export, photo, touring): (Res<ExportDialog>, Res<PhotoDialog>, Res<Touring>),
    mut commands: Commands,
) {
    use PanelCommand::*;
    let Game { panels, editor, board, pointer, .. } = game;
    let is_editing = editor.takes_arrows() || matches!(*editor.gesture, Gesture::Line { .. });
    match () {
        _ if panels.help => commands.perform(ToggleHelp),
        _ if photo.is_some() => commands.perform(PhotoCommand::Cancel),
        _ if export.spec().is_some() => commands.perform(ExportDialogCommand::Toggle),
        _ if board.is_seeking() => commands.perform(SeekCommand::CancelSeek),
        _ if is_editing => commands.perform(EditCommand::Deselect),
        _ if panels.hidden => commands.perform(ToggleInterface),
        _ if let Some(page) = panels.page => commands.perform(TogglePage(page)),
        _ if editor.tools.tool == Tool::Annotate => {
            commands.perform(EditCommand::ChooseTool(Tool::Draw))
        }
        _ if touring.is_some() => commands.perform(TourCommand::End),
        _ if panels.plot => commands.perform(TogglePlot),
        _ if panels.explain => commands.perform(ToggleExplain),
        _ if pointer.cursor.is_some() => commands.perform(CursorCommand::Hide),
        _ => commands.perform(ExportCommand::Cancel),
    }
}
