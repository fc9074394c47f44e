//! Keys typed for the library's search field, or the field for words, before it has appeared.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use bevy_egui::egui::Response;

use super::{Panels, drawer::Pages, widgets};

/// What has been typed since such a panel was asked for, until its field takes the focus. Without
/// this, a quick typist's first letters would be shortcuts.
#[derive(Resource, Default)]
pub struct Typeahead(Option<String>);

impl Typeahead {
    /// Starts keeping keys for the field. On a phone it does not, because a field with the focus
    /// would bring up a keyboard that hides the list.
    pub fn begin(&mut self) {
        if !crate::platform::is_for_fingers() {
            self.0.get_or_insert_default();
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.0.is_some()
    }

    /// Keeps a key if the field is still awaited, and returns whether it did. Esc gives up the
    /// wait.
    pub fn keep(&mut self, key: &KeyboardInput) -> bool {
        let Some(text) = self.0.as_mut().filter(|_| key.state.is_pressed()) else { return false };
        match &key.logical_key {
            Key::Character(typed) => text.push_str(typed),
            Key::Space => text.push(' '),
            Key::Backspace => drop(text.pop()),
            Key::Escape => self.0 = None,
            _ => {}
        }
        self.is_waiting()
    }

    /// Ends the wait by giving `field` the focus, and what was typed as its `text`. Returns whether
    /// there was a wait to end.
    pub fn hand_to(&mut self, field: &Response, text: &mut String) -> bool {
        // egui first lays a new panel out unseen and disabled, and the field cannot take the focus
        // until after that.
        let Some(typed) = self.0.take_if(|_| field.enabled()) else { return false };
        *text = typed;
        widgets::focus_at_end(field, text);
        true
    }
}

/// Gives up the wait if no panel with a field is open, since the keys would otherwise be kept for good.
pub(super) fn drop_unawaited(
    mut typeahead: ResMut<Typeahead>,
    panels: Res<Panels>,
    pages: Res<Pages>,
) {
    let has_field =
        panels.drawer.is_some_and(|page| panels.shows(page) && pages.takes_typing(page));
    if !has_field && !panels.words {
        typeahead.0 = None;
    }
}
