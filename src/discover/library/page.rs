//! The drawer's page for the library.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{ComboBox, Id, Key, RectAlign, RichText, TextEdit, Tooltip, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelapse_files::library::{Entry, Section};

use super::{LibraryCommand, LibraryList};
use crate::{
    board::timer::TimeCommand,
    command::{Command, Requests},
    platform::HAS_FOLDERS,
    ui::{
        Game, PanelCommand, Typeahead,
        thumbnails::{self, Thumbnails},
        widgets,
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
    let mut filter: Filter = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.horizontal(|ui| {
        let field =
            TextEdit::singleline(&mut filter.query).hint_text("Name, p15 or c/4").char_limit(60);
        let width = ui.available_width() - 160.0;
        let field = ui.add(field.desired_width(width).margin(vec2(8.0, 4.0)));
        // egui first lays a new panel out unseen and disabled, and the field cannot take the focus
        // until after that.
        if let Some(typed) = field.enabled().then(|| typeahead.take()).flatten() {
            filter.query = typed;
            widgets::focus_at_end(&field, &filter.query);
        } else if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
            sent.add(PanelCommand::ToggleDrawer(super::PAGE));
        }
        // No search starts with a space, so Space can still pause.
        if filter.query == " " {
            filter.query.clear();
            sent.add(TimeCommand::TogglePause);
        }
        let name = |section: Option<Section>| section.map_or("All kinds", Section::name);
        ComboBox::from_id_salt("section")
            .selected_text(name(filter.section))
            .width(152.0)
            .truncate()
            .height(f32::INFINITY)
            .show_ui(ui, |ui| {
                for section in [None].into_iter().chain(Section::all().into_iter().map(Some)) {
                    ui.selectable_value(&mut filter.section, section, name(section));
                }
            });
    });
    ui.label(
        RichText::new(format!("Click to pick one up, or {} to open it alone.", icon::PLAY))
            .small()
            .weak(),
    );
    ui.data_mut(|data| data.insert_temp(id, filter));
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
    let filter: Filter = ui.data(|data| data.get_temp(Id::new(FILTER))).unwrap_or_default();
    ui.spacing_mut().item_spacing.y = 2.0;
    let is_searching = !filter.query.trim().is_empty();
    let mut is_empty = true;
    for section in Section::all()
        .into_iter()
        .filter(|&section| filter.section.is_none_or(|only| only == section))
    {
        let is_wanted = |(_, entry): &(usize, &Entry)| {
            entry.section == section && (!is_searching || entry.matches(&filter.query))
        };
        let found: Vec<_> = game.library.iter().enumerate().filter(is_wanted).collect();
        let takes_more = section == Section::Own && !is_searching;
        if !found.is_empty() || takes_more {
            widgets::section(ui, section.name());
            is_empty = false;
        }
        sent.extend(
            found
                .into_iter()
                .filter_map(|(index, entry)| item(ui, index, entry, &game, &mut thumbnails)),
        );
        if takes_more {
            sent.extend(additions(ui, &game));
        }
    }
    if is_empty {
        ui.label(RichText::new("Nothing in the library matches that.").weak());
    }
}

fn item(
    ui: &mut Ui,
    index: usize,
    entry: &Entry,
    game: &Inputs,
    thumbnails: &mut Thumbnails,
) -> Option<Command> {
    let picture = |ui: &mut Ui, place, is_hovered| {
        let edition = if entry.section == Section::Own { game.library.edition } else { 0 };
        if let Some(cells) = &entry.cells {
            thumbnails.show(ui, place, Id::new(("library", index, edition)), cells, is_hovered);
        }
    };
    let lines = [
        RichText::new(&entry.name),
        RichText::new(&entry.facts).small(),
        RichText::new(&entry.about).small().weak(),
    ];
    let response = thumbnails::described(ui, lines, widgets::BUTTON_SIDE + 2.0, false, picture);
    let is_opened = ui.is_rect_visible(response.rect)
        && thumbnails::beside(ui, &response, icon::PLAY)
            .on_hover_text("Open it alone, and run it")
            .clicked();
    // The tooltip goes beside the list, where it hides no other pattern.
    let mut tooltip = Tooltip::for_enabled(&response).width(280.0);
    tooltip.popup = tooltip.popup.align(RectAlign::LEFT).gap(24.0);
    if !entry.credit.is_empty() {
        tooltip.show(|ui| ui.label(RichText::new(&entry.credit).small()));
    }
    let open = is_opened.then(|| LibraryCommand::Open(entry.clone().into()));
    open.or_else(|| response.clicked().then(|| LibraryCommand::PickUp(entry.clone().into())))
        .map(Command::from)
}

fn additions(ui: &mut Ui, game: &Inputs) -> Option<Command> {
    ui.add_space(4.0);
    let hint = if game.editor.selection.rect().is_some() {
        "Save the selection as…"
    } else {
        "Save the board as…"
    };
    let controls = |ui: &mut Ui| {
        let title = widgets::entry(ui, hint, ui.available_width() - 90.0);
        let mut button = || {
            ui.button((icon::FOLDER_OPEN, "Folder"))
                .on_hover_text("Pattern files that you put there appear here")
        };
        title
            .map(|it| LibraryCommand::Add(it).into())
            .or((HAS_FOLDERS && button().clicked()).then_some(LibraryCommand::ShowFolder.into()))
    };
    ui.horizontal(controls).inner
}
