//! The labels, buttons and rows that several panels use.

use bevy_egui::egui::{
    Align, Align2, Button, Color32, ColorImage, FontId, Frame, Label, Layout, Margin, Painter,
    Pos2, Rect, Response, RichText, Sense, Sides, Stroke, StrokeKind, TextWrapMode, Ui, UiBuilder,
    Vec2, WidgetInfo, WidgetType, text::LayoutJob, vec2,
};
use lifelapse_film::Rgb;

use super::{Screen, Tile, screen_readers::mark_as_heading, style};
use crate::command::{Command, Requests, key_names};

pub fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn image_of(frame: &lifelapse_film::Frame) -> ColorImage {
    ColorImage::from_rgb(frame.size().map(|side| side as usize), frame.pixels().as_flattened())
}

/// Small, faint text.
pub fn fine_print(text: impl Into<String>) -> RichText {
    RichText::new(text).small().weak()
}

/// A label in [`fine_print`].
pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.label(fine_print(text));
}

pub fn warning(ui: &mut Ui, text: impl Into<RichText>) {
    ui.colored_label(style::of(ui).warning, text);
}

/// Paints text with its middle at `centre`.
pub fn paint_text(painter: &Painter, centre: Pos2, text: impl ToString, size: f32, ink: Color32) {
    painter.text(centre, Align2::CENTER_CENTER, text, FontId::proportional(size), ink);
}

/// A square checkbox with an edge. With the buttons' round corners it would look like a radio
/// button.
pub fn checkbox(ui: &mut Ui, is_checked: &mut bool, words: &str) -> Response {
    let (palette, was_checked) = (style::of(ui), *is_checked);
    let add = |ui: &mut Ui| {
        ui.visuals_mut().override_text_color = Some(palette.text);
        ui.spacing_mut().icon_width_inner = 11.0;
        let widgets = &mut ui.visuals_mut().widgets;
        for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            state.corner_radius = 2.into();
            state.bg_stroke =
                Stroke::new(1.0, if was_checked { palette.accent } else { palette.muted });
            state.bg_fill = if was_checked { palette.accent } else { palette.sunken };
            state.fg_stroke = Stroke::new(2.2, palette.sunken);
        }
        ui.checkbox(is_checked, words)
    };
    ui.scope(add).inner
}

/// A button with an icon and a word, which never wraps.
pub fn button<'a>(symbol: &'a str, word: &'a str) -> Button<'a> {
    Button::new((symbol, word)).wrap_mode(TextWrapMode::Extend)
}

/// Shows a [`button`] that sends `command`.
pub fn action(
    ui: &mut Ui,
    sent: &mut Requests,
    symbol: &str,
    word: &str,
    command: impl Into<Command>,
) {
    sent.add_if(ui.add(button(symbol, word)).clicked(), command);
}

/// A name on the left, which wraps if it must, and controls on the right, which are added from right
/// to left.
pub fn row<R>(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    Sides::new().shrink_left().wrap().show(ui, |ui| ui.label(name), controls).1
}

/// A panel's title between two tiles. Returns whether each of those was clicked.
pub fn heading(ui: &mut Ui, first: Option<Tile>, title: &str, last: Tile) -> [bool; 2] {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), Screen::of(ui).target()));
    let left = row.left() + first.map_or(6.0, |tile| tile.width(ui));
    let right = (row.right() - last.width(ui)).max(left);
    let is_first = first.is_some_and(|tile| tile.show_at(ui, row.with_max_x(left)).clicked());
    let room = Rect::from_x_y_ranges((left + 4.0).min(right)..=right, row.y_range());
    let builder = UiBuilder::new().max_rect(room).layout(Layout::left_to_right(Align::Center));
    let lay_out = |size, rows| {
        let mut job = LayoutJob::simple(
            title.into(),
            FontId::proportional(size),
            style::of(ui).text,
            room.width(),
        );
        job.wrap.max_rows = rows;
        ui.painter().layout_job(job)
    };
    // A long title is set smaller, on two lines.
    let text =
        Some(lay_out(18.0, 1)).filter(|it| !it.elided).unwrap_or_else(|| lay_out(style::BODY, 2));
    mark_as_heading(&ui.new_child(builder).add(Label::new(text)), title);
    [is_first, last.show_at(ui, row.with_min_x(right)).clicked()]
}

