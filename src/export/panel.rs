//! The export dialog: a preview, and the choices for a film.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Button, Color32, DragValue, Id, Rect, RichText, Sense, Sides, Slider, TextEdit,
    TextureOptions, Ui, Vec2, pos2, vec2,
};
use egui_phosphor::regular as icon;
use lifelapse_core::numbers::{brief, grouped, parse_count};
use lifelapse_film::{FilmFormat, Frame, Recording};

use super::{
    CopyPicture, ExportCommand, ExportDialog, ExportDialogCommand, FilmSpec, Framing, Source,
    dialog::PREVIEW_SIZE,
};
use crate::{
    command::Requests,
    platform::HAS_FOLDERS,
    settings::FRAME_RATES,
    ui::{
        cards, layout,
        memory::{self, CachedTexture, SameArc},
        style,
        widgets::{self, choice, menu, note},
    },
};

const CHOICES_WIDTH: f32 = 320.0;
const STILLS_PER_SECOND: f64 = 4.0;

const FORMATS: [(FilmFormat, &str); 4] = [
    (FilmFormat::Mp4, "MP4"),
    (FilmFormat::Gif, "GIF"),
    (FilmFormat::Pngs, "PNGs"),
    (FilmFormat::Png, "One PNG"),
];

const SIZES: [([u32; 2], &str); 6] = [
    ([640, 360], "Small"),
    ([1280, 720], "720p"),
    ([1920, 1080], "1080p"),
    ([3840, 2160], "4K"),
    ([1080, 1080], "Square"),
    ([1080, 1920], "Vertical"),
];

const LIMITS: [(Option<f64>, &str); 5] = [
    (None, "No limit"),
    (Some(5.0), "5 MB"),
    (Some(10.0), "10 MB"),
    (Some(25.0), "25 MB"),
    (Some(100.0), "100 MB"),
];

const FRAMINGS: [(Framing, &str); 4] = [
    (Framing::AsSeen, "As it was seen"),
    (Framing::Fixed, "Fixed, as it is now"),
    (Framing::Fit, "Fit the whole run"),
    (Framing::Follow, "Follow the pattern"),
];

/// The preview's texture. Its key is the preview's frames, and the index of the one that it holds.
type Screen = CachedTexture<(SameArc<Vec<Frame>>, usize)>;

pub fn show(
    InRef(ctx): InRef<egui::Context>,
    dialog: Res<ExportDialog>,
    mut screen: Local<Screen>,
    mut sent: ResMut<Requests>,
) {
    let Some(old) = dialog.spec() else { return screen.clear() };
    let (mut spec, room) = (old.clone(), cards::dialog_room(ctx, vec2(60.0, 140.0)));
    let preview_width = PREVIEW_SIZE[0] as f32;
    let full_width = preview_width + CHOICES_WIDTH + 20.0;
    let is_wide = room.x >= full_width;
    let width = room.x.min(if is_wide { full_width } else { preview_width });
    let is_closed = cards::dialog(ctx, "Export", width, |ui| {
        let height = room.y.min(if is_wide { 440.0 } else { 830.0 });
        widgets::scroll_area(height).auto_shrink(false).show(ui, |ui| {
            let mut left = |ui: &mut Ui| {
                ui.set_width(ui.available_width().min(preview_width));
                preview(ui, &dialog, &mut screen, old.size);
                summary(ui, &dialog, old);
            };
            if is_wide {
                ui.horizontal_top(|ui| {
                    ui.vertical(left);
                    ui.add_space(12.0);
                    ui.vertical(|ui| choices(ui, &mut spec));
                });
            } else {
                left(ui);
                choices(ui, &mut spec);
            }
        });
        sent.add_if(spec != *old, ExportDialogCommand::Revise(spec));
        buttons(ui, &dialog, &mut sent);
    });
    sent.add_if(is_closed, ExportDialogCommand::Toggle);
}

