//! The drawer at the side, and its pages.

mod about;
mod grid;
mod identify;
mod library;
mod look;
mod notes;
mod presets;
mod puzzles;
mod recent;
mod rule;
mod search;
mod settings;

use bevy_egui::egui::{self, Align2, Button, ScrollArea, Ui};
use egui_phosphor::regular as icon;

pub use self::presets::follow_rule;
use super::{Game, Typeahead, style, thumbnails::Thumbnails, timeline, toolbar, widgets};
use crate::{
    command::{Command, Page, PanelCommand},
    platform::is_for_fingers,
};

pub const WIDTH: f32 = 306.0;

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
        - 24.0)
        .max(40.0);
    widgets::anchored("drawer", Align2::RIGHT_TOP, toolbar::HEIGHT).show(ctx, |ui| {
        widgets::card(ctx, [16, 12]).show(ui, |ui| {
            ui.set_width(WIDTH.min(ctx.content_rect().width() - 54.0).max(100.0));
            ui.spacing_mut().item_spacing.y = 5.0;
            let top = ui.cursor().top();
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
                Page::Puzzles => puzzles::show(ui, game, thumbnails, sent),
                Page::Search => search::show(ui, game, thumbnails, sent),
                Page::Pattern => about::show(ui, game, thumbnails, sent),
            });
        });
    });
}

/// The page to toggle: another one, or this one to close the drawer.
fn tabs(ui: &mut Ui, current: Page) -> Option<Page> {
    const ROWS: [&[(Page, &str, &str)]; 2] = [
        &[
            (Page::Library, icon::BOOKS, "Library"),
            (Page::Puzzles, icon::PUZZLE_PIECE, "Puzzles"),
            (Page::Search, icon::BINOCULARS, "Search"),
        ],
        &[
            (Page::Pattern, icon::FOLDER_OPEN, "Pattern"),
            (Page::Rule, icon::FLASK, "Rule"),
            (Page::Look, icon::PALETTE, "Look"),
            (Page::Settings, icon::GEAR_SIX, "Settings"),
        ],
    ];
    // The first row leaves room for the close button. In the second, long words need more than short.
    let (width, mut chosen) = (ui.available_width(), None);
    let widths = [((width - 34.0) / 3.0).floor(), (width / 4.5).floor()];
    for (index, row) in ROWS.into_iter().enumerate() {
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 5.0);
            for &(page, symbol, name) in row {
                // At a finger's size, four symbols and their words do not fit.
                let symbol = Some(symbol).filter(|_| row.len() < 4 || !is_for_fingers());
                let tab = symbol.map_or(Button::new(name), |symbol| Button::new((symbol, name)));
                let tab = tab
                    .selected(page == current)
                    .frame_when_inactive(page == current)
                    .min_size(egui::vec2(widths[index], 0.0));
                chosen = chosen.or((ui.add(tab).clicked() && page != current).then_some(page));
            }
            ui.spacing_mut().button_padding.x = 8.0;
            chosen =
                chosen.or((index == 0 && widgets::close_button(ui).clicked()).then_some(current));
        });
    }
    chosen
}
