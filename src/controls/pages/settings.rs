//! The drawer's page for speed, video and memory.

use bevy::prelude::*;
use bevy_egui::egui::{Slider, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::Speed;
use lifelapse_film::Recording;

use super::grid;
use crate::{
    board::{BoardCommand, timer::TimeCommand},
    command::{Command, Requests},
    editing::EditCommand,
    export::ExportDialogCommand,
    open_boards::SettingsCommand,
    platform,
    settings::{FRAME_RATES, Settings, WhenSettled},
    ui::{
        Game, PanelCommand,
        widgets::{self, row, slider},
    },
    view::{Following, ToggleFullScreen, ViewCommand},
};

/// The memory allowances on offer, in MiB.
const FOR_THE_ENGINE: [u64; 9] = [128, 256, 512, 1024, 2048, 4096, 8192, 16_384, 32_768];
const FOR_HISTORY: [u64; 7] = [16, 32, 64, 256, 1024, 4096, 16_384];

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    following: Res<Following>,
    mut sent: ResMut<Requests>,
) {
    let (mut settings, rule) = (*game.settings, game.board.universe().rule());
    actions(ui, &following, &mut sent);
    widgets::section(ui, "Board");
    speed(ui, game.timer.speed, &mut sent);
    let grid = grid::choose(ui, game.board.universe());
    sent.add_all(grid.map(|grid| BoardCommand::SetRule(rule.with_grid(grid))));
    density(ui, &mut settings.density);
    let outcomes = [
        (WhenSettled::CarryOn, "Carry on"),
        (WhenSettled::Pause, "Pause there"),
        (WhenSettled::NewSoup, "Start a new soup"),
    ];
    widgets::menu(ui, "When it settles", &mut settings.when_settled, &outcomes, "");
    widgets::section(ui, "Video");
    video(ui, &mut settings);
    sent.add_if(ui.button("More ways to export…").clicked(), ExportDialogCommand::Toggle);
    widgets::section(ui, "Memory, at most");
    let most = platform::allowances();
    memory(ui, "For the engine", &FOR_THE_ENGINE, most.engine, &mut settings.engine_mebibytes);
    memory(ui, "For rewind and undo", &FOR_HISTORY, most.history, &mut settings.history_mebibytes);
    ui.add_space(8.0);
    if ui.button("Restore the default settings").clicked() {
        settings = Settings::default();
        settings.set_own_colours(game.settings.own_colours());
        sent.add(TimeCommand::SetSpeed(Speed::NORMAL));
    }
    sent.add_if(settings != *game.settings, SettingsCommand::Set(settings));
}

/// Shows buttons for the commands that a narrow toolbar leaves out, for players with no keyboard.
fn actions(ui: &mut Ui, following: &Following, sent: &mut Requests) {
    let actions: [(Command, _, _); 5] = [
        (ViewCommand::Fit.into(), icon::FRAME_CORNERS, "Fit"),
        (ViewCommand::ToggleFollow.into(), icon::CROSSHAIR, "Follow"),
        (ToggleFullScreen.into(), icon::ARROWS_OUT, "Full screen"),
        (EditCommand::SelectAll.into(), icon::SELECTION_ALL, "Select all"),
        (PanelCommand::ToggleHelp.into(), icon::QUESTION, "Help"),
    ];
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        for (command, symbol, word) in actions {
            let is_lit = command == ViewCommand::ToggleFollow && following.is_on();
            sent.add_if(ui.add(widgets::button(symbol, word).selected(is_lit)).clicked(), command);
        }
    });
}

fn speed(ui: &mut Ui, speed: Speed, sent: &mut Requests) {
    let last = Speed::STOPS.len() - 1;
    let mut stop = Speed::STOPS.partition_point(|&stop| stop < speed).min(last);
    let words = if speed == Speed::MAX { "As fast as possible".into() } else { speed.to_string() };
    let moved = slider(ui, "Speed", words, Slider::new(&mut stop, 0..=last).smart_aim(false));
    sent.add_if(moved, TimeCommand::SetSpeed(Speed::STOPS[stop]));
}

fn density(ui: &mut Ui, density: &mut f64) {
    let mut percent = (*density * 100.0).round() as u32;
    if slider(ui, "Random density", format!("{percent}%"), Slider::new(&mut percent, 1..=100)) {
        *density = f64::from(percent) / 100.0;
    }
}

fn video(ui: &mut Ui, settings: &mut Settings) {
    let (words, seconds) = (format!("{} s", settings.video_seconds), &mut settings.video_seconds);
    slider(ui, "Length", words, Slider::new(seconds, 1..=Recording::MAX_LENGTH.as_secs()));
    row(ui, "Frame rate", |ui| widgets::choice(ui, &mut settings.frames_per_second, &FRAME_RATES));
    widgets::checkbox(ui, &mut settings.save_frames, "Save the frames as PNGs too");
}

fn memory(ui: &mut Ui, name: &str, allowances: &[u64], most: u64, mebibytes: &mut u64) {
    let words = |mebibytes: u64| match mebibytes {
        ..1024 => format!("{mebibytes} MiB"),
        _ => format!("{} GiB", mebibytes / 1024),
    };
    let possible = allowances.iter().filter(|&&allowance| allowance <= most);
    let options = Vec::from_iter(possible.map(|&allowance| (allowance, words(allowance))));
    widgets::menu(ui, name, mebibytes, &options, &words(most.min(*mebibytes)));
}
