//! The rows of the library's page for collections and their patterns.
//!
//! A collection may have thousands of patterns, so their rows are all equally high, and only those in
//! sight are laid out.

use bevy_egui::egui::{Id, Rect, RichText, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;
use lifelapse_core::numbers::counted;
use lifelapse_files::library::collection::Collection;

use super::{
    LibraryCommand,
    collections::{Collections, Key},
};
use crate::{
    command::Requests,
    files::FileCommand,
    platform::HAS_FOLDERS,
    ui::{
        Screen, Tile,
        thumbnails::{self, Thumbnails},
        widgets::{self, fine_print, note},
    },
};

/// The height of a pattern's row, in points.
const ROW: f32 = 72.0;

/// Lists the collections, and returns the one that the player has chosen, if any.
pub fn overview(
    ui: &mut Ui,
    collections: &Collections,
    sent: &mut Requests,
) -> Option<Option<String>> {
    let mut chosen = None;
    widgets::section(ui, "Collections");
    for Collection { name, entries, trouble, file } in collections.iter() {
        let about = trouble.clone().unwrap_or(counted(entries.len() as u64, "pattern"));
        let item = widgets::list_item(ui, name, &about, Screen::of(ui).target(), false);
        match file {
            Some(file)
                if thumbnails::beside(
                    ui,
                    &item,
                    0,
                    Tile::icon(icon::X, "Take it out of the library"),
                )
                .clicked() =>
            {
                sent.add(LibraryCommand::RemoveCollection(file.clone(), name.clone()))
            }
            _ if item.clicked() => chosen = Some(file.clone()),
            _ => {}
        }
    }
    ui.horizontal_wrapped(|ui| {
        widgets::action(ui, sent, icon::FILE_ZIP, "Add a zip…", FileCommand::AskWhatToOpen);
        if HAS_FOLDERS {
            widgets::action(
                ui,
                sent,
                icon::FOLDER_PLUS,
                "Add a folder…",
                FileCommand::AskWhichFolder,
            );
        }
    });
    if collections.is_listing() && collections.is_empty() {
        note(ui, "Looking for collections…");
    }
    chosen
}

pub fn patterns(
    ui: &mut Ui,
    keys: &[Key],
    collections: &mut Collections,
    thumbnails: &mut Thumbnails,
    sent: &mut Requests,
) {
    let (_, all) = ui.allocate_space(vec2(ui.available_width(), ROW * keys.len() as f32));
    // The rows just out of sight are there too, so that Tab can reach them.
    let [first, last] = [ui.clip_rect().top() - ROW, ui.clip_rect().bottom() + ROW]
        .map(|y| ((y - all.top()) / ROW) as usize);
    for (index, &key) in keys.iter().enumerate().take(last.saturating_add(1)).skip(first) {
        let place =
            Rect::from_min_size(all.min + vec2(0.0, ROW * index as f32), vec2(all.width(), ROW));
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(key).max_rect(place));
        let (entry, id) =
            (collections.entry(key).clone(), Id::new(("collected", collections.edition, key)));
        let lines = [
            (RichText::new(&entry.name), 1),
            (RichText::new(&entry.facts).small(), 1),
            (fine_print(&entry.about), 2),
        ];
        let picture = |ui: &mut Ui, place, is_hovered| match collections.cells(key) {
            Some(Some(cells)) => thumbnails.show(ui, place, id, cells, is_hovered),
            Some(None) => thumbnails::symbol(ui, place, icon::FILE),
            None => {}
        };
        let item = thumbnails::abridged(ui, lines, 1, false, picture);
        if thumbnails::beside(ui, &item, 0, Tile::icon(icon::PLAY, "Open it alone, and run it"))
            .clicked()
        {
            sent.add(LibraryCommand::Open(entry.into()));
        } else if item.clicked() {
            sent.add(LibraryCommand::PickUp(entry.into()));
        }
    }
}
