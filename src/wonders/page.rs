//! The page that is the shelf of wonders.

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

pub fn show(
    InMut(ui): InMut<Ui>,
    (mut thumbnails, mut covers): (ResMut<Thumbnails>, Local<Vec<Option<Snapshot>>>),
    mut text: Local<String>,
    mut sent: ResMut<Requests>,
) {
    let mut chosen = None;
    if covers.is_empty() {
        covers.extend(shelf::ALL.iter().map(|wonder| wonder.cover().ok()));
    }
    for (wonder, cover) in shelf::ALL.iter().zip(&*covers) {
        let picture = |ui: &mut Ui, place, is_hovered| {
            let id = Id::new(("wonder", wonder.slug));
            cover.iter().for_each(|cells| thumbnails.show(ui, place, id, cells, is_hovered));
        };
        let lines = [RichText::new(wonder.name), widgets::fine_print(wonder.about)];
        if thumbnails::described(ui, lines, 0, false, picture).clicked() {
            chosen = Some(WonderCommand::Open(wonder));
        }
    }
    widgets::section(ui, "Gliders can build yours");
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
        sent.add(PanelCommand::TogglePage(PAGE));
        sent.add(command);
    }
}
