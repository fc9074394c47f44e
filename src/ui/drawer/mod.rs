//! The drawer at the side, and its pages.

mod about;
mod grid;
mod identify;
mod library;
mod look;
mod presets;
mod rule;
mod settings;

use bevy_egui::egui::{self, Align2, Button, RichText, ScrollArea, Sides, Ui};
use egui_phosphor::regular as icon;

use super::{Game, Typeahead, style, thumbnails::Thumbnails, timeline, toolbar, widgets};
use crate::command::{Command, Page, PanelCommand};

const WIDTH: f32 = 306.0;

/// What the drawer takes of the window's width.
pub const COVER: f32 = WIDTH + 34.0 + style::GAP;

pub fn show(
    ctx: &egui::Context,
    page: Page,
    game: &Game,
    thumbnails: &mut Thumbnails,
    typeahead: &mut Typeahead,
    sent: &mut Vec<Command>,
) {
    let height = (ctx.content_rect().height()
        - toolbar::HEIGHT
        - timeline::HEIGHT
        - 2.0 * style::GAP
        - 56.0)
        .max(40.0);
    widgets::anchored("drawer", Align2::RIGHT_TOP, toolbar::HEIGHT).show(ctx, |ui| {
        widgets::card(ctx, [16, 12]).show(ui, |ui| {
            ui.set_width(WIDTH.min(ctx.content_rect().width() - 54.0).max(100.0));
            ui.spacing_mut().item_spacing.y = 5.0;
            match page {
                Page::Identification => sent.extend(
                    widgets::title_bar(ui, "What is this?")
                        .then_some(Command::Panel(PanelCommand::ToggleDrawer(page))),
                ),
                _ => sent.extend(
                    tabs(ui, page).map(|it| Command::Panel(PanelCommand::ToggleDrawer(it))),
                ),
            }
            // The library's search stays in view above its list.
            let top = ui.cursor().top();
            let filter = if page == Page::Library {
                library::search(ui, typeahead, sent)
            } else {
                Default::default()
            };
            let height = (height - (ui.cursor().top() - top)).max(40.0);
            let pages =
                ScrollArea::vertical().id_salt(page).max_height(height).min_scrolled_height(height);
            pages.show(ui, |ui| match page {
                Page::Settings => settings::show(ui, game, sent),
                Page::Rule => rule::show(ui, game, sent),
                Page::Library => library::show(ui, &filter, game, thumbnails, sent),
                Page::Identification => identify::show(ui, game, thumbnails, sent),
                Page::Look => look::show(ui, game, sent),
                Page::Pattern => about::show(ui, game, sent),
            });
        });
    });
}

/// The page to toggle: another one, or this one to close the drawer.
fn tabs(ui: &mut Ui, current: Page) -> Option<Page> {
    let tabs = |ui: &mut Ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 6.0);
        let pages = [
            (Page::Library, "Library", icon::BOOKS),
            (Page::Rule, "Rule", icon::FLASK),
            (Page::Look, "Look", icon::PALETTE),
            (Page::Pattern, "Pattern", icon::FOLDER_OPEN),
            (Page::Settings, "Settings", icon::GEAR_SIX),
        ];
        let has_room = ui.available_width() >= WIDTH;
        let clicks = pages.map(|(page, name, symbol)| {
            let tab = Button::selectable(
                page == current,
                if has_room { RichText::new(name) } else { RichText::new(symbol).size(18.0) },
            );
            ui.add(tab.min_size(egui::vec2(36.0, 0.0))).clicked().then_some(page)
        });
        clicks.into_iter().flatten().find(|&page| page != current)
    };
    let (other, close) = Sides::new().show(ui, tabs, widgets::close_button);
    other.or(close.clicked().then_some(current))
}
