//! The row of buttons at the top.

use bevy_egui::egui::{self, Align2, Button, Color32, Label, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{Game, Page, style, widgets};
use crate::command::Command;

const BUTTON_SIDE: f32 = 34.0;

/// From the toolbar's top to the panels below it.
pub const HEIGHT: f32 = BUTTON_SIDE + 12.0 + style::GAP;

pub fn show(ctx: &egui::Context, game: &Game, sent: &mut Vec<Command>) {
    let has_words = widgets::is_wide(ctx);
    // What is left out of a narrow window is in the drawer too.
    let has_speed = ctx.content_rect().width() >= 540.0;
    let has_files = ctx.content_rect().width() >= 660.0;
    let mut button = |ui: &mut Ui, command: Command, symbol: &str, word: &str| {
        let is_lit = match command {
            Command::TogglePause => game.timer.paused,
            Command::ToggleDrawer(page) => game.panels.drawer == Some(page),
            _ => false,
        };
        let colour = if is_lit { style::SUNKEN } else { style::TEXT };
        let symbol = RichText::new(symbol).size(18.0).color(colour);
        let button = if has_words && !word.is_empty() {
            // A fixed width, so that nothing moves when Pause becomes Play.
            Button::new((symbol, RichText::new(word).color(colour)))
                .gap(6.0)
                .min_size(vec2(82.0, BUTTON_SIDE))
        } else {
            Button::new(symbol).min_size(vec2(BUTTON_SIDE, BUTTON_SIDE))
        };
        let button = if is_lit { button.fill(style::ACCENT) } else { button };
        let tooltip = |ui: &mut Ui| {
            ui.horizontal(|ui| match command.binding() {
                Some(binding) => {
                    ui.add(Label::new(binding.description).extend());
                    widgets::key_cap(ui, binding.label);
                }
                None if command == Command::ToggleDrawer(Page::Rule) => {
                    drop(ui.label("Rule and board"))
                }
                None => drop(ui.label("Settings")),
            });
        };
        if ui.add(button).on_hover_ui(tooltip).clicked() {
            sent.push(command);
        }
    };

    widgets::anchored("toolbar", Align2::CENTER_TOP, 0.0).show(ctx, |ui| {
        widgets::card(ctx, [5, 5]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().interact_size.y = BUTTON_SIDE;
            ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
            ui.horizontal(|ui| {
                let (symbol, word) =
                    if game.timer.paused { (icon::PLAY, "Play") } else { (icon::PAUSE, "Pause") };
                button(ui, Command::TogglePause, symbol, word);
                button(ui, Command::Step, icon::SKIP_FORWARD, "");
                if has_speed {
                    ui.separator();
                    button(ui, Command::Slower, icon::MINUS, "");
                    let speed = Label::new(game.timer.speed.to_string()).truncate();
                    ui.add_sized([66.0, BUTTON_SIDE], speed)
                        .on_hover_text("Generations per second");
                    button(ui, Command::Faster, icon::PLUS, "");
                }
                ui.separator();
                button(ui, Command::Clear, icon::ERASER, "Clear");
                button(ui, Command::Randomize, icon::DICE_FIVE, "Random");
                button(ui, Command::Export, icon::VIDEO_CAMERA, "Export");
                ui.separator();
                if has_files {
                    button(ui, Command::Open, icon::FOLDER_OPEN, "");
                    button(ui, Command::Save, icon::FLOPPY_DISK, "");
                    button(ui, Command::ToggleDrawer(Page::Rule), icon::FLASK, "");
                }
                button(ui, Command::Fit, icon::FRAME_CORNERS, "");
                button(ui, Command::ToggleDrawer(Page::Settings), icon::GEAR_SIX, "");
                button(ui, Command::ToggleHelp, icon::QUESTION, "");
            });
        });
    });
}
