//! The export dialog: a preview, and the choices for a film.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{
    Button, Color32, DragValue, Id, Rect, RichText, Sense, Sides, TextureOptions, Ui, Vec2, pos2,
    vec2,
};
use egui_phosphor::regular as icon;
use lifelapse_core::numbers::{brief, counted, grouped, parse_count};
use lifelapse_film::{FilmFormat, Frame, Recording};

use super::{
    CopyPicture, ExportCommand, ExportDialog, ExportDialogCommand, FilmSpec, Finales, Framing,
    Source, dialog::PREVIEW_SIZE,
};
use crate::{
    board::LiveBoard,
    command::Requests,
    platform::HAS_FOLDERS,
    settings::FRAME_RATES,
    ui::{
        Screen, Slider, Tile, dialog, fields,
        lists::menu,
        memory::{self, CachedTexture, SameArc},
        screen_readers::named,
        scrolling, style,
        widgets::{self, choice, note, row},
    },
};

/// The dialog's size and the width of its choices, in points.
const SIZE: Vec2 = vec2(790.0, 590.0);
const CHOICES_WIDTH: f32 = 330.0;
const COUNT_WIDTH: f32 = 84.0;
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
    (Framing::Fixed, "Fixed"),
    (Framing::Fit, "Fit the whole run"),
    (Framing::Follow, "Follow the pattern"),
];

/// The preview's texture. Its key is the preview's frames, and the index of the one that it holds.
type Picture = CachedTexture<(SameArc<Vec<Frame>>, usize)>;

pub fn show(
    InMut(ui): InMut<Ui>,
    export: Res<ExportDialog>,
    (board, finales): (Res<LiveBoard>, Res<Finales>),
    mut picture: Local<Picture>,
    mut sent: ResMut<Requests>,
) {
    let Some(old) = export.spec() else { return };
    let mut spec = old.clone();
    let has = |source| match source {
        Source::Finale => finales.of(&board).is_some(),
        Source::Tour => !board.commentary().stops.is_empty(),
        Source::LastSeconds | Source::Range => true,
    };
    let is_accepted = dialog::is_accepted_by_key(ui);
    let is_closed = dialog::show(ui, "Export", SIZE, |ui| {
        dialog::body(ui, |ui| {
            let width = ui.available_width();
            let is_beside = width >= CHOICES_WIDTH + 200.0;
            let mut left = |ui: &mut Ui| {
                ui.set_width(if is_beside { width - CHOICES_WIDTH - 18.0 } else { width });
                preview(ui, &export, &mut picture, old.size);
                summary(ui, &export, old);
            };
            if is_beside {
                ui.horizontal_top(|ui| {
                    ui.vertical(left);
                    ui.add_space(12.0);
                    ui.vertical(|ui| choices(ui, &mut spec, has));
                });
            } else {
                left(ui);
                choices(ui, &mut spec, has);
            }
        });
        sent.add_if(spec != *old, ExportDialogCommand::Revise(spec));
        scrolling::inset(ui, |ui| buttons(ui, &export, is_accepted, &mut sent));
    });
    sent.add_if(is_closed, ExportDialogCommand::Toggle);
}

