//! The row of buttons at the top.

use bevy_egui::egui::{self, Align2, Label, Ui};
use egui_phosphor::regular as icon;

use super::{
    Game, style,
    widgets::{self, BUTTON_SIDE, CommandButton},
};
use crate::command::{
    BoardCommand, Command, EditCommand, ExportCommand, FileCommand, Page, PanelCommand,
    TimeCommand, ViewCommand,
};

/// From the toolbar's top to the panels below it.
pub const HEIGHT: f32 = BUTTON_SIDE + 12.0 + style::GAP;

/// The window width that words beside the icons need, and that the speed does.
const WORDS_FROM: f32 = 1120.0;
const SPEED_FROM: f32 = 540.0;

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
        (Command::File(FileCommand::AskWhatToOpen), icon::FOLDER_OPEN, "", 860.0),
        (Command::File(FileCommand::AskWhereToSave), icon::FLOPPY_DISK, "", 860.0),
        (Command::File(FileCommand::CopyLink), icon::LINK, "", 660.0),
        (Command::Panel(PanelCommand::ToggleDrawer(Page::Rule)), icon::FLASK, "", 780.0),
        (Command::Panel(PanelCommand::ToggleDrawer(Page::Look)), icon::PALETTE, "", 780.0),
        (Command::View(ViewCommand::ToggleFollow), icon::CROSSHAIR, "", 700.0),
        (Command::View(ViewCommand::Fit), icon::FRAME_CORNERS, "", 350.0),
        (Command::Panel(PanelCommand::ToggleDrawer(Page::Settings)), icon::GEAR_SIX, "", 0.0),
        (Command::Panel(PanelCommand::ToggleHelp), icon::QUESTION, "", 390.0),
    ],
];

/// For those who have no keys to press.
const ONLY_IN_THE_DRAWER: [(Command, &str); 2] = [
    (Command::Edit(EditCommand::SelectAll), icon::SELECTION_ALL),
    (Command::View(ViewCommand::ToggleFullScreen), icon::ARROWS_OUT),
];

fn button(ui: &mut Ui, game: &Game, command: Command, symbol: &str, word: &str) -> Option<Command> {
    let is_lit = match command {
        Command::Time(TimeCommand::TogglePause) => game.timer.paused,
        Command::Panel(PanelCommand::ToggleDrawer(page)) => game.panels.drawer == Some(page),
        Command::View(ViewCommand::ToggleFollow) => game.following.is_on(),
        _ => false,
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
            ui.separator();
            let fitting = group.iter().filter(|&&(.., needed)| width >= needed);
            sent.extend(fitting.filter_map(|(command, symbol, word, _)| {
                button(ui, game, command.clone(), symbol, word)
            }));
        }
    };
    widgets::anchored("toolbar", Align2::CENTER_TOP, 0.0)
        .show(ctx, |ui| widgets::bar(ui, |ui| drop(ui.horizontal(row))));
}

/// The buttons that the toolbar has no room for, for the drawer.
pub fn overflow(ui: &mut Ui, game: &Game) -> Option<Command> {
    let width = ui.content_rect().width();
    let is_left_out = |(command, .., needed): &&(Command, &str, &str, f32)| {
        width < *needed && !matches!(command, Command::Panel(PanelCommand::ToggleDrawer(_)))
    };
    let left_out = GROUPS
        .into_iter()
        .flatten()
        .filter(is_left_out)
        .map(|(command, symbol, ..)| (command.clone(), *symbol));
    let row = |ui: &mut Ui| {
        widgets::flatten(ui);
        let buttons = left_out.chain(ONLY_IN_THE_DRAWER);
        buttons
            .map(|(command, symbol)| button(ui, game, command, symbol, ""))
            .fold(None, Option::or)
    };
    ui.horizontal_wrapped(row).inner
}
