//! The page on which a label or a stop's caption is typed.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::Commentary;

use super::{AnnotateCommand, Annotator, Subject};
use crate::{
    board::LiveBoard,
    command::Requests,
    ui::{Page, PanelCommand, Typeahead, fields, screen_readers::named, widgets},
};

pub const PAGE: Page = Page { name: "Text", symbol: "", section: None };

/// The field shows a line break as this sign, since it has only one line.
const LINE_BREAK: &str = "¶";

pub fn field(
    InMut(ui): InMut<Ui>,
    (board, annotator): (Res<LiveBoard>, Res<Annotator>),
    (mut typeahead, mut draft): (ResMut<Typeahead>, Local<(String, String)>),
    mut sent: ResMut<Requests>,
) {
    let stored = annotator.text(board.commentary()).unwrap_or_default().replace('\n', LINE_BREAK);
    // What is typed reaches the board a frame later, so the draft follows the board only when that
    // has changed.
    let (text, known) = &mut *draft;
    if std::mem::replace(known, stored.clone()) != stored || !ui.text_edit_focused() {
        text.clone_from(&stored);
    }
    let is_caption = matches!(annotator.subject, Some(Subject::Stop(_)));
    let (before, name) =
        (text.clone(), if is_caption { "A caption for this stop" } else { "A label" });
    let field = named(ui.add(fields::text(ui, text, name, Commentary::MAX_TEXT)), name);
    let mut early = text.clone();
    let is_left = typeahead.hand_to(&field, &mut early).is_some();
    if early != *text {
        text.push_str(&early);
        fields::focus_at_end(&field, text);
    }
    sent.add_if(*text != before, AnnotateCommand::SetText(text.replace(LINE_BREAK, "\n")));
    sent.add_if(is_left, PanelCommand::TogglePage(PAGE));
}

pub fn show(InMut(ui): InMut<Ui>, annotator: Res<Annotator>, mut sent: ResMut<Requests>) {
    ui.horizontal(|ui| {
        sent.add_if(
            ui.add(Button::new("Done").selected(true)).clicked(),
            PanelCommand::TogglePage(PAGE),
        );
        if let Some(subject) = annotator.subject
            && ui.add(widgets::button(icon::TRASH, "Delete")).clicked()
        {
            sent.add(AnnotateCommand::Delete(subject));
            sent.add(PanelCommand::TogglePage(PAGE));
        }
    });
    let advice = match annotator.subject {
        Some(Subject::Stop(_)) => {
            "For the next stop, move the view or run the board, and add another."
        }
        _ => "#G shows the generation, and #P the population.",
    };
    widgets::note(ui, advice);
}
