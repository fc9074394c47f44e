//! Fields for text and numbers.

use bevy_egui::egui::{
    Align, DragValue, Key, Layout, Margin, Response, TextEdit, TextStyle, Ui,
    text::{CCursor, CCursorRange},
    vec2,
};

use super::{Screen, memory, screen_readers::named, widgets::row};

/// The width of a field for a number, in points.
const NUMBER_WIDTH: f32 = 64.0;

/// A one-line field across the whole width, which takes at most `limit` characters.
pub fn text<'a>(ui: &Ui, text: &'a mut String, hint: &str, limit: usize) -> TextEdit<'a> {
    let spare = Screen::of(ui).target() - ui.text_style_height(&TextStyle::Body);
    let margin = Margin::symmetric(10, (spare / 2.0).ceil() as i8);
    TextEdit::singleline(text)
        .hint_text(hint)
        .char_limit(limit)
        .desired_width(f32::INFINITY)
        .margin(margin)
}

/// Whether pressing `key` has just taken the focus from `field`.
pub fn was_left_by(field: &Response, key: Key) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(key))
}

/// A one-line field that keeps its own text. Enter hands the text to `take`. If that accepts it the
/// field empties, and otherwise it keeps the focus, so that the next letter is not a shortcut.
pub fn entry(ui: &mut Ui, hint: &str, width: f32, take: impl FnOnce(&str) -> bool) -> Response {
    let id = ui.id().with(hint);
    let mut typed: String = memory::recall(ui, id).unwrap_or_default();
    let field = text(ui, &mut typed, hint, 60).id(id.with("field")).desired_width(width);
    let field = named(ui.add(field), hint);
    if was_left_by(&field, Key::Enter) && !typed.trim().is_empty() {
        if take(&typed) { typed.clear() } else { field.request_focus() }
    }
    memory::keep(ui, id, typed);
    field
}

/// Gives the focus to a field that holds `text`, with the cursor at the end.
pub fn focus_at_end(field: &Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(text.chars().count()))));
    state.store(&field.ctx, field.id);
    field.request_focus();
}

/// Shows a field for a number. A finger must tap it and type, since its drag is meant for the page.
pub fn number(ui: &mut Ui, name: &str, field: DragValue) -> Response {
    let field = if Screen::of(ui).is_touch { field.speed(0) } else { field };
    let size = vec2(NUMBER_WIDTH, Screen::of(ui).target());
    ui.spacing_mut().interact_size = size;
    named(ui.add(field), name)
}

/// Shows two fields of this `width` with a word between them, in the order of reading even where
/// the layout runs from right to left.
pub fn pair(ui: &mut Ui, width: f32, between: &str, mut field: impl FnMut(&mut Ui, usize)) {
    let size = vec2(2.0 * width + 30.0, Screen::of(ui).target());
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        field(ui, 0);
        ui.add_sized([30.0, size.y], bevy_egui::egui::Label::new(between));
        field(ui, 1);
    });
}

/// A row with fields for a width and a height.
pub fn size(ui: &mut Ui, name: &str, size: &mut [u32; 2], adjust: impl Fn(DragValue) -> DragValue) {
    let field = |ui: &mut Ui, axis: usize| {
        number(ui, ["Width", "Height"][axis], adjust(DragValue::new(&mut size[axis])));
    };
    row(ui, name, |ui| pair(ui, NUMBER_WIDTH, "×", field));
}
