//! The page for showing the board to someone else.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    board::LiveBoard,
    command::{Command, Requests},
    export::{CopyPicture, ExportDialogCommand, Finales},
    files::link::LinkCommand,
    platform,
    ui::{PanelCommand, widgets},
};

pub fn show(
    InMut(ui): InMut<Ui>,
    board: Res<LiveBoard>,
    finales: Res<Finales>,
    mut sent: ResMut<Requests>,
) {
    let ways: [(_, _, Option<Command>); 6] = [
        (
            "Film the tour",
            "The film has its stops, its captions and its labels.",
            board.commentary().stops.first().map(|_| ExportDialogCommand::Tour.into()),
        ),
        (
            "Film it backwards",
            "Noise gathers itself into your words or your photo.",
            finales.of(&board).map(|_| ExportDialogCommand::Backwards.into()),
        ),
        ("Send a link", "It opens this board for someone else.", Some(LinkCommand::Copy.into())),
        (
            "Put it in a web page",
            "This copies the HTML of a frame that plays it.",
            platform::link_base().map(|_| LinkCommand::CopyFrame.into()),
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
