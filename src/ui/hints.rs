//! The five controls, shown until each has been tried.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Label, RichText};

use super::{timeline, widgets};
use crate::command::{BoardCommand, Command, EditCommand, ExportCommand, TimeCommand, ViewCommand};

const HINTS: [(&str, &str); 5] =
    [("Space", "pause"), ("Click", "draw"), ("C", "clear"), ("R", "random"), ("E", "video")];

const FOR_FINGERS: [(&str, &str); 2] = [("Tap", "draw"), ("Pinch", "zoom")];

#[derive(Resource, Default)]
pub struct Hints {
    tried: [bool; HINTS.len()],
}

pub fn note_tried(command: On<Command>, mut hints: ResMut<Hints>) {
    let index = match *command {
        Command::View(ViewCommand::Pinch { .. }) => return hints.tried.fill(true),
        Command::Time(TimeCommand::TogglePause) => 0,
        Command::Edit(EditCommand::Press { .. }) => 1,
        Command::Board(BoardCommand::Clear) => 2,
        Command::Board(BoardCommand::Randomize) => 3,
        Command::Export(ExportCommand::LastSeconds) => 4,
        _ => return,
    };
    hints.tried[index] = true;
}

pub fn show(ctx: &egui::Context, hints: &mut Hints) {
    if !hints.tried.contains(&false) {
        return;
    }
    let shown: &[_] = if crate::platform::is_for_fingers() { &FOR_FINGERS } else { &HINTS };
    let per_row = if ctx.content_rect().width() >= 560.0 { 5 } else { 3 };
    widgets::anchored("hints", Align2::CENTER_BOTTOM, timeline::HEIGHT).show(ctx, |ui| {
        widgets::card(ctx, [10, 6]).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(6.0, 4.0);
            for row in shown.chunks(per_row) {
                ui.horizontal(|ui| {
                    for (key, action) in row {
                        widgets::key_cap(ui, key);
                        ui.add(Label::new(RichText::new(*action)).extend());
                        ui.add_space(6.0);
                    }
                    if row.last() == shown.last() && widgets::close_button(ui).clicked() {
                        hints.tried.fill(true);
                    }
                });
            }
        });
    });
}
