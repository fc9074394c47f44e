//! The settings drawer.

use std::time::Duration;

use bevy_egui::egui::{
    self, Align2, Button, DragValue, Id, RichText, ScrollArea, Sides, Slider, Ui,
};
use lifelapse_film::{Look, Recording};

use super::{Game, status, style, toolbar, widgets};
use crate::{
    board::MAX_BOARD_SIDE,
    command::Command,
    settings::{FRAME_RATES, Settings},
    speed::Speed,
};

const WIDTH: f32 = 268.0;

/// Fills the first window at the first zoom, between the toolbar and the status line.
const FIRST_BOARD_SIZE: (u32, u32) = (120, 58);

pub fn show(ctx: &egui::Context, game: &Game, sent: &mut Vec<Command>) {
    let height =
        ctx.content_rect().height() - toolbar::HEIGHT - status::HEIGHT - 2.0 * style::GAP - 60.0;
    widgets::anchored("drawer", Align2::RIGHT_TOP, toolbar::HEIGHT).show(ctx, |ui| {
        widgets::card(ctx, [16, 12]).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().slider_width = WIDTH;
            ui.spacing_mut().item_spacing.y = 5.0;
            if widgets::title_bar(ui, "Settings") {
                sent.push(Command::ToggleSettings);
            }
            let height = height.max(40.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                let mut settings = *game.settings;
                widgets::section(ui, "Board");
                sent.extend(speed(ui, game.timer.speed));
                sent.extend(board_size(ui, game.board.universe().rule().plane()));
                density(ui, &mut settings.density);
                widgets::section(ui, "Colours");
                colours(ui, &mut settings.look);
                widgets::section(ui, "Video");
                video(ui, &mut settings);
                if settings != *game.settings {
                    sent.push(Command::Configure(settings));
                }
            });
        });
    });
}

/// A name on the left and controls on the right, which are added from right to left.
fn row<R>(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    Sides::new().show(ui, |ui| ui.label(name), controls).1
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

/// A new size can cut cells off, so it waits for a button rather than following each digit.
fn board_size(ui: &mut Ui, size: (u32, u32)) -> Option<Command> {
    let is_fixed = size != (0, 0);
    let id = Id::new("board size draft");
    let mut draft =
        ui.data(|data| data.get_temp(id)).unwrap_or(if is_fixed { size } else { FIRST_BOARD_SIZE });
    let mut chosen = row(ui, "Size", |ui| {
        let fixed = ui
            .add(Button::new("Fixed").selected(is_fixed))
            .on_hover_text("Nothing lives beyond the edge");
        let infinite = ui.add(Button::new("Infinite").selected(!is_fixed));
        (fixed.clicked() && !is_fixed).then_some(draft).or(infinite.clicked().then_some((0, 0)))
    });
    if is_fixed {
        row(ui, "Cells", |ui| {
            let side = |side| {
                DragValue::new(side).range(1..=MAX_BOARD_SIDE).clamp_existing_to_range(false)
            };
            let apply = ui.add_enabled(draft != size, Button::new("Resize")).clicked();
            ui.add(side(&mut draft.1));
            ui.label("×");
            ui.add(side(&mut draft.0));
            chosen = apply.then_some(draft).or(chosen);
        });
    }
    ui.data_mut(|data| data.insert_temp(id, draft));
    chosen.map(|(width, height)| Command::SetBoardSize(width, height))
}

fn density(ui: &mut Ui, density: &mut f64) {
    let mut percent = (*density * 100.0).round() as u32;
    if slider(ui, "Random density", format!("{percent}%"), Slider::new(&mut percent, 1..=100)) {
        *density = f64::from(percent) / 100.0;
    }
}

fn colours(ui: &mut Ui, look: &mut Look) {
    for (name, colour) in [("Live cells", &mut look.alive), ("Background", &mut look.dead)] {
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
