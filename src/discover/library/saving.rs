//! The page that asks for a name, and saves the selection or the board in the player's library.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Id, Key, Ui};

use super::{LibraryCommand, SAVING};
use crate::{
    command::Requests,
    ui::{Game, PanelCommand, Typeahead, fields, memory, screen_readers::named, widgets},
};

/// The longest name of an entry, in characters.
pub const MAX_NAME: usize = 60;

fn name_id() -> Id {
    Id::new("name to save as")
}

fn save(name: String, sent: &mut Requests) {
    sent.add(PanelCommand::TogglePage(SAVING));
    sent.add(LibraryCommand::Add(name));
}

pub fn field(InMut(ui): InMut<Ui>, mut typeahead: ResMut<Typeahead>, mut sent: ResMut<Requests>) {
    let mut name: String = memory::recall(ui, name_id()).unwrap_or_default();
    let field = named(ui.add(fields::text(ui, &mut name, "A name for it", MAX_NAME)), "Name");
    match typeahead.hand_to(&field, &mut name) {
        Some(Key::Escape) => sent.add(PanelCommand::TogglePage(SAVING)),
        Some(_) if name.trim().is_empty() => field.request_focus(),
        Some(_) => save(name.clone(), &mut sent),
        None => {}
    }
    memory::keep(ui, name_id(), name);
}

pub fn show(InMut(ui): InMut<Ui>, game: Game, mut sent: ResMut<Requests>) {
    let name: String = memory::recall(ui, name_id()).unwrap_or_default();
    let words = if game.editor.selection.rect().is_some() {
        "Save the selection"
    } else {
        "Save the board"
    };
    let has_name = !name.trim().is_empty();
    if ui.add_enabled(has_name, Button::new(words).selected(has_name)).clicked() {
        save(name, &mut sent);
    }
    widgets::note(ui, "You will find it in the library, among your own patterns.");
}
