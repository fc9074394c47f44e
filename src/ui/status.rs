//! The line at the bottom: generation, population, rule, speed and the cell under the pointer.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Label, RichText, Ui};

use super::{Game, style, widgets};
use crate::{numbers::grouped, speed::Speed};

/// From the status line's bottom to the panels above it.
pub const HEIGHT: f32 = 30.0 + style::GAP;

pub fn show(ctx: &egui::Context, game: &Game) {
    let (universe, is_wide) = (game.board.universe(), widgets::is_wide(ctx));
    let most_digits = if is_wide { 15 } else { 6 };
    let brief = |number: u128| {
        if number < 10u128.pow(most_digits) {
            grouped(number)
        } else {
            format!("{:.2e}", number as f64)
        }
    };
    let speed = match game.timer.speed_reached() {
        _ if game.timer.paused => "Paused".into(),
        Some(reached) if reached < 10.0 => format!("{reached:.1}/s"),
        Some(reached) => format!("{}/s", brief(reached as u128)),
        None if game.timer.speed == Speed::MAX => "…".into(),
        None => game.timer.speed.to_string(),
    };
    let pointer = ctx.pointer_hover_pos().filter(|_| !ctx.is_pointer_over_egui());
    let cell =
        pointer.map(|point| game.view.cell_at(Vec2::new(point.x, point.y) * ctx.zoom_factor()));

    widgets::anchored("status", Align2::LEFT_BOTTOM, 0.0).show(ctx, |ui| {
        widgets::card(ctx, [12, 2]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.horizontal(|ui| {
                field(
                    ui,
                    if is_wide { "Generation" } else { "Gen" },
                    brief(universe.generation().into()),
                );
                field(ui, if is_wide { "Population" } else { "Pop" }, brief(universe.population()));
                if is_wide {
                    field(ui, "Rule", universe.rule().to_string());
                }
                field(ui, "Speed", speed);
                if let Some(cell) = cell.filter(|_| is_wide) {
                    field(ui, "Cell", format!("{}, {}", cell.x, cell.y));
                }
            });
        });
    });
}

fn field(ui: &mut Ui, name: &str, value: String) {
    if ui.min_rect().width() > 0.0 {
        ui.add_space(10.0);
    }
    ui.add(Label::new(RichText::new(name).size(13.0).weak()).extend());
    ui.add(Label::new(RichText::new(value).size(13.0)).extend());
}
