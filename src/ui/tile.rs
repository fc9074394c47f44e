//! The buttons of the bars and the menu: an icon, and usually a word.

use std::sync::Arc;

use bevy_egui::egui::{
    Color32, FontId, Galley, Label, Pos2, Rect, Response, Sense, Ui, Vec2, WidgetInfo, WidgetType,
    pos2, vec2,
};

use super::{Screen, style, widgets};
use crate::command::bindings::Binding;

/// The gap between tiles that have a fill, and the room at either end of one with a word, in points.
const GAP: f32 = 6.0;
const MARGIN: f32 = 10.0;
const ICON_SIZE: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
enum Form<'a> {
    /// Only the icon is drawn. The name is for the tooltip and for screen readers.
    Icon,
    /// The word follows the icon.
    Inline,
    /// The word is below the icon.
    Stacked,
    /// The word follows the icon, with this line below it.
    Card(&'a str),
}

#[derive(Clone, Copy)]
pub struct Tile<'a> {
    symbol: &'a str,
    name: &'a str,
    form: Form<'a>,
    /// Whether the tile is a switch, and if so whether it is on.
    is_on: Option<bool>,
    is_primary: bool,
    is_enabled: bool,
    shows_key: bool,
    binding: Option<&'a Binding>,
    why_not: Option<&'a str>,
}

impl<'a> Tile<'a> {
    pub fn icon(symbol: &'a str, name: &'a str) -> Self {
        Self {
            symbol,
            name,
            form: Form::Icon,
            is_on: None,
            is_primary: false,
            is_enabled: true,
            shows_key: false,
            binding: None,
            why_not: None,
        }
    }

    pub fn inline(symbol: &'a str, word: &'a str) -> Self {
        Self { form: Form::Inline, ..Self::icon(symbol, word) }
    }

    pub fn stacked(symbol: &'a str, word: &'a str) -> Self {
        Self { form: Form::Stacked, ..Self::icon(symbol, word) }
    }

    pub fn card(symbol: &'a str, word: &'a str, about: &'a str) -> Self {
        Self { form: Form::Card(about), ..Self::icon(symbol, word) }
    }

