//! The five controls, shown until each has been tried, and a feature's offer to a new player.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, Label, TextWrapMode, Ui};

use crate::{
    board::{BoardCommand, timer::TimeCommand},
    command::{Asked, Command, Requests},
    editing::{EditCommand, SoupCommand},
    export::ExportCommand,
    ui::{cards, layout, widgets},
    view::ViewCommand,
};

const HINTS: [(&str, &str); 5] =
    [("Space", "pause"), ("Click", "draw"), ("C", "clear"), ("R", "random"), ("E", "video")];

const FOR_FINGERS: [(&str, &str); 2] = [("Tap", "draw"), ("Pinch", "zoom")];

#[derive(Resource, Default)]
pub struct Hints {
    tried: [bool; HINTS.len()],
    pub offer: Option<Offer>,
}

/// A question above the hints, with a button that answers it.
#[derive(Clone)]
pub struct Offer {
    pub question: &'static str,
    pub button: &'static str,
    pub command: Command,
}

pub fn note_tried(asked: On<Asked>, mut hints: ResMut<Hints>) {
    let command = &asked.0;
    let is_pinch = matches!(command.get(), Some(ViewCommand::Pinch { .. }));
    let tries = [
        *command == TimeCommand::TogglePause,
        matches!(command.get(), Some(EditCommand::Press { .. })),
        *command == BoardCommand::Clear,
        *command == SoupCommand::Randomize,
        *command == ExportCommand::LastSeconds,
    ];
    // A player who has pinched has fingers, and no use for the hints about keys.
    hints.tried.iter_mut().zip(tries).for_each(|(tried, is_try)| *tried |= is_try || is_pinch);
}

pub fn show(
    InRef(ctx): InRef<egui::Context>,
    mut hints: ResMut<Hints>,
    mut sent: ResMut<Requests>,
) {
    // On a phone the hints go to the right, to keep clear of the tools.
    let (mut inset, is_narrow) = (layout::BOTTOM_HEIGHT, layout::is_narrow(ctx));
    let anchor = if is_narrow { Align2::RIGHT_BOTTOM } else { Align2::CENTER_BOTTOM };
    if hints.tried.contains(&false) {
        let area = cards::anchored("hints", anchor, inset);
        let card = cards::show(ctx, area, [10, 6], |ui| controls(ui, &mut hints));
        inset += 6.0 + card.response.rect.height();
    }
    if let Some(Offer { question, button, command }) = hints.offer.clone() {
        let offer = |ui: &mut Ui| {
            if !is_narrow {
                ui.add(Label::new(question).extend());
            }
            let button = Button::new(button).selected(true).wrap_mode(TextWrapMode::Extend);
            sent.add_if(ui.add(button).clicked(), command);
            hints.offer.take_if(|_| widgets::close_button(ui).clicked());
        };
        let area = cards::anchored("offer", anchor, inset);
        cards::show(ctx, area, [10, 6], |ui| ui.horizontal(offer));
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
                ui.add(Label::new(*action).extend());
                ui.add_space(6.0);
            }
            if row.last() == shown.last() && widgets::close_button(ui).clicked() {
                hints.tried.fill(true);
            }
        });
    }
}
