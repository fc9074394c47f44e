//! What Esc closes or cancels.

use bevy::prelude::*;

use crate::{
    board::seek::SeekCommand,
    command::{Perform, handled_by},
    editing::{EditCommand, Gesture},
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
    (export, photo): (Res<ExportDialog>, Res<PhotoDialog>),
    mut commands: Commands,
) {
    use PanelCommand::*;
    let Game { panels, editor, board, .. } = game;
    let is_editing = editor.takes_arrows() || matches!(*editor.gesture, Gesture::Line { .. });
    match () {
        _ if panels.help => commands.perform(ToggleHelp),
        _ if photo.is_some() => commands.perform(PhotoCommand::Cancel),
        _ if export.spec().is_some() => commands.perform(ExportDialogCommand::Toggle),
        _ if board.is_seeking() => commands.perform(SeekCommand::CancelSeek),
        _ if is_editing => commands.perform(EditCommand::Deselect),
        _ if panels.hidden => commands.perform(ToggleInterface),
        _ if panels.brush => commands.perform(ToggleBrush),
        _ if panels.words => commands.perform(ToggleWords),
        _ if let Some(page) = panels.drawer => commands.perform(ToggleDrawer(page)),
        _ if panels.plot || panels.explain => {
            let open = [(panels.plot, TogglePlot), (panels.explain, ToggleExplain)];
            open.into_iter().filter(|it| it.0).for_each(|(_, close)| commands.perform(close));
        }
        _ => commands.perform(ExportCommand::Cancel),
    }
}
