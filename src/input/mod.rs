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
    command::{Command, EditCommand, Page, PanelCommand, PhotoCommand},
    editing::Editor,
    files::photo::PhotoDialog,
    schedule::Stage,
    ui::{Interface, Panels, Typeahead},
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
    mut commands: MessageWriter<Command>,
) {
    for event in events.read() {
        let command = match event {
            WindowEvent::KeyboardInput(key) => {
                let command = keyboard.read(key);
                match command {
                    _ if typeahead.keep(key) || interface.has_keyboard() => None,
                    // The list that is dropped down closes itself.
                    Some(Command::Panel(PanelCommand::Dismiss)) if interface.has_popup() => None,
                    Some(Command::Edit(EditCommand::Place)) if photo.is_some() => {
                        Some(PhotoCommand::Accept.into())
                    }
                    // The dialog hides the board that the keys would change.
                    _ if photo.is_some() => {
                        command.filter(|it| *it == PanelCommand::Dismiss.into())
                    }
                    Some(Command::Panel(PanelCommand::ToggleDrawer(Page::Library)))
                        if !panels.shows(Page::Library) =>
                    {
                        typeahead.begin();
                        command
                    }
                    Some(Command::Panel(PanelCommand::ToggleWords)) if !panels.words => {
                        typeahead.begin();
                        command
                    }
                    _ => command,
                }
            }
            WindowEvent::CursorMoved(moved) => {
                pointer.move_to(moved.position, &view, &mut interface)
            }
            WindowEvent::MouseButtonInput(button) => {
                pointer.press(button, keyboard.has_shift(), &view, &mut interface)
            }
            WindowEvent::TouchInput(touch) => {
                commands.write_batch(fingers.read(
                    touch,
                    &mut pointer,
                    &view,
                    &editor,
                    &mut interface,
                ));
                None
            }
            // The releases will go to another window.
            WindowEvent::KeyboardFocusLost(_) => {
                *keyboard = Keyboard::default();
                pointer.release_all()
            }
            _ => None,
        };
        commands.write_batch(command);
    }
    pointed.0 = pointer.on_board;
}
