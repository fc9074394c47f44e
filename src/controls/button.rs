//! The buttons of the bars.

use bevy_egui::egui::{Button, Label, RichText, Ui, Vec2, vec2};

use crate::{
    command::{Command, Requests},
    ui::{
        Game, style,
        widgets::{BUTTON_SIDE, key_cap, unless},
    },
};

/// An icon that sends a command, with that command's description and key as its tooltip.
pub struct CommandButton<'a> {
    command: Command,
    symbol: &'a str,
    word: &'a str,
    is_lit: bool,
    is_enabled: bool,
    why_not: Option<&'a str>,
}

impl<'a> CommandButton<'a> {
    pub fn new(command: impl Into<Command>, symbol: &'a str) -> Self {
        let command = command.into();
        Self { command, symbol, word: "", is_lit: false, is_enabled: true, why_not: None }
    }

    pub fn word(self, word: &'a str) -> Self {
        Self { word, ..self }
    }

    pub fn lit(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// Greys the button out if there is a reason why it cannot be used, and shows that as its
    /// tooltip.
    pub fn unless(self, why_not: Option<&'a str>) -> Self {
        Self { why_not, ..self }
    }

    pub fn show(self, ui: &mut Ui, game: &Game, sent: &mut Requests) {
        let colour = if self.is_lit { style::of(ui).sunken } else { style::of(ui).text };
        let symbol = RichText::new(self.symbol).size(18.0).color(colour);
        let button = match self.word {
            "" => Button::new(symbol).min_size(Vec2::splat(BUTTON_SIDE)),
            // A button with a word has a fixed width, so that nothing moves when Pause becomes
            // Play.
            word => Button::new((symbol, RichText::new(word).color(colour)))
                .gap(6.0)
                .min_size(vec2(82.0, BUTTON_SIDE)),
        };
        let button = if self.is_lit { button.fill(style::of(ui).accent) } else { button };
        let mut response = unless(ui, self.why_not, |ui| ui.add_enabled(self.is_enabled, button));
        if let Some(binding) = game.bindings.iter().find(|it| it.command == self.command) {
            response = response.on_hover_ui(|ui| {
                ui.horizontal(|ui| {
                    ui.add(Label::new(binding.description).extend());
                    binding.label().inspect(|label| key_cap(ui, label));
                });
            });
        }
        sent.add_if(response.clicked(), self.command);
    }
}
