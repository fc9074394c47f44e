//! The one menu. It leads to things to do, then to things for this board, and then to things to set.

use bevy::prelude::*;
use bevy_egui::egui::{Event, Ui};
use egui_phosphor::regular as icon;

use super::{AddPage, Page, PanelCommand, Tile, tile, widgets};
use crate::command::{Bindings, Command, Requests};

pub const PAGE: Page = Page { name: "Menu", symbol: icon::LIST, section: None };

/// After a pause of this many seconds, a letter starts another name.
const TYPING_SECONDS: f64 = 1.0;

/// A menu that is narrower than this many points has no room for five of the board's tiles in a row.
const WIDTH_FOR_FIVE: f32 = 290.0;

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

/// The start of an entry's name, and when its latest letter was typed.
#[derive(Default)]
struct Typed(String, f64);

impl Typed {
    /// Takes in this pass's letters, and if there are any, returns all that has been typed.
    fn read(&mut self, ui: &Ui) -> Option<&str> {
        let (now, events) = ui.input(|input| (input.time, input.events.clone()));
        let letters = events.iter().filter_map(|event| match event {
            Event::Text(text) if text.chars().all(char::is_alphabetic) => Some(text.to_lowercase()),
            _ => None,
        });
        let letters = Some(String::from_iter(letters))
            .filter(|it| !it.is_empty() && !ui.text_edit_focused())?;
        if now - std::mem::replace(&mut self.1, now) > TYPING_SECONDS {
            self.0.clear();
        }
        self.0.push_str(&letters);
        Some(&self.0)
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    menu: Res<Menu>,
    bindings: Res<Bindings>,
    mut typed: Local<Typed>,
    mut sent: ResMut<Requests>,
) {
    let start = typed.read(ui);
    let is_meant =
        |entry: &&MenuEntry| start.is_some_and(|it| entry.name.to_lowercase().starts_with(it));
    let meant = menu.0.iter().find(is_meant).map(|entry| entry.name);
    let is_same_part = |one: &MenuEntry, other: &MenuEntry| {
        std::mem::discriminant(&one.section) == std::mem::discriminant(&other.section)
    };
    let is_narrow = ui.available_width() < WIDTH_FOR_FIVE;
    for entries in menu.0.chunk_by(is_same_part) {
        let (title, columns, height) = match entries[0].section {
            Section::ToDo(..) => (None, 2, 56.0),
            Section::Board(_) => (Some("This board"), if is_narrow { 4 } else { 5 }, 52.0),
            Section::ToSet(_) => (Some("Set up"), 5, 52.0),
        };
        title.inspect(|title| widgets::section(ui, title));
        // Of an odd number of cards, the first has a row to itself.
        let alone = if columns == 2 { entries.len() % 2 } else { 0 };
        let mut places = Vec::from_iter(tile::grid(ui, alone, 1, height));
        places.extend(tile::grid(ui, entries.len() - alone, columns, height));
        for (entry, place) in entries.iter().zip(places) {
            let tile = match entry.section {
                Section::ToDo(_, about) => Tile::card(entry.symbol, entry.name, about),
                _ => Tile::stacked(entry.symbol, entry.name),
            };
            // A page's key is bound to the command that toggles it.
            let page = entry.command.get().and_then(PanelCommand::opened_page);
            let keyed =
                page.map_or(entry.command.clone(), |page| PanelCommand::TogglePage(page).into());
            let tile = tile.explained_by(bindings.of(&keyed)).show_at(ui, place);
            if meant == Some(entry.name) {
                tile.request_focus();
            }
            if tile.clicked() {
                sent.add_if(page.is_none(), PanelCommand::TogglePage(PAGE));
                sent.add(entry.command.clone());
            }
        }
    }
}
