//! The page for showing the board to someone else.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    board::LiveBoard,
    command::{Command, Requests},
    export::{CopyPicture, ExportDialogCommand, Finales},
    files::link::LinkCommand,
    ui::{PanelCommand, widgets},
};

pub fn show(
    InMut(ui): InMut<Ui>,
    board: Res<LiveBoard>,
    finales: Res<Finales>,
    mut sent: ResMut<Requests>,
) {
    let ways: [(_, _, Option<Command>); 4] = [
        (
            "Film it backwards",
            "Noise gathers itself into your words or your photo.",
            finales.of(&board).map(|_| ExportDialogCommand::Backwards.into()),
        ),
        (
            "Send a link",
            "It opens this board, with the cells that you see.",
            Some(LinkCommand::Copy.into()),
        ),
        ("Copy a picture", "You can paste it into a message.", Some(CopyPicture.into())),
        (
            "Make a film your way",
            "Choose a video, a GIF or a picture, and its size.",
            Some(ExportDialogCommand::Toggle.into()),
        ),
    ];
    for (name, about, command) in ways {
        if command.is_some() && widgets::list_item(ui, name, about, 0.0, false).clicked() {
            sent.add(PanelCommand::TogglePage(super::SHARE));
            sent.add_all(command);
        }
    }
}
