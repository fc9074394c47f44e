//! Pieces that several panels use.

use bevy_egui::egui::{
    self, Align2, Area, Button, Color32, Frame, Label, Margin, Modal, Response, RichText, Sense,
    Slider, Stroke, TextEdit, Ui, UiBuilder, Vec2,
    text::{CCursor, CCursorRange},
    vec2,
};
use egui_phosphor::regular as icon;
use lifelapse_film::Rgb;

use super::style;
use crate::command::Command;

pub const BUTTON_SIDE: f32 = 34.0;

pub fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// A card of flat buttons, close together.
pub fn bar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    card(ui.ctx(), [5, 5]).show(ui, |ui| {
        flatten(ui);
        contents(ui);
    });
}

pub fn flatten(ui: &mut Ui) {
    ui.spacing_mut().item_spacing = Vec2::splat(2.0);
    ui.spacing_mut().button_padding.x = 8.0;
    ui.spacing_mut().interact_size.y = BUTTON_SIDE;
    ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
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

/// A button with an icon and a word, which sends `command`.
pub fn action(
    ui: &mut Ui,
    symbol: &str,
    word: &str,
    command: impl Into<Command>,
) -> Option<Command> {
    ui.add(Button::new((symbol, word)).wrap_mode(egui::TextWrapMode::Extend))
        .clicked()
        .then(|| command.into())
}

/// A name on the left and controls on the right, which are added from right to left.
pub fn row<R>(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    egui::Sides::new().show(ui, |ui| ui.label(name), controls).1
}

/// A row with the value in words, and a slider below it. Returns whether that was moved.
pub fn slider(ui: &mut Ui, name: &str, value: String, slider: Slider) -> bool {
    row(ui, name, |ui| ui.label(RichText::new(value).weak()));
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

/// A list that drops down, of which one is chosen. `otherwise` names a value that is not in it.
pub fn menu<T: PartialEq + Copy>(
    ui: &mut Ui,
    name: &str,
    chosen: &mut T,
    options: &[(T, &str)],
    otherwise: &str,
) {
    menu_unless(ui, name, chosen, options, otherwise, |_| None);
}

/// A [`menu`] in which an option is greyed out if `why_not` gives a reason.
pub fn menu_unless<T: PartialEq + Copy>(
    ui: &mut Ui,
    name: &str,
    chosen: &mut T,
    options: &[(T, &str)],
    otherwise: &str,
    why_not: impl Fn(T) -> Option<&'static str>,
) {
    let current =
        options.iter().find(|option| option.0 == *chosen).map_or(otherwise, |option| option.1);
    row(ui, name, |ui| {
        egui::ComboBox::from_id_salt(name).selected_text(current).height(f32::INFINITY).show_ui(
            ui,
            |ui| {
                for &(option, name) in options {
                    unless(ui, why_not(option), |ui| ui.selectable_value(chosen, option, name));
                }
            },
        )
    });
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
    let item = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        let fill = if is_current || ui.response().hovered() {
            style::of(ui).raised
        } else {
            egui::Color32::TRANSPARENT
        };
        Frame::new()
            .fill(fill)
            .corner_radius(7)
            .inner_margin(Margin { right: 8 + spare as i8, ..Margin::symmetric(8, 4) })
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 0.0;
                let colour = if is_current { style::of(ui).accent } else { style::of(ui).text };
                ui.add(Label::new(RichText::new(name).color(colour)).truncate());
                ui.label(RichText::new(description).small().weak());
            });
    });
    item.response
}

/// A one-line field that keeps its own text. When Enter is pressed, it returns the text and
/// empties.
pub fn entry(ui: &mut Ui, hint: &str, width: f32) -> Option<String> {
    let id = egui::Id::new(hint);
    let mut text: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let field = TextEdit::singleline(&mut text).id(id.with("field")).hint_text(hint).char_limit(40);
    let response = ui.add(field.desired_width(width).margin(vec2(8.0, 5.0)));
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    let entered = (is_entered && !text.trim().is_empty()).then(|| std::mem::take(&mut text));
    ui.data_mut(|data| data.insert_temp(id, text));
    entered
}

/// Gives the focus to a field that holds `text`, with the cursor at the end.
pub fn focus_at_end(field: &Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(text.chars().count()))));
    state.store(&field.ctx, field.id);
    field.request_focus();
}

/// Whether there is room for words beside icons, and for panels beside each other.
pub fn is_wide(ctx: &egui::Context) -> bool {
    ctx.content_rect().width() >= 860.0
}

/// Whether the window is an upright phone's.
pub fn is_narrow(ctx: &egui::Context) -> bool {
    ctx.content_rect().width() < 420.0
}

pub fn is_upright(ctx: &egui::Context) -> bool {
    ctx.content_rect().width() < ctx.content_rect().height()
}

/// An area held at an edge or corner of the window, `inset` points further in than the gap.
pub fn anchored(name: &'static str, anchor: Align2, inset: f32) -> Area {
    let offset = -anchor.to_sign() * (Vec2::splat(style::GAP) + vec2(0.0, inset));
    Area::new(name.into()).anchor(anchor, offset).fade_in(false)
}

pub fn card(ctx: &egui::Context, [across, down]: [i8; 2]) -> Frame {
    Frame::window(&ctx.global_style()).inner_margin(Margin::symmetric(across, down))
}

/// Shows a titled dialog over the dimmed window, and returns whether a click has closed it. Esc is
/// not handled here, because it reaches the game as a command.
pub fn dialog(
    ctx: &egui::Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) -> bool {
    // egui remembers a dialog's size by its id, so the wide and narrow layouts each need their own.
    let modal = Modal::new(egui::Id::new((title, width > 600.0))).frame(card(ctx, [20, 16]));
    let response = modal.backdrop_color(Color32::from_black_alpha(150)).show(ctx, |ui| {
        ui.set_width(width);
        let is_closed = title_bar(ui, title);
        contents(ui);
        is_closed
    });
    response.inner || response.backdrop_response.clicked()
}

/// The name of a key, drawn as one.
pub fn key_cap(ui: &mut Ui, label: &str) {
    let text = ui.painter().layout_no_wrap(
        crate::command::key_names(label),
        egui::FontId::proportional(13.0),
        style::of(ui).text,
    );
    let (rect, _) =
        ui.allocate_exact_size(vec2((text.size().x + 14.0).max(22.0), 22.0), Sense::hover());
    ui.painter().rect_filled(rect, 5, style::of(ui).hovered);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, style::of(ui).text);
}

pub fn close_button(ui: &mut Ui) -> Response {
    let cross = RichText::new(icon::X).color(style::of(ui).muted);
    ui.add(Button::new(cross).fill(Color32::TRANSPARENT)).on_hover_text("Close")
}

/// A heading with a close button at the far side. Returns whether that was clicked.
pub fn title_bar(ui: &mut Ui, title: &str) -> bool {
    egui::Sides::new().show(ui, |ui| ui.heading(title), close_button).1.clicked()
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(
        RichText::new(title.to_uppercase())
            .size(11.5)
            .extra_letter_spacing(1.0)
            .color(style::of(ui).accent),
    );
}
