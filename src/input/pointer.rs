//! The mouse. A drag belongs to whatever was under its press, the board or a panel, until it is
//! released.

use bevy::{input::mouse::MouseButtonInput, prelude::*};

use crate::{command::Command, editing::EditCommand, ui::Interface, view::BoardView};

#[derive(Resource, Default)]
pub struct Pointer {
    /// The pointer's position, in logical pixels from the window's top-left corner.
    pub(super) position: Vec2,
    /// Whether the left button went down on the board and is still down.
    is_pressed: bool,
    /// The right and middle buttons, if they went down on the board and are still down.
    panning: Vec<MouseButton>,
}

impl Pointer {
    /// The buttons that drag the board whatever the tool.
    pub fn panning(&self) -> &[MouseButton] {
        &self.panning
    }

    pub(super) fn move_to(&mut self, position: Vec2, view: &BoardView) -> Option<Command> {
        self.position = position;

        self.is_pressed.then(|| EditCommand::DragTo(view.cell_at(position)).into())
    }

    pub(super) fn press(
        &mut self,
        input: &MouseButtonInput,
        shift: bool,
        view: &BoardView,
        interface: &mut Interface,
    ) -> Option<Command> {
        match (input.button, input.state.is_pressed()) {
            (MouseButton::Left, false) => return self.release(),
            (button, false) => self.panning.retain(|&held| held != button),
            _ if interface.covers(self.position) => {}
            (MouseButton::Left, true) => {
                self.is_pressed = true;
                return Some(
                    EditCommand::Press { cell: view.cell_at(self.position), shift }.into(),
                );
            }
            (button @ (MouseButton::Right | MouseButton::Middle), true) => {
                self.panning.push(button)
            }
            _ => {}
        }
        None
    }

    pub(super) fn release_all(&mut self) -> Option<Command> {
        self.panning.clear();
        self.release()
    }

    fn release(&mut self) -> Option<Command> {
        std::mem::take(&mut self.is_pressed).then_some(EditCommand::Release.into())
    }
}
