//! Turns what the player does into commands, in the order it was done.
//!
//! This reads the window's own events rather than `ButtonInput`, which merges two presses in one
//! slow frame and forgets where the pointer was at each.

mod camera;
mod keyboard;
mod pointer;
mod routing;
mod touch;

use bevy::{prelude::*, window::WindowEvent};

pub use self::camera::ARROWS;
use self::{keyboard::Keyboard, pointer::Pointer, routing::Routing, touch::Fingers};
use crate::{
    command::{Bindings, Requests},
    editing::{CursorCommand, Editor},
    schedule::Stage,
    ui::{Interface, Panels, Screen},
    view::{BoardView, PointedAt},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(camera::plugin)
        .init_resource::<Pointer>()
        .add_systems(PreUpdate, read_events.in_set(Stage::Input));
}

fn read_events(
    mut events: MessageReader<WindowEvent>,
    (mut keyboard, mut fingers): (Local<Keyboard>, Local<Fingers>),
    (mut pointer, mut pointed, mut screen): (ResMut<Pointer>, ResMut<PointedAt>, ResMut<Screen>),
    (view, editor, panels): (Res<BoardView>, Editor, Res<Panels>),
    (mut interface, mut routing): (Interface, Routing),
    (bindings, mut requests): (Res<Bindings>, ResMut<Requests>),
) {
    let mut owner = interface.key_owner();
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(key) => {
                let binding = keyboard.read(key, &bindings);
                let is_letter = keyboard.types_a_letter(key);
                requests.extend(routing.route(key, binding, is_letter, &mut owner, &mut interface));
            }
            WindowEvent::CursorMoved(moved) => {
                pointed.point = Some(moved.position).filter(|&point| !interface.covers(point));
                // The mouse takes over from the cell cursor once it really moves on the board.
                if pointed.point.is_some() && pointer.position != moved.position {
                    pointed.cursor = None;
                }
                requests.extend(pointer.move_to(moved.position, &view));
            }
            WindowEvent::CursorLeft(_) => pointed.point = None,
            WindowEvent::MouseButtonInput(button) => {
                screen.is_pinch = false;
                requests.extend(pointer.press(button, keyboard.has_shift(), &view, &mut interface));
            }
            WindowEvent::TouchInput(touch) => {
                let is_on_board = !interface.covers(touch.position);
                requests.extend(fingers.read(touch, is_on_board, panels.explain, &view, &editor));
                *screen = Screen { is_touch: true, is_pinch: fingers.is_pinch(), ..*screen };
                // A pattern in hand waits in the middle of the board while no finger is carrying it.
                pointed.point = fingers.pointing_at();
                if pointed.point.is_some() && pointed.cursor.is_some() {
                    requests.add(CursorCommand::Hide);
                }
            }
            // Once the window has lost the keyboard, it will not hear of keys or buttons being
            // released.
            WindowEvent::KeyboardFocusLost(_) => {
                *keyboard = Keyboard::default();
                requests.extend(pointer.release_all());
            }
            _ => {}
        }
    }
}
