//! The table of keys, which also gives each command its tooltip and its line in the help.

use bevy::{input::keyboard::Key, prelude::*};

use super::Command;
use crate::platform;

/// A key that sends a command.
#[derive(PartialEq)]
pub enum Shortcut {
    /// A lower-case Latin letter. On another script's layout, it is the key at that letter's place.
    Letter(char),
    /// A letter with Ctrl or Cmd held.
    Ctrl(char),
    /// The character that is typed, whichever keys that takes.
    Symbol(char),
    Named(Key),
    CtrlNamed(Key),
    /// Another shortcut with Shift held. Where Shift has no binding of its own, it is ignored.
    Shift(&'static Shortcut),
}

impl Shortcut {
    /// How the help writes this key. One line stands for all four arrows, so three have no label.
    fn label(&self) -> Option<String> {
        Some(match self {
            Self::Letter(key) | Self::Symbol(key) => key.to_ascii_uppercase().into(),
            Self::Ctrl('+') => "Ctrl+plus".into(),
            Self::Ctrl('-') => "Ctrl+minus".into(),
            Self::Ctrl(letter) => format!("Ctrl+{}", letter.to_ascii_uppercase()),
            Self::Named(Key::Escape) => "Esc".into(),
            Self::Named(Key::ArrowLeft) => "Arrows".into(),
            Self::Named(Key::ArrowRight | Key::ArrowUp | Key::ArrowDown) => return None,
            Self::Named(key) => format!("{key:?}"),
            Self::CtrlNamed(key) => format!("Ctrl+{key:?}"),
            Self::Shift(shortcut) => format!("Shift+{}", shortcut.label()?),
        })
    }
}

/// A heading of the help.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Playing,
    Time,
    Looking,
    FindingOut,
    Tools,
    Selection,
}

pub struct Binding {
    pub command: Command,
    pub description: &'static str,
    /// A command with no shortcut has a tooltip, but no line in the help.
    pub shortcuts: &'static [Shortcut],
    pub group: Group,
    /// Whether holding the key sends the command again and again.
    pub repeats: bool,
    /// Whether the key still works while a dialog or a text field has the keyboard.
    pub works_anywhere: bool,
}

pub fn bind(
    command: impl Into<Command>,
    shortcuts: &'static [Shortcut],
    description: &'static str,
) -> Binding {
    let command = command.into();
    Binding {
        command,
        description,
        shortcuts,
        group: Group::Playing,
        repeats: false,
        works_anywhere: false,
    }
}

impl Binding {
    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub fn anywhere(self) -> Self {
        Self { works_anywhere: true, ..self }
    }

    /// The first shortcut, as the help and the tooltip show it.
    pub fn label(&self) -> Option<String> {
        self.shortcuts.first()?.label()
    }
}

/// Every feature's bindings, in the order of the plugins that added them.
#[derive(Resource, Default, Deref)]
pub struct Bindings(Vec<Binding>);

impl Bindings {
    /// Takes the keys from every command that is not to be kept.
    #[cfg(target_family = "wasm")]
    pub fn retain(&mut self, is_kept: impl Fn(&Command) -> bool) {
        self.0.retain(|binding| is_kept(&binding.command));
    }

    pub fn of(&self, command: &Command) -> Option<&Binding> {
        self.iter().find(|binding| binding.command == *command)
    }
}

pub trait AddBindings {
    fn add_bindings(&mut self, group: Group, bindings: impl IntoIterator<Item = Binding>);
}

impl AddBindings for App {
    fn add_bindings(&mut self, group: Group, bindings: impl IntoIterator<Item = Binding>) {
        let bindings = bindings.into_iter().map(|binding| Binding { group, ..binding });
        self.world_mut().resource_mut::<Bindings>().0.extend(bindings);
    }
}

/// A key's label as this keyboard names it.
pub fn key_names(label: &str) -> String {
    if platform::has_mac_keys() { on_a_mac(label) } else { label.into() }
}

/// On a Mac the function keys belong to the system, so their alternatives are shown.
pub fn on_a_mac(label: &str) -> String {
    match label {
        "F1" => "?".into(),
        "F11" => "Cmd+F".into(),
        _ => label.replace("Ctrl+", "Cmd+"),
    }
}
