//! The population plot, above the timeline.

use bevy::prelude::*;
use bevy_egui::egui::{Label, Sense, Ui};
use egui_phosphor::regular as icon;
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot, Points, VLine};
use lifelapse_core::numbers::brief;

use crate::{
    command::Requests,
    export::ExportPopulations,
    ui::{Game, PanelCommand, Screen, Tile, style},
};

pub fn show(InMut(ui): InMut<Ui>, game: Game, mut is_log: Local<bool>, mut sent: ResMut<Requests>) {
    let screen = Screen::of(ui);
    let log = Tile::inline(icon::TREND_UP, "Log").on(*is_log);
    let (save, close) =
        (Tile::inline(icon::DOWNLOAD_SIMPLE, "CSV"), Tile::icon(icon::X, "Close the plot"));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let width =
            ui.available_width() - [log, save, close].iter().map(|it| it.width(ui)).sum::<f32>();
        let title = if width > 200.0 { "Population by generation" } else { "Population" };
        ui.add_space(10.0);
        let used = ui.add(Label::new(title)).rect.width();
        ui.add_space((width - used - 10.0).max(0.0));
        *is_log ^= log.show(ui).clicked();
        sent.add_if(save.show(ui).clicked(), ExportPopulations);
        sent.add_if(close.show(ui).clicked(), PanelCommand::TogglePlot);
    });
    curve(ui, &game, *is_log, (screen.size.y / 4.5).clamp(70.0, 220.0));
}

fn curve(ui: &mut Ui, game: &Game, is_log: bool, height: f32) {
    // An empty board has no logarithm, and is drawn as one cell.
    let height_of = |population: u128| {
        if is_log { (population.max(1) as f64).log10() } else { population as f64 }
    };
    let population_at = move |y: f64| if is_log { 10f64.powf(y) } else { y };

    let curves = game.board.timeline().population_curves();
    let samples = curves.concat();
    // The label describes the nearest sample rather than the pointer's position, so its figures are
    // real.
    let label = move |x: f64| {
        let distance = |sample: &&(u64, u128)| (sample.0 as f64 - x).abs();
        let nearest = samples.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map_or(String::new(), |&(generation, population)| {
            format!("Generation {}\nPopulation {}", brief(generation, 15), brief(population, 15))
        })
    };

    let whole = move |number: f64| {
        let is_whole = number >= 0.0 && (number - number.round()).abs() <= 1e-6 * number;
        if is_whole { brief(number.round() as u128, 7) } else { String::new() }
    };
    // With the usual spacing, a small plot would have no label but 0.
    let generations =
        AxisHints::new_x().label_spacing(28.0..=36.0).formatter(move |mark, _| whole(mark.value));
    let populations = AxisHints::new_y().label_spacing(11.0..=14.0).min_thickness(44.0);
    let populations = populations.formatter(move |mark, _| whole(population_at(mark.value)));
    let mut plot = Plot::new(("population", is_log))
        .height(height)
        .sense(Sense::hover())
        .grid_color(style::of(ui).hovered)
        .include_y(0.0)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .custom_x_axes(vec![generations])
        .custom_y_axes(vec![populations])
        .label_formatter(move |_, point| label(point.x));
    if is_log {
        let decades = |input: GridInput| {
            let stride = (input.bounds.1 / 5.0).ceil().max(1.0);
            // A mark beyond the plot would have its label drawn on the board.
            (0..=input.bounds.1 as u32)
                .step_by(stride as usize)
                .map(|power| GridMark { value: f64::from(power), step_size: 2.0 * stride })
                .collect()
        };
        plot = plot.y_grid_spacer(decades);
    } else {
        plot = plot.y_grid_spacer(round_populations);
    }
    let (palette, here) = (style::of(ui), game.board.destination().generation());
    plot.show(ui, |plot| {
        for curve in curves {
            let point = |(generation, population)| [generation as f64, height_of(population)];
            let points = Vec::from_iter(curve.into_iter().map(point));
            match points.len() {
                1 => {
                    plot.points(Points::new("population", points).color(palette.accent).radius(1.8))
                }
                _ => plot.line(Line::new("population", points).color(palette.accent).width(1.6)),
            }
        }
        plot.vline(VLine::new("now", here as f64).color(palette.muted).allow_hover(false));
    });
}

/// Marks two to four round numbers besides 0. The usual powers of ten can leave only 0 with a label.
fn round_populations(input: GridInput) -> Vec<GridMark> {
    let least = (input.bounds.1 / 4.0).max(1.0);
    let power = 10f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&it| it >= least);
    let step = step.unwrap_or(10.0 * power);
    let marks = (0..=4).map(|index| f64::from(index) * step).filter(|&it| it <= input.bounds.1);
    marks.map(|value| GridMark { value, step_size: 2.0 * step }).collect()
}
