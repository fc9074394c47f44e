//! Turns what the player does into commands, in the order it was done.
//!
//! This reads the window's own events rather than `ButtonInput`, which merges two presses in one
//! slow frame and forgets where the pointer was at each.

mod camera;
mod keyboard;
mod pointer;
mod touch;

use bevy::{prelude::*, window::WindowEvent};

pub use self::camera::ARROWS;
use self::{keyboard::Keyboard, pointer::Pointer, touch::Fingers};
use crate::{
    command::{Bindings, Requests},
    controls::Dismiss,
    editing::{EditCommand, Editor},
    files::photo::{PhotoCommand, PhotoDialog},
    schedule::Stage,
    ui::{Interface, Panels, Typeahead, drawer::Pages},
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
    (mut pointer, mut pointed): (ResMut<Pointer>, ResMut<PointedAt>),
    (view, editor, panels, photo): (Res<BoardView>, Editor, Res<Panels>, Res<PhotoDialog>),
    (mut interface, mut typeahead): (Interface, ResMut<Typeahead>),
    (bindings, pages, mut requests): (Res<Bindings>, Res<Pages>, ResMut<Requests>),
) {
    for event in events.read() {
        let command = match event {
            WindowEvent::KeyboardInput(key) => {
                match keyboard.read(key, &bindings) {
                    _ if typeahead.keep(key) || interface.has_keyboard() => None,
                    // A list that is dropped down closes itself on Esc.
                    Some(command) if command == Dismiss && interface.has_popup() => None,
                    Some(command) if command == EditCommand::Place && photo.is_some() => {
                        Some(PhotoCommand::Accept.into())
                    }
                    // The photo's dialog hides the board that the other keys would change.
                    command if photo.is_some() => command.filter(|it| *it == Dismiss),
                    command => command.inspect(|command| {
                        // The very next key of this frame may already be meant for the field.
                        if command.get().is_some_and(|&it| panels.would_take_typing(it, &pages)) {
                            typeahead.begin();
                        }
                    }),
                }
            }
            WindowEvent::CursorMoved(moved) => {
                pointer.move_to(moved.position, &view, &mut interface)
            }
            WindowEvent::MouseButtonInput(button) => {
                pointer.press(button, keyboard.has_shift(), &view, &mut interface)
            }
            WindowEvent::TouchInput(touch) => {
                requests.extend(fingers.read(touch, &mut pointer, &view, &editor, &mut interface));
                None
            }
            // Once the window has lost the keyboard, it will not hear of keys or buttons being
            // released.
            WindowEvent::KeyboardFocusLost(_) => {
                *keyboard = Keyboard::default();
                pointer.release_all()
            }
            _ => None,
        };
        requests.extend(command);
    }
    pointed.0 = pointer.on_board;
}
