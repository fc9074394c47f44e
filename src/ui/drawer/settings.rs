//! The drawer's page for speed, colours and video.

use bevy_egui::egui::{Button, ComboBox, Slider, Ui};
use lifelapse_film::Recording;

use super::grid;
use crate::{
    command::Command,
    settings::{FRAME_RATES, Settings},
    speed::Speed,
    ui::{
        Game,
        widgets::{self, row, slider},
    },
};

/// The memory allowances on offer, in MiB.
const FOR_THE_ENGINE: [u64; 8] = [256, 512, 1024, 2048, 4096, 8192, 16_384, 32_768];
const FOR_HISTORY: [u64; 6] = [16, 64, 256, 1024, 4096, 16_384];

pub fn show(ui: &mut Ui, game: &Game, sent: &mut Vec<Command>) {
    let (mut settings, rule) = (*game.settings, game.board.universe().rule());
    widgets::section(ui, "Board");
    sent.extend(speed(ui, game.timer.speed));
    sent.extend(
        grid::choose(ui, game.board.universe()).map(|grid| Command::SetRule(rule.with_grid(grid))),
    );
    density(ui, &mut settings.density);
    widgets::section(ui, "Colours");
    colours(ui, &mut settings, rule.states());
    widgets::section(ui, "Video");
    video(ui, &mut settings);
    widgets::section(ui, "Memory, at most");
    memory(ui, "For the engine", &FOR_THE_ENGINE, &mut settings.engine_mebibytes);
    memory(ui, "For rewind and undo", &FOR_HISTORY, &mut settings.history_mebibytes);
    ui.add_space(8.0);
    if ui.button("Restore the default settings").clicked() {
        settings = Settings::default();
        sent.push(Command::SetSpeed(Speed::NORMAL));
    }
    if settings != *game.settings {
        sent.push(Command::Configure(settings));
    }
}

fn speed(ui: &mut Ui, speed: Speed) -> Option<Command> {
    let last = Speed::LADDER.len() - 1;
    let mut stop = Speed::LADDER.partition_point(|&stop| stop < speed).min(last);
    let words = if speed == Speed::MAX { "As fast as possible".into() } else { speed.to_string() };
    let moved = slider(ui, "Speed", words, Slider::new(&mut stop, 0..=last).smart_aim(false));
    moved.then(|| Command::SetSpeed(Speed::LADDER[stop]))
}

fn density(ui: &mut Ui, density: &mut f64) {
    let mut percent = (*density * 100.0).round() as u32;
    if slider(ui, "Random density", format!("{percent}%"), Slider::new(&mut percent, 1..=100)) {
        *density = f64::from(percent) / 100.0;
    }
}

fn colours(ui: &mut Ui, settings: &mut Settings, states: u16) {
    for (name, colour) in [
        Some(("Live cells", &mut settings.live_colour.0)),
        (states > 2).then_some(("Decaying cells", &mut settings.fading_colour.0)),
        Some(("Background", &mut settings.background_colour.0)),
    ]
    .into_iter()
    .flatten()
    {
        row(ui, name, |ui| {
            // The picker's own sliders take this width.
            ui.spacing_mut().slider_width = 220.0;
            ui.color_edit_button_srgb(colour)
        });
    }
    ui.checkbox(&mut settings.grid_lines, "Grid lines");
}

fn video(ui: &mut Ui, settings: &mut Settings) {
    let (words, seconds) = (format!("{} s", settings.video_seconds), &mut settings.video_seconds);
    slider(ui, "Length", words, Slider::new(seconds, 1..=Recording::MAX_LENGTH.as_secs()));
    row(ui, "Frame rate", |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for rate in FRAME_RATES.into_iter().rev() {
            if ui
                .add(Button::new(rate.to_string()).selected(rate == settings.frames_per_second))
                .clicked()
            {
                settings.frames_per_second = rate;
            }
        }
    });
    ui.checkbox(&mut settings.save_frames, "Save the frames as PNGs too");
}

fn memory(ui: &mut Ui, name: &str, allowances: &[u64], mebibytes: &mut u64) {
    let words = |mebibytes: u64| {
        if mebibytes < 1024 {
            format!("{mebibytes} MiB")
        } else {
            format!("{} GiB", mebibytes / 1024)
        }
    };
    row(ui, name, |ui| {
        ComboBox::from_id_salt(name).selected_text(words(*mebibytes)).height(f32::INFINITY).show_ui(
            ui,
            |ui| {
                allowances.iter().for_each(|&allowance| {
                    drop(ui.selectable_value(mebibytes, allowance, words(allowance)))
                });
            },
        )
    });
}
