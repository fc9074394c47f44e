//! The page that is the shelf of wonders, and the one on which gliders build something of yours.

use bevy::prelude::*;
use bevy_egui::egui::{Id, Key, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::Snapshot;
use lifelapse_film::words::MAX_CHARACTERS;
use lifelapse_wonders::shelf;

use super::WonderCommand;
use crate::{
    command::Requests,
    ui::{
        Page, PanelCommand, Section, fields,
        screen_readers::named,
        thumbnails::{self, Thumbnails},
        widgets,
    },
};

pub const PAGE: Page = Page {
    name: "Wonders",
    symbol: icon::STAR_FOUR,
    section: Some(Section::ToDo(0, "See what Life can do")),
};

pub const YOURS: Page = Page { name: "Build yours", symbol: icon::HAMMER, section: None };

pub fn show(
    InMut(ui): InMut<Ui>,
    (mut thumbnails, mut covers): (ResMut<Thumbnails>, Local<Vec<Option<Snapshot>>>),
    mut sent: ResMut<Requests>,
) {
    if covers.is_empty() {
        covers.extend(shelf::ALL.iter().map(|wonder| wonder.cover().ok()));
    }
    let lines = |name, about| [RichText::new(name), widgets::fine_print(about)];
    for (wonder, cover) in shelf::ALL.iter().zip(&*covers) {
        let picture = |ui: &mut Ui, place, is_hovered| {
            let id = Id::new(("wonder", wonder.slug));
            cover.iter().for_each(|cells| thumbnails.show(ui, place, id, cells, is_hovered));
        };
        if thumbnails::described(ui, lines(wonder.name, wonder.about), 0, false, picture).clicked()
        {
            sent.add(PanelCommand::TogglePage(PAGE));
            sent.add(WonderCommand::Open(wonder));
        }
        if wonder.name == shelf::FLEET {
            let lines = lines(YOURS.name, "Gliders write your name, or your drawing.");
            let picture = |ui: &mut Ui, place, _| thumbnails::symbol(ui, place, YOURS.symbol);
            let item = thumbnails::described(ui, lines, 0, false, picture);
            sent.add_if(item.clicked(), PanelCommand::OpenPage(YOURS));
        }
    }
}

pub fn show_yours(InMut(ui): InMut<Ui>, mut text: Local<String>, mut sent: ResMut<Requests>) {
    let mut chosen = None;
    widgets::note(ui, "Gliders fly in, and leave your words or your cells in blocks.");
    let field =
        named(ui.add(fields::text(ui, &mut text, "Your name", MAX_CHARACTERS)), "Your name");
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    ui.horizontal_wrapped(|ui| {
        let has_words = !text.trim().is_empty();
        let button = ui.add_enabled(has_words, widgets::button(icon::TEXT_T, "These words"));
        if button.clicked() || (is_entered && has_words) {
            chosen = Some(WonderCommand::Write(text.trim().into()));
        }
        if ui.add(widgets::button(icon::GRID_FOUR, "This board")).clicked() {
            chosen = Some(WonderCommand::BuildBoard);
        }
    });
    if let Some(command) = chosen {
        sent.add(PanelCommand::TogglePage(YOURS));
        sent.add(command);
    }
}
