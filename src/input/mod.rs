//! Turns what the player does into commands, in the order it was done.
//!
//! This reads the window's own events rather than `ButtonInput`, which merges two presses in one
//! slow frame and forgets where the pointer was at each.

mod keyboard;
mod pointer;

use bevy::{prelude::*, window::WindowEvent};

use self::keyboard::Keyboard;
pub use self::pointer::Pointer;
use crate::{app::Stage, camera::BoardView, command::Command, ui::Interface};

pub fn plugin(app: &mut App) {
    app.init_resource::<Pointer>().add_systems(PreUpdate, read_events.in_set(Stage::Input));
}

fn read_events(
    mut events: MessageReader<WindowEvent>,
    mut keyboard: Local<Keyboard>,
    mut pointer: ResMut<Pointer>,
    view: Res<BoardView>,
    mut interface: Interface,
    mut commands: MessageWriter<Command>,
) {
    for event in events.read() {
        let command = match event {
            WindowEvent::KeyboardInput(key) => {
                keyboard.read(key).filter(|_| !interface.has_keyboard())
            }
            WindowEvent::CursorMoved(moved) => {
                pointer.move_to(moved.position, &view, &mut interface)
            }
            WindowEvent::MouseButtonInput(button) => {
                pointer.press(button, keyboard.has_shift(), &view, &mut interface)
            }
            // The releases will go to another window.
            WindowEvent::KeyboardFocusLost(_) => {
                *keyboard = Keyboard::default();
                pointer.let_go()
            }
            _ => None,
        };
        commands.write_batch(command);
    }
}
