//! The column of tools at the left, with undo and redo.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Grid, Ui};
use egui_phosphor::regular as icon;

use super::{button::CommandButton, explain};
use crate::{
    board::seek::UndoCommand,
    command::{ClipboardCommand, Requests},
    discover::identify::IdentifyCommand,
    editing::{Brush, EditCommand, Tool},
    ui::{
        Game, PanelCommand, cards, layout, style,
        widgets::{self, BUTTON_SIDE},
    },
};

const PANEL_WIDTH: f32 = 240.0;

/// A titled card beside the tools, which scrolls if it must. Returns whether it was closed.
pub fn panel(ctx: &egui::Context, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let offset = cards::BESIDE_TOOLS;
    let height = (ctx.content_rect().height() - offset.y - layout::BOTTOM_HEIGHT - 70.0).max(40.0);
    let card = |ui: &mut Ui| {
        ui.set_width(PANEL_WIDTH.min(ctx.content_rect().width() - offset.x - 44.0).max(100.0));
        ui.spacing_mut().item_spacing.y = 5.0;
        let is_closed = cards::title_bar(ui, title);
        widgets::scroll_area(height).show(ui, contents);
        is_closed
    };
    cards::show(ctx, cards::beside_tools(title), [16, 12], card).inner
}

pub fn show(InRef(ctx): InRef<egui::Context>, game: Game, mut sent: ResMut<Requests>) {
    // In an upright window a mode's panel needs the tools' place, and stands in for them.
    if game.panels.mode_panel && layout::is_upright(ctx) {
        return;
    }
    let tools = &game.editor.tools;
    let tool = |tool, symbol| {
        CommandButton::new(EditCommand::ChooseTool(tool), symbol).lit(tools.tool == tool)
    };
    let has_options = game.panels.brush || tools.brush != Brush::default();
    let rule = game.board.universe().rule();
    let options = if rule.states() > 2 { icon::PALETTE } else { icon::SLIDERS_HORIZONTAL };
    let buttons = [
        tool(Tool::Draw, icon::PENCIL_SIMPLE),
        tool(Tool::Select, icon::SELECTION),
        tool(Tool::Pan, icon::HAND),
        CommandButton::new(PanelCommand::ToggleBrush, options).lit(has_options),
        CommandButton::new(PanelCommand::ToggleWords, icon::TEXT_T).lit(game.panels.words),
        CommandButton::new(ClipboardCommand::Paste, icon::CLIPBOARD),
        CommandButton::new(IdentifyCommand::Start, icon::MAGNIFYING_GLASS),
        CommandButton::new(PanelCommand::ToggleExplain, icon::GRADUATION_CAP)
            .lit(game.panels.explain)
            .unless(explain::why_not(rule).filter(|_| !game.panels.explain)),
        CommandButton::new(UndoCommand::Undo, icon::ARROW_U_UP_LEFT).enabled(game.board.can_undo()),
        CommandButton::new(UndoCommand::Redo, icon::ARROW_U_UP_RIGHT)
            .enabled(game.board.can_redo()),
    ];
    let room = layout::height_between_bars(ctx) - 2.0 * style::GAP - 12.0;
    let columns = buttons.len().div_ceil(((room / (BUTTON_SIDE + 2.0)) as usize).max(1));
    cards::bar(ctx, cards::anchored("tools", Align2::LEFT_TOP, layout::TOP_HEIGHT), |ui| {
        Grid::new(("tools", columns)).min_col_width(BUTTON_SIDE).show(ui, |ui| {
            for (count, button) in (1..).zip(buttons) {
                button.show(ui, &game, &mut sent);
                if count % columns == 0 {
                    ui.end_row();
                }
            }
        });
    });
}
