//! The one menu. It leads to things to do, then to things for this board, and then to things to set.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;

use super::{AddPage, Page, PanelCommand, Tile, tile, widgets};
use crate::command::{Bindings, Command, Requests};

pub const PAGE: Page = Page { name: "Menu", symbol: icon::LIST, section: None };

pub fn plugin(app: &mut App) {
    app.init_resource::<Menu>().add_page(PAGE, show);
}

/// A part of the menu. Within each, the entry with the lowest number comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Section {
    /// A thing to do, with a few words that invite the player to it.
    ToDo(u8, &'static str),
    Board(u8),
    ToSet(u8),
}

pub struct MenuEntry {
    section: Section,
    symbol: &'static str,
    name: &'static str,
    command: Command,
}

impl MenuEntry {
    pub fn new(
        section: Section,
        symbol: &'static str,
        name: &'static str,
        command: impl Into<Command>,
    ) -> Self {
        Self { section, symbol, name, command: command.into() }
    }
}

#[derive(Resource, Default)]
struct Menu(Vec<MenuEntry>);

pub trait AddMenuEntry {
    fn add_menu_entry(&mut self, entry: MenuEntry);
}

impl AddMenuEntry for App {
    fn add_menu_entry(&mut self, entry: MenuEntry) {
        let entries = &mut self.world_mut().resource_mut::<Menu>().0;
        entries.push(entry);
        entries.sort_by_key(|entry| entry.section);
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    menu: Res<Menu>,
    bindings: Res<Bindings>,
    mut sent: ResMut<Requests>,
) {
    let is_same_part = |one: &MenuEntry, other: &MenuEntry| {
        std::mem::discriminant(&one.section) == std::mem::discriminant(&other.section)
    };
    for entries in menu.0.chunk_by(is_same_part) {
        let (title, columns, height) = match entries[0].section {
            Section::ToDo(..) => (None, 2, 56.0),
            Section::Board(_) => (Some("This board"), 4, 52.0),
            Section::ToSet(_) => (Some("Set up"), 5, 52.0),
        };
        title.inspect(|title| widgets::section(ui, title));
        let places = tile::grid(ui, entries.len(), columns, height);
        for (entry, place) in entries.iter().zip(places) {
            let tile = match entry.section {
                Section::ToDo(_, about) => Tile::card(entry.symbol, entry.name, about),
                _ => Tile::stacked(entry.symbol, entry.name),
            };
            // A page's key is bound to the command that toggles it.
            let page = entry.command.get().and_then(PanelCommand::opened_page);
            let keyed =
                page.map_or(entry.command.clone(), |page| PanelCommand::TogglePage(page).into());
            if tile.explained_by(bindings.of(&keyed)).show_at(ui, place).clicked() {
                sent.add_if(page.is_none(), PanelCommand::TogglePage(PAGE));
                sent.add(entry.command.clone());
            }
        }
    }
}
