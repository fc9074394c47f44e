//! The buttons for the selection, or for the pattern being placed.

use EditCommand::{
    AdvanceAlone, Copy, Crop, Cut, Deselect, Erase, FillAtRandom, Nudge, RewindAlone, SetBlend,
    Turn,
};
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, Label, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::{Blend, CellRect, Orientation, numbers::brief};

use super::button::CommandButton;
use crate::{
    board::BoardCommand,
    command::Requests,
    discover::identify::IdentifyCommand,
    editing::EditCommand,
    ui::{
        Game, cards, layout, style,
        widgets::{self, BUTTON_SIDE, fine_print},
    },
};

const BLENDS: [(Blend, &str, &str); 3] = [
    (Blend::Add, "Add", "Its live cells are added"),
    (Blend::Overwrite, "Overwrite", "Its whole rectangle replaces what is there"),
    (Blend::Xor, "XOR", "Where both have a cell, neither is left"),
];

pub fn show(InRef(ctx): InRef<egui::Context>, game: Game, mut sent: ResMut<Requests>) {
    let is_one_row = ctx.content_rect().width() >= 720.0;
    let is_part = game.board.permissions.places_parts;

    // Each kind of bar has its own name, because the kinds differ in size and egui remembers an
    // area's size by its name.
    let name = match (game.editor.placing.is_some(), is_part) {
        (true, false) => "placing",
        (false, false) => "selection",
        (true, true) => "placing a part",
        (false, true) => "part",
    };
    let held = Option::as_ref(&game.editor.placing);
    cards::bar(ctx, cards::anchored(name, Align2::CENTER_BOTTOM, layout::BOTTOM_HEIGHT), |ui| {
        if let Some(rule) = held.and_then(|held| held.wanted_rule(game.board.universe().rule())) {
            ui.horizontal(|ui| {
                ui.add_space(8.0);
                widgets::warning(ui, format!("{} Made for another rule", icon::WARNING));
                let button = Button::new(format!("Use {:.24}", rule.to_string()));
                let response = ui.add(button.fill(style::of(ui).raised));
                sent.add_if(response.clicked(), BoardCommand::SetRule(rule));
            });
        }
        ui.horizontal(|ui| {
            size(ui, held.map(|held| held.ghost.clip.frame()).or(game.editor.selection.rect()));
            first_row(ui, &game, &mut sent);
            if is_one_row {
                ui.separator();
                second_row(ui, &game, &mut sent);
            }
        });
        if !is_one_row {
            ui.horizontal(|ui| second_row(ui, &game, &mut sent));
        }
    });
}

fn buttons(ui: &mut Ui, game: &Game, buttons: &[(EditCommand, &str)], sent: &mut Requests) {
    for (command, symbol) in buttons {
        CommandButton::new(command.clone(), symbol).show(ui, game, sent);
    }
}

/// The controls that differ between a selection, a pattern being placed, and a part.
fn first_row(ui: &mut Ui, game: &Game, sent: &mut Requests) {
    match (game.editor.placing.is_some(), game.board.permissions.places_parts) {
        (true, true) => _ = ui.add(Label::new("Put it inside the frame").extend()),
        (true, false) => {
            for (blend, name, description) in BLENDS {
                let button = Button::selectable(blend == game.editor.tools.blend, name);
                let is_clicked = ui.add(button).on_hover_text(description).clicked();
                sent.add_if(is_clicked, SetBlend(blend));
            }
        }
        // A part must be in exactly the right place, and a finger has no arrow keys.
        (false, true) => {
            let nudges = [
                (Nudge(-1, 0), icon::ARROW_LEFT),
                (Nudge(0, -1), icon::ARROW_UP),
                (Nudge(0, 1), icon::ARROW_DOWN),
                (Nudge(1, 0), icon::ARROW_RIGHT),
                (Erase, icon::TRASH),
            ];
            buttons(ui, game, &nudges, sent);
        }
        (false, false) => {
            CommandButton::new(IdentifyCommand::Start, icon::MAGNIFYING_GLASS).show(ui, game, sent);
            let edits = [
                (Cut, icon::SCISSORS),
                (Copy, icon::COPY),
                (Erase, icon::TRASH),
                (Crop, icon::CROP),
                (FillAtRandom, icon::SHUFFLE),
            ];
            buttons(ui, game, &edits, sent);
        }
    }
}

/// The controls that turn, step and let go.
fn second_row(ui: &mut Ui, game: &Game, sent: &mut Requests) {
    let changes = [
        (Turn(Orientation::ANTICLOCKWISE), icon::ARROW_COUNTER_CLOCKWISE),
        (Turn(Orientation::CLOCKWISE), icon::ARROW_CLOCKWISE),
        (Turn(Orientation::FLIP_X), icon::FLIP_HORIZONTAL),
        (Turn(Orientation::FLIP_Y), icon::FLIP_VERTICAL),
        (RewindAlone, icon::CARET_LINE_LEFT),
    ];
    buttons(ui, game, &changes, sent);
    let steps = match game.editor.steps(&game.board) {
        0 => "Step".into(),
        steps => format!("{steps:+}"),
    };
    ui.add_sized([30.0, BUTTON_SIDE], Label::new(RichText::new(steps).small()).extend())
        .on_hover_text("Generations that it has been stepped alone");
    buttons(ui, game, &[(AdvanceAlone, icon::CARET_LINE_RIGHT)], sent);
    ui.separator();
    buttons(ui, game, &[(Deselect, icon::X)], sent);
}

fn size(ui: &mut Ui, rect: Option<CellRect>) {
    let words = rect.map_or(String::new(), |rect| {
        format!("{} × {}", brief(rect.width(), 6), brief(rect.height(), 6))
    });
    ui.add_sized([76.0, BUTTON_SIDE], Label::new(fine_print(words)).extend());
    ui.add_space(6.0);
}
