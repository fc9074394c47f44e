//! The page for opening and saving, the board's name and comments, and recent boards.

use bevy::prelude::*;
use bevy_egui::egui::{Id, Label, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::Format;

use super::{
    notes::{MAX_CHARACTERS, Notes},
    recent,
};
use crate::{
    command::Requests,
    files::{BackupCommand, FileCommand, recent::Recent},
    mode::Mode,
    platform,
    ui::{
        Game, Screen,
        thumbnails::Thumbnails,
        widgets::{self, action, note},
    },
};

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    (recent, mode): (Res<Recent>, Res<State<Mode>>),
    mut thumbnails: ResMut<Thumbnails>,
    mut sent: ResMut<Requests>,
) {
    ui.horizontal_wrapped(|ui| {
        action(ui, &mut sent, icon::FOLDER_OPEN, "Open…", FileCommand::AskWhatToOpen);
        action(ui, &mut sent, icon::FLOPPY_DISK, "Save…", FileCommand::AskWhereToSave);
        ui.menu_button((icon::CARET_DOWN, "Save as"), |ui| formats(ui, &game, &mut sent));
    });
    let advice = match (Screen::of(ui).is_touch, platform::takes_drops()) {
        (true, _) => "You can open a pattern, a photo or a puzzle.",
        (_, true) => "A pattern, a photo or a puzzle can also be dropped on the window.",
        _ => "A pattern, a photo or a puzzle can also be copied, and pasted here.",
    };
    note(ui, advice);
    if *mode == Mode::FreePlay {
        widgets::section(ui, "This board");
        notes(ui, &game, &mut sent);
    }
    widgets::section(ui, "Backup");
    action(ui, &mut sent, icon::ARCHIVE, "Back up everything", BackupCommand::BackUp);
    note(ui, "One file holds all that you have made. Open it to restore that, here or elsewhere.");
    recent::show(ui, &recent, &mut thumbnails, &mut sent);
}

/// The menu of formats to save in.
fn formats(ui: &mut Ui, game: &Game, sent: &mut Requests) {
    let formats = [
        (Format::RLE, "RLE, which every program reads"),
        (Format::MACROCELL, "Macrocell, for huge patterns"),
        (Format::MACROCELL.compressed(), "Macrocell in gzip"),
        (Format::PLAINTEXT, "Plaintext"),
        (Format::LIFE_106, "Life 1.06"),
    ];
    for (format, words) in formats {
        let why_not = format.check_holds(game.board.universe().rule()).err();
        let why_not = why_not.map(|cause| format!("Not here: {cause}"));
        let is_clicked = widgets::unless(ui, why_not.as_deref(), |ui| ui.button(words)).clicked();
        sent.add_if(is_clicked, FileCommand::AskWhereToSaveAs(format));
    }
}

fn notes(ui: &mut Ui, game: &Game, sent: &mut Requests) {
    let (about, id) = (game.board.about(), Id::new(("notes", game.board.moment().run())));
    if Notes::is_open(ui, id) {
        return Notes::edit(ui, id, None, sent);
    }
    let shortened = |lines: &[String]| -> String {
        let text = lines.iter().flat_map(|line| line.chars().chain(['\n']));
        text.take(MAX_CHARACTERS).collect::<String>().trim_end().into()
    };
    if ui.button((icon::PENCIL_LINE, "Name and describe it")).clicked() {
        Notes::open(ui, id, about.name.as_deref(), &about.comments);
    }
    let texts = [
        RichText::new(shortened(about.name.as_slice())).size(17.0),
        RichText::new(shortened(about.author.as_slice())).weak(),
        RichText::new(shortened(&about.comments)).size(13.0),
    ];
    for text in texts.into_iter().filter(|text| !text.is_empty()) {
        ui.add(Label::new(text).wrap().selectable(!Screen::of(ui).is_touch));
    }
}
