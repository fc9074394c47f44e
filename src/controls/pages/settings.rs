//! The page for the interface's size, the board, video and memory.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelapse_core::Speed;
use lifelapse_film::Recording;

use super::{grid, speed};
use crate::{
    board::{BoardCommand, timer::TimeCommand},
    command::Requests,
    open_boards::SettingsCommand,
    platform,
    settings::{FRAME_RATES, INTERFACE_SCALES, Settings, WhenSettled},
    ui::{
        Game, ScaleCommand, Screen, Slider, Tile, lists,
        widgets::{self, row},
    },
};

/// The memory allowances on offer, in MiB.
const FOR_THE_ENGINE: [u64; 9] = [128, 256, 512, 1024, 2048, 4096, 8192, 16_384, 32_768];
const FOR_HISTORY: [u64; 7] = [16, 32, 64, 256, 1024, 4096, 16_384];

pub fn show(InMut(ui): InMut<Ui>, game: Game, mut sent: ResMut<Requests>) {
    let (mut settings, rule) = (*game.settings, game.board.universe().rule());
    interface_size(ui, &game, &mut sent);
    widgets::section(ui, "Board");
    speed::slider(ui, game.timer.speed, &mut sent);
    let grid = grid::choose(ui, game.board.universe());
    sent.add_all(grid.map(|grid| BoardCommand::SetRule(rule.with_grid(grid))));
    density(ui, &mut settings.density);
    let outcomes = [
        (WhenSettled::CarryOn, "Carry on"),
        (WhenSettled::Pause, "Pause there"),
        (WhenSettled::NewSoup, "Start a new soup"),
    ];
    lists::menu(ui, "When it settles", &mut settings.when_settled, &outcomes, "");
    widgets::section(ui, "Video");
    video(ui, &mut settings);

    widgets::section(ui, "Memory, at most");
    let most = platform::allowances();
    memory(ui, "Engine", &FOR_THE_ENGINE, most.engine, &mut settings.engine_mebibytes);
    memory(ui, "Rewind, undo", &FOR_HISTORY, most.history, &mut settings.history_mebibytes);
    ui.add_space(8.0);
    if ui.button("Restore the default settings").clicked() {
        settings = Settings::default();
        settings.set_own_colours(game.settings.own_colours());
        sent.add(TimeCommand::SetSpeed(Speed::NORMAL));
    }
    sent.add_if(settings != *game.settings, SettingsCommand::Set(settings));
}

/// The size has buttons, since a slider would move from under the pointer as it was dragged.
fn interface_size(ui: &mut Ui, game: &Game, sent: &mut Requests) {
    let screen = Screen::of(ui);
    let scale = screen.scale(&game.settings);
    let size = vec2(2.0 * screen.target() + 64.0, screen.target());
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let smaller = Tile::icon(icon::MINUS, "Smaller").enabled(scale > INTERFACE_SCALES[0]);
        game.button(ui, sent, None, smaller, ScaleCommand::Smaller);
        ui.add_sized([64.0, size.y], Label::new(format!("{:.0}%", 100.0 * scale)));
        game.button(ui, sent, None, Tile::icon(icon::PLUS, "Larger"), ScaleCommand::Larger);
    };
    row(ui, "Interface size", |ui| {
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), buttons)
    });
}

fn density(ui: &mut Ui, density: &mut f64) {
    let mut percent = (*density * 100.0).round() as u32;
    let words = format!("{percent}%");
    if Slider::new(&mut percent, 1..=100).show(ui, "Random density", &words) {
        *density = f64::from(percent) / 100.0;
    }
}

fn video(ui: &mut Ui, settings: &mut Settings) {
    let (words, seconds) = (format!("{} s", settings.video_seconds), &mut settings.video_seconds);
    Slider::new(seconds, 1..=Recording::MAX_LENGTH.as_secs()).show(ui, "Length", &words);
    widgets::choice(ui, "Frame rate", &mut settings.frames_per_second, &FRAME_RATES);
    widgets::checkbox(ui, &mut settings.save_frames, "Save the frames as PNGs too");
}

fn memory(ui: &mut Ui, name: &str, allowances: &[u64], most: u64, mebibytes: &mut u64) {
    let words = |mebibytes: u64| match mebibytes {
        ..1024 => format!("{mebibytes} MiB"),
        _ => format!("{} GiB", mebibytes / 1024),
    };
    let possible = allowances.iter().filter(|&&allowance| allowance <= most);
    let options = Vec::from_iter(possible.map(|&allowance| (allowance, words(allowance))));
    lists::menu(ui, name, mebibytes, &options, &words(most.min(*mebibytes)));
}
