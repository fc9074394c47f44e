//! The scrolling body of a page, a dialog or a mode's panel.

use std::hash::Hash;

use bevy_egui::egui::{
    self, Align, Frame, Key, Margin, Rect, ScrollArea, Ui, containers::scroll_area::ScrollSource,
    vec2,
};

use super::{Screen, focus, memory};

/// The room at either side of a panel's text, in points.
const MARGIN: i8 = 10;

/// How far an arrow key scrolls, in points.
const LINE: f32 = 48.0;

/// Shows `contents` with the same margins as a scrolling body has.
pub fn inset<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    Frame::new().inner_margin(Margin::symmetric(MARGIN, 0)).show(ui, contents).inner
}

/// Shows `contents` in at most `height` points, and returns the height that they need. They scroll by
/// the wheel, a finger or the keys, and to keep the focus in view.
pub fn show(ui: &mut Ui, name: impl Hash, height: f32, contents: impl FnOnce(&mut Ui)) -> f32 {
    let (height, screen) = (height.max(1.0), Screen::of(ui));
    // The bar is too thin for a finger, and a phone's screen has no room for a thicker one.
    let scroll_bar = screen.is_wide() && !screen.is_touch;
    let area = ScrollArea::vertical().id_salt(name).max_height(height).min_scrolled_height(1.0);
    let area = area.scroll_source(ScrollSource { scroll_bar, ..ScrollSource::ALL }).animated(false);
    // Room is added at the foot, so that even the last field can scroll clear of a phone's keyboard.
    let spare = if screen.is_touch && ui.text_edit_focused() { 0.7 * height } else { 0.0 };
    let body = |ui: &mut Ui| {
        inset(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui);
            ui.add_space(6.0 + spare);
        });
        scroll_by_keys(ui, height);
        reveal_focus(ui);
    };
    area.auto_shrink([false, true]).show(ui, body).content_size.y - spare
}

fn scroll_by_keys(ui: &Ui, height: f32) {
    let (page, end) = (0.9 * height, ui.min_rect().height());
    let paging = [(Key::PageUp, page), (Key::PageDown, -page)];
    // These keys reach egui only in a dialog, or when a control has them.
    let others = [(Key::ArrowUp, LINE), (Key::ArrowDown, -LINE), (Key::Space, -page)];
    let ends = [(Key::Home, end), (Key::End, -end)];
    let is_free = !focus::is_on_a_control(ui);
    let is_dialog = is_free && ui.stack().iter().any(|it| it.kind() == Some(egui::UiKind::Modal));
    let keys = paging.into_iter().chain(others.into_iter().chain(ends).filter(|_| is_dialog));
    let delta: f32 =
        ui.input(|input| keys.map(|(key, by)| input.num_presses(key) as f32 * by).sum());
    if delta != 0.0 && !ui.any_popup_open() {
        ui.scroll_with_delta(vec2(0.0, delta));
    }
}

/// Scrolls to the control that has just been given the focus, if it is among these contents.
fn reveal_focus(ui: &Ui) {
    let id = ui.id().with("revealed");
    let Some(control) = focus::focused_control(ui) else { return };
    // A sheet and its contents grow when a field is tapped, and the field must then be revealed again.
    let now = (control.id, ui.clip_rect().height(), ui.min_rect().height());
    if memory::recall(ui, id) == Some(now) {
        return;
    }
    memory::keep(ui, id, now);
    // A control in another panel may lie where these contents are scrolled out of sight.
    let is_ours = control.layer_id == ui.layer_id()
        && ui.min_rect().contains_rect(control.rect)
        && (!control.interact_rect.is_positive()
            || ui.clip_rect().intersects(control.interact_rect));
    if is_ours {
        // A phone's keyboard hides the foot of the screen, so a field goes to the top.
        let is_typing = Screen::of(ui).is_touch && ui.text_edit_focused();
        ui.scroll_to_rect(Rect::expand(control.rect, 4.0), is_typing.then_some(Align::TOP));
    }
}
