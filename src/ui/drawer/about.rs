//! The drawer's page for opening and saving, and for what the open file says about itself.

use bevy_egui::egui::{Label, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::{command::Command, ui::Game};

/// Laying out more text than this would slow every frame. Saving keeps it all.
const MAX_CHARACTERS: usize = 20_000;

pub fn show(ui: &mut Ui, game: &Game, sent: &mut Vec<Command>) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        sent.extend(ui.button((icon::FOLDER_OPEN, "Open…")).clicked().then_some(Command::Open));
        sent.extend(ui.button((icon::FLOPPY_DISK, "Save…")).clicked().then_some(Command::Save));
    });
    ui.add_space(4.0);

    let about = &*game.about;
    let shortened = |lines: &[String]| -> String {
        let text = lines.iter().flat_map(|line| line.chars().chain(['\n']));
        text.take(MAX_CHARACTERS).collect::<String>().trim_end().into()
    };
    let texts = [
        RichText::new(shortened(about.name.as_slice())).size(17.0),
        RichText::new(shortened(about.author.as_slice())).weak(),
        RichText::new(shortened(&about.comments)).size(13.0),
    ];
    if texts.iter().all(RichText::is_empty) {
        ui.label(RichText::new("Open a pattern file, or drop one on the window. Its name and comments appear here.").weak());
    }
    for text in texts.into_iter().filter(|text| !text.is_empty()) {
        ui.add(Label::new(text).wrap().selectable(true));
    }
}