    pub fn on(self, is_on: bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    /// Fills the tile with the accent colour, as the thing to press next.
    pub fn primary(self, is_primary: bool) -> Self {
        Self { is_primary, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// Greys the tile out if there is a reason why it cannot be used, and makes that its tooltip.
    pub fn unless(self, why_not: Option<&'a str>) -> Self {
        Self { why_not, is_enabled: self.is_enabled && why_not.is_none(), ..self }
    }

    /// Gives the tile a tooltip, with a command's description and key.
    pub fn explained_by(self, binding: Option<&'a Binding>) -> Self {
        Self { binding, ..self }
    }

    /// Draws the key of the tile's binding after its word.
    pub fn showing_key(self, shows_key: bool) -> Self {
        Self { shows_key, ..self }
    }

    fn key(&self) -> Option<String> {
        self.binding.filter(|_| self.shows_key)?.label()
    }

    fn text(ui: &Ui, text: &str, size: f32, width: f32) -> Arc<Galley> {
        ui.painter().layout(text.into(), FontId::proportional(size), Color32::PLACEHOLDER, width)
    }

    /// The width of an icon, or of a tile with its word inline.
    pub fn width(&self, ui: &Ui) -> f32 {
        let key = self.key().map_or(0.0, |key| GAP + 2.0 + widgets::key_cap_size(ui, &key).x);
        let word = Self::text(ui, self.name, style::BODY, f32::INFINITY).size().x;
        match self.form {
            Form::Icon => Screen::of(ui).target(),
            _ => (2.0 * MARGIN + ICON_SIZE + GAP + word + key).ceil(),
        }
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let (id, rect) = ui.allocate_space(vec2(self.width(ui), Screen::of(ui).target()));
        self.show_as(ui, id, rect)
    }

    /// Shows the tile in a place that has already been set aside for it.
    pub fn show_at(self, ui: &mut Ui, rect: Rect) -> Response {
        // The id follows from the tile's position among the others, so that a tile keeps the focus
        // when its word changes from Pause to Play.
        let id = ui.next_auto_id();
        ui.skip_ahead_auto_ids(1);
        self.show_as(ui, id, rect)
    }

    fn show_as(self, ui: &mut Ui, id: bevy_egui::egui::Id, rect: Rect) -> Response {
        let sense = if self.is_enabled { Sense::click() } else { Sense::hover() };
        let response = ui.interact(rect, id, sense);
        response.widget_info(|| WidgetInfo {
            selected: self.is_on,
            ..WidgetInfo::labeled(WidgetType::Button, self.is_enabled, self.name)
        });
        ui.accesskit_node_builder(id, |node| {
            self.binding.inspect(|binding| node.set_description(binding.description));
            if !self.is_enabled {
                node.set_disabled();
            }
        });
        self.paint(ui, rect, response.hovered() && self.is_enabled);
        let description = self.binding.map(|binding| binding.description);
        let tooltip =
            self.why_not.or(description).or((self.form == Form::Icon).then_some(self.name));
        let Some(tooltip) = tooltip.filter(|_| !Screen::of(ui).is_touch) else { return response };
        response.on_hover_ui(|ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.horizontal(|ui| {
                ui.add(Label::new(tooltip).extend());
                self.binding.and_then(Binding::label).inspect(|key| widgets::key_cap(ui, key));
            });
        })
    }

    fn paint(&self, ui: &Ui, rect: Rect, is_hovered: bool) {
        let (palette, painter) = (style::of(ui), ui.painter());
        let is_card = matches!(self.form, Form::Card(_));
        let (fill, ink) = match () {
            _ if !self.is_enabled => (Color32::TRANSPARENT, palette.muted.gamma_multiply(0.45)),
            _ if self.is_primary => (palette.accent, palette.sunken),
            _ if self.is_on == Some(true) => (palette.accent.gamma_multiply(0.16), palette.accent),
            _ if is_hovered => (palette.hovered, palette.text),
            _ if is_card => (palette.raised, palette.text),
            _ => (Color32::TRANSPARENT, palette.text),
        };
        painter.rect_filled(
            rect.shrink(if is_card { GAP / 2.0 } else { 1.0 }),
            style::ROUNDING,
            fill,
        );
        let icon =
            |middle: Pos2, ink| widgets::paint_text(painter, middle, self.symbol, ICON_SIZE, ink);
        let after_icon = rect.left_center() + vec2(MARGIN + ICON_SIZE + GAP, 0.0);
        match self.form {
            Form::Icon => icon(rect.center(), ink),
            Form::Inline => {
                icon(rect.left_center() + vec2(MARGIN + ICON_SIZE / 2.0, 0.0), ink);
                let word = Self::text(ui, self.name, style::BODY, f32::INFINITY);
                painter.galley(after_icon - vec2(0.0, word.size().y / 2.0), word, ink);
                if let Some(key) = self.key() {
                    let size = widgets::key_cap_size(ui, &key);
                    let corner = rect.right_center() - vec2(MARGIN + size.x, size.y / 2.0);
                    let ink = if self.is_primary { ink } else { palette.muted };
                    widgets::paint_key_cap(ui, Rect::from_min_size(corner, size), &key, ink);
                }
            }
            Form::Stacked => {
                icon(rect.center() - vec2(0.0, 8.0), ink);
                widgets::paint_text(painter, rect.center() + vec2(0.0, 12.0), self.name, 12.0, ink);
            }
            Form::Card(about) => {
                // In a narrow card the line would not fit beside the icon, so it starts below that.
                let left = rect.left() + MARGIN + 2.0;
                icon(pos2(left + ICON_SIZE / 2.0, rect.center().y - 9.0), palette.accent);
                let word = Self::text(ui, self.name, 15.0, f32::INFINITY);
                let corner =
                    pos2(left + ICON_SIZE + GAP, rect.center().y - 9.0 - word.size().y / 2.0);
                painter.galley(corner, word, ink);
                let about = Self::text(ui, about, 12.0, f32::INFINITY);
                painter.galley(pos2(left, rect.center().y + 4.0), about, palette.muted);
            }
        }
    }
}

/// Sets aside `count` places across the whole width, in rows of `columns`.
pub fn grid(
    ui: &mut Ui,
    count: usize,
    columns: usize,
    height: f32,
) -> impl Iterator<Item = Rect> + use<> {
    let cell = vec2(ui.available_width() / columns as f32, height);
    let (_, all) =
        ui.allocate_space(vec2(ui.available_width(), count.div_ceil(columns) as f32 * height));
    (0..count).map(move |index| place(all, cell, index % columns, index / columns))
}

/// Sets aside `count` places for a bar of tiles, along the longer side of the room that is left.
/// Each is `across` points the other way, and from the size of a target to `longest` along the bar.
/// If one line cannot hold them, they are shared evenly among several.
pub fn bar(
    ui: &mut Ui,
    count: usize,
    across: f32,
    longest: f32,
) -> impl Iterator<Item = Rect> + use<> {
    let (room, screen) = (ui.available_size(), Screen::of(ui));
    let is_column = room.y > room.x;
    let length = room.max_elem();
    let lines = count.div_ceil(((length / screen.target()) as usize).max(1));
    let per_line = count.div_ceil(lines.max(1)).max(1);
    let along = (length / per_line as f32).min(longest).max(screen.target());
    let turned = move |size: Vec2| if is_column { size.yx() } else { size };
    let (_, mut all) = ui.allocate_space(turned(vec2(length, lines as f32 * across)));
    if !is_column {
        all.min.x += ((length - along * per_line as f32) / 2.0).floor().max(0.0);
    }
    (0..count).map(move |index| {
        let at = turned(vec2((index % per_line) as f32, (index / per_line) as f32));
        place(all, turned(vec2(along, across)), at.x as usize, at.y as usize)
    })
}

fn place(all: Rect, cell: Vec2, column: usize, row: usize) -> Rect {
    Rect::from_min_size(all.min + cell * vec2(column as f32, row as f32), cell)
}
