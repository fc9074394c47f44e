//! The bar of tabs, which is there while more than one is open.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Rect, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{page, title_of};
use crate::{
    command::Requests,
    open_boards::{TabCommand, Tabs},
    ui::{Game, PanelCommand, Screen, Tile, style},
};

/// The least and the most width of a tab, in points.
const WIDTHS: [f32; 2] = [112.0, 210.0];

/// If there is no room for every tab, those around the shown one are in the bar, and all are on the page.
pub fn show(InMut(ui): InMut<Ui>, game: Game, tabs: Res<Tabs>, mut sent: ResMut<Requests>) {
    let (screen, target) = (Screen::of(ui), Screen::of(ui).target());
    let (_, bar) = ui.allocate_space(vec2(ui.available_width(), target));
    let room = bar.width() - if screen.is_wide() { 2.0 } else { 1.0 } * target;
    let count = ((room / WIDTHS[0]) as usize).clamp(1, tabs.count());
    let (width, first) =
        ((room / count as f32).min(WIDTHS[1]).floor(), tabs.index().saturating_sub(count / 2));
    let mut left = bar.left();
    let mut next = |width: f32| {
        left += width;
        Rect::from_x_y_ranges(left - width..=left, bar.y_range())
    };
    for (index, board) in
        tabs.all(&game.board).enumerate().skip(first.min(tabs.count() - count)).take(count)
    {
        let (tab, is_shown) = (next(width), index == tabs.index());
        let spare = if is_shown { target } else { 0.0 };
        let (name, close) = tab.split_left_right_at_x(tab.right() - spare);
        let button = Button::selectable(is_shown, title_of(index, board)).truncate();
        sent.add_if(ui.place(name, button).clicked(), TabCommand::Show(index));
        if is_shown {
            ui.painter().rect_filled(close, style::ROUNDING, style::of(ui).raised);
            let tile = Tile::icon(icon::X, "Close this tab");
            game.button(ui, &mut sent, Some(close), tile, TabCommand::Close);
        }
    }
    if screen.is_wide() {
        game.button(
            ui,
            &mut sent,
            Some(next(target)),
            Tile::icon(icon::PLUS, "New tab"),
            TabCommand::New,
        );
    }
    let all =
        Tile::icon(icon::COLUMNS, "All tabs, and side by side").on(game.panels.shows(page::PAGE));
    game.button(ui, &mut sent, Some(next(target)), all, PanelCommand::TogglePage(page::PAGE));
}
