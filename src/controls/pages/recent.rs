//! The list of recent boards.

use bevy_egui::egui::{Button, Id, Popup, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::numbers::{brief, counted};

use super::notes::Notes;
use crate::{
    command::Requests,
    files::recent::{RecentBoard, RecentCommand},
    ui::{
        Tile, style,
        thumbnails::{self, Thumbnails},
        widgets::{self, fine_print},
    },
};

pub fn show(ui: &mut Ui, recent: &[RecentBoard], thumbnails: &mut Thumbnails, sent: &mut Requests) {
    if !recent.is_empty() {
        widgets::section(ui, "Recent");
    }
    for board in recent.iter() {
        let id = Id::new(("recent", &board.name));
        ui.push_id(id, |ui| item(ui, id, board, thumbnails, sent));
        Notes::edit(ui, id, Some(&board.name), sent);
    }
}

fn item(
    ui: &mut Ui,
    id: Id,
    board: &RecentBoard,
    thumbnails: &mut Thumbnails,
    sent: &mut Requests,
) {
    let count = |text: &str| text.parse::<u128>().unwrap_or(0);
    let facts = board.heading.as_ref().map_or("This version cannot read it.".into(), |it| {
        let (generation, cells) =
            (brief(count(&it.generation), 9), counted(count(&it.population), "cell"));
        format!("{:.16}, generation {generation}, {cells}", it.saved)
    });
    let pattern = board.pattern.as_ref().and_then(Option::as_ref);
    let comment = pattern
        .and_then(|pattern| pattern.comments.first())
        .filter(|line| !line.starts_with("Began as"));
    let comment = comment.map_or(String::new(), |line| format!("{line:.160}"));
    let picture = |ui: &mut Ui, place, is_hovered| match pattern {
        Some(pattern) => thumbnails.show(ui, place, id.with(&facts), &pattern.snapshot, is_hovered),
        None => thumbnails::symbol(ui, place, icon::GRID_FOUR),
    };
    let lines = [RichText::new(board.title()), RichText::new(comment).small(), fine_print(&facts)];
    let response = thumbnails::described(ui, lines, 1, false, picture);

    // Deleting is in a menu, so that one stray click deletes nothing.
    let menu = Popup::menu(&thumbnails::beside(
        ui,
        &response,
        0,
        Tile::icon(icon::DOTS_THREE, "Rename or delete"),
    ));
    menu.show(|ui| {
        let rename = Button::new((icon::PENCIL_LINE, "Name and describe"));
        let rename =
            ui.add_enabled(pattern.is_some(), rename).on_disabled_hover_text("Open it first");
        if let Some(pattern) = pattern.filter(|_| rename.clicked()) {
            Notes::open(ui, id, pattern.name.as_deref(), &pattern.comments);
        }
        let words = RichText::new("Delete this board for good").color(style::of(ui).warning);
        let delete = ui.button((icon::TRASH, words));
        sent.add_if(delete.clicked(), RecentCommand::Delete(board.name.clone()));
    });
    sent.add_if(response.clicked(), RecentCommand::Open(board.name.clone()));
}
