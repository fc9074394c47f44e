//! The page for the library.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Align, Button, Id, Key, Layout, RectAlign, RichText, Tooltip, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelapse_files::library::{Entry, Section};

use super::{
    Exhibit, Exhibits, LibraryCommand, LibraryList, SAVING, collection_rows,
    collections::{self, Collections},
    saving::MAX_NAME,
};
use crate::{
    board::timer::TimeCommand,
    command::Requests,
    platform::HAS_FOLDERS,
    ui::{
        Game, PanelCommand, Screen, Tile, Typeahead, fields, lists, memory,
        screen_readers::named,
        style,
        thumbnails::{self, Thumbnails},
        widgets::{self, fine_print, note},
    },
};

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    query: String,
    section: Option<Section>,
    /// The file of the one collection that is shown, where Golly's has none.
    collection: Option<Option<String>>,
}

/// The filter that the page last showed, with what it found in one edition of the collections.
#[derive(Default)]
pub struct Listed {
    filter: Filter,
    edition: u64,
    found: Vec<collections::Key>,
}

/// The search field hands its `Filter` to the list through egui's memory, under this name.
const FILTER: &str = "library filter";

impl Filter {
    /// The entries of one section that pass, each with its index in the library.
    fn found_in<'a>(
        &self,
        section: Section,
        library: &'a LibraryList,
    ) -> impl Iterator<Item = (usize, &'a Entry)> {
        let is_listed = self.section.is_none_or(|only| only == section);
        library.iter().enumerate().filter(move |(_, entry)| {
            is_listed
                && entry.section == section
                && (self.query.trim().is_empty() || entry.matches(&self.query))
        })
    }

    fn exhibits(&self, exhibits: &Exhibits) -> Vec<Exhibit> {
        let is_listed = self.section.is_none() && !self.query.trim().is_empty();
        exhibits.0.iter().filter(|_| is_listed).flat_map(|find| find(&self.query)).collect()
    }

    /// The patterns of the collections that pass. They are listed only for a search, or by collection.
    fn collected(&self, all: &Collections) -> Vec<collections::Key> {
        let is_searching = !self.query.trim().is_empty();
        let is_open = self.section.is_none_or(|it| it == Section::Collected);
        let shown = all.iter().enumerate().filter(|(_, it)| match &self.collection {
            Some(file) => is_open && *file == it.file,
            None => is_open && is_searching,
        });
        let keys =
            shown.flat_map(|(index, it)| (0..it.entries.len()).map(move |entry| (index, entry)));
        keys.filter(|&key| !is_searching || all.entry(key).matches(&self.query)).collect()
    }
}

pub fn search(
    InMut(ui): InMut<Ui>,
    (library, mut collections): (Res<LibraryList>, ResMut<Collections>),
    (mut typeahead, exhibits): (ResMut<Typeahead>, Res<Exhibits>),
    mut sent: ResMut<Requests>,
) {
    let id = Id::new(FILTER);
    let mut filter: Filter = memory::recall(ui, id).unwrap_or_default();
    if let Some(file) = collections.added.take() {
        filter =
            Filter { section: Some(Section::Collected), collection: Some(Some(file)), ..default() };
    }
    let kinds_size = vec2((0.44 * ui.available_width()).floor(), Screen::of(ui).target());
    ui.horizontal(|ui| {
        let width = ui.available_width() - kinds_size.x - ui.spacing().item_spacing.x;
        let field =
            fields::text(ui, &mut filter.query, "Name, p15 or c/4", 60).desired_width(width);
        let field = named(ui.add(field), "Search the library");
        match typeahead.hand_to(&field, &mut filter.query) {
            Some(Key::Escape) => sent.add(PanelCommand::TogglePage(super::PAGE)),
            Some(_) => {
                let mut found =
                    Section::all().into_iter().flat_map(|it| filter.found_in(it, &library));
                let collected =
                    || filter.collected(&collections).first().map(|&it| collections.entry(it));
                match (found.next(), filter.exhibits(&exhibits).first(), collected()) {
                    (Some((_, first)), ..) | (_, None, Some(first)) => {
                        sent.add(LibraryCommand::PickUp(first.clone().into()))
                    }
                    (_, Some(exhibit), _) => visit(exhibit, &mut sent),
                    _ => fields::focus_at_end(&field, &filter.query),
                }
            }
            None => {}
        }
        // No search starts with a space, so Space can still pause.
        if filter.query == " " {
            filter.query.clear();
            sent.add(TimeCommand::TogglePause);
        }
        let (before, sections) =
            (filter.section, Section::all().into_iter().chain([Section::Collected]));
        let sections = sections.map(|section| (Some(section), section.name()));
        let mut kinds = Vec::from_iter([(None, "All kinds")].into_iter().chain(sections));
        // The player's own patterns and the collections are at the foot of the page, so the way to
        // them comes first here.
        kinds.sort_by_key(|&(kind, _)| kind.map(|section| section < Section::Own));
        ui.allocate_ui_with_layout(kinds_size, Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().combo_width = kinds_size.x;
            lists::drop_down(ui, "Kind of pattern", &mut filter.section, &kinds, "", |_| None);
        });
        filter.collection.take_if(|_| filter.section != before);
    });
    memory::keep(ui, id, filter);
}

