//! The page that lists every tab.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use lifelapse_core::numbers::brief;

use super::{comparing::CompareCommand, title_of};
use crate::{
    command::Requests,
    open_boards::{OwnBoard, TabCommand},
    ui::{Page, PanelCommand, Screen, Section, Tile, thumbnails, widgets},
};

pub const PAGE: Page = Page { name: "Tabs", symbol: icon::TABS, section: Some(Section::Board(12)) };

pub fn show(InMut(ui): InMut<Ui>, own: OwnBoard, mut sent: ResMut<Requests>) {
    ui.horizontal_wrapped(|ui| {
        widgets::action(ui, &mut sent, icon::PLUS, "New tab", TabCommand::New);
        widgets::action(ui, &mut sent, icon::COPY, "Copy this one", TabCommand::Duplicate);
    });
    for (index, board) in own.tabs.all(&own).enumerate() {
        let (is_shown, generation) =
            (index == own.tabs.index(), brief(board.universe().generation(), 12));
        let about = format!("Generation {generation}");
        let item = widgets::list_item(
            ui,
            &title_of(index, board),
            &about,
            Screen::of(ui).target(),
            is_shown,
        );
        let beside = Tile::icon(icon::COLUMNS, "Show it beside this board");
        if !is_shown && thumbnails::beside(ui, &item, 0, beside).clicked() {
            sent.add(PanelCommand::TogglePage(PAGE));
            sent.add(CompareCommand::With(index));
        } else if item.clicked() {
            sent.add(TabCommand::Show(index));
        }
    }
    widgets::note(
        ui,
        format!(
            "{} shows a tab beside this one, in step, with their differences marked.",
            icon::COLUMNS
        ),
    );
}
