//! The drawer at the side, and its pages.

mod about;
mod grid;
mod presets;
mod rule;
mod settings;

use bevy_egui::egui::{self, Align2, Button, ScrollArea, Sides, Ui};

use super::{Game, style, timeline, toolbar, widgets};
use crate::command::Command;

const WIDTH: f32 = 290.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    Settings,
    Rule,
    Pattern,
}

pub fn show(ctx: &egui::Context, page: Page, game: &Game, sent: &mut Vec<Command>) {
    let height = (ctx.content_rect().height()
        - toolbar::HEIGHT
        - timeline::HEIGHT
        - 2.0 * style::GAP
        - 56.0)
        .max(40.0);
    widgets::anchored("drawer", Align2::RIGHT_TOP, toolbar::HEIGHT).show(ctx, |ui| {
        widgets::card(ctx, [16, 12]).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 5.0;
            sent.extend(tabs(ui, page).map(Command::ToggleDrawer));
            let pages =
                ScrollArea::vertical().id_salt(page).max_height(height).min_scrolled_height(height);
            pages.show(ui, |ui| match page {
                Page::Settings => settings::show(ui, game, sent),
                Page::Rule => rule::show(ui, game, sent),
                Page::Pattern => about::show(ui, game, sent),
            });
        });
    });
}

/// The page to toggle: another one, or this one to close the drawer.
fn tabs(ui: &mut Ui, current: Page) -> Option<Page> {
    let tabs = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let pages =
            [(Page::Settings, "Settings"), (Page::Rule, "Rule"), (Page::Pattern, "Pattern")];
        let clicks = pages.map(|(page, name)| {
            ui.add(Button::selectable(page == current, name)).clicked().then_some(page)
        });
        clicks.into_iter().flatten().find(|&page| page != current)
    };
    let (other, close) = Sides::new().show(ui, tabs, widgets::close_button);
    other.or(close.clicked().then_some(current))
}
