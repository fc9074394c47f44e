//! The page that lists a tour's stops.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use lifelapse_core::numbers::brief;

use super::{AnnotateCommand, Subject, TourCommand, Touring};
use crate::{
    board::LiveBoard,
    command::Requests,
    export::ExportDialogCommand,
    ui::{Page, PanelCommand, Screen, Tile, thumbnails, widgets},
};

pub const PAGE: Page = Page { name: "Tour", symbol: icon::PATH, section: None };

pub fn show(
    InMut(ui): InMut<Ui>,
    board: Res<LiveBoard>,
    touring: Res<Touring>,
    mut sent: ResMut<Requests>,
) {
    let commentary = board.commentary();
    ui.horizontal_wrapped(|ui| {
        widgets::action(ui, &mut sent, icon::MAP_PIN_PLUS, "Add a stop", AnnotateCommand::AddStop);
        if !commentary.stops.is_empty() {
            if ui.add(widgets::button(icon::PLAY, "Play it")).clicked() {
                sent.add(PanelCommand::TogglePage(PAGE));
                sent.add(TourCommand::Play);
            }
            widgets::action(
                ui,
                &mut sent,
                icon::VIDEO_CAMERA,
                "Film it",
                ExportDialogCommand::Tour,
            );
        }
    });
    if commentary.stops.is_empty() {
        let words = "A tour glides from stop to stop. Each stop keeps the view and the generation that you see when you add it, with a caption.";
        return widgets::note(ui, words);
    }
    widgets::note(
        ui,
        format!(
            "It takes {:.0} s, and goes with the board into files and links.",
            commentary.duration()
        ),
    );
    let current = touring.showing(commentary).map(|showing| showing.stop);
    for (index, stop) in commentary.stops.iter().enumerate() {
        let name = format!("{}. Generation {}", index + 1, brief(stop.generation, 9));
        let item = widgets::list_item(
            ui,
            &name,
            &stop.caption,
            Screen::of(ui).target(),
            current == Some(index),
        );
        if thumbnails::beside(ui, &item, 0, Tile::icon(icon::PENCIL_SIMPLE, "Change or delete"))
            .clicked()
        {
            sent.add(AnnotateCommand::AskText(Subject::Stop(index)));
        } else if item.clicked() {
            sent.add(TourCommand::GoTo(index));
        }
    }
}
