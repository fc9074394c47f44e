//! The page for writing words in cells.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Key, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::{About, Grid};
use lifelapse_film::words;

use crate::{
    command::Requests,
    editing::EditCommand,
    ui::{
        Game, Page, PanelCommand, Section, Slider, Typeahead, fields, screen_readers::named,
        widgets,
    },
};

pub const PAGE: Page = Page {
    name: "Words",
    symbol: icon::TEXT_T,
    section: Some(Section::ToDo(5, "Your name in cells")),
};

const ADVICE: &str = "The words will melt away, and a film that runs backwards gathers them again.";

#[derive(Resource)]
pub struct Draft {
    text: String,
    size: u32,
    /// Why the text could not be written.
    fault: Option<String>,
}

impl Default for Draft {
    fn default() -> Self {
        Self { text: String::new(), size: words::DEFAULT_SIZE, fault: None }
    }
}

impl Draft {
    /// Picks the words up and closes the page, and returns whether that was possible.
    fn write(&mut self, game: &Game, sent: &mut Requests) -> bool {
        let rule = game.board.universe().rule().with_grid(Grid::INFINITE);
        match words::pattern(&self.text, self.size, rule) {
            Ok(pattern) => {
                sent.add(PanelCommand::TogglePage(PAGE));
                sent.add(EditCommand::PickUpWords(pattern.snapshot.clone(), About::of(&pattern)));
                self.fault = None;
            }
            Err(error) => self.fault = Some(format!("Sorry, {error:#}.")),
        }
        self.fault.is_none()
    }
}

pub fn field(
    InMut(ui): InMut<Ui>,
    game: Game,
    (mut draft, mut typeahead): (ResMut<Draft>, ResMut<Typeahead>),
    mut sent: ResMut<Requests>,
) {
    let field = fields::text(ui, &mut draft.text, "Your name, perhaps", words::MAX_CHARACTERS);
    let field = named(ui.add(field), "Words");
    draft.fault.take_if(|_| field.changed());
    match typeahead.hand_to(&field, &mut draft.text) {
        Some(Key::Escape) => sent.add(PanelCommand::TogglePage(PAGE)),
        Some(_) if !draft.write(&game, &mut sent) => fields::focus_at_end(&field, &draft.text),
        _ => {}
    }
}

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    mut draft: ResMut<Draft>,
    mut sent: ResMut<Requests>,
) {
    draft.fault.iter().for_each(|fault| widgets::warning(ui, fault));
    let height = format!("{} cells high", draft.size);
    Slider::new(&mut draft.size, words::SIZES).logarithmic().show(ui, "Size", &height);
    let has_text = !draft.text.trim().is_empty();
    if ui.add_enabled(has_text, Button::new((icon::STAMP, "Stamp it")).selected(has_text)).clicked()
    {
        draft.write(&game, &mut sent);
    }
    widgets::note(ui, ADVICE);
}
