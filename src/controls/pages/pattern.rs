//! The drawer's page for opening, saving and sharing, the board's name and comments, and recent boards.

use bevy::prelude::*;
use bevy_egui::egui::{Id, Label, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::Format;

use super::{
    notes::{MAX_CHARACTERS, Notes},
    recent,
};
use crate::{
    command::{Command, Requests},
    export::CopyPicture,
    files::{BackupCommand, FileCommand, link::LinkCommand, recent::Recent},
    mode::Mode,
    platform,
    ui::{
        Game,
        thumbnails::Thumbnails,
        widgets::{self, action},
    },
};

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    (recent, mode): (Res<Recent>, Res<State<Mode>>),
    mut thumbnails: ResMut<Thumbnails>,
    mut sent: ResMut<Requests>,
) {
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        sent.extend(action(ui, icon::FOLDER_OPEN, "Open…", FileCommand::AskWhatToOpen));
        sent.extend(action(ui, icon::FLOPPY_DISK, "Save…", FileCommand::AskWhereToSave));
        ui.menu_button((icon::CARET_DOWN, "Save as"), |ui| sent.extend(formats(ui, &game)));
        sent.extend(action(ui, icon::LINK, "Copy a link", LinkCommand::Copy));
        sent.extend(action(ui, icon::IMAGE, "Copy a picture", CopyPicture));
    });
    let way =
        if platform::takes_drops() { "dropped on the window" } else { "copied, and pasted here" };
    ui.label(
        RichText::new(format!("A pattern, a photo or a puzzle can also be {way}.")).small().weak(),
    );
    if *mode == Mode::FreePlay {
        widgets::section(ui, "This board");
        sent.extend(notes(ui, &game));
    }
    widgets::section(ui, "Backup");
    sent.extend(action(ui, icon::ARCHIVE, "Back up everything", BackupCommand::BackUp));
    let words =
        "One file holds all that you have made. Open it to restore that, here or elsewhere.";
    ui.label(RichText::new(words).small().weak());
    recent::show(ui, &recent, &mut thumbnails, &mut sent);
}

/// The menu of formats to save in.
fn formats(ui: &mut Ui, game: &Game) -> Option<Command> {
    let formats = [
        (Format::RLE, "RLE, which every program reads"),
        (Format::MACROCELL, "Macrocell, for huge patterns"),
        (Format::MACROCELL.compressed(), "Macrocell in gzip"),
        (Format::PLAINTEXT, "Plaintext"),
        (Format::LIFE_106, "Life 1.06"),
    ];
    let clicks = formats.map(|(format, words)| {
        let why_not = format.check_holds(game.board.universe().rule()).err();
        let why_not = why_not.map(|cause| format!("Not here: {cause}"));
        let is_clicked = widgets::unless(ui, why_not.as_deref(), |ui| ui.button(words)).clicked();
        is_clicked.then_some(FileCommand::AskWhereToSaveAs(format).into())
    });
    clicks.into_iter().flatten().next()
}

fn notes(ui: &mut Ui, game: &Game) -> Option<Command> {
    let (about, id) = (game.board.about(), Id::new(("notes", game.board.moment().run())));
    if Notes::is_open(ui, id) {
        return Notes::edit(ui, id, None);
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
        ui.add(Label::new(text).wrap().selectable(true));
    }
    None
}
