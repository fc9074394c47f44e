//! Fingers. One uses the current tool, and two pan and pinch.
//!
//! Two fingers never land at quite the same time, so the first does nothing until it has moved or
//! been lifted, and what it has drawn by the time of the second is taken back.

use bevy::{input::touch::TouchPhase, prelude::*};

use super::Pointer;
use crate::{
    command::Command,
    editing::{EditCommand, Editor, Tool},
    ui::Interface,
    view::{BoardView, ViewCommand},
};

/// A finger that moves less than this many logical pixels is tapping rather than dragging.
const SLOP: f32 = 8.0;

#[derive(Default)]
pub struct Fingers {
    /// The id and position of each of the first two fingers that went down on the board.
    down: Vec<(u64, Vec2)>,
    phase: Phase,
}

#[derive(Clone, Copy, Default)]
enum Phase {
    /// One finger is down, at about this point.
    Waiting(Vec2),
    UsingTool,
    /// The fingers pan and pinch until all of them are lifted.
    #[default]
    MovingView,
}

impl Fingers {
    pub fn read(
        &mut self,
        touch: &TouchInput,
        pointer: &mut Pointer,
        view: &BoardView,
        editor: &Editor,
        interface: &mut Interface,
    ) -> Vec<Command> {
        let (point, index) = (touch.position, self.down.iter().position(|&(id, _)| id == touch.id));
        let press = |point| EditCommand::Press { cell: view.cell_at(point), shift: false }.into();
        let is_placing = editor.placing.is_some();
        if index.is_some() && !matches!(self.phase, Phase::MovingView) {
            pointer.rest_at(point);
        }
        match (touch.phase, index, self.phase) {
            (TouchPhase::Started, ..) if self.down.len() == 2 || interface.covers(point) => {
                Vec::new()
            }
            (TouchPhase::Started, _, phase) => {
                self.down.push((touch.id, point));
                let is_first = self.down.len() == 1;
                self.phase = if is_first { Phase::Waiting(point) } else { Phase::MovingView };
                Vec::from_iter(
                    (!is_first && matches!(phase, Phase::UsingTool))
                        .then_some(EditCommand::Retract.into()),
                )
            }
            (_, None, _) => Vec::new(),

            // A pattern being placed follows the finger, and is put down where that is lifted.
            (TouchPhase::Moved, _, Phase::Waiting(start))
                if is_placing || start.distance(point) < SLOP =>
            {
                self.down[0].1 = if is_placing { point } else { start };
                Vec::new()
            }
            (TouchPhase::Moved, _, Phase::Waiting(start)) if editor.tools.tool != Tool::Pan => {
                (self.phase, self.down[0].1) = (Phase::UsingTool, point);
                vec![press(start), EditCommand::DragTo(view.cell_at(point)).into()]
            }
            (TouchPhase::Moved, _, Phase::UsingTool) => {
                self.down[0].1 = point;
                vec![EditCommand::DragTo(view.cell_at(point)).into()]
            }
            (TouchPhase::Moved, Some(index), _) => {
                let (from, before) = self.spread();
                (self.phase, self.down[index].1) = (Phase::MovingView, point);
                let (to, after) = self.spread();
                vec![ViewCommand::Pinch { from, to, factor: after / before }.into()]
            }

            (ending, Some(index), phase) => {
                let (_, last) = self.down.remove(index);
                self.phase = Phase::MovingView;
                match (ending, phase) {
                    (TouchPhase::Ended, Phase::Waiting(_)) => {
                        vec![press(last), EditCommand::Release.into()]
                    }
                    (TouchPhase::Ended, Phase::UsingTool) => {
                        vec![EditCommand::Release.into()]
                    }
                    (_, Phase::UsingTool) => vec![EditCommand::Retract.into()],
                    _ => Vec::new(),
                }
            }
        }
    }

    /// The point between the fingers, and how far apart they are.
    fn spread(&self) -> (Vec2, f32) {
        match self.down[..] {
            [(_, one), (_, other)] => (one.midpoint(other), one.distance(other).max(SLOP)),
            _ => (self.down.first().map_or(Vec2::ZERO, |finger| finger.1), 1.0),
        }
    }
}
