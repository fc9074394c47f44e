//! Choosing the player's own colours, with sliders that a finger and the keyboard can both work.

use bevy_egui::egui::{
    Color32, Id, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, ecolor::HsvaGamma, vec2,
};
use lifelapse_film::{Colours, Rgb};

use crate::{
    settings::{Settings, ThemeChoice},
    ui::{Slider, memory, style, tile, widgets},
};

const NAMES: [&str; 4] = ["Live", "Old", "Fading", "Ground"];

/// Shows a swatch for each of the player's own colours, and sliders for the one that is chosen. A
/// player who has none yet starts from the theme on screen, since that overwrites nothing.
pub fn show(ui: &mut Ui, settings: &mut Settings) {
    widgets::section(ui, "Your own colours");
    let shown = settings.look().colours;
    let first = if settings.has_own_colours() { settings.own_colours() } else { shown };
    let mut colours = first;
    let Colours { alive, old, fading, dead } = &mut colours;
    let each = [alive, old, fading, dead];
    let chosen = swatches(ui, each.each_ref().map(|colour| **colour));
    sliders(ui, each[chosen]);
    if first != shown && ui.button("Replace them with this theme's").clicked() {
        colours = shown;
    }
    if colours != first {
        settings.set_own_colours(colours);
        *settings = settings.with_theme(ThemeChoice(None));
    }
}

/// Returns the index of the colour that is chosen.
fn swatches(ui: &mut Ui, colours: [Rgb; 4]) -> usize {
    let (id, palette) = (Id::new("chosen colour"), style::of(ui));
    let mut chosen = memory::recall(ui, id).unwrap_or(0);
    for (index, place) in tile::grid(ui, colours.len(), colours.len(), 58.0).enumerate() {
        let response = ui.interact(place, id.with(index), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, true, index == chosen, NAMES[index])
        });
        chosen = if response.clicked() { index } else { chosen };
        let stroke = if index == chosen {
            Stroke::new(2.5, palette.text)
        } else {
            Stroke::new(1.0, palette.hovered)
        };
        let patch = place.shrink(4.0).with_max_y(place.bottom() - 20.0);
        ui.painter().rect(
            patch,
            style::ROUNDING,
            widgets::colour(colours[index]),
            stroke,
            StrokeKind::Outside,
        );
        widgets::paint_text(
            ui.painter(),
            place.center_bottom() - vec2(0.0, 8.0),
            NAMES[index],
            12.5,
            palette.text,
        );
    }
    memory::keep(ui, id, chosen);
    chosen
}

fn sliders(ui: &mut Ui, colour: &mut Rgb) {
    const SLIDERS: [(&str, u16, &str); 3] =
        [("Hue", 360, "°"), ("Saturation", 100, "%"), ("Brightness", 100, "%")];
    // The sliders keep their own values, because a grey has no hue to read back.
    let id = Id::new("colour draft");
    let kept = memory::recall::<(Rgb, [u16; 3])>(ui, id).filter(|kept| kept.0 == *colour);
    let HsvaGamma { h, s, v, .. } = widgets::colour(*colour).into();
    let mut values =
        kept.map_or([h * 360.0, s * 100.0, v * 100.0].map(|it| it.round() as u16), |kept| kept.1);
    let mut is_moved = false;
    for (value, (name, most, unit)) in values.iter_mut().zip(SLIDERS) {
        let words = format!("{value}{unit}");
        is_moved |= Slider::new(value, 0..=most).show(ui, name, &words);
    }
    if is_moved {
        let [h, s, v] =
            [0, 1, 2].map(|index| f32::from(values[index]) / f32::from(SLIDERS[index].1));
        let [red, green, blue, _] = Color32::from(HsvaGamma { h, s, v, a: 1.0 }).to_array();
        *colour = [red, green, blue];
    }
    memory::keep(ui, id, (*colour, values));
}