/// A row of buttons of which one is chosen. If they do not fit beside the name, they go below it.
pub fn choice<T: PartialEq + Copy>(ui: &mut Ui, name: &str, chosen: &mut T, options: &[(T, &str)]) {
    const GAP: f32 = 4.0;
    let target = Screen::of(ui).target();
    let width_of = |text: &str| {
        let font = FontId::proportional(style::BODY);
        ui.painter().layout_no_wrap(text.into(), font, Color32::PLACEHOLDER).size().x
    };
    let widths =
        Vec::from_iter(options.iter().map(|it| (width_of(it.1) + 16.0).ceil().max(target)));
    let size = vec2(widths.iter().map(|width| width + GAP).sum::<f32>() - GAP, target);
    let is_beside = width_of(name) + 12.0 + size.x <= ui.available_width();
    let buttons = |ui: &mut Ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (GAP, 0.0);
        for (&(option, name), width) in options.iter().zip(widths) {
            if ui
                .add_sized([width, target], Button::new(name).selected(option == *chosen))
                .clicked()
            {
                *chosen = option;
            }
        }
    };
    let add = |ui: &mut Ui| {
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), buttons)
    };
    if is_beside {
        row(ui, name, add);
    } else {
        ui.label(name);
        add(ui);
    }
}

/// A control that is greyed out, and says why, if there is a reason.
pub fn unless(
    ui: &mut Ui,
    reason: Option<&str>,
    add: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    match reason {
        Some(reason) => ui.add_enabled_ui(false, add).inner.on_disabled_hover_text(reason),
        None => add(ui),
    }
}

/// A list item: a name and a line about it. `spare` points are left free at its right.
pub fn list_item(
    ui: &mut Ui,
    name: &str,
    description: &str,
    spare: f32,
    is_current: bool,
) -> Response {
    let palette = style::of(ui);
    let margin = Margin { right: 8 + spare as i8, ..Margin::symmetric(8, 4) };
    let item = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        let is_raised = is_current || ui.response().hovered();
        let fill = if is_raised { palette.raised } else { Color32::TRANSPARENT };
        Frame::new().fill(fill).corner_radius(7).inner_margin(margin).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.set_min_height(Screen::of(ui).target());
            ui.spacing_mut().item_spacing.y = 0.0;
            let colour = if is_current { palette.accent } else { palette.text };
            ui.add(Label::new(RichText::new(name).color(colour)).truncate());
            note(ui, description);
        });
    });
    item.response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_current, name));
    item.response
}

/// The name of a key, drawn as one.
pub fn key_cap(ui: &mut Ui, label: &str) {
    let (rect, response) = ui.allocate_exact_size(key_cap_size(ui, label), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, key_names(label)));
    paint_key_cap(ui, rect, label, style::of(ui).text);
}

pub fn key_cap_size(ui: &Ui, label: &str) -> Vec2 {
    let text = ui.painter().layout_no_wrap(
        key_names(label),
        FontId::proportional(12.0),
        Color32::PLACEHOLDER,
    );
    vec2((text.size().x + 12.0).ceil().max(20.0), 20.0)
}

pub fn paint_key_cap(ui: &Ui, rect: Rect, label: &str, ink: Color32) {
    ui.painter().rect_stroke(
        rect,
        5,
        Stroke::new(1.0, ink.gamma_multiply(0.4)),
        StrokeKind::Inside,
    );
    paint_text(ui.painter(), rect.center(), key_names(label), 12.0, ink);
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    let text = RichText::new(title.to_uppercase()).size(11.5).extra_letter_spacing(1.0);
    mark_as_heading(&ui.colored_label(style::of(ui).muted, text), title);
}
