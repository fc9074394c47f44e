//! Keys typed for a page's text field before it has appeared.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use bevy_egui::egui::{self, Response};

use super::{Panels, Screen, fields, pages::Pages};

/// What has been typed since such a page was asked for, until its field takes the focus. Without
/// this, a quick typist's first letters would be shortcuts.
#[derive(Resource, Default)]
pub struct Typeahead(Option<Typed>);

#[derive(Default)]
struct Typed {
    text: String,
    is_entered: bool,
}

impl Typeahead {
    /// Starts keeping keys for the field.
    pub fn begin(&mut self) {
        self.0.get_or_insert_default();
    }

    /// Keeps a key if the field is still awaited, and returns whether it did. Esc gives up the
    /// wait.
    pub fn keep(&mut self, key: &KeyboardInput) -> bool {
        let Some(typed) = self.0.as_mut().filter(|_| key.state.is_pressed()) else { return false };
        match &key.logical_key {
            Key::Character(letter) => typed.text.push_str(key.text.as_ref().unwrap_or(letter)),
            Key::Space => typed.text.push(' '),
            Key::Backspace => drop(typed.text.pop()),
            Key::Enter => typed.is_entered = true,
            Key::Escape => self.0 = None,
            _ => {}
        }
        self.0.is_some()
    }

    /// Ends any wait by giving `field` the focus, and what was typed as its `text`. Returns the key by
    /// which the player has left the field, if that is Enter or Esc.
    pub fn hand_to(&mut self, field: &Response, text: &mut String) -> Option<egui::Key> {
        let Some(typed) = self.0.take() else {
            let keys = [egui::Key::Enter, egui::Key::Escape];
            return keys.into_iter().find(|&key| fields::was_left_by(field, key));
        };
        *text = typed.text;
        // On a touch screen a field with the focus would bring up a keyboard that hides the page.
        if !Screen::of(&field.ctx).is_touch && !typed.is_entered {
            fields::focus_at_end(field, text);
        }
        typed.is_entered.then_some(egui::Key::Enter)
    }
}

/// Gives up the wait if no page with a field is open, since the keys would otherwise be kept for good.
pub(super) fn drop_unawaited(
    mut typeahead: ResMut<Typeahead>,
    panels: Res<Panels>,
    pages: Res<Pages>,
) {
    if !panels.page.is_some_and(|page| panels.shows(page) && pages.takes_typing(page)) {
        typeahead.0 = None;
    }
}
