//! Fingers. One uses the current tool, and two pan and pinch.
//!
//! Two fingers never land at quite the same time, so nothing that one finger does reaches the board
//! before it is lifted. A second finger, even one on a panel, takes it all back.

use bevy::{input::touch::TouchPhase, prelude::*};

use crate::{
    command::Command,
    editing::{CursorCommand, EditCommand, Editor, Tool},
    view::{BoardView, ViewCommand},
};

/// A finger that moves less than this many logical pixels is tapping rather than dragging.
const SLOP: f32 = 8.0;

#[derive(Default)]
pub struct Fingers {
    /// The id and position of each of the first two fingers that are down.
    down: Vec<(u64, Vec2)>,
    phase: Phase,
    /// Whether a second finger has landed since the first did.
    is_pinch: bool,
}

#[derive(Clone, Copy, Default)]
enum Phase {
    /// One finger is on the board, at about this point.
    Waiting(Vec2),
    UsingTool,
    /// The fingers pan and pinch until all of them are lifted.
    MovingView,
    /// No finger has landed on the board.
    #[default]
    Elsewhere,
}

impl Fingers {
    pub fn is_pinch(&self) -> bool {
        self.is_pinch
    }

    /// Where a finger that is working on the board is.
    pub fn pointing_at(&self) -> Option<Vec2> {
        let is_working = matches!(self.phase, Phase::Waiting(_) | Phase::UsingTool);
        self.down.first().filter(|_| is_working).map(|&(_, point)| point)
    }

    /// While `is_explaining`, one finger asks about cells and changes none.
    pub fn read(
        &mut self,
        touch: &TouchInput,
        is_on_board: bool,
        is_explaining: bool,
        view: &BoardView,
        editor: &Editor,
    ) -> Vec<Command> {
        let (point, index) = (touch.position, self.down.iter().position(|&(id, _)| id == touch.id));
        let is_placing = editor.placing.is_some();
        let is_pointing = is_placing || (is_explaining && editor.tools.tool == Tool::Draw);
        match (touch.phase, index, self.phase) {
            (TouchPhase::Started, ..) if self.down.len() == 2 => Vec::new(),
            (TouchPhase::Started, _, phase) => {
                self.down.push((touch.id, point));
                self.is_pinch = self.down.len() == 2;
                self.phase = match (self.is_pinch, is_on_board, phase) {
                    (false, true, _) => Phase::Waiting(point),
                    (false, false, _) | (true, false, Phase::Elsewhere) => Phase::Elsewhere,
                    (true, ..) => Phase::MovingView,
                };
                Vec::from_iter(
                    matches!(phase, Phase::UsingTool).then_some(EditCommand::Retract.into()),
                )
            }
            (_, None, _) => Vec::new(),

            (TouchPhase::Moved, Some(index), Phase::Elsewhere) => {
                self.down[index].1 = point;
                Vec::new()
            }
            // A pattern in hand, or the question, follows the finger to where that is lifted.
            (TouchPhase::Moved, _, Phase::Waiting(start))
                if is_pointing || start.distance(point) < SLOP =>
            {
                self.down[0].1 = if is_pointing { point } else { start };
                Vec::new()
            }
            (TouchPhase::Moved, _, Phase::Waiting(start)) if editor.tools.tool != Tool::Pan => {
                (self.phase, self.down[0].1) = (Phase::UsingTool, point);
                vec![
                    EditCommand::Touch(view.cell_at(start)).into(),
                    EditCommand::DragTo(view.cell_at(point)).into(),
                ]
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
                let cell = view.cell_at(self.down.remove(index).1);
                self.phase = if self.down.is_empty() { Phase::Elsewhere } else { phase };
                match (ending, phase) {
                    (TouchPhase::Ended, Phase::Waiting(_)) if is_explaining && !is_placing => {
                        vec![CursorCommand::PointAt(cell).into()]
                    }
                    (TouchPhase::Ended, Phase::Waiting(_)) => {
                        vec![
                            EditCommand::Press { cell, shift: false }.into(),
                            EditCommand::Release.into(),
                        ]
                    }
                    (TouchPhase::Ended, Phase::UsingTool) => vec![EditCommand::Release.into()],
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