fn preview(ui: &mut Ui, dialog: &ExportDialog, picture: &mut Picture, [width, height]: [u32; 2]) {
    let across = ui.available_width().min(PREVIEW_SIZE[0] as f32 + 20.0);
    let room = vec2(across, across * PREVIEW_SIZE[1] as f32 / PREVIEW_SIZE[0] as f32);
    let (rect, _) = ui.allocate_exact_size(room, Sense::hover());
    ui.painter().rect_filled(rect, 7, style::of(ui).raised);
    let frames = &dialog.frames;
    let index = (ui.input(|input| input.time) * STILLS_PER_SECOND) as usize % frames.len().max(1);
    let key = (SameArc(Arc::clone(frames)), index);
    let paint = || frames.get(index).map(widgets::image_of);
    if matches!(dialog.summary, Some(Ok(_)))
        && let Some(texture) = picture.get(ui, key, TextureOptions::LINEAR, paint)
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
            format!("{seconds:.1} s, {}, generations {first} to {last}", counted(*frames, "frame"))
        }
        Some(Err(cause)) => {
            return widgets::warning(
                ui,
                RichText::new(format!("That is not possible: {cause}.")).small(),
            );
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

fn choices(ui: &mut Ui, spec: &mut FilmSpec, has: impl Fn(Source) -> bool) {
    choice(ui, "Format", &mut spec.format, &FORMATS);
    let is_moving = spec.format != FilmFormat::Png;
    if is_moving {
        let sources = [
            (Source::LastSeconds, "Last seconds"),
            (Source::Range, "A range"),
            (Source::Finale, "The picture"),
            (Source::Tour, "Tour"),
        ];
        choice(
            ui,
            "Film",
            &mut spec.source,
            &Vec::from_iter(sources.into_iter().filter(|it| has(it.0))),
        );
        if spec.source == Source::LastSeconds {
            let (words, most) = (format!("{} s", spec.seconds), Recording::MAX_LENGTH.as_secs());
            Slider::new(&mut spec.seconds, 1..=most).show(ui, "Length", &words);
        } else if spec.source != Source::Tour {
            range(ui, spec);
        }
        widgets::checkbox(ui, &mut spec.is_reversed, "Backwards, with a pause at the end");
    }
    let title = fields::text(ui, &mut spec.title, "None", 80)
        .desired_width((0.62 * ui.available_width()).floor());
    row(ui, "Title", |ui| named(ui.add(title), "Title"));
    let was_seen = is_moving && spec.source == Source::LastSeconds;
    if !is_moving || spec.source != Source::Tour {
        menu(ui, "Camera", &mut spec.framing, &FRAMINGS[usize::from(!was_seen)..], FRAMINGS[1].1);
    }
    menu(ui, "Size", &mut spec.size, &SIZES, "Custom");
    fields::size(ui, "Pixels", &mut spec.size, |it| {
        it.range(16..=7680).speed(4).update_while_editing(false)
    });
    if is_moving {
        choice(ui, "Frame rate", &mut spec.frames_per_second, &FRAME_RATES);
    }
    if spec.format == FilmFormat::Mp4 {
        menu(ui, "File size", &mut spec.megabytes, &LIMITS, "");
    }
    widgets::checkbox(ui, &mut spec.has_caption, "Caption: generation, population");
    widgets::checkbox(ui, &mut spec.is_explained, "Explain: numbers in large cells");
}

fn range(ui: &mut Ui, spec: &mut FilmSpec) {
    let field = |ui: &mut Ui, end: usize| {
        count(ui, ["First generation", "Last generation"][end], &mut spec.range[end])
    };
    row(ui, "Generations", |ui| fields::pair(ui, COUNT_WIDTH, "to", field));
    let drag = (spec.speed / 50.0).max(0.1);
    let speed = DragValue::new(&mut spec.speed).range(0.5..=1e18).speed(drag).max_decimals(1);
    row(ui, "Generations a second", |ui| {
        fields::number(ui, "Generations a second", speed.update_while_editing(false))
    });
}

/// A text field for a generation. egui's number field would not do, since it holds an `f64`.
fn count(ui: &mut Ui, name: &str, value: &mut u64) {
    let id = Id::new(("export", name));
    let draft =
        memory::recall::<String>(ui, id).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text = draft.unwrap_or_else(|| grouped(*value));
    let colour = parse_count(&text).map_or(style::of(ui).warning, |_| style::of(ui).text);
    let field =
        fields::text(ui, &mut text, "", 30).id(id).desired_width(COUNT_WIDTH).text_color(colour);
    if named(ui.add(field), name).changed() {
        *value = parse_count(&text).unwrap_or(*value);
    }
    memory::keep(ui, id, text);
}

fn buttons(ui: &mut Ui, dialog: &ExportDialog, is_accepted: bool, sent: &mut Requests) {
    let period = dialog.periodic.as_ref().and_then(|it| it.kind.period());
    let others = |ui: &mut Ui| {
        let is_roomy = Screen::of(ui).size.x >= 420.0 || period.is_none();
        let copy = if is_roomy { Tile::inline } else { Tile::icon }(icon::COPY, "Copy a picture");
        sent.add_if(copy.show(ui).clicked(), CopyPicture);
        if let Some(period) = period {
            let tooltip = format!("Exactly one period, of {}", counted(period, "generation"));
            let gif = Tile::inline(icon::REPEAT, "Looping GIF").show(ui).on_hover_text(tooltip);
            sent.add_if(gif.clicked(), ExportCommand::BoardLoop);
        }
    };
    let is_possible = !matches!(dialog.summary, Some(Err(_)));
    let make = Button::new((icon::VIDEO_CAMERA, "Make it")).selected(true);
    ui.spacing_mut().item_spacing.x = 0.0;
    let (_, make) = Sides::new().show(ui, others, |ui| ui.add_enabled(is_possible, make));
    sent.add_if(make.clicked() || (is_accepted && is_possible), ExportCommand::Chosen);
}
