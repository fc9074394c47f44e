//! The cards, bars and dialogs that float over the board and hold the panels.

use bevy_egui::egui::{
    self, Align2, Area, Color32, Frame, Id, InnerResponse, Margin, Modal, Sides, Ui, Vec2, vec2,
};

use super::{layout, style, widgets};

/// An area held at an edge or corner of the window, `inset` points further in than the gap.
pub fn anchored(name: &'static str, anchor: Align2, inset: f32) -> Area {
    let offset = -anchor.to_sign() * (Vec2::splat(style::GAP) + vec2(0.0, inset));
    Area::new(name.into()).anchor(anchor, offset).fade_in(false)
}

/// The offset of an area [`beside_tools`] from the window's top left corner.
pub const BESIDE_TOOLS: Vec2 =
    vec2(layout::LEFT_WIDTH + style::GAP, layout::TOP_HEIGHT + style::GAP);

pub fn beside_tools(name: &str) -> Area {
    Area::new(Id::new(name)).anchor(Align2::LEFT_TOP, BESIDE_TOOLS).fade_in(false)
}

pub fn frame(ctx: &egui::Context, [across, down]: [i8; 2]) -> Frame {
    Frame::window(&ctx.global_style()).inner_margin(Margin::symmetric(across, down))
}

/// Shows a card in `area`, with this much padding across and down.
pub fn show<R>(
    ctx: &egui::Context,
    area: Area,
    padding: [i8; 2],
    contents: impl FnOnce(&mut Ui) -> R,
) -> InnerResponse<R> {
    area.show(ctx, |ui| frame(ctx, padding).show(ui, contents).inner)
}

/// Shows a card of flat buttons, close together.
pub fn bar<R>(ctx: &egui::Context, area: Area, contents: impl FnOnce(&mut Ui) -> R) {
    show(ctx, area, [5, 5], |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().interact_size.y = widgets::BUTTON_SIDE;
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
        contents(ui)
    });
}

/// The size that a dialog's contents may have, once `reserved` is taken off the window's.
pub fn dialog_room(ctx: &egui::Context, reserved: Vec2) -> Vec2 {
    (ctx.content_rect().size() - reserved).max(vec2(200.0, 60.0))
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
    let modal = Modal::new(Id::new((title, width > 600.0))).frame(frame(ctx, [20, 16]));
    let response = modal.backdrop_color(Color32::from_black_alpha(150)).show(ctx, |ui| {
        ui.set_width(width);
        let is_closed = title_bar(ui, title);
        contents(ui);
        is_closed
    });
    response.inner || response.backdrop_response.clicked()
}

/// A heading with a close button at the far side. Returns whether that was clicked.
pub fn title_bar(ui: &mut Ui, title: &str) -> bool {
    Sides::new().show(ui, |ui| ui.heading(title), widgets::close_button).1.clicked()
}
