//! The page for themes, colours and effects.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, FontId, Image, Rect, Sense, Stroke, StrokeKind, TextureOptions, Ui, WidgetInfo,
    WidgetType, vec2,
};

use lifelapse_core::{Cell, Deadline, Universe, library, periodic::small_options};
use lifelapse_film::{Frame, Look, Painter, Theme, View};

use super::colours;
use crate::{
    command::Requests,
    open_boards::SettingsCommand,
    settings::{Settings, ThemeChoice},
    ui::{
        Game,
        memory::CachedTexture,
        style,
        widgets::{self, colour},
    },
};

const COLUMNS: usize = 3;

/// The height of a theme's picture and the width of a cell in it, in points.
const PICTURE_HEIGHT: f32 = 52.0;
const CELL_WIDTH: f32 = 4.0;

/// The texture of each theme's [`sample`], by the theme's name. It is painted again only when its
/// look or size changes.
type Samples = HashMap<&'static str, CachedTexture<(Look, [u32; 2])>>;

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    mut samples: Local<Samples>,
    mut sent: ResMut<Requests>,
) {
    let mut settings = *game.settings;

    let choices: Vec<_> = Theme::ALL.iter().map(Some).chain([None]).map(ThemeChoice).collect();
    let width = (ui.available_width() - 6.0 * (COLUMNS - 1) as f32) / COLUMNS as f32;
    for choices in choices.chunks(COLUMNS) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            for &choice in choices {
                if swatch(ui, choice, &settings, width.floor(), &mut samples) {
                    settings = settings.with_theme(choice);
                }
            }
        });
    }

    widgets::section(ui, "Effects");
    widgets::checkbox(ui, &mut settings.grid_lines, "Grid lines");
    widgets::checkbox(ui, &mut settings.colour_by_age, "Colour by age");
    widgets::checkbox(ui, &mut settings.trails, "Trails");
    widgets::checkbox(ui, &mut settings.calm, "Calm: soften flashing");

    colours::show(ui, &mut settings);
    sent.add_if(settings != *game.settings, SettingsCommand::Set(settings));
}

/// The middle of a gun, painted as the board would be.
fn sample(look: Look, size: [u32; 2], pixels_per_cell: f32) -> Option<Frame> {
    let gun = library::named("Gosper glider gun")?.pattern(None).ok()?.snapshot;
    let mut universe = Universe::new(&gun, small_options()).ok()?;
    let mut painter = Painter::default();
    let view = View::new(Cell::new(26, 7), [0.0; 2], pixels_per_cell.into(), size);
    for _ in 0..52 {
        painter.paint(&universe, view, look, &mut Vec::new());
        universe.advance(1, Deadline::NEVER).ok()?;
    }
    Some(Frame::draw(&mut painter, &universe, view, look))
}

/// Draws a theme's picture and name, and returns whether it was clicked.
fn swatch(
    ui: &mut Ui,
    choice: ThemeChoice,
    settings: &Settings,
    width: f32,
    samples: &mut Samples,
) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, PICTURE_HEIGHT + 26.0), Sense::click());
    let (look, palette) = (settings.with_theme(choice).look(), style::of(ui));
    let stroke = match choice == settings.shown_theme() {
        true => Stroke::new(2.5, palette.accent),
        false => Stroke::new(1.0, if response.hovered() { palette.muted } else { palette.hovered }),
    };
    ui.painter().rect(rect, 7, colour(look.colours.dead), stroke, StrokeKind::Inside);
    let own = ("your own", "The colours that you chose below");
    let (name, description) = choice.0.map_or(own, |theme| (theme.name, theme.description));

    let place = Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(width - 8.0, PICTURE_HEIGHT));
    let scale = ui.pixels_per_point();
    let size = [place.width(), place.height()].map(|side| (side * scale).round() as u32);
    let paint = || Some(widgets::image_of(&sample(look, size, (CELL_WIDTH * scale).round())?));
    let texture =
        samples.entry(name).or_default().get(ui, (look, size), TextureOptions::NEAREST, paint);
    texture.inspect(|&texture| Image::new(texture).paint_at(ui, place));

    response.widget_info(|| {
        WidgetInfo::selected(WidgetType::Button, true, choice == settings.shown_theme(), name)
    });
    let name = name[..1].to_uppercase() + &name[1..];
    let ink = colour(if look.colours.is_light() { [0x20; 3] } else { [0xe8; 3] });
    let foot = rect.center_bottom() - vec2(0.0, 5.0);
    ui.painter().text(foot, Align2::CENTER_BOTTOM, name, FontId::proportional(12.5), ink);
    response.on_hover_text(description).clicked()
}
