//! The row of buttons at the top.

use bevy_egui::egui::{self, Align2, Label, Ui};
use egui_phosphor::regular as icon;

use super::{
    Game, Page, style,
    widgets::{self, BUTTON_SIDE, CommandButton},
};
use crate::command::Command;

/// From the toolbar's top to the panels below it.
pub const HEIGHT: f32 = BUTTON_SIDE + 12.0 + style::GAP;

pub fn show(ctx: &egui::Context, game: &Game, sent: &mut Vec<Command>) {
    let has_words = ctx.content_rect().width() >= 1080.0;
    // What is left out of a narrow window is in the drawer too.
    let has_speed = ctx.content_rect().width() >= 600.0;
    let has_files = ctx.content_rect().width() >= 820.0;
    let mut button = |ui: &mut Ui, command: Command, symbol: &str, word: &str| {
        let is_lit = match command {
            Command::TogglePause => game.timer.paused,
            Command::ToggleDrawer(page) => game.panels.drawer == Some(page),
            Command::ToggleFollow => game.following.is_on(),
            _ => false,
        };
        let word = if has_words { word } else { "" };
        sent.extend(CommandButton::new(command, symbol).word(word).lit(is_lit).show(ui));
    };

    widgets::anchored("toolbar", Align2::CENTER_TOP, 0.0).show(ctx, |ui| {
        widgets::bar(ui, |ui| {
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
                if has_speed {
                    button(ui, Command::ToggleExportDialog, icon::FILM_SLATE, "");
                }
                ui.separator();
                button(ui, Command::ToggleDrawer(Page::Library), icon::BOOKS, "Library");
                if has_files {
                    button(ui, Command::Open, icon::FOLDER_OPEN, "");
                    button(ui, Command::Save, icon::FLOPPY_DISK, "");
                    button(ui, Command::ToggleDrawer(Page::Rule), icon::FLASK, "");
                    button(ui, Command::ToggleDrawer(Page::Look), icon::PALETTE, "");
                    button(ui, Command::ToggleFollow, icon::CROSSHAIR, "");
                }
                button(ui, Command::Fit, icon::FRAME_CORNERS, "");
                button(ui, Command::ToggleDrawer(Page::Settings), icon::GEAR_SIX, "");
                button(ui, Command::ToggleHelp, icon::QUESTION, "");
            });
        });
    });
}
