//! Matching key presses to the table of bindings.

use KeyCode::*;
use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashSet,
    prelude::*,
};

use crate::command::{Bindings, Shortcut, bindings::Binding};

/// The last character of Unicode's Latin blocks.
const LAST_LATIN: char = '\u{24f}';

#[derive(Default)]
pub struct Keyboard {
    /// The Ctrl, Cmd and Alt keys that are down.
    modifiers: HashSet<KeyCode>,
    shifts: HashSet<KeyCode>,
}

impl Keyboard {
    pub fn has_shift(&self) -> bool {
        !self.shifts.is_empty()
    }

    pub fn types_a_letter(&self, input: &KeyboardInput) -> bool {
        self.modifiers.is_empty()
            && matches!(&input.logical_key, Key::Character(text) if text.chars().all(char::is_alphabetic))
    }

    pub fn read<'a>(
        &mut self,
        input: &KeyboardInput,
        bindings: &'a Bindings,
    ) -> Option<&'a Binding> {
        if !input.state.is_pressed() {
            self.modifiers.remove(&input.key_code);
            self.shifts.remove(&input.key_code);
            return None;
        }
        if matches!(input.logical_key, Key::Control | Key::Super | Key::Meta | Key::Alt) {
            self.modifiers.insert(input.key_code);
        }
        if input.logical_key == Key::Shift {
            self.shifts.insert(input.key_code);
        }
        let find = |is_shifted: bool| {
            let fits = |key: &Shortcut| {
                matches!(key, Shortcut::Shift(_)) == is_shifted && self.matches(key, input)
            };
            bindings.iter().find(|binding| binding.shortcuts.iter().any(fits))
        };
        let binding = find(true).or_else(|| find(false))?;
        (!input.repeat || binding.repeats).then_some(binding)
    }

    fn matches(&self, shortcut: &Shortcut, input: &KeyboardInput) -> bool {
        let typed = match &input.logical_key {
            Key::Character(text) => text.chars().next(),
            _ => None,
        };
        let is_alt = |key: &KeyCode| matches!(key, KeyCode::AltLeft | KeyCode::AltRight);
        let is_letter = |letter: &char| match typed {
            Some(typed) if typed > LAST_LATIN => letter_at(input.key_code) == Some(*letter),
            _ => typed.is_some_and(|typed| typed.eq_ignore_ascii_case(letter)),
        };
        let is_plain = self.modifiers.is_empty();
        let has_ctrl = !is_plain && !self.modifiers.iter().any(is_alt);
        match shortcut {
            // A Mac types some symbols with Alt.
            Shortcut::Symbol(symbol) => typed == Some(*symbol) && self.modifiers.iter().all(is_alt),
            Shortcut::Named(key) => is_plain && input.logical_key == *key,
            Shortcut::Letter(letter) => is_plain && is_letter(letter),
            Shortcut::Ctrl(letter) => has_ctrl && is_letter(letter),
            Shortcut::CtrlNamed(key) => has_ctrl && input.logical_key == *key,
            Shortcut::Shift(shortcut) => self.has_shift() && self.matches(shortcut, input),
        }
    }
}

/// The letter that a key has on a QWERTY layout.
fn letter_at(code: KeyCode) -> Option<char> {
    let keys = [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO,
        KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ];
    ('a'..='z').zip(keys).find(|&(_, key)| key == code).map(|(letter, _)| letter)
}
