//! The strip of buttons for the selection, or for the pattern in hand.

use EditCommand::{
    AdvanceAlone, Copy, Crop, Cut, Deselect, Erase, Nudge, Place, RewindAlone, SetBlend, Turn,
};
use bevy::prelude::*;
use bevy_egui::egui::{Button, Label, Rect, RichText, Sides, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::{
    Blend, Orientation,
    numbers::{brief, counted},
};

use super::pages::selection;
use crate::{
    board::BoardCommand,
    command::{Command, Requests},
    discover::{identify::IdentifyCommand, library},
    editing::{EditCommand, Editor, Gesture},
    ui::{Game, PanelCommand, Screen, Tile, screen_readers, scrolling, style, tile, widgets},
    workbench::{Foresight, SnapPart},
};

const BLENDS: [(Blend, &str, &str); 4] = [
    (Blend::Add, icon::UNITE, "Add"),
    (Blend::Overwrite, icon::SUBTRACT, "Replace"),
    (Blend::Xor, icon::EXCLUDE, "XOR"),
    (Blend::And, icon::INTERSECT, "AND"),
];

/// The width that a button has if there is room, in points.
const BUTTON_WIDTH: f32 = 58.0;

/// The strip waits for a new selection's drag to end, so that it does not appear under the pointer.
pub fn are_wanted(editor: Editor) -> bool {
    editor.takes_arrows() && !matches!(*editor.gesture, Gesture::Select { .. })
}

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    foresight: Res<Foresight>,
    mut sent: ResMut<Requests>,
) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let held = Option::as_ref(&game.editor.placing);
    if let Some(rule) = held.and_then(|held| held.wanted_rule(game.board.universe().rule())) {
        let warning = |ui: &mut Ui| widgets::warning(ui, "It was made for another rule.");
        let button = Button::new(format!("Use {:.14}", rule.to_string()));
        let row =
            |ui: &mut Ui| Sides::new().shrink_left().wrap().show(ui, warning, |ui| ui.add(button));
        sent.add_if(scrolling::inset(ui, row).1.clicked(), BoardCommand::SetRule(rule));
    }
    let (_, line) = ui.allocate_space(bevy_egui::egui::vec2(ui.available_width(), 20.0));
    caption(ui, &game, foresight.sentence(), line);
    let buttons = buttons(&game);
    let places = tile::bar(ui, buttons.len(), 46.0, BUTTON_WIDTH);
    for ((tile, command), place) in buttons.into_iter().zip(places) {
        game.button(ui, &mut sent, Some(place), tile, command);
    }
}

/// Says what the pattern will do or what to do with it, how far it has been stepped alone, and its size.
fn caption(ui: &mut Ui, game: &Game, forecast: Option<String>, line: Rect) {
    let (held, verb) = (Option::as_ref(&game.editor.placing), Screen::of(ui).verb());
    let rect = held.map(|held| held.ghost.clip.frame()).or(game.editor.selection.rect());
    let size = rect.map(|rect| format!("{} × {}", brief(rect.width(), 6), brief(rect.height(), 6)));
    let steps = game.editor.steps(&game.board);
    let way = if steps > 0 { "on" } else { "back" };
    let steps = (steps != 0).then(|| format!("{} {way}", counted(steps.unsigned_abs(), "step")));
    let place =
        if game.board.permissions.frame_for_parts.is_some() { "in the frame" } else { "the board" };
    let key =
        if Screen::of(ui).is_wide() && !Screen::of(ui).is_touch { ", or press Enter," } else { "" };
    let has_forecast = forecast.is_some();
    let advice = forecast.or(held.map(|_| format!("{verb} {place}{key} to put it down")));
    let words = Vec::from_iter([advice, steps, size].into_iter().flatten()).join("  ·  ");
    let colour = if held.is_some() { style::of(ui).accent } else { style::of(ui).muted };
    let label = ui.place(line, Label::new(RichText::new(words).small().color(colour)).truncate());
    if has_forecast {
        screen_readers::announce(&label);
    }
}

fn buttons(game: &Game) -> Vec<(Tile<'static>, Command)> {
    let edit = |symbol, word, command: EditCommand| (Tile::stacked(symbol, word), command.into());
    let is_placing = game.editor.placing.is_some();
    let mut buttons = match (is_placing, game.board.permissions.frame_for_parts.is_some()) {
        (true, true) => Vec::new(),
        (true, false) => Vec::from_iter(BLENDS.map(|(blend, symbol, word)| {
            (
                Tile::stacked(symbol, word).on(blend == game.editor.tools.blend),
                SetBlend(blend).into(),
            )
        })),
        // A part must be in exactly the right place, and a finger has no arrow keys.
        (false, true) => vec![
            edit(icon::ARROW_LEFT, "Left", Nudge(-1, 0)),
            edit(icon::ARROW_UP, "Up", Nudge(0, -1)),
            edit(icon::ARROW_DOWN, "Down", Nudge(0, 1)),
            edit(icon::ARROW_RIGHT, "Right", Nudge(1, 0)),
        ],
        (false, false) => vec![
            (Tile::stacked(icon::MAGNIFYING_GLASS, "Identify"), IdentifyCommand::Start.into()),
            (
                Tile::stacked(icon::BOOKMARK_SIMPLE, "Save"),
                PanelCommand::OpenPage(library::SAVING).into(),
            ),
            edit(icon::SCISSORS, "Cut", Cut),
            edit(icon::COPY, "Copy", Copy),
            edit(icon::CROP, "Crop", Crop),
            (
                Tile::stacked(icon::DOTS_THREE, "More"),
                PanelCommand::TogglePage(selection::PAGE).into(),
            ),
        ],
    };
    buttons.extend([
        edit(icon::ARROW_COUNTER_CLOCKWISE, "Turn", Turn(Orientation::ANTICLOCKWISE)),
        edit(icon::ARROW_CLOCKWISE, "Turn", Turn(Orientation::CLOCKWISE)),
        edit(icon::FLIP_HORIZONTAL, "Mirror", Turn(Orientation::FLIP_X)),
        edit(icon::FLIP_VERTICAL, "Flip", Turn(Orientation::FLIP_Y)),
        edit(icon::CARET_LINE_LEFT, "Earlier", RewindAlone),
        edit(icon::CARET_LINE_RIGHT, "Later", AdvanceAlone),
    ]);
    if is_placing && game.board.permissions.owner.is_none() && !game.board.is_empty() {
        buttons.push((Tile::stacked(icon::MAGNET, "Snap"), SnapPart.into()));
        buttons.push(edit(icon::CHECK, "Put", Place));
    }
    match is_placing {
        true => buttons.push(edit(icon::X, "Cancel", Deselect)),
        false => {
            buttons.extend([edit(icon::TRASH, "Erase", Erase), edit(icon::CHECK, "Done", Deselect)])
        }
    }
    buttons
}
