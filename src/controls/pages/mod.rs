//! The drawer's pages for things to set.

mod grid;
mod look;
mod notes;
mod pattern;
mod presets;
mod recent;
mod rule;
mod settings;

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use crate::{
    files::{recent::RecentCommand, rules::RuleCommand},
    ui::{AddPage, Page, Tab},
};

const PATTERN: Page = Page { name: "Pattern", symbol: icon::FOLDER_OPEN, tab: Tab::ToSet };
const RULE: Page = Page { name: "Rule", symbol: icon::FLASK, tab: Tab::ToSet };
const LOOK: Page = Page { name: "Look", symbol: icon::PALETTE, tab: Tab::ToSet };
pub const SETTINGS: Page = Page { name: "Settings", symbol: icon::GEAR_SIX, tab: Tab::ToSet };

pub fn plugin(app: &mut App) {
    let entry = app.add_page(PATTERN, pattern::show);
    entry.on_open = Some(RecentCommand::List(true).into());
    entry.on_close = Some(RecentCommand::List(false).into());
    app.add_page(RULE, rule::show).on_open = Some(RuleCommand::List.into());
    app.add_page(LOOK, look::show);
    app.add_page(SETTINGS, settings::show);
    app.add_systems(Update, presets::follow_rule);
}
