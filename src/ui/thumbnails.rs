//! Small pictures of patterns, which can run.

use std::{collections::HashMap, time::Duration};

use bevy::prelude::Resource;
use bevy_egui::egui::{
    self, ColorImage, Id, Image, Rect, Response, RichText, Sense, TextStyle, TextureHandle,
    TextureOptions, Ui, UiBuilder, Vec2, WidgetInfo, WidgetText, WidgetType, pos2,
    text::TextWrapping, vec2,
};
use lifelapse_core::{CellRect, Deadline, Options, Snapshot, Universe};
use lifelapse_film::{Colours, Frame, Look, Painter, View};

use super::{Screen, Tile, style, widgets};

/// A thumbnail's side and the padding around it, in points.
const SIDE: f32 = 56.0;
const PADDING: f32 = 4.0;

/// Beyond this many textures, all are dropped and made again as they are seen.
const MAX_KEPT: usize = 512;

const GENERATIONS_PER_SECOND: f64 = 12.0;

/// A running thumbnail starts again after `MAX_GENERATIONS`, and may step for `SHARE_OF_A_FRAME` in
/// each frame.
const MAX_GENERATIONS: u64 = 360;
const SHARE_OF_A_FRAME: Duration = Duration::from_millis(2);

/// A running thumbnail that has been out of sight for this long is dropped.
const UNSEEN_SECONDS: f64 = 2.0;

#[derive(Resource, Default)]
pub struct Thumbnails {
    /// The board's look, whose colours the thumbnails take.
    look: Look,
    /// The colours and the size in pixels that the thumbnails were drawn with.
    style: Option<(Colours, u32)>,
    still: HashMap<Id, TextureHandle>,
    running: HashMap<Id, Running>,
    /// Whether the latest pass showed a running thumbnail.
    is_any_running: bool,
}

struct Running {
    universe: Universe,
    /// When the thumbnail began to run, and when it was last shown, in seconds.
    since: f64,
    shown: f64,
    texture: TextureHandle,
}

impl Thumbnails {
    pub(super) fn begin_pass(&mut self, look: Look) {
        (self.look, self.is_any_running) = (look, false);
    }

    /// How long the window may sleep before a running thumbnail needs its next generation.
    pub(super) fn sleep(&self) -> Option<Duration> {
        self.is_any_running.then(|| Duration::from_secs_f64(0.5 / GENERATIONS_PER_SECOND))
    }

    /// Draws `cells` in `rect`. The picture is cached under `id`, so other cells need another id.
    pub fn show(&mut self, ui: &Ui, rect: Rect, id: Id, cells: &Snapshot, is_running: bool) {
        let style = (self.look.colours, (SIDE * ui.pixels_per_point()).round() as u32);
        if self.style.replace(style) != Some(style) || self.still.len() > MAX_KEPT {
            self.still.clear();
        }
        let now = ui.input(|input| input.time);
        self.running.retain(|&other, running| {
            now - running.shown < UNSEEN_SECONDS && (is_running || other != id)
        });
        let texture = if is_running { self.run(ui, id, cells, style) } else { None };
        let texture = texture.or_else(|| self.still.get(&id).cloned()).or_else(|| {
            let picture = picture(&Universe::new(cells, Options::default()).ok()?, cells, style);
            let texture = ui.load_texture("thumbnail", picture, TextureOptions::LINEAR);
            Some(self.still.entry(id).or_insert(texture).clone())
        });
        texture.inspect(|texture| Image::new(texture).corner_radius(6).paint_at(ui, rect));
    }

    fn run(
        &mut self,
        ctx: &egui::Context,
        id: Id,
        cells: &Snapshot,
        style: (Colours, u32),
    ) -> Option<TextureHandle> {
        let now = ctx.input(|input| input.time);
        let due = |since: f64| ((now - since) * GENERATIONS_PER_SECOND) as u64;
        let kept = self.running.remove(&id).filter(|running| due(running.since) < MAX_GENERATIONS);
        let running = self.running.entry(id).or_insert(kept.or_else(|| {
            let universe = Universe::new(cells, Options::default()).ok()?;
            let first = picture(&universe, cells, style);
            let texture = ctx.load_texture("running thumbnail", first, TextureOptions::LINEAR);
            Some(Running { universe, since: now, shown: now, texture })
        })?);
        running.shown = now;
        let behind =
            due(running.since).saturating_sub(running.universe.generation() - cells.generation());
        let made = running.universe.advance(behind, Deadline::after(SHARE_OF_A_FRAME));
        if made.is_ok_and(|made| made > 0) {
            running.texture.set(picture(&running.universe, cells, style), TextureOptions::LINEAR);
        }
        self.is_any_running = true;
        Some(running.texture.clone())
    }
}

