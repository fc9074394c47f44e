//! The five controls, shown until each has been tried, and on a first launch the offer of the tour.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, Label, RichText, Ui};
use lifelapse_puzzle::chapters;

use super::{timeline, widgets};
use crate::command::{
    BoardCommand, Command, EditCommand, ExportCommand, PuzzleCommand, TimeCommand, ViewCommand,
};

const HINTS: [(&str, &str); 5] =
    [("Space", "pause"), ("Click", "draw"), ("C", "clear"), ("R", "random"), ("E", "video")];

const FOR_FINGERS: [(&str, &str); 2] = [("Tap", "draw"), ("Pinch", "zoom")];

#[derive(Resource, Default)]
pub struct Hints {
    tried: [bool; HINTS.len()],
    offers_tour: bool,
}

impl Hints {
    pub fn new(offers_tour: bool) -> Self {
        Self { offers_tour, ..default() }
    }
}

pub fn note_tried(command: On<Command>, mut hints: ResMut<Hints>) {
    let index = match *command {
        Command::View(ViewCommand::Pinch { .. }) => return hints.tried.fill(true),
        Command::Puzzle(_) => return hints.offers_tour = false,
        Command::Time(TimeCommand::TogglePause) => 0,
        Command::Edit(EditCommand::Press { .. }) => 1,
        Command::Board(BoardCommand::Clear) => 2,
        Command::Board(BoardCommand::Randomize) => 3,
        Command::Export(ExportCommand::LastSeconds) => 4,
        _ => return,
    };
    hints.tried[index] = true;
}

pub fn show(ctx: &egui::Context, hints: &mut Hints, sent: &mut Vec<Command>) {
    // On a phone they must keep clear of the tools.
    let (mut inset, is_narrow) = (timeline::HEIGHT, widgets::is_narrow(ctx));
    let anchor = if is_narrow { Align2::RIGHT_BOTTOM } else { Align2::CENTER_BOTTOM };
    if hints.tried.contains(&false) {
        let area = widgets::anchored("hints", anchor, inset);
        inset += 6.0
            + area
                .show(ctx, |ui| widgets::card(ctx, [10, 6]).show(ui, |ui| controls(ui, hints)))
                .response
                .rect
                .height();
    }
    if hints.offers_tour {
        let offer = |ui: &mut Ui| {
            if !is_narrow {
                ui.add(Label::new("New to Life?").extend());
            }
            if ui
                .add(
                    Button::new("Take the tour")
                        .selected(true)
                        .wrap_mode(egui::TextWrapMode::Extend),
                )
                .clicked()
            {
                sent.push(PuzzleCommand::Open(chapters()[0].puzzles[0].clone(), None).into());
            }
            hints.offers_tour = !widgets::close_button(ui).clicked();
        };
        widgets::anchored("tour", anchor, inset)
            .show(ctx, |ui| widgets::card(ctx, [10, 6]).show(ui, |ui| ui.horizontal(offer)));
    }
}

fn controls(ui: &mut Ui, hints: &mut Hints) {
    let shown: &[_] = if crate::platform::is_for_fingers() { &FOR_FINGERS } else { &HINTS };
    let per_row = if ui.content_rect().width() >= 560.0 { 5 } else { 3 };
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
}
