//! The mouse. Whoever is under a press, the board or a panel, owns the whole drag.

use bevy::{input::mouse::MouseButtonInput, prelude::*};

use crate::{camera::BoardView, command::Command, toasts::Toasts, ui::Interface};

#[derive(Resource, Default)]
pub struct Pointer {
    /// In logical pixels from the window's top-left corner.
    position: Vec2,
    is_drawing: bool,
    /// The other buttons that went down on the board and are still down.
    panning: Vec<MouseButton>,
}

impl Pointer {
    /// The buttons that may drag the board now.
    pub fn panning(&self) -> &[MouseButton] {
        &self.panning
    }

    pub(super) fn move_to(&mut self, position: Vec2, view: &BoardView) -> Option<Command> {
        self.position = position;
        if !self.is_drawing {
            return None;
        }
        // Zooming out in mid-stroke would otherwise paint lines of any length.
        if view.can_draw() {
            Some(Command::ExtendStroke(view.cell_at(position)))
        } else {
            self.end_stroke()
        }
    }

    pub(super) fn press(
        &mut self,
        input: &MouseButtonInput,
        view: &BoardView,
        interface: &mut Interface,
        toasts: &mut Toasts,
    ) -> Option<Command> {
        match (input.button, input.state.is_pressed()) {
            (MouseButton::Left, false) => return self.end_stroke(),
            (button, false) => self.panning.retain(|&held| held != button),
            _ if interface.covers(self.position) => {}
            (MouseButton::Left, true) if view.can_draw() => {
                self.is_drawing = true;
                return Some(Command::BeginStroke(view.cell_at(self.position)));
            }
            (MouseButton::Left, true) => {
                toasts.inform("Zoom in to draw: the cells are smaller than a pixel.")
            }
            (button @ (MouseButton::Right | MouseButton::Middle), true) => {
                self.panning.push(button)
            }
            _ => {}
        }
        None
    }

    pub(super) fn let_go(&mut self) -> Option<Command> {
        self.panning.clear();
        self.end_stroke()
    }

    fn end_stroke(&mut self) -> Option<Command> {
        std::mem::take(&mut self.is_drawing).then_some(Command::EndStroke)
    }
}