/// Paints one thumbnail. The view frames `start`, and moves along once the pattern has moved away
/// from there.
fn picture(universe: &Universe, start: &Snapshot, (colours, pixels): (Colours, u32)) -> ColorImage {
    let first = start.bounds().unwrap_or(CellRect::around(Default::default(), 1, 1));
    let [width, height] =
        start.rule().lattice().extent([first.width() as f64, first.height() as f64]);
    let cells = width.max(height) * 1.1 + 5.0;
    let has_left = |now: &CellRect| {
        now.left > first.left + 1
            || now.top > first.top + 1
            || now.right < first.right - 1
            || now.bottom < first.bottom - 1
    };
    let has_moved = |now: &CellRect| has_left(now) && now.union(first) != first;
    let frame = universe.snapshot().bounds().filter(has_moved).unwrap_or(first);

    let zoom = f64::from(pixels) / cells;
    let middle = [frame.width(), frame.height()].map(|side| (side % 2) as f64 / 2.0);
    let zoom = if zoom >= 2.0 { zoom.floor() } else { zoom };
    let view = View::new(frame.centre(), middle, zoom, [pixels; 2]);
    let mut look = Look::default();
    look.colours = colours;
    widgets::image_of(&Frame::draw(&mut Painter::default(), universe, view, look))
}

/// Draws an icon in place of a thumbnail, or over an empty one.
pub fn symbol(ui: &Ui, place: Rect, symbol: &str) {
    widgets::paint_text(ui.painter(), place.center(), symbol, 24.0, style::of(ui).muted);
}

/// A list item with a thumbnail at its left, and beside that lines of text, which wrap and are never
/// cut off. Room for so many `buttons` is left at its right. `picture` is told its place and whether the item
/// is pointed at, and is not called while that is out of sight.
pub fn described(
    ui: &mut Ui,
    lines: impl IntoIterator<Item = RichText>,
    buttons: u8,
    is_current: bool,
    picture: impl FnOnce(&mut Ui, Rect, bool),
) -> Response {
    abridged(ui, lines.into_iter().map(|line| (line, usize::MAX)), buttons, is_current, picture)
}

/// Shows an item as [`described`] does, with each line cut off after its own number of rows.
pub fn abridged(
    ui: &mut Ui,
    lines: impl IntoIterator<Item = (RichText, usize)>,
    buttons: u8,
    is_current: bool,
    picture: impl FnOnce(&mut Ui, Rect, bool),
) -> Response {
    let spare = f32::from(buttons) * Screen::of(ui).target();
    let width = (ui.available_width() - SIDE - 3.0 * PADDING - 6.0 - spare).max(40.0);
    let lay_out = |(line, max_rows)| {
        let wrapping = TextWrapping { max_width: width, max_rows, ..TextWrapping::default() };
        WidgetText::from(line).into_galley_impl(
            ui,
            ui.style(),
            wrapping,
            TextStyle::Body.into(),
            ui.text_valign(),
        )
    };
    let lines: Vec<_> = lines.into_iter().filter(|line| !line.0.is_empty()).map(lay_out).collect();
    let height: f32 = lines.iter().map(|line| line.size().y).sum();
    let size = vec2(ui.available_width(), height.max(SIDE) + 2.0 * PADDING);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| {
        let words = Vec::from_iter(lines.iter().map(|line| line.text())).join(". ");
        WidgetInfo::labeled(WidgetType::Button, true, words)
    });
    if ui.is_rect_visible(rect) {
        let is_hovered = ui.rect_contains_pointer(rect) || response.has_focus();
        if is_hovered || is_current {
            ui.painter().rect_filled(rect, 8, style::of(ui).raised);
        }
        let place = Rect::from_min_size(rect.min + Vec2::splat(PADDING), Vec2::splat(SIDE));
        picture(ui, place, is_hovered);
        let mut corner = pos2(place.right() + PADDING + 6.0, rect.center().y - height / 2.0);
        for line in lines {
            let below = line.size().y;
            ui.painter().galley(corner, line, style::of(ui).text);
            corner.y += below;
        }
    }
    response
}

/// Puts a tile in the room that was spared at the right of an item. `index` counts from the right.
pub fn beside(ui: &mut Ui, item: &Response, index: u8, tile: Tile) -> Response {
    let side = Screen::of(ui).target();
    let centre = item.rect.right_center() - vec2((f32::from(index) + 0.5) * side, 0.0);
    let place = Rect::from_center_size(centre, Vec2::splat(side));
    tile.show_at(
        &mut ui.new_child(UiBuilder::new().id_salt((item.id, index)).max_rect(place)),
        place,
    )
}
