//! The buttons for the selection, or for the pattern being placed.

use bevy_egui::egui::{self, Align2, Button, Label, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::{Blend, CellRect, Orientation, numbers::brief};

use super::{
    Game, style, timeline,
    widgets::{self, BUTTON_SIDE, CommandButton},
};
use crate::command::{BoardCommand, Command, EditCommand, IdentifyCommand};

const CHANGES: [(Command, &str); 4] = [
    (Command::Edit(EditCommand::Turn(Orientation::ANTICLOCKWISE)), icon::ARROW_COUNTER_CLOCKWISE),
    (Command::Edit(EditCommand::Turn(Orientation::CLOCKWISE)), icon::ARROW_CLOCKWISE),
    (Command::Edit(EditCommand::Turn(Orientation::FLIP_X)), icon::FLIP_HORIZONTAL),
    (Command::Edit(EditCommand::Turn(Orientation::FLIP_Y)), icon::FLIP_VERTICAL),
];

/// In a puzzle one cell matters, and a finger has no arrow keys.
const NUDGES: [(Command, &str); 5] = [
    (Command::Edit(EditCommand::Nudge(-1, 0)), icon::ARROW_LEFT),
    (Command::Edit(EditCommand::Nudge(0, -1)), icon::ARROW_UP),
    (Command::Edit(EditCommand::Nudge(0, 1)), icon::ARROW_DOWN),
    (Command::Edit(EditCommand::Nudge(1, 0)), icon::ARROW_RIGHT),
    (Command::Edit(EditCommand::Erase), icon::TRASH),
];

const FOR_A_SELECTION: [(Command, &str); 6] = [
    (Command::Identify(IdentifyCommand::Start), icon::MAGNIFYING_GLASS),
    (Command::Edit(EditCommand::Cut), icon::SCISSORS),
    (Command::Edit(EditCommand::Copy), icon::COPY),
    (Command::Edit(EditCommand::Erase), icon::TRASH),
    (Command::Edit(EditCommand::Crop), icon::CROP),
    (Command::Edit(EditCommand::FillAtRandom), icon::SHUFFLE),
];

const BLENDS: [(Blend, &str, &str); 3] = [
    (Blend::Add, "Add", "Its live cells are added"),
    (Blend::Overwrite, "Overwrite", "Its whole rectangle replaces what is there"),
    (Blend::Xor, "XOR", "Where both have a cell, neither is left"),
];

pub fn show(ctx: &egui::Context, game: &Game, sent: &mut Vec<Command>) {
    let is_one_row = ctx.content_rect().width() >= 720.0;
    let buttons =
        |ui: &mut Ui, buttons: &[(Command, &str)], sent: &mut Vec<Command>| {
            sent.extend(buttons.iter().filter_map(|(command, symbol)| {
                CommandButton::new(command.clone(), symbol).show(ui)
            }));
        };
    let first = |ui: &mut Ui, sent: &mut Vec<Command>| match &**game.editor.placing {
        Some(_) if game.board.is_puzzle() => {
            drop(ui.add(Label::new("Put it inside the frame").extend()))
        }
        None if game.board.is_puzzle() => buttons(ui, &NUDGES, sent),
        Some(_) => {
            for (blend, name, description) in BLENDS {
                let button = Button::selectable(blend == game.editor.tools.blend, name);
                sent.extend(
                    ui.add(button)
                        .on_hover_text(description)
                        .clicked()
                        .then_some(Command::Edit(EditCommand::SetBlend(blend))),
                );
            }
        }
        None => buttons(ui, &FOR_A_SELECTION, sent),
    };
    let second = |ui: &mut Ui, sent: &mut Vec<Command>| {
        buttons(ui, &CHANGES, sent);
        buttons(ui, &[(Command::Edit(EditCommand::RewindAlone), icon::CARET_LINE_LEFT)], sent);
        let steps = match game.editor.steps(&game.board) {
            0 => "Step".into(),
            steps => format!("{steps:+}"),
        };
        ui.add_sized([30.0, BUTTON_SIDE], Label::new(RichText::new(steps).small()).extend())
            .on_hover_text("Generations that it has been stepped alone");
        buttons(ui, &[(Command::Edit(EditCommand::AdvanceAlone), icon::CARET_LINE_RIGHT)], sent);
        ui.separator();
        buttons(ui, &[(Command::Edit(EditCommand::Deselect), icon::X)], sent);
    };

    // The kinds differ in size, and an area remembers its own.
    let name = match (game.editor.placing.is_some(), game.board.is_puzzle()) {
        (true, false) => "placing",
        (false, false) => "selection",
        (true, true) => "placing a part",
        (false, true) => "part",
    };
    widgets::anchored(name, Align2::CENTER_BOTTOM, timeline::HEIGHT).show(ctx, |ui| {
        widgets::bar(ui, |ui| {
            let held = Option::as_ref(&game.editor.placing);
            if let Some(rule) = held.and_then(|held| held.wanted_rule(game.board.universe().rule()))
            {
                ui.horizontal(|ui| {
                    ui.add_space(8.0);
                    ui.label(
                        RichText::new(format!("{} Made for another rule", icon::WARNING))
                            .color(style::of(ui).warning),
                    );
                    let button = Button::new(format!("Use {:.24}", rule.to_string()))
                        .fill(style::of(ui).raised);
                    sent.extend(
                        ui.add(button)
                            .clicked()
                            .then_some(Command::Board(BoardCommand::SetRule(rule))),
                    );
                });
            }
            ui.horizontal(|ui| {
                size(ui, held.map(|held| held.ghost.clip.frame()).or(game.editor.selection.rect()));
                first(ui, sent);
                if is_one_row {
                    ui.separator();
                    second(ui, sent);
                }
            });
            if !is_one_row {
                ui.horizontal(|ui| second(ui, sent));
            }
        });
    });
}

fn size(ui: &mut Ui, rect: Option<CellRect>) {
    let words = rect.map_or(String::new(), |rect| {
        format!("{} × {}", brief(rect.width(), 6), brief(rect.height(), 6))
    });
    ui.add_sized([76.0, BUTTON_SIDE], Label::new(RichText::new(words).small().weak()).extend());
    ui.add_space(6.0);
}
