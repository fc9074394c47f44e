//! The line under the timeline: generation, population, rule, speed and the cell under the pointer.

use bevy_egui::egui::{Label, RichText, Ui};
use lifelapse_core::{Speed, description::state_name, numbers::brief};

use crate::{
    discover::settling::SettlingWatch,
    ui::{Game, layout, style},
};

pub fn show(ui: &mut Ui, game: &Game, settling: &SettlingWatch) {
    let (universe, is_wide) = (game.board.universe(), layout::is_wide(ui));
    let most_digits = if is_wide { 15 } else { 6 };
    let speed = match game.timer.speed_reached() {
        _ if game.timer.paused => "Paused".into(),
        Some(reached) if reached < 10.0 => format!("{reached:.1}/s"),
        Some(reached) => format!("{}/s", brief(reached as u128, most_digits)),
        None if game.timer.speed == Speed::MAX => "…".into(),
        None => game.timer.speed.to_string(),
    };
    let cell = game.pointed_cell(ui);
    let state = cell
        .filter(|_| universe.rule().states() > 2)
        .map(|cell| universe.state(cell))
        .filter(|&state| state > 0);

    let [generation, population] =
        if is_wide { ["Generation", "Population"] } else { ["Gen", "Pop"] };

    // Each field has the window width that it needs, its name and its value.
    let fields = [
        (0.0, generation, Some(brief(universe.generation(), most_digits))),
        (0.0, population, Some(brief(universe.population(), most_digits))),
        (560.0, "Rule", Some(format!("{:.40}", universe.rule().to_string()))),
        (0.0, "Speed", Some(speed)),
        (680.0, "Seed", game.board.about().soup.map(|soup| soup.seed.to_string())),
        (780.0, "Cell", cell.map(|cell| format!("{}, {}", cell.x, cell.y))),
        (900.0, "State", state.map(|state| state_name(universe.rule(), state))),
    ];
    ui.spacing_mut().item_spacing.x = 5.0;
    ui.spacing_mut().interact_size.y = 18.0;
    ui.horizontal(|ui| {
        if let Some(words) = settling.words(&game.board) {
            ui.add_space(8.0);
            let words = RichText::new(words).size(13.0).color(style::of(ui).accent);
            ui.add(Label::new(words).extend());
        }
        for (width, name, value) in fields {
            let has_room = ui.content_rect().width() >= width && ui.available_width() > 80.0;
            if let Some(value) = value.filter(|_| has_room) {
                ui.add_space(8.0);
                ui.add(Label::new(RichText::new(name).size(13.0).weak()).extend());
                ui.add(Label::new(RichText::new(value).size(13.0)).truncate());
            }
        }
    });
}
