//! The bar of tools, with undo and redo.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;

use super::{
    Revealed, explain,
    pages::{brush, words},
};
use crate::{
    board::seek::UndoCommand,
    command::{Command, Requests},
    discover::identify::IdentifyCommand,
    editing::{Brush, EditCommand, Tool},
    ui::{Game, PanelCommand, Screen, Tile, tile},
    view::ViewCommand,
};

/// A mode has the tools from its start, since their arrival would move its scene.
pub fn are_wanted(revealed: Res<Revealed>, game: Game) -> bool {
    (revealed.tools || game.panels.mode_panel) && game.board.permissions.on_press.is_none()
}

pub fn show(InMut(ui): InMut<Ui>, game: Game, mut sent: ResMut<Requests>) {
    let (tools, screen, rule) = (&game.editor.tools, Screen::of(ui), game.board.universe().rule());
    let tool = |tool, symbol, name| {
        (Tile::icon(symbol, name).on(tools.tool == tool), EditCommand::ChooseTool(tool).into())
    };
    let has_options = game.panels.shows(brush::PAGE) || tools.brush != Brush::default();
    let mut buttons: Vec<(Tile, Command)> = vec![
        tool(Tool::Draw, icon::PENCIL_SIMPLE, "Draw"),
        tool(Tool::Select, icon::SELECTION, "Select"),
        tool(Tool::Pan, icon::HAND, "Pan"),
        (
            Tile::icon(icon::PAINT_BRUSH, "Brush").on(has_options),
            PanelCommand::TogglePage(brush::PAGE).into(),
        ),
        (Tile::icon(icon::FRAME_CORNERS, "Fit"), ViewCommand::Fit.into()),
    ];
    if screen.is_wide() {
        let explain = Tile::icon(icon::GRADUATION_CAP, "Explain").on(game.panels.explain);
        buttons.extend([
            (
                Tile::icon(icon::TEXT_T, "Words").on(game.panels.shows(words::PAGE)),
                PanelCommand::TogglePage(words::PAGE).into(),
            ),
            (Tile::icon(icon::MAGNIFYING_GLASS, "Identify"), IdentifyCommand::Start.into()),
            (
                explain.unless(explain::why_not(rule).filter(|_| !game.panels.explain)),
                PanelCommand::ToggleExplain.into(),
            ),
        ]);
    }
    buttons.extend([
        (
            Tile::icon(icon::ARROW_U_UP_LEFT, "Undo").enabled(game.board.can_undo()),
            UndoCommand::Undo.into(),
        ),
        (
            Tile::icon(icon::ARROW_U_UP_RIGHT, "Redo").enabled(game.board.can_redo()),
            UndoCommand::Redo.into(),
        ),
    ]);
    let side = screen.target().max(38.0);
    let places = tile::bar(ui, buttons.len(), side, if screen.is_wide() { side } else { 56.0 });
    for ((tile, command), place) in buttons.into_iter().zip(places) {
        game.button(ui, &mut sent, Some(place), tile, command);
    }
}
