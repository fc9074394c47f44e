//! Lists that drop down.

use bevy_egui::egui::{
    Align, Button, ComboBox, Event, FocusDirection, Key, Layout, Response, Ui, vec2,
};

use super::{
    Screen, focus,
    screen_readers::named,
    widgets::{row, unless},
};

/// A list that drops down, of which one option is chosen. An option is greyed out if `why_not` gives
/// a reason, and `otherwise` names a value that is not in the list.
pub fn drop_down<T: PartialEq + Copy>(
    ui: &mut Ui,
    name: &str,
    chosen: &mut T,
    options: &[(T, impl AsRef<str>)],
    otherwise: &str,
    why_not: impl Fn(T) -> Option<&'static str>,
) {
    let current = options.iter().find(|(option, _)| option == chosen);
    let list =
        ComboBox::from_id_salt(name).selected_text(current.map_or(otherwise, |it| it.1.as_ref()));
    let has_focus = |items: &[Response]| items.iter().any(Response::has_focus);
    let items = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let steps = take_steps(ui);
        let (mut items, mut current) = (Vec::new(), 0);
        for (option, name) in options {
            let item = Button::selectable(option == chosen, name.as_ref());
            let item = unless(ui, why_not(*option), |ui| ui.add(item));
            current = if option == chosen { items.len() } else { current };
            if item.clicked() {
                *chosen = *option;
                ui.close();
            }
            items.extend(Some(item).filter(Response::enabled));
        }
        if steps != 0 || (focus::is_on_a_control(ui) && !has_focus(&items)) {
            let here = items.iter().position(Response::has_focus).unwrap_or(current);
            if let Some(item) = items.get(here.saturating_add_signed(steps)).or(items.last()) {
                item.request_focus();
                item.scroll_to_me(None);
            }
        }
        // Esc has already taken the focus from the item, so the last pass is asked instead.
        let had_focus = |item: &Response| ui.memory(|memory| memory.had_focus_last_frame(item.id));
        let is_left = ui.input(|input| input.key_pressed(Key::Escape));
        (is_left && items.iter().any(had_focus))
            || items.iter().any(|item| item.clicked() && item.has_focus())
    };
    let list = list.height(0.8 * Screen::of(ui).size.y).truncate().show_ui(ui, items);
    if list.inner == Some(true) {
        list.response.request_focus();
    }
    named(list.response, name);
}

/// How many items down an open list the arrows and Tab have gone. egui is kept from moving the focus
/// itself, because it would go to whichever control is nearest, even one behind the list.
fn take_steps(ui: &Ui) -> isize {
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    ui.input(|input| {
        let step = |event: &Event| match *event {
            Event::Key { key: Key::ArrowDown, pressed: true, .. } => 1,
            Event::Key { key: Key::ArrowUp, pressed: true, .. } => -1,
            Event::Key { key: Key::Tab, pressed: true, modifiers, .. } if modifiers.shift => -1,
            Event::Key { key: Key::Tab, pressed: true, .. } => 1,
            _ => 0,
        };
        input.events.iter().map(step).sum()
    })
}

/// A row with a [`drop_down`] list.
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
    let size = vec2((0.62 * ui.available_width()).floor(), Screen::of(ui).target());
    let list = |ui: &mut Ui| {
        ui.spacing_mut().combo_width = size.x;
        drop_down(ui, name, chosen, options, otherwise, why_not)
    };
    row(ui, name, |ui| {
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), list)
    });
}
