//! Handing keys to egui, each with the modifiers that were down when it was pressed.
//!
//! `bevy_egui` gives all of a frame's keys the modifiers that are down at its end, so in a slow
//! frame Ctrl+A would type an "a". Here its own translation is run for one key at a time.

use std::mem;

use bevy::{
    ecs::{message::MessageCursor, system::RunSystemOnce},
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use bevy_egui::{
    EguiGlobalSettings, EguiInputSet,
    input::{ModifierKeysState, write_keyboard_input_messages_system},
};

pub fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_keyboard_input_messages_system = false;
    app.add_systems(PreUpdate, pass_on.in_set(EguiInputSet::ReadBevyMessages));
}

fn pass_on(
    world: &mut World,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut held: Local<ModifierKeysState>,
) {
    let at_end = *world.resource::<ModifierKeysState>();
    let keys = mem::take(&mut *world.resource_mut::<Messages<KeyboardInput>>());
    for key in cursor.read(&keys) {
        match key.logical_key {
            Key::Shift => held.shift = key.state.is_pressed(),
            Key::Control => held.ctrl = key.state.is_pressed(),
            Key::Alt => held.alt = key.state.is_pressed(),
            Key::Super | Key::Meta => held.win = key.state.is_pressed(),
            _ => {}
        }
        world.insert_resource(*held);
        world.resource_mut::<Messages<KeyboardInput>>().clear();
        world.write_message(key.clone());
        if let Err(error) = world.run_system_once(write_keyboard_input_messages_system) {
            warn!("A key did not reach the interface: {error}.");
        }
    }
    // The tracked modifiers are reset to `bevy_egui`'s, since the two differ once the window has
    // lost the keyboard.
    *held = at_end;
    world.insert_resource(at_end);
    *world.resource_mut::<Messages<KeyboardInput>>() = keys;
}
