//! The labels, buttons and fields that several panels use.

use bevy_egui::egui::{
    Align2, Button, Color32, ColorImage, ComboBox, DragValue, FontId, Frame, Id, Key, Label,
    Margin, Painter, Pos2, Response, RichText, ScrollArea, Sense, Sides, Slider, Stroke, TextEdit,
    TextWrapMode, Ui, UiBuilder, Vec2,
    text::{CCursor, CCursorRange},
    vec2,
};
use egui_phosphor::regular as icon;
use lifelapse_film::Rgb;

use super::{memory, style};
use crate::command::{Command, Requests, key_names};

pub const BUTTON_SIDE: f32 = 34.0;
pub const FIELD_MARGIN: Vec2 = vec2(8.0, 5.0);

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

/// An area that grows with its contents up to `height`, and then scrolls.
pub fn scroll_area(height: f32) -> ScrollArea {
    ScrollArea::vertical().max_height(height).min_scrolled_height(height)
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

/// A name on the left and controls on the right, which are added from right to left.
pub fn row<R>(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    Sides::new().show(ui, |ui| ui.label(name), controls).1
}

/// A row with the value in words, and a slider below it. Returns whether that was moved.
pub fn slider(ui: &mut Ui, name: &str, value: String, slider: Slider) -> bool {
    row(ui, name, |ui| ui.weak(value));
    let add = |ui: &mut Ui| {
        ui.spacing_mut().interact_size.y -= 8.0;
        ui.spacing_mut().slider_width = ui.available_width();
        // A slider senses only drags by itself, and a press and release within one frame is not a
        // drag.
        let response = ui.add(slider.show_value(false));
        let _ = response.interact(Sense::click());
        response.changed()
    };
    ui.scope(add).inner
}

/// Buttons of which one is chosen, in a layout that runs from right to left.
pub fn choice<T: PartialEq + Copy>(ui: &mut Ui, chosen: &mut T, options: &[(T, &str)]) {
    ui.spacing_mut().item_spacing.x = 4.0;
    for &(option, name) in options.iter().rev() {
        if ui.add(Button::new(name).selected(option == *chosen)).clicked() {
            *chosen = option;
        }
    }
}

/// Fields for a width and a height, in a layout that runs from right to left.
pub fn size_fields(ui: &mut Ui, size: &mut [u32; 2], adjust: fn(DragValue) -> DragValue) {
    let [width, height] = size.each_mut().map(DragValue::new).map(adjust);
    ui.add(height);
    ui.label("×");
    ui.add(width);
}

/// A drop-down list that is as tall as its options need.
pub fn drop_down(name: &str, current: &str) -> ComboBox {
    ComboBox::from_id_salt(name).selected_text(current).height(f32::INFINITY)
}

/// A row with a [`drop_down`] list, of which one option is chosen. `otherwise` names a value that
/// is not in the list.
pub fn menu<T: PartialEq + Copy>(
    ui: &mut Ui,
    name: &str,
    chosen: &mut T,
    options: &[(T, impl AsRef<str>)],
    otherwise: &str,
) {
    menu_unless(ui, name, chosen, options, otherwise, |_| None);
}

/// A [`menu`] in which an option is greyed out if `why_not` gives a reason.
pub fn menu_unless<T: PartialEq + Copy>(
    ui: &mut Ui,
    name: &str,
    chosen: &mut T,
    options: &[(T, impl AsRef<str>)],
    otherwise: &str,
    why_not: impl Fn(T) -> Option<&'static str>,
) {
    let current = options.iter().find(|(option, _)| option == chosen);
    let list = drop_down(name, current.map_or(otherwise, |(_, name)| name.as_ref()));
    let items = |ui: &mut Ui| {
        for (option, name) in options {
            unless(ui, why_not(*option), |ui| ui.selectable_value(chosen, *option, name.as_ref()));
        }
    };
    row(ui, name, |ui| list.show_ui(ui, items));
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
            ui.spacing_mut().item_spacing.y = 0.0;
            let colour = if is_current { palette.accent } else { palette.text };
            ui.add(Label::new(RichText::new(name).color(colour)).truncate());
            note(ui, description);
        });
    });
    item.response
}

/// A one-line field across the whole width, which takes at most `limit` characters.
pub fn text_field<'a>(text: &'a mut String, hint: &str, limit: usize) -> TextEdit<'a> {
    let field = TextEdit::singleline(text).hint_text(hint).char_limit(limit);
    field.desired_width(f32::INFINITY).margin(FIELD_MARGIN)
}

/// Whether pressing `key` has just taken the focus from `field`.
pub fn was_left_by(field: &Response, key: Key) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(key))
}

/// A one-line field that keeps its own text. When Enter is pressed, it returns the text and
/// empties.
pub fn entry(ui: &mut Ui, hint: &str, width: f32) -> Option<String> {
    let id = Id::new(hint);
    let mut text: String = memory::recall(ui, id).unwrap_or_default();
    let field = ui.add(text_field(&mut text, hint, 40).id(id.with("field")).desired_width(width));
    let is_entered = was_left_by(&field, Key::Enter) && !text.trim().is_empty();
    let entered = is_entered.then(|| std::mem::take(&mut text));
    memory::keep(ui, id, text);
    entered
}

/// Gives the focus to a field that holds `text`, with the cursor at the end.
pub fn focus_at_end(field: &Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(text.chars().count()))));
    state.store(&field.ctx, field.id);
    field.request_focus();
}

/// The name of a key, drawn as one.
pub fn key_cap(ui: &mut Ui, label: &str) {
    let palette = style::of(ui);
    let text =
        ui.painter().layout_no_wrap(key_names(label), FontId::proportional(13.0), palette.text);
    let size = vec2((text.size().x + 14.0).max(22.0), 22.0);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(rect, 5, palette.hovered);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, palette.text);
}

pub fn close_button(ui: &mut Ui) -> Response {
    let cross = RichText::new(icon::X).color(style::of(ui).muted);
    ui.add(Button::new(cross).fill(Color32::TRANSPARENT)).on_hover_text("Close")
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    let title = RichText::new(title.to_uppercase()).size(11.5).extra_letter_spacing(1.0);
    ui.colored_label(style::of(ui).accent, title);
}