fn preview(ui: &mut Ui, dialog: &ExportDialog, screen: &mut Screen, [width, height]: [u32; 2]) {
    let across = ui.available_width();
    let room = vec2(across, across * PREVIEW_SIZE[1] as f32 / PREVIEW_SIZE[0] as f32);
    let (rect, _) = ui.allocate_exact_size(room, Sense::hover());
    ui.painter().rect_filled(rect, 7, style::of(ui).raised);
    let frames = &dialog.frames;
    let index = (ui.input(|input| input.time) * STILLS_PER_SECOND) as usize % frames.len().max(1);
    let key = (SameArc(Arc::clone(frames)), index);
    let paint = || frames.get(index).map(widgets::image_of);
    if matches!(dialog.summary, Some(Ok(_)))
        && let Some(texture) = screen.get(ui, key, TextureOptions::LINEAR, paint)
    {
        let size = vec2(width as f32, height as f32);
        let zoom = ((room - Vec2::splat(8.0)) / size).min_elem();
        let place = Rect::from_center_size(rect.center(), size * zoom);
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(texture.id(), place, whole, Color32::WHITE);
    }
    // The bar shows the progress of the next preview, or else where in the film this picture is.
    let (share, colour) = match dialog.progress() {
        Some(share) => (share, style::of(ui).muted),
        None => ((index + 1) as f32 / frames.len().max(1) as f32, style::of(ui).accent),
    };
    let corner = rect.left_bottom() + vec2(4.0, -3.0);
    let bar = Rect::from_min_size(corner, vec2((rect.width() - 8.0) * share, 2.0));
    ui.painter().rect_filled(bar, 1, colour);
}

fn summary(ui: &mut Ui, dialog: &ExportDialog, spec: &FilmSpec) {
    let contents = match &dialog.summary {
        Some(Ok((1, [generation, _]))) => format!("Generation {}", brief(*generation, 12)),
        Some(Ok((frames, [first, last]))) => {
            let seconds = f64::from(*frames) / f64::from(spec.rate().get());
            let (first, last) = (brief(*first, 12), brief(*last, 12));
            format!("{seconds:.1} s, {} frames, generations {first} to {last}", grouped(*frames))
        }
        Some(Err(cause)) => {
            return widgets::warning(ui, RichText::new(format!("Not possible: {cause}.")).small());
        }
        None => return,
    };
    note(ui, contents);
    note(ui, file(dialog, spec));
}

/// The film's file name, with its estimated size once that is known.
fn file(dialog: &ExportDialog, spec: &FilmSpec) -> String {
    let ending = match spec.format {
        FilmFormat::Pngs if HAS_FOLDERS => "-frames".into(),
        FilmFormat::Pngs => "-frames.zip".into(),
        format => format!(".{}", format.extension()),
    };
    let size = dialog.bytes.map(|bytes| {
        // The size is rounded up to two significant figures, since it is only an estimate.
        let unit = 10_u64.pow(bytes.max(10_000).ilog10() - 1);
        match bytes.div_ceil(unit) * unit {
            bytes @ ..1_000_000 => format!(", about {} kB", bytes / 1000),
            bytes @ ..1_000_000_000 => format!(", about {} MB", bytes as f64 / 1e6),
            bytes => format!(", about {} GB", bytes as f64 / 1e9),
        }
    });
    format!("{}{ending}{}", dialog.name, size.unwrap_or_default())
}

