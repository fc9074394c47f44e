//! The frame of a dialog: a card on the dimmed board, or on a phone, the whole screen.

use bevy_egui::egui::{
    Color32, Key, Rect, Sense, Stroke, StrokeKind, Ui, UiBuilder, UiKind, UiStackInfo, Vec2,
};
use egui_phosphor::regular as icon;

use super::{Screen, Tile, focus, layout::PADDING, scrolling, style, widgets};

/// The least room between a card and the window's edge, in points.
const MARGIN: f32 = 20.0;

/// Shows a dialog of at most `size` points, and returns whether a click has closed it. `contents`
/// should end with a row of buttons, below a [`body`]. Esc reaches the game as a command.
pub fn show(ui: &mut Ui, title: &str, size: Vec2, contents: impl FnOnce(&mut Ui)) -> bool {
    let (window, palette) = (ui.max_rect(), style::of(ui));
    let mut is_closed = false;
    let card = if Screen::of(ui).is_wide() {
        let card = Rect::from_center_size(
            window.center(),
            size.min(window.size() - Vec2::splat(2.0 * MARGIN)),
        );
        let backdrop = ui.interact(window, ui.id().with("backdrop"), Sense::CLICK);
        is_closed = backdrop.clicked()
            && backdrop.interact_pointer_pos().is_some_and(|it| !card.contains(it));
        ui.painter().rect_filled(window, 0, Color32::from_black_alpha(170));
        ui.painter().rect(
            card,
            14,
            palette.panel,
            Stroke::new(1.0, palette.raised),
            StrokeKind::Outside,
        );
        card.shrink(2.0 * PADDING)
    } else {
        ui.painter().rect_filled(window, 0, palette.panel);
        window.shrink(PADDING.min(window.size().min_elem() / 4.0))
    };
    let builder = UiBuilder::new().max_rect(card).ui_stack_info(UiStackInfo::new(UiKind::Modal));
    let mut ui = ui.new_child(builder);
    let [_, is_crossed] = widgets::heading(&mut ui, None, title, Tile::icon(icon::X, "Close"));
    contents(&mut ui);
    is_closed || is_crossed
}

/// Shows the part of a dialog that scrolls, and leaves room for one row of buttons below it.
pub fn body(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height =
        ui.available_height() - Screen::of(ui).target() - ui.spacing().item_spacing.y - PADDING;
    let top = ui.cursor().top();
    scrolling::show(ui, "body", height, contents);
    ui.add_space((top + height + ui.spacing().item_spacing.y - ui.cursor().top()).max(0.0));
}

/// Whether Enter has been pressed with no control in focus, which stands for a dialog's main button.
/// It must be asked before the dialog's controls are drawn, since Enter takes the focus from a field.
pub fn is_accepted_by_key(ui: &Ui) -> bool {
    !focus::is_on_a_control(ui)
        && !ui.any_popup_open()
        && ui.input(|input| input.key_pressed(Key::Enter))
}
