//! Handing keys and composed text to egui, in order, each with the modifiers that were down for it.
//!
//! `bevy_egui` gives all of a frame's keys the modifiers that are down at its end, so in a slow
//! frame Ctrl+A would type an "a". Here its own translation is run for one key at a time. It also
//! ignores what a dead key or AltGr makes of a key, and drops some of an input method's text, so
//! those are translated here.

use std::mem;

use bevy::{
    ecs::{message::MessageCursor, system::RunSystemOnce},
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::{
    EguiGlobalSettings, EguiInputSet, PrimaryEguiContext,
    egui::{self, ImeEvent},
    input::{EguiInputEvent, ModifierKeysState, write_keyboard_input_messages_system},
};

pub fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_keyboard_input_messages_system = false;
    settings.input_system_settings.run_write_ime_messages_system = false;
    app.add_systems(PreUpdate, pass_on.in_set(EguiInputSet::ReadBevyMessages));
}

#[derive(Default)]
struct Keyboard {
    held: ModifierKeysState,
    /// The key that is down as AltGr. It is known by its place, because it may have another meaning
    /// by the time that it is released.
    alt_graph: Option<KeyCode>,
    /// Whether an input method's unfinished text is in the field.
    is_composing: bool,
}

fn pass_on(
    world: &mut World,
    mut cursor: Local<MessageCursor<WindowEvent>>,
    mut keyboard: Local<Keyboard>,
) {
    let at_end = *world.resource::<ModifierKeysState>();
    let events = Vec::from_iter(cursor.read(world.resource()).cloned());
    let keys = mem::take(&mut *world.resource_mut::<Messages<KeyboardInput>>());
    for event in events {
        match event {
            WindowEvent::KeyboardInput(key) => keyboard.pass_key(key, world),
            WindowEvent::Ime(ime) => keyboard.pass_composition(ime, world),
            WindowEvent::WindowFocused(window) if !window.focused => keyboard.alt_graph = None,
            _ => {}
        }
    }
    // The tracked modifiers are reset to `bevy_egui`'s, since the two differ once the window has
    // lost the keyboard.
    keyboard.held = at_end;
    world.insert_resource(at_end);
    *world.resource_mut::<Messages<KeyboardInput>>() = keys;
}

impl Keyboard {
    fn pass_key(&mut self, mut key: KeyboardInput, world: &mut World) {
        let is_pressed = key.state.is_pressed();
        self.alt_graph.take_if(|code| *code == key.key_code && !is_pressed);
        match key.logical_key {
            Key::Shift => self.held.shift = is_pressed,
            Key::Control => self.held.ctrl = is_pressed,
            Key::Alt => self.held.alt = is_pressed,
            Key::Super | Key::Meta => self.held.win = is_pressed,
            Key::AltGraph if is_pressed => self.alt_graph = Some(key.key_code),
            _ => {}
        }
        // After a dead key, the E key is still "e", and only its text is "é".
        let is_letters = |text: &str| !text.trim().is_empty() && !text.contains(char::is_control);
        if let Some(text) = key.text.clone().filter(|text| is_letters(text)) {
            key.logical_key = Key::Character(text);
        }
        // Windows treats AltGr and Ctrl+Alt alike, and a browser there reports Ctrl with AltGr. What
        // they type must not also be a shortcut, as Polish "ą" on the A key would be.
        let mut modifiers = self.held;
        if let Key::Character(text) = &key.logical_key
            && (self.alt_graph.is_some() || (modifiers.ctrl && modifiers.alt))
            && !text.chars().all(|it| it.is_ascii_alphanumeric())
        {
            (modifiers.ctrl, modifiers.alt) = (false, false);
        }
        world.insert_resource(modifiers);
        world.resource_mut::<Messages<KeyboardInput>>().clear();
        world.write_message(key);
        if let Err(error) = world.run_system_once(write_keyboard_input_messages_system) {
            warn!("A key did not reach the interface: {error}.");
        }
    }

    /// egui keeps unfinished text selected, so that whatever comes next replaces it. Finished text is
    /// sent as if it were typed, because egui ignores a commit that had no unfinished text before it.
    fn pass_composition(&mut self, ime: Ime, world: &mut World) {
        let was_composing = mem::take(&mut self.is_composing);
        let event = match ime {
            Ime::Preedit { value, .. } if !value.is_empty() => {
                self.is_composing = true;
                egui::Event::Ime(ImeEvent::Preedit(value))
            }
            Ime::Commit { value, .. } if !value.is_empty() => egui::Event::Text(value),
            _ if was_composing => egui::Event::Ime(ImeEvent::Preedit(String::new())),
            _ => return,
        };
        let mut contexts = world.query_filtered::<Entity, With<PrimaryEguiContext>>();
        if let Ok(context) = contexts.single(world) {
            world.write_message(EguiInputEvent { context, event });
        }
    }
}
