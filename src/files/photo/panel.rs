//! The dialog for a photo: a preview of its cells, and the choices that make them.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Button, ColorImage, Image, Rect, Sense, Sides, TextureOptions, Ui, vec2,
};
use lifelapse_core::{Cell, Snapshot, Universe, numbers::counted, periodic::small_options};
use lifelapse_film::{Colours, Frame, Look, Painter, View};

use super::{Choosing, PhotoCommand, PhotoDialog, PhotoSpec};
use crate::{
    command::Requests,
    ui::{
        Game, Slider, dialog,
        memory::CachedTexture,
        scrolling, style,
        widgets::{self, fine_print},
    },
};

/// The dialog's size and the height that its choices need, in points.
const SIZE: egui::Vec2 = vec2(460.0, 640.0);
const CHOICES_HEIGHT: f32 = 230.0;

const MIN_CELLS_ACROSS: u32 = 16;

/// The preview's texture. Its key is the cells and the size in pixels that it was drawn for.
type Screen = CachedTexture<(Snapshot, [u32; 2])>;

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Game,
    photo: Res<PhotoDialog>,
    mut screen: Local<Screen>,
    mut sent: ResMut<Requests>,
) {
    let Some(choosing) = &**photo else { return };
    let (mut spec, is_accepted) = (choosing.spec, dialog::is_accepted_by_key(ui));
    let is_closed = dialog::show(ui, "A picture as cells", SIZE, |ui| {
        let (colours, room) = (game.settings.look().colours, ui.available_size() - vec2(0.0, 64.0));
        dialog::body(ui, |ui| {
            if room.x > 1.5 * room.y {
                ui.columns(2, |columns| {
                    preview(&mut columns[0], choosing, colours, room.y.max(60.0), &mut screen);
                    columns[1].vertical(|ui| choices(ui, choosing, &mut spec));
                });
            } else {
                preview(ui, choosing, colours, (room.y - CHOICES_HEIGHT).max(140.0), &mut screen);
                choices(ui, choosing, &mut spec);
            }
        });
        let count = fine_print(counted(choosing.cells.population(), "live cell"));
        let open = Button::new("Open it").selected(true);
        let row = |ui: &mut Ui| Sides::new().show(ui, |ui| ui.label(count), |ui| ui.add(open));
        let is_clicked = scrolling::inset(ui, row).1.clicked();
        sent.add_if(spec != choosing.spec, PhotoCommand::Revise(spec));
        sent.add_if(is_accepted || is_clicked, PhotoCommand::Accept);
    });
    sent.add_if(is_closed, PhotoCommand::Cancel);
}

fn choices(ui: &mut Ui, choosing: &Choosing, spec: &mut PhotoSpec) {
    let ([width, height], most) = (choosing.size(), choosing.max_width());
    let widths = Slider::new(&mut spec.width, MIN_CELLS_ACROSS.min(width)..=most).logarithmic();
    widths.show(ui, "Width", &format!("{width} × {height} cells"));
    widgets::choice(ui, "Tones", &mut spec.is_dithered, &[(true, "Dither"), (false, "Threshold")]);
    let level = format!("{}%", u32::from(spec.threshold) * 100 / 255);
    Slider::new(&mut spec.threshold, 1..=254).show(ui, "Dark up to", &level);
    widgets::checkbox(ui, &mut spec.is_inverted, "Invert: the light parts are alive");
}

fn preview(ui: &mut Ui, choosing: &Choosing, colours: Colours, height: f32, screen: &mut Screen) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(rect, 7, style::of(ui).raised);
    let cells = choosing.size().map(|side| side as f32);
    let zoom = ((rect.size() - vec2(8.0, 8.0)) * ui.pixels_per_point() / egui::Vec2::from(cells))
        .min_elem();
    let pixels = cells.map(|side| (side * zoom).round().max(1.0) as u32);
    let paint = || {
        let mut look = Look::default();
        look.colours = colours;
        look.grid_lines = false;
        // The cells are drawn at a whole number of pixels each, and the picture is then scaled down
        // to fit.
        let whole = zoom.floor().max(1.0);
        let middle = cells.map(|side| f64::from(side) / 2.0);
        let size = cells.map(|side| (side * whole) as u32);
        let view = View::new(Cell::default(), middle, whole.into(), size);
        let universe = Universe::new(&choosing.cells, small_options()).ok()?;
        let frame = Frame::draw(&mut Painter::default(), &universe, view, look);
        Some(shrunk(&frame, (1.0 / zoom).max(1.0) as usize))
    };
    let key = (choosing.cells.clone(), pixels);
    if let Some(texture) = screen.get(ui, key, TextureOptions::LINEAR, paint) {
        let size = egui::Vec2::from(pixels.map(|side| side as f32)) / ui.pixels_per_point();
        Image::new(texture).paint_at(ui, Rect::from_center_size(rect.center(), size));
    }
}

/// Shrinks a frame by averaging each square of `factor` pixels. Sampling a dithered picture would
/// give moiré.
fn shrunk(frame: &Frame, factor: usize) -> ColorImage {
    let [width, height] = frame.size().map(|side| side as usize);
    let size = [width, height].map(|side| side.div_ceil(factor));
    let mut sums = vec![[0u32; 4]; size[0] * size[1]];
    for (index, &[red, green, blue]) in frame.pixels().iter().enumerate() {
        let sum = &mut sums[index / width / factor * size[0] + index % width / factor];
        sum.iter_mut().zip([red, green, blue, 1]).for_each(|(sum, value)| *sum += u32::from(value));
    }
    let mean = |[red, green, blue, count]: [u32; 4]| {
        widgets::colour([red, green, blue].map(|sum| (sum / count) as u8))
    };
    ColorImage::new(size, sums.into_iter().map(mean).collect())
}