/// What the page shows.
#[derive(SystemParam, Deref)]
pub struct Inputs<'w> {
    #[deref]
    game: Game<'w>,
    library: Res<'w, LibraryList>,
    exhibits: Res<'w, Exhibits>,
}

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Inputs,
    (mut thumbnails, mut listed): (ResMut<Thumbnails>, Local<Listed>),
    mut collections: ResMut<Collections>,
    mut sent: ResMut<Requests>,
) {
    let filter: Filter = memory::recall(ui, Id::new(FILTER)).unwrap_or_default();
    if listed.filter != filter {
        ui.scroll_to_cursor(Some(Align::TOP));
    }
    if listed.filter != filter || listed.edition != collections.edition {
        let (found, edition) = (filter.collected(&collections), collections.edition);
        *listed = Listed { filter: filter.clone(), edition, found };
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    note(
        ui,
        format!(
            "{} one to pick it up, or {} to watch it alone.",
            Screen::of(ui).verb(),
            icon::PLAY
        ),
    );
    let is_searching = !filter.query.trim().is_empty();
    let mut is_empty = true;
    let is_listed = |&section: &Section| filter.section.is_none_or(|only| only == section);
    for section in Section::all().into_iter().filter(is_listed) {
        let found = Vec::from_iter(filter.found_in(section, &game.library));
        let takes_more = section == Section::Own && !is_searching;
        if !found.is_empty() || takes_more {
            widgets::section(ui, section.name());
            is_empty = false;
        }
        for (index, entry) in found {
            item(ui, index, entry, &game, &mut thumbnails, &mut sent);
        }
        if takes_more {
            additions(ui, &mut sent);
        }
    }
    for (index, exhibit) in filter.exhibits(&game.exhibits).iter().enumerate() {
        if index == 0 {
            widgets::section(ui, "Tours");
            is_empty = false;
        }
        if widgets::list_item(ui, exhibit.name, exhibit.about, 0.0, false).clicked() {
            visit(exhibit, &mut sent);
        }
    }
    let turn_to = |ui: &Ui, collection| {
        memory::keep(
            ui,
            Id::new(FILTER),
            Filter { section: Some(Section::Collected), collection, ..default() },
        )
    };
    let open = collections.iter().find(|it| Some(&it.file) == filter.collection.as_ref());
    if let Some(collection) = open {
        if ui.add(widgets::button(icon::CARET_LEFT, "All collections")).clicked() {
            turn_to(ui, None);
        }
        widgets::section(ui, &collection.name);
        collection.trouble.iter().for_each(|trouble| widgets::warning(ui, trouble));
    } else if !listed.found.is_empty() {
        widgets::section(ui, Section::Collected.name());
    } else if filter.collection.is_some() && collections.is_listing() {
        return note(ui, "Reading the collection…");
    } else if !is_searching && is_listed(&Section::Collected) {
        let chosen = collection_rows::overview(ui, &collections, &mut sent);
        return chosen.into_iter().for_each(|file| turn_to(ui, Some(file)));
    }
    collection_rows::patterns(ui, &listed.found, &mut collections, &mut thumbnails, &mut sent);
    if is_empty && listed.found.is_empty() {
        ui.weak("Nothing in the library matches that.");
    }
}

fn visit(exhibit: &Exhibit, sent: &mut Requests) {
    sent.add(PanelCommand::TogglePage(super::PAGE));
    sent.add(exhibit.command.clone());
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
    let is_own = entry.section == Section::Own;
    let response = thumbnails::described(ui, lines, 1 + u8::from(is_own), false, picture);
    if is_own {
        own_entry(ui, &response, entry, sent);
    }
    let play = Tile::icon(icon::PLAY, "Open it alone, and run it");
    let is_opened =
        ui.is_rect_visible(response.rect) && thumbnails::beside(ui, &response, 0, play).clicked();
    // The tooltip goes beside the list, where it hides no other pattern.
    let mut tooltip = Tooltip::for_enabled(&response).width(280.0);
    tooltip.popup = tooltip.popup.align(RectAlign::LEFT).gap(24.0);
    if !entry.credit.is_empty() && !Screen::of(ui).is_touch {
        tooltip.show(|ui| ui.small(&entry.credit));
    }
    if is_opened {
        sent.add(LibraryCommand::Open(entry.clone().into()));
    } else if response.clicked() {
        sent.add(LibraryCommand::PickUp(entry.clone().into()));
    }
}

/// Shows the button that opens a row for renaming or deleting one of the player's own patterns.
fn own_entry(ui: &mut Ui, item: &bevy_egui::egui::Response, entry: &Entry, sent: &mut Requests) {
    // The draft holds the file of the one entry that is being edited, and its new name.
    let id = Id::new("library draft");
    let draft = memory::recall::<Option<(String, String)>>(ui, id)
        .flatten()
        .filter(|it| it.0 == entry.facts);
    let more = Tile::icon(icon::DOTS_THREE, "Rename or delete").on(draft.is_some());
    if thumbnails::beside(ui, item, 1, more).clicked() {
        let fresh = draft.is_none().then(|| (entry.facts.clone(), entry.name.clone()));
        return memory::keep(ui, id, fresh);
    }
    let Some((file, mut name)) = draft else { return };
    let field = named(ui.add(fields::text(ui, &mut name, "A new name", MAX_NAME)), "A new name");
    let buttons = |ui: &mut Ui| {
        let delete = RichText::new("Delete").color(style::of(ui).warning);
        [Button::new("Rename").selected(true), Button::new((icon::TRASH, delete))]
            .map(|it| ui.add(it).clicked())
    };
    let [is_renamed, is_deleted] = ui.horizontal(buttons).inner;
    let is_renamed = is_renamed || fields::was_left_by(&field, Key::Enter);
    sent.add_all(is_renamed.then(|| LibraryCommand::Rename(entry.clone().into(), name.clone())));
    sent.add_all(is_deleted.then(|| LibraryCommand::Delete(entry.clone().into())));
    memory::keep(ui, id, (!is_renamed && !is_deleted).then_some((file, name)));
}

fn additions(ui: &mut Ui, sent: &mut Requests) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        widgets::action(
            ui,
            sent,
            icon::BOOKMARK_SIMPLE,
            "Add yours…",
            PanelCommand::OpenPage(SAVING),
        );
        if HAS_FOLDERS {
            let folder = ui.button((icon::FOLDER_OPEN, "Folder"));
            let tooltip = "Pattern files that you put there appear here";
            sent.add_if(folder.on_hover_text(tooltip).clicked(), LibraryCommand::ShowFolder);
        }
    });
}
