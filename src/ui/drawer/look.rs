//! The drawer's page for themes, colours and effects.

use bevy_egui::egui::{Align2, FontId, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use lifelapse_film::{Colours, Theme};

use crate::{
    command::{Command, SettingsCommand},
    settings::ThemeChoice,
    ui::{
        Game, style,
        widgets::{self, colour, row},
    },
};

const COLUMNS: usize = 3;

pub fn show(ui: &mut Ui, game: &Game, sent: &mut Vec<Command>) {
    let mut settings = *game.settings;
    widgets::section(ui, "Theme");
    let choices: Vec<_> = Theme::ALL.iter().map(Some).chain([None]).map(ThemeChoice).collect();
    let width = (ui.available_width() - 6.0 * (COLUMNS - 1) as f32) / COLUMNS as f32;
    for choices in choices.chunks(COLUMNS) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            for &choice in choices {
                let colours = choice.0.map_or(settings.own_colours(), |theme| theme.colours);
                if swatch(ui, choice, colours, width.floor(), choice == settings.theme) {
                    settings.theme = choice;
                }
            }
        });
    }

    widgets::section(ui, "Effects");
    ui.checkbox(&mut settings.grid_lines, "Grid lines");
    ui.checkbox(&mut settings.colour_by_age, "Colour by age");
    ui.checkbox(&mut settings.trails, "Trails");
    ui.checkbox(&mut settings.calm, "Calm: soften flashing");

    widgets::section(ui, "Colours");
    let mut colours = settings.look().colours;
    let Colours { alive, old, fading, dead } = &mut colours;
    for (name, colour) in [
        ("Live cells", alive),
        ("Old cells", old),
        ("Trails and decay", fading),
        ("Background", dead),
    ] {
        row(ui, name, |ui| {
            // The picker's own sliders take this width.
            ui.spacing_mut().slider_width = 220.0;
            ui.color_edit_button_srgb(colour)
        });
    }
    if colours != settings.look().colours {
        settings.set_own_colours(colours);
    }
    sent.extend(
        (settings != *game.settings).then_some(Command::Settings(SettingsCommand::Set(settings))),
    );
}

/// A glider with its trail, and a block that has grown old. Returns whether it was clicked.
fn swatch(ui: &mut Ui, choice: ThemeChoice, colours: Colours, width: f32, is_chosen: bool) -> bool {
    const PICTURE: [&str; 3] = ["1.2a...oo", ".23.a..oo", "..aaa...."];
    const CELL: f32 = 8.0;
    let (rect, response) = ui.allocate_exact_size(vec2(width, 58.0), Sense::click());
    let (painter, dead) = (ui.painter(), colour(colours.dead));
    let stroke = match (is_chosen, response.hovered()) {
        (true, _) => Stroke::new(2.5, style::of(ui).accent),
        (_, is_hovered) => {
            Stroke::new(1.0, if is_hovered { style::of(ui).muted } else { style::of(ui).hovered })
        }
    };
    painter.rect(rect, 7, dead, stroke, StrokeKind::Inside);
    let corner = (rect.center_top() + vec2(-4.5 * CELL, 9.0)).round();
    for (y, line) in PICTURE.into_iter().enumerate() {
        for (x, symbol) in line.chars().enumerate() {
            let fill = match (symbol, symbol.to_digit(4)) {
                ('a', _) => colour(colours.alive),
                ('o', _) => colour(colours.old),
                (_, Some(strength)) => {
                    dead.lerp_to_gamma(colour(colours.fading), 0.25 * strength as f32)
                }
                _ => continue,
            };
            painter.rect_filled(
                Rect::from_min_size(
                    corner + vec2(x as f32, y as f32) * CELL,
                    Vec2::splat(CELL - 1.0),
                ),
                0,
                fill,
            );
        }
    }
    let (name, description) =
        choice.0.map_or(("your own", "The colours that you chose below"), |theme| {
            (theme.name, theme.description)
        });
    let name = name[..1].to_uppercase() + &name[1..];
    let ink = colour(if colours.is_light() { [0x20; 3] } else { [0xe8; 3] });
    painter.text(
        rect.center_bottom() - vec2(0.0, 5.0),
        Align2::CENTER_BOTTOM,
        name,
        FontId::proportional(12.5),
        ink,
    );
    response.on_hover_text(description).clicked()
}
