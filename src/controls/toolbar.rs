//! The row of buttons at the top.

use bevy_egui::egui::{self, Align2, Label, Ui};
use egui_phosphor::regular as icon;

use super::{
    Game, style,
    widgets::{self, BUTTON_SIDE, CommandButton},
};
use crate::command::{
    BoardCommand, Command, ExportCommand, FileCommand, Page, PanelCommand, TimeCommand, ViewCommand,
};

/// From the toolbar's top to the panels below it.
pub const HEIGHT: f32 = BUTTON_SIDE + 12.0 + style::GAP;

/// The window width that words beside the icons need, that the speed does, and the lines between groups.
const WORDS_FROM: f32 = 1160.0;
const SPEED_FROM: f32 = 580.0;
const LINES_FROM: f32 = 330.0;

/// The buttons after the speed, in groups, each with the window width that it needs.
const GROUPS: [&[(Command, &str, &str, f32)]; 2] = [
    &[
        (Command::Board(BoardCommand::Clear), icon::ERASER, "Clear", 0.0),
        (Command::Board(BoardCommand::Randomize), icon::DICE_FIVE, "Random", 0.0),
        (Command::Export(ExportCommand::LastSeconds), icon::VIDEO_CAMERA, "Export", 0.0),
        (Command::Export(ExportCommand::ToggleDialog), icon::FILM_SLATE, "", 620.0),
    ],
    &[
        (Command::Panel(PanelCommand::ToggleDrawer(Page::Library)), icon::BOOKS, "Library", 0.0),
        (
            Command::Panel(PanelCommand::ToggleDrawer(Page::Puzzles)),
            icon::PUZZLE_PIECE,
            "Puzzles",
            0.0,
        ),
        (Command::Board(BoardCommand::Surprise), icon::SPARKLE, "Surprise", 660.0),
        (Command::File(FileCommand::CopyLink), icon::LINK, "Share", 700.0),
        (Command::View(ViewCommand::Fit), icon::FRAME_CORNERS, "", 390.0),
        (Command::Panel(PanelCommand::ToggleDrawer(Page::Settings)), icon::GEAR_SIX, "More", 0.0),
        (Command::Panel(PanelCommand::ToggleHelp), icon::QUESTION, "", 430.0),
    ],
];

fn button(ui: &mut Ui, game: &Game, command: Command, symbol: &str, word: &str) -> Option<Command> {
    let is_lit = match command {
        Command::Time(TimeCommand::TogglePause) => game.timer.paused,
        Command::Panel(PanelCommand::ToggleDrawer(page)) => game.panels.drawer == Some(page),
        _ => false,
    };
    // In a puzzle, R goes back to the drawing.
    let (command, symbol, word) = match command {
        Command::Board(BoardCommand::Randomize) if game.board.is_puzzle() => {
            (TimeCommand::GoToStart.into(), icon::ARROW_COUNTER_CLOCKWISE, "Back")
        }
        _ => (command, symbol, word),
    };
    let word = if ui.content_rect().width() >= WORDS_FROM { word } else { "" };
    CommandButton::new(command, symbol).word(word).lit(is_lit).show(ui)
}

pub fn show(ctx: &egui::Context, game: &Game, sent: &mut Vec<Command>) {
    let width = ctx.content_rect().width();
    let row = |ui: &mut Ui| {
        let (symbol, word) =
            if game.timer.paused { (icon::PLAY, "Play") } else { (icon::PAUSE, "Pause") };
        sent.extend(button(ui, game, Command::Time(TimeCommand::TogglePause), symbol, word));
        sent.extend(button(ui, game, Command::Time(TimeCommand::Step), icon::SKIP_FORWARD, ""));
        if width >= SPEED_FROM {
            ui.separator();
            sent.extend(button(ui, game, Command::Time(TimeCommand::Slower), icon::MINUS, ""));
            let speed = Label::new(game.timer.speed.to_string()).truncate();
            ui.add_sized([66.0, BUTTON_SIDE], speed).on_hover_text("Generations per second");
            sent.extend(button(ui, game, Command::Time(TimeCommand::Faster), icon::PLUS, ""));
        }
        for group in GROUPS {
            if width >= LINES_FROM {
                ui.separator();
            }
            let fitting = group.iter().filter(|&&(.., needed)| width >= needed);
            sent.extend(fitting.filter_map(|(command, symbol, word, _)| {
                button(ui, game, command.clone(), symbol, word)
            }));
        }
    };
    widgets::anchored("toolbar", Align2::CENTER_TOP, 0.0)
        .show(ctx, |ui| widgets::bar(ui, |ui| drop(ui.horizontal(row))));
}
