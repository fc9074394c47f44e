//! Pieces that several panels use.

use bevy_egui::egui::{
    self, Align2, Area, Button, Color32, Frame, Margin, Response, RichText, Ui, Vec2, vec2,
};
use egui_phosphor::regular as icon;

use super::style;

/// Whether there is room for words beside icons, and for panels beside each other.
pub fn is_wide(ctx: &egui::Context) -> bool {
    ctx.content_rect().width() >= 860.0
}

/// An area held at an edge or corner of the window, `inset` points further in than the gap.
pub fn anchored(name: &'static str, anchor: Align2, inset: f32) -> Area {
    let offset = -anchor.to_sign() * (Vec2::splat(style::GAP) + vec2(0.0, inset));
    Area::new(name.into()).anchor(anchor, offset).fade_in(false)
}

pub fn card(ctx: &egui::Context, [across, down]: [i8; 2]) -> Frame {
    Frame::window(&ctx.global_style()).inner_margin(Margin::symmetric(across, down))
}

/// The name of a key, drawn as one.
pub fn key_cap(ui: &mut Ui, label: &str) {
    let text =
        ui.painter().layout_no_wrap(label.into(), egui::FontId::proportional(13.0), style::TEXT);
    let (rect, _) =
        ui.allocate_exact_size(vec2((text.size().x + 14.0).max(22.0), 22.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 5, style::HOVERED);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, style::TEXT);
}

pub fn close_button(ui: &mut Ui) -> Response {
    let cross = RichText::new(icon::X).color(style::MUTED);
    ui.add(Button::new(cross).fill(Color32::TRANSPARENT).small()).on_hover_text("Close")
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
            .color(style::ACCENT),
    );
}
