//! The drawer's page for speed, colours and video.

use std::time::Duration;

use bevy_egui::egui::{Button, ComboBox, RichText, Slider, Ui};
use lifelapse_film::{Look, Recording};

use super::{grid, row};
use crate::{
    command::Command,
    settings::{FRAME_RATES, Settings},
    speed::Speed,
    ui::{Game, widgets},
};

/// The memory allowances on offer, in MiB.
const ALLOWANCES: [u64; 8] = [256, 512, 1024, 2048, 4096, 8192, 16_384, 32_768];

pub fn show(ui: &mut Ui, game: &Game, sent: &mut Vec<Command>) {
    let (mut settings, rule) = (*game.settings, game.board.universe().rule());
    widgets::section(ui, "Board");
    sent.extend(speed(ui, game.timer.speed));
    sent.extend(
        grid::choose(ui, game.board.universe()).map(|grid| Command::SetRule(rule.with_grid(grid))),
    );
    density(ui, &mut settings.density);
    widgets::section(ui, "Colours");
    colours(ui, &mut settings.look, rule.states());
    widgets::section(ui, "Video");
    video(ui, &mut settings);
    widgets::section(ui, "Engine");
    memory(ui, &mut settings.memory_mebibytes);
    if settings != *game.settings {
        sent.push(Command::Configure(settings));
    }
}

/// A row with the value in words, and a slider below it. Returns whether that was moved.
fn slider(ui: &mut Ui, name: &str, value: String, slider: Slider) -> bool {
    row(ui, name, |ui| ui.label(RichText::new(value).weak()));
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.add(slider.show_value(false)).changed()
    })
    .inner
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

fn colours(ui: &mut Ui, look: &mut Look, states: u16) {
    for (name, colour) in [
        Some(("Live cells", &mut look.alive)),
        (states > 2).then_some(("Decaying cells", &mut look.decaying)),
        Some(("Background", &mut look.dead)),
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
    ui.checkbox(&mut look.grid_lines, "Grid lines");
}

fn video(ui: &mut Ui, settings: &mut Settings) {
    let mut seconds = settings.video_length.as_secs();
    slider(
        ui,
        "Length",
        format!("{seconds} s"),
        Slider::new(&mut seconds, 1..=Recording::MAX_LENGTH.as_secs()),
    );
    settings.video_length = Duration::from_secs(seconds);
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

fn memory(ui: &mut Ui, mebibytes: &mut u64) {
    let words = |mebibytes: u64| {
        if mebibytes < 1024 {
            format!("{mebibytes} MiB")
        } else {
            format!("{} GiB", mebibytes / 1024)
        }
    };
    row(ui, "Memory, at most", |ui| {
        ComboBox::from_id_salt("memory")
            .selected_text(words(*mebibytes))
            .height(f32::INFINITY)
            .show_ui(ui, |ui| {
                ALLOWANCES.into_iter().for_each(|allowance| {
                    drop(ui.selectable_value(mebibytes, allowance, words(allowance)))
                });
            })
    });
}
