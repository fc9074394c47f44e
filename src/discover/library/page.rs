//! The drawer's page for the library.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Id, Key, RectAlign, RichText, Tooltip, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelapse_files::library::{Entry, Section};

use super::{LibraryCommand, LibraryList};
use crate::{
    board::timer::TimeCommand,
    command::Requests,
    platform::HAS_FOLDERS,
    ui::{
        Game, PanelCommand, Typeahead, memory,
        thumbnails::{self, Thumbnails},
        widgets::{self, fine_print, note},
    },
};

#[derive(Clone, Default)]
struct Filter {
    query: String,
    section: Option<Section>,
}

/// The search field hands its `Filter` to the list through egui's memory, under this name.
const FILTER: &str = "library filter";

pub fn search(InMut(ui): InMut<Ui>, mut typeahead: ResMut<Typeahead>, mut sent: ResMut<Requests>) {
    let id = Id::new(FILTER);
    let mut filter: Filter = memory::recall(ui, id).unwrap_or_default();
    ui.horizontal(|ui| {
        let field = widgets::text_field(&mut filter.query, "Name, p15 or c/4", 60);
        let width = ui.available_width() - 160.0;
        let field = ui.add(field.desired_width(width).margin(vec2(8.0, 4.0)));
        if !typeahead.hand_to(&field, &mut filter.query)
            && widgets::was_left_by(&field, Key::Escape)
        {
            sent.add(PanelCommand::ToggleDrawer(super::PAGE));
        }
        // No search starts with a space, so Space can still pause.
        if filter.query == " " {
            filter.query.clear();
            sent.add(TimeCommand::TogglePause);
        }
        let name = |section: Option<Section>| section.map_or("All kinds", Section::name);
        let list = widgets::drop_down("section", name(filter.section));
        list.width(152.0).truncate().show_ui(ui, |ui| {
            for section in [None].into_iter().chain(Section::all().into_iter().map(Some)) {
                ui.selectable_value(&mut filter.section, section, name(section));
            }
        });
    });
    note(ui, format!("Click to pick one up, or {} to open it alone.", icon::PLAY));
    memory::keep(ui, id, filter);
}

/// What the page shows.
#[derive(SystemParam, Deref)]
pub struct Inputs<'w> {
    #[deref]
    game: Game<'w>,
    library: Res<'w, LibraryList>,
}

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Inputs,
    mut thumbnails: ResMut<Thumbnails>,
    mut sent: ResMut<Requests>,
) {
    let filter: Filter = memory::recall(ui, Id::new(FILTER)).unwrap_or_default();
    ui.spacing_mut().item_spacing.y = 2.0;
    let is_searching = !filter.query.trim().is_empty();
    let mut is_empty = true;
    let is_listed = |&section: &Section| filter.section.is_none_or(|only| only == section);
    for section in Section::all().into_iter().filter(is_listed) {
        let is_wanted = |(_, entry): &(usize, &Entry)| {
            entry.section == section && (!is_searching || entry.matches(&filter.query))
        };
        let found: Vec<_> = game.library.iter().enumerate().filter(is_wanted).collect();
        let takes_more = section == Section::Own && !is_searching;
        if !found.is_empty() || takes_more {
            widgets::section(ui, section.name());
            is_empty = false;
        }
        for (index, entry) in found {
            item(ui, index, entry, &game, &mut thumbnails, &mut sent);
        }
        if takes_more {
            additions(ui, &game, &mut sent);
        }
    }
    if is_empty {
        ui.weak("Nothing in the library matches that.");
    }
}

fn item(
    ui: &mut Ui,
    index: usize,
    entry: &Entry,
    game: &Inputs,
    thumbnails: &mut Thumbnails,
    sent: &mut Requests,
) {
    let picture = |ui: &mut Ui, place, is_hovered| {
        let edition = if entry.section == Section::Own { game.library.edition } else { 0 };
        if let Some(cells) = &entry.cells {
            thumbnails.show(ui, place, Id::new(("library", index, edition)), cells, is_hovered);
        }
    };
    let lines =
        [RichText::new(&entry.name), RichText::new(&entry.facts).small(), fine_print(&entry.about)];
    let response = thumbnails::described(ui, lines, widgets::BUTTON_SIDE + 2.0, false, picture);
    let is_opened = ui.is_rect_visible(response.rect)
        && thumbnails::beside(ui, &response, icon::PLAY)
            .on_hover_text("Open it alone, and run it")
            .clicked();
    // The tooltip goes beside the list, where it hides no other pattern.
    let mut tooltip = Tooltip::for_enabled(&response).width(280.0);
    tooltip.popup = tooltip.popup.align(RectAlign::LEFT).gap(24.0);
    if !entry.credit.is_empty() {
        tooltip.show(|ui| ui.small(&entry.credit));
    }
    if is_opened {
        sent.add(LibraryCommand::Open(entry.clone().into()));
    } else if response.clicked() {
        sent.add(LibraryCommand::PickUp(entry.clone().into()));
    }
}

fn additions(ui: &mut Ui, game: &Inputs, sent: &mut Requests) {
    ui.add_space(4.0);
    let has_selection = game.editor.selection.rect().is_some();
    let hint = if has_selection { "Save the selection as…" } else { "Save the board as…" };
    ui.horizontal(|ui| {
        let title = widgets::entry(ui, hint, ui.available_width() - 90.0);
        sent.add_all(title.map(LibraryCommand::Add));
        if HAS_FOLDERS {
            let folder = ui.button((icon::FOLDER_OPEN, "Folder"));
            let tooltip = "Pattern files that you put there appear here";
            sent.add_if(folder.on_hover_text(tooltip).clicked(), LibraryCommand::ShowFolder);
        }
    });
}