fn choices(ui: &mut Ui, spec: &mut FilmSpec) {
    ui.spacing_mut().item_spacing.y = 7.0;
    row(ui, "Format", |ui| choice(ui, &mut spec.format, &FORMATS));
    let is_moving = spec.format != FilmFormat::Png;
    if is_moving {
        let sources = [(Source::LastSeconds, "The last seconds"), (Source::Range, "A range")];
        row(ui, "Of", |ui| choice(ui, &mut spec.source, &sources));
        if spec.source == Source::LastSeconds {
            let (words, most) = (format!("{} s", spec.seconds), Recording::MAX_LENGTH.as_secs());
            widgets::slider(ui, "Length", words, Slider::new(&mut spec.seconds, 1..=most));
        } else {
            range(ui, spec);
        }
        widgets::checkbox(ui, &mut spec.is_reversed, "Backwards, with a pause at the end");
        row(ui, "Frame rate", |ui| choice(ui, &mut spec.frames_per_second, &FRAME_RATES));
    }
    menu(ui, "Size", &mut spec.size, &SIZES, "Custom");
    row(ui, "Pixels", |ui| {
        widgets::size_fields(ui, &mut spec.size, |it| {
            it.range(16..=7680).speed(4).update_while_editing(false)
        })
    });
    if spec.format == FilmFormat::Mp4 {
        menu(ui, "File size", &mut spec.megabytes, &LIMITS, "");
    }
    let was_seen = is_moving && spec.source == Source::LastSeconds;
    menu(ui, "Camera", &mut spec.framing, &FRAMINGS[usize::from(!was_seen)..], FRAMINGS[1].1);
    let title = widgets::text_field(&mut spec.title, "None", 80).desired_width(200.0);
    widgets::row(ui, "Title", |ui| ui.add(title.margin(vec2(6.0, 4.0))));
    widgets::checkbox(ui, &mut spec.has_caption, "Caption: generation, population");
    widgets::checkbox(ui, &mut spec.is_explained, "Explain: numbers in large cells");
}

/// As [`widgets::row`], but with the name above the controls where there is no room beside them.
fn row<R>(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let is_cramped = ui.available_width() < CHOICES_WIDTH - 10.0;
    if is_cramped {
        ui.label(name);
        ui.spacing_mut().button_padding.x = 6.0;
    }
    widgets::row(ui, if is_cramped { "" } else { name }, controls)
}

fn range(ui: &mut Ui, spec: &mut FilmSpec) {
    let [first, last] = &mut spec.range;
    row(ui, "Generations", |ui| {
        (count(ui, "last", last), ui.label("to"), count(ui, "first", first))
    });
    let drag = (spec.speed / 50.0).max(0.1);
    let speed = DragValue::new(&mut spec.speed).range(0.5..=1e18).speed(drag).max_decimals(1);
    row(ui, "Generations a second", |ui| ui.add(speed.update_while_editing(false)));
}

/// A text field for a generation. egui's number field would not do, since it holds an `f64`.
fn count(ui: &mut Ui, name: &str, value: &mut u64) {
    let id = Id::new(("export", name));
    let draft =
        memory::recall::<String>(ui, id).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text = draft.unwrap_or_else(|| grouped(*value));
    let colour = parse_count(&text).map_or(style::of(ui).warning, |_| style::of(ui).text);
    let field = TextEdit::singleline(&mut text).id(id).desired_width(92.0).text_color(colour);
    if ui.add(field.margin(vec2(6.0, 4.0))).changed() {
        *value = parse_count(&text).unwrap_or(*value);
    }
    memory::keep(ui, id, text);
}

fn buttons(ui: &mut Ui, dialog: &ExportDialog, sent: &mut Requests) {
    let button = |symbol, word| Button::new((symbol, word)).min_size(vec2(0.0, 30.0));
    let others = |ui: &mut Ui| {
        let copy = ui.add(button(icon::COPY, "Copy"));
        sent.add_if(copy.on_hover_text("Copy one picture to the clipboard").clicked(), CopyPicture);
        if let Some(period) = dialog.periodic.as_ref().and_then(|it| it.kind.period()) {
            let gif = ui.add(button(icon::REPEAT, "Looping GIF"));
            let tooltip = format!("Exactly one period, of {} generations", grouped(period));
            sent.add_if(gif.on_hover_text(tooltip).clicked(), ExportCommand::BoardLoop);
        }
    };
    let is_possible = !matches!(dialog.summary, Some(Err(_)));
    let make = button(icon::VIDEO_CAMERA, "Make it").selected(true);
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = if layout::is_narrow(ui) { 4.0 } else { 9.0 };
    let (_, make) =
        Sides::new().height(30.0).show(ui, others, |ui| ui.add_enabled(is_possible, make));
    sent.add_if(make.clicked(), ExportCommand::Chosen);
}
