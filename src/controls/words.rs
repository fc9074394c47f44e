//! The panel beside the tools for writing words in cells.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Id, Key, Slider};
use egui_phosphor::regular as icon;
use lifelapse_core::{About, Grid};
use lifelapse_film::words;

use super::tools;
use crate::{
    command::Requests,
    editing::EditCommand,
    ui::{
        Game, PanelCommand, Typeahead, memory,
        widgets::{self, note},
    },
};

const ADVICE: &str =
    "Put the words down, and let them run. A film that is exported backwards gathers them again.";

#[derive(Clone)]
struct Draft {
    text: String,
    size: u32,
    /// Why the text could not be written.
    fault: Option<String>,
}

pub fn show(
    InRef(ctx): InRef<egui::Context>,
    game: Game,
    mut typeahead: ResMut<Typeahead>,
    mut sent: ResMut<Requests>,
) {
    let (id, mut is_done) = (Id::new("words draft"), false);
    let fresh = Draft { text: String::new(), size: words::DEFAULT_SIZE, fault: None };
    let mut draft = memory::recall(ctx, id).unwrap_or(fresh);
    let is_closed = tools::panel(ctx, "Words", |ui| {
        let hint = "Your name, perhaps";
        let field = ui.add(widgets::text_field(&mut draft.text, hint, words::MAX_CHARACTERS));
        typeahead.hand_to(&field, &mut draft.text);
        draft.fault.take_if(|_| field.changed());
        let height = format!("{} cells high", draft.size);
        let sizes = Slider::new(&mut draft.size, words::SIZES).logarithmic(true);
        widgets::slider(ui, "Size", height, sizes);
        let has_text = !draft.text.trim().is_empty();
        let stamp =
            ui.add_enabled(has_text, Button::new((icon::STAMP, "Stamp it")).selected(has_text));
        if stamp.clicked() || (has_text && widgets::was_left_by(&field, Key::Enter)) {
            let rule = game.board.universe().rule().with_grid(Grid::INFINITE);
            match words::pattern(&draft.text, draft.size, rule) {
                Ok(pattern) => {
                    sent.add(EditCommand::PickUpWords(
                        pattern.snapshot.clone(),
                        About::of(&pattern),
                    ));
                    is_done = true;
                }
                Err(error) => draft.fault = Some(format!("Sorry, {error:#}.")),
            }
        }
        is_done |= widgets::was_left_by(&field, Key::Escape);
        match &draft.fault {
            Some(fault) => widgets::warning(ui, fault),
            None => note(ui, ADVICE),
        }
    });
    memory::keep(ctx, id, draft);
    sent.add_if(is_closed || is_done, PanelCommand::ToggleWords);
}
