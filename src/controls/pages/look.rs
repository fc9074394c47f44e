//! The drawer's page for themes, colours and effects.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, ColorImage, FontId, Id, Image, Rect, Sense, Stroke, StrokeKind, TextureHandle,
    TextureOptions, Ui, vec2,
};
use egui_phosphor::regular as icon;
use lifelapse_core::{Cell, Deadline, Universe, library, periodic::small_options};
use lifelapse_film::{Colours, Frame, Look, Painter, Theme, View};

use crate::{
    command::Requests,
    discover::Surprise,
    open_boards::SettingsCommand,
    settings::{Settings, ThemeChoice},
    ui::{
        Game, style,
        widgets::{self, colour, row},
    },
};

const COLUMNS: usize = 3;

/// The height of a theme's picture and the width of a cell in it, in points.
const PICTURE_HEIGHT: f32 = 52.0;
const CELL_WIDTH: f32 = 4.0;

pub fn show(InMut(ui): InMut<Ui>, game: Game, mut sent: ResMut<Requests>) {
    let mut settings = *game.settings;
    ui.add_space(4.0);
    sent.extend(widgets::action(ui, icon::SPARKLE, "Surprise me", Surprise));
    widgets::section(ui, "Theme");
    let choices: Vec<_> = Theme::ALL.iter().map(Some).chain([None]).map(ThemeChoice).collect();
    let width = (ui.available_width() - 6.0 * (COLUMNS - 1) as f32) / COLUMNS as f32;
    for choices in choices.chunks(COLUMNS) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            for &choice in choices {
                if swatch(
                    ui,
                    choice,
                    settings.with_theme(choice).look(),
                    width.floor(),
                    choice == settings.shown_theme(),
                ) {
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

    own_colours(ui, &mut settings);
    sent.add_if(settings != *game.settings, SettingsCommand::Set(settings));
}

/// Shows a picker for each of the player's own colours. A player who has none yet starts from the
/// theme on screen, since that overwrites nothing.
fn own_colours(ui: &mut Ui, settings: &mut Settings) {
    widgets::section(ui, "Your own colours");
    let shown = settings.look().colours;
    let first = if settings.has_own_colours() { settings.own_colours() } else { shown };
    let mut colours = first;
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
    if first != shown && ui.button("Replace them with this theme's").clicked() {
        colours = shown;
    }
    if colours != first {
        settings.set_own_colours(colours);
        *settings = settings.with_theme(ThemeChoice(None));
    }
}

/// The middle of a gun, painted as the board would be.
fn sample(look: Look, size: [u32; 2], pixels_per_cell: f32) -> Option<Frame> {
    let gun = library::named("Gosper glider gun")?.pattern(None).ok()?.snapshot;
    let (mut universe, mut painter) =
        (Universe::new(&gun, small_options()).ok()?, Painter::default());
    let view = View::new(Cell::new(26, 7), [0.0; 2], pixels_per_cell.into(), size);
    for _ in 0..52 {
        painter.paint(&universe, view, look, &mut Vec::new());
        universe.advance(1, Deadline::NEVER).ok()?;
    }
    Some(Frame::draw(&mut painter, &universe, view, look))
}

/// The [`sample`] for a theme, which is painted again only when its look or size changes.
fn sample_texture(ui: &Ui, name: &str, look: Look, rect: Rect) -> Option<TextureHandle> {
    let (id, scale) = (Id::new(("swatch", name)), ui.pixels_per_point());
    let wanted = (look, [rect.width(), rect.height()].map(|side| (side * scale).round() as u32));
    if let Some((_, texture)) = ui
        .data(|data| data.get_temp::<((Look, [u32; 2]), TextureHandle)>(id))
        .filter(|kept| kept.0 == wanted)
    {
        return Some(texture);
    }
    let frame = sample(look, wanted.1, (CELL_WIDTH * scale).round())?;
    let image =
        ColorImage::from_rgb(frame.size().map(|side| side as usize), frame.pixels().as_flattened());
    let texture = ui.load_texture("swatch", image, TextureOptions::NEAREST);
    ui.data_mut(|data| data.insert_temp(id, (wanted, texture.clone())));
    Some(texture)
}

/// Draws a theme's picture and name, and returns whether it was clicked.
fn swatch(ui: &mut Ui, choice: ThemeChoice, look: Look, width: f32, is_chosen: bool) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, PICTURE_HEIGHT + 26.0), Sense::click());
    let (painter, colours) = (ui.painter(), look.colours);
    let stroke = match (is_chosen, response.hovered()) {
        (true, _) => Stroke::new(2.5, style::of(ui).accent),
        (_, is_hovered) => {
            Stroke::new(1.0, if is_hovered { style::of(ui).muted } else { style::of(ui).hovered })
        }
    };
    painter.rect(rect, 7, colour(colours.dead), stroke, StrokeKind::Inside);
    let (name, description) =
        choice.0.map_or(("your own", "The colours that you chose below"), |theme| {
            (theme.name, theme.description)
        });
    let place = Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(width - 8.0, PICTURE_HEIGHT));
    sample_texture(ui, name, look, place)
        .inspect(|texture| Image::new(texture).paint_at(ui, place));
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
