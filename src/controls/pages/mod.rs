//! The game's own pages: those for drawing, for the board's files, and for things to set.

pub mod brush;
mod colours;
mod files;
mod grid;
mod look;
mod notes;
mod presets;
mod recent;
mod rule;
pub mod selection;
mod settings;
mod share;
pub mod speed;
pub mod words;

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use crate::{
    command::{AddBindings, Group, Shortcut, bind},
    files::{recent::RecentCommand, rules::RuleCommand},
    ui::{AddPage, Page, PanelCommand::TogglePage, Section},
};

const SHARE: Page =
    Page { name: "Share", symbol: icon::SHARE_NETWORK, section: Some(Section::Board(0)) };
const LOOK: Page = Page { name: "Look", symbol: icon::PALETTE, section: Some(Section::ToSet(0)) };
const RULE: Page = Page { name: "Rule", symbol: icon::FLASK, section: Some(Section::ToSet(1)) };
const FILES: Page =
    Page { name: "Files", symbol: icon::FOLDER_OPEN, section: Some(Section::ToSet(2)) };
const SETTINGS: Page =
    Page { name: "Settings", symbol: icon::GEAR_SIX, section: Some(Section::ToSet(3)) };

pub fn plugin(app: &mut App) {
    let entry = app.add_page(FILES, files::show);
    entry.on_open = Some(RecentCommand::List(true).into());
    entry.on_close = Some(RecentCommand::List(false).into());
    app.add_page(RULE, rule::show).on_open = Some(RuleCommand::List.into());
    app.add_page(LOOK, look::show);
    app.add_page(SETTINGS, settings::show);
    app.add_page(SHARE, share::show);
    app.add_page(speed::PAGE, speed::show);
    app.add_page(brush::PAGE, brush::show);
    app.add_page(selection::PAGE, selection::show);
    let field = app.register_system(words::field);
    app.add_page(words::PAGE, words::show).field = Some(field);
    app.init_resource::<words::Draft>().add_systems(Update, presets::follow_rule);
    let keys = [
        bind(TogglePage(words::PAGE), &[Shortcut::Letter('t')], "Write words in cells"),
        bind(TogglePage(brush::PAGE), &[Shortcut::Letter('b')], "Brush, symmetry and seed"),
    ];
    app.add_bindings(Group::Tools, keys);
}
