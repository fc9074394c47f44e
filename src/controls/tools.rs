//! The column of tools at the left, with undo and redo.

use bevy_egui::egui::{self, Align2, Area, Grid, Id, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{
    Game, explain, style, timeline, toolbar,
    widgets::{self, BUTTON_SIDE, CommandButton},
};
use crate::command::{
    Brush, ClipboardCommand, Command, EditCommand, IdentifyCommand, PanelCommand, TimeCommand, Tool,
};

/// From its left edge to the panel beside it, while it is one column.
pub const WIDTH: f32 = BUTTON_SIDE + 12.0 + style::GAP;
const PANEL_WIDTH: f32 = 240.0;

/// A titled card beside the tools, which scrolls if it must. Returns whether it was closed.
pub fn panel(ctx: &egui::Context, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let offset = vec2(WIDTH + style::GAP, toolbar::HEIGHT + style::GAP);
    let height = (ctx.content_rect().height() - offset.y - timeline::HEIGHT - 70.0).max(40.0);
    let card = |ui: &mut Ui| {
        ui.set_width(PANEL_WIDTH.min(ctx.content_rect().width() - offset.x - 44.0).max(100.0));
        ui.spacing_mut().item_spacing.y = 5.0;
        let is_closed = widgets::title_bar(ui, title);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, contents);
        is_closed
    };
    let area = Area::new(Id::new(title)).anchor(Align2::LEFT_TOP, offset).fade_in(false);
    area.show(ctx, |ui| widgets::card(ctx, [16, 12]).show(ui, card).inner).inner
}

pub fn show(ctx: &egui::Context, game: &Game, sent: &mut Vec<Command>) {
    let tools = &game.editor.tools;
    let tool = |tool, symbol| {
        CommandButton::new(Command::Edit(EditCommand::ChooseTool(tool)), symbol)
            .lit(tools.tool == tool)
    };
    let has_options = game.panels.brush || tools.brush != Brush::default();
    let rule = game.board.universe().rule();
    let options = if rule.states() > 2 { icon::PALETTE } else { icon::SLIDERS_HORIZONTAL };
    let buttons = [
        tool(Tool::Draw, icon::PENCIL_SIMPLE),
        tool(Tool::Select, icon::SELECTION),
        tool(Tool::Pan, icon::HAND),
        CommandButton::new(Command::Panel(PanelCommand::ToggleBrush), options).lit(has_options),
        CommandButton::new(Command::Panel(PanelCommand::ToggleWords), icon::TEXT_T)
            .lit(game.panels.words),
        CommandButton::new(Command::Clipboard(ClipboardCommand::Paste), icon::CLIPBOARD),
        CommandButton::new(Command::Identify(IdentifyCommand::Start), icon::MAGNIFYING_GLASS),
        CommandButton::new(Command::Panel(PanelCommand::ToggleExplain), icon::GRADUATION_CAP)
            .lit(game.panels.explain)
            .unless(explain::why_not(rule).filter(|_| !game.panels.explain)),
        CommandButton::new(Command::Time(TimeCommand::Undo), icon::ARROW_U_UP_LEFT)
            .enabled(game.board.can_undo()),
        CommandButton::new(Command::Time(TimeCommand::Redo), icon::ARROW_U_UP_RIGHT)
            .enabled(game.board.can_redo()),
    ];
    let room =
        ctx.content_rect().height() - toolbar::HEIGHT - timeline::HEIGHT - 2.0 * style::GAP - 12.0;
    let columns = buttons.len().div_ceil(((room / (BUTTON_SIDE + 2.0)) as usize).max(1));
    widgets::anchored("tools", Align2::LEFT_TOP, toolbar::HEIGHT).show(ctx, |ui| {
        widgets::bar(ui, |ui| {
            Grid::new(("tools", columns)).min_col_width(BUTTON_SIDE).show(ui, |ui| {
                for (count, button) in (1..).zip(buttons) {
                    sent.extend(button.show(ui));
                    if count % columns == 0 {
                        ui.end_row();
                    }
                }
            });
        });
    });
}
