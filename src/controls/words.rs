//! The panel beside the tools for writing words in cells.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Id, Key, RichText, Slider, TextEdit, vec2};
use egui_phosphor::regular as icon;
use lifelapse_core::{About, Grid};
use lifelapse_film::words;

use super::tools;
use crate::{
    command::Requests,
    editing::EditCommand,
    ui::{Game, PanelCommand, Typeahead, style, widgets},
};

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
    let mut draft = ctx.data(|data| data.get_temp(id)).unwrap_or(fresh);
    let is_closed = tools::panel(ctx, "Words", |ui| {
        let field = TextEdit::singleline(&mut draft.text)
            .hint_text("Your name, perhaps")
            .char_limit(words::MAX_CHARACTERS);
        let field = ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 5.0)));
        // egui first lays a new panel out unseen and disabled, and the field cannot take the focus
        // until after that.
        if let Some(typed) = field.enabled().then(|| typeahead.take()).flatten() {
            draft.text = typed;
            widgets::focus_at_end(&field, &draft.text);
        }
        let was_left_by =
            |key| field.lost_focus() && field.ctx.input(|input| input.key_pressed(key));
        draft.fault.take_if(|_| field.changed());
        let height = format!("{} cells high", draft.size);
        widgets::slider(
            ui,
            "Size",
            height,
            Slider::new(&mut draft.size, words::SIZES).logarithmic(true),
        );
        let has_text = !draft.text.trim().is_empty();
        let is_clicked = ui
            .add_enabled(has_text, Button::new((icon::STAMP, "Stamp it")).selected(has_text))
            .clicked();
        if is_clicked || (has_text && was_left_by(Key::Enter)) {
            match words::pattern(
                &draft.text,
                draft.size,
                game.board.universe().rule().with_grid(Grid::INFINITE),
            ) {
                Ok(pattern) => {
                    sent.add(EditCommand::PickUp(pattern.snapshot.clone(), About::of(&pattern)));
                    is_done = true;
                }
                Err(error) => draft.fault = Some(format!("Sorry, {error:#}.")),
            }
        }
        is_done |= was_left_by(Key::Escape);
        ui.label(match &draft.fault {
            Some(fault) => RichText::new(fault).color(style::of(ui).warning),
            None => RichText::new("Put the words down, and let them run. A film that is exported backwards gathers them again.").small().weak(),
        });
    });
    ctx.data_mut(|data| data.insert_temp(id, draft));
    sent.add_if(is_closed || is_done, PanelCommand::ToggleWords);
}
