//! The row of buttons at the top.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Label, Ui};
use egui_phosphor::regular as icon;

use super::{button::CommandButton, pages::SETTINGS};
use crate::{
    board::{BoardCommand, seek::SeekCommand, timer::TimeCommand},
    command::{Command, Overrides, Requests},
    discover::Surprise,
    editing::SoupCommand,
    export::{ExportCommand, ExportDialogCommand},
    files::link::LinkCommand,
    ui::{Game, PanelCommand, cards, drawer::Pages, widgets::BUTTON_SIDE},
    view::ViewCommand,
};

/// The window widths that are needed for words beside the icons, for the speed, and for the lines
/// between groups.
const WORDS_FROM: f32 = 1160.0;
const SPEED_FROM: f32 = 580.0;
const LINES_FROM: f32 = 330.0;

/// A button's command, icon and word, and the window width that it needs.
type Item = (Command, &'static str, &'static str, f32);

/// The two groups of buttons that follow the speed.
fn groups(pages: &Pages, overrides: &Overrides) -> [Vec<Item>; 2] {
    // A mode may have R go back to the start, and the button must then say so.
    let random = match *overrides.apply(&SoupCommand::Randomize.into()) == SeekCommand::GoToStart {
        true => (SeekCommand::GoToStart.into(), icon::ARROW_COUNTER_CLOCKWISE, "Back", 0.0),
        false => (SoupCommand::Randomize.into(), icon::DICE_FIVE, "Random", 0.0),
    };
    let first = vec![
        (BoardCommand::Clear.into(), icon::ERASER, "Clear", 0.0),
        random,
        (ExportCommand::LastSeconds.into(), icon::VIDEO_CAMERA, "Export", 0.0),
        (ExportDialogCommand::Toggle.into(), icon::FILM_SLATE, "", 620.0),
    ];
    let pages = pages.iter().filter(|entry| entry.is_in_toolbar).map(|entry| entry.page);
    let pages = pages.map(|it| (PanelCommand::ToggleDrawer(it).into(), it.symbol, it.name, 0.0));
    let rest = [
        (Surprise.into(), icon::SPARKLE, "Surprise", 660.0),
        (LinkCommand::Copy.into(), icon::LINK, "Share", 700.0),
        (ViewCommand::Fit.into(), icon::FRAME_CORNERS, "", 390.0),
        (PanelCommand::ToggleDrawer(SETTINGS).into(), icon::GEAR_SIX, "More", 0.0),
        (PanelCommand::ToggleHelp.into(), icon::QUESTION, "", 430.0),
    ];
    [first, pages.chain(rest).collect()]
}

pub fn show(
    InRef(ctx): InRef<egui::Context>,
    game: Game,
    (pages, overrides): (Res<Pages>, Res<Overrides>),
    mut sent: ResMut<Requests>,
) {
    let width = ctx.content_rect().width();
    let mut button = |ui: &mut Ui, command: Command, symbol: &str, word: &str| {
        let is_lit = match command.get() {
            Some(&PanelCommand::ToggleDrawer(page)) => game.panels.drawer == Some(page),
            _ => command == TimeCommand::TogglePause && game.timer.paused,
        };
        let word = if width >= WORDS_FROM { word } else { "" };
        CommandButton::new(command, symbol).word(word).lit(is_lit).show(ui, &game, &mut sent);
    };
    let row = |ui: &mut Ui| {
        let (symbol, word) =
            if game.timer.paused { (icon::PLAY, "Play") } else { (icon::PAUSE, "Pause") };
        button(ui, TimeCommand::TogglePause.into(), symbol, word);
        button(ui, TimeCommand::Step.into(), icon::SKIP_FORWARD, "");
        if width >= SPEED_FROM {
            ui.separator();
            button(ui, TimeCommand::Slower.into(), icon::MINUS, "");
            let speed = Label::new(game.timer.speed.to_string()).truncate();
            ui.add_sized([66.0, BUTTON_SIDE], speed).on_hover_text("Generations per second");
            button(ui, TimeCommand::Faster.into(), icon::PLUS, "");
        }
        for group in groups(&pages, &overrides) {
            if width >= LINES_FROM {
                ui.separator();
            }
            for (command, symbol, word, _) in group.into_iter().filter(|item| width >= item.3) {
                button(ui, command, symbol, word);
            }
        }
    };
    cards::bar(ctx, cards::anchored("toolbar", Align2::CENTER_TOP, 0.0), |ui| ui.horizontal(row));
}
