//! The line of figures: the generation, the population, and as many others as there is room for.

use bevy::prelude::*;
use bevy_egui::egui::{FontId, Label, TextFormat, Ui, text::LayoutJob};
use lifelapse_core::{Rule, description::state_name, numbers::brief};

use crate::{
    discover::settling::SettlingWatch,
    ui::{Game, Screen, style},
};

pub fn show(InMut(ui): InMut<Ui>, game: Game, settling: Res<SettlingWatch>) {
    let (universe, screen, palette) = (game.board.universe(), Screen::of(ui), style::of(ui));
    let (rule, most_digits) = (universe.rule(), if screen.is_wide() { 15 } else { 6 });
    // The bar shows the speed that was asked for, so the line gives only one that falls short of it.
    let speed =
        game.timer.speed_reached().filter(|_| !game.timer.paused).map(|reached| match reached {
            ..10.0 => format!("{reached:.1}/s"),
            _ => format!("{}/s", brief(reached as u128, most_digits)),
        });
    let cells = (1.0 / game.view.viewpoint.cell_width).round() as u128;
    let scale = (game.view.cell_width() < 0.95).then(|| match cells {
        ..2 => format!("1 pixel = {:.1} cells", 1.0 / game.view.cell_width()),
        _ => format!("1 pixel = {} cells", brief(cells, 6)),
    });
    let cell = game.pointed_cell().filter(|_| !screen.is_touch || game.pointer.cursor.is_some());
    let state =
        cell.filter(|_| rule.states() > 2).map(|cell| universe.state(cell)).filter(|&it| it > 0);
    let is_short = !screen.is_wide() && (scale.is_some() || ui.available_width() < 330.0);
    let [generation, population] =
        if is_short { ["Gen", "Pop"] } else { ["Generation", "Population"] };

    let fields = [
        (generation, Some(brief(universe.generation(), most_digits)), palette.text),
        (population, Some(brief(universe.population(), most_digits)), palette.text),
        ("", scale, palette.text),
        ("", settling.words(&game.board).map(Into::into), palette.accent),
        ("Reaching", speed, palette.text),
        ("Rule", (rule != Rule::LIFE).then(|| format!("{:.40}", rule.to_string())), palette.text),
        (
            "Seed",
            game.board.about().soup.filter(|_| screen.is_wide()).map(|it| it.seed.to_string()),
            palette.text,
        ),
        ("Cell", cell.map(|cell| format!("{}, {}", cell.x, cell.y)), palette.text),
        ("State", state.map(|state| state_name(rule, state)), palette.text),
    ];
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().interact_size.y) = (0.0, 16.0);
    ui.horizontal(|ui| {
        for (name, value, colour) in fields {
            let Some(value) = value else { continue };
            let format = |colour| TextFormat::simple(FontId::proportional(13.0), colour);
            let mut job = LayoutJob::default();
            job.append(
                &if name.is_empty() { String::new() } else { format!("{name} ") },
                0.0,
                format(palette.muted),
            );
            job.append(&value, 0.0, format(colour));
            let text = ui.painter().layout_job(job);
            if text.size().x + 10.0 <= ui.available_width() {
                ui.add_space(10.0);
                ui.add(Label::new(text));
                ui.add_space(if screen.is_wide() { 8.0 } else { 2.0 });
            }
        }
    });
}
