//! Changing cells by hand: the tools, and what a press on the board does with each.

mod brush;
mod clipboard;
mod commands;
mod cursor;
mod placing;
mod random;
mod selection;
mod stepping;

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use lifelapse_core::{
    Blend, Cell, CellRect, Clip, Edit, LimitError, Moment, Snapshot, Symmetry, Universe,
};

use self::selection::Selected;
pub use self::{
    brush::{Brush, Figure},
    commands::{EditCommand, Tool},
    cursor::CursorCommand,
    placing::{Held, PickedUp, Placing, PutDown},
    random::SoupCommand,
    selection::Selection,
};
use crate::{
    board::{LiveBoard, RunStarted, seek::SeekAsked, timer::SimulationTimer},
    command::{Perform, handled_by},
    schedule::Stage,
    settings::Settings,
    toasts::Toasts,
    view::{BoardView, PointedAt, ViewCommand},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((commands::plugin, cursor::plugin, random::plugin));
    app.init_resource::<Tools>().init_resource::<Gesture>();
    app.init_resource::<Selection>().init_resource::<Placing>();
    app.add_observer(deselect);
    app.add_observer(|_: On<SeekAsked>, mut gesture: ResMut<Gesture>| *gesture = Gesture::None);
    app.add_systems(PreUpdate, hold_the_run.after(Stage::Seek));
    app.add_systems(Update, (selection::follow_undo, selection::note_carried).chain());
    app.add_systems(Update, brush::suit_the_rule);
}

#[derive(Resource)]
pub struct Tools {
    pub tool: Tool,
    pub brush: Brush,
    /// Symmetric strokes are mirrored and turned about the middle of this rectangle.
    pub axes: CellRect,
    pub blend: Blend,
    /// The latest paste, with the moment that it led to, so that it can be made again under another
    /// rule.
    last_paste: Option<(Moment, Vec<Edit>)>,
    /// The moment and rectangle of a cut, until the clipboard has said whether it took the cells.
    pending_cut: Option<(Moment, CellRect)>,
}

impl Default for Tools {
    fn default() -> Self {
        let axes = CellRect::around(Cell::default(), 1, 1);
        let (tool, brush, blend, last_paste, pending_cut) = default();
        Self { tool, brush, axes, blend, last_paste, pending_cut }
    }
}

/// What the press that is under way is doing.
#[derive(Resource, Default)]
pub enum Gesture {
    #[default]
    None,
    Stroke {
        last: Cell,
        state: u8,
    },
    /// A finger's stroke, which is only a picture until it is released.
    Sketch {
        cells: Vec<Cell>,
        last: Cell,
        state: u8,
    },
    /// A line, a rectangle or an ellipse, which is drawn on release.
    Line {
        from: Cell,
        to: Cell,
        state: u8,
    },
    /// A new selection, with the one that comes back if the press is retracted.
    Select {
        anchor: Cell,
        before: Option<Box<Selected>>,
    },
    /// The selection, on its way from one cell to another.
    Move {
        from: Cell,
        to: Cell,
        ghost: Arc<Ghost>,
    },
    Pan,
    Annotate,
}

/// A part of a press with [`Tool::Annotate`].
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum Annotating {
    Press(Cell),
    DragTo(Cell),
    Release,
    Retract,
}

impl Gesture {
    pub fn is_panning(&self) -> bool {
        matches!(self, Self::Pan)
    }
}

/// Cells that hover over the board.
pub struct Ghost {
    pub clip: Clip,
    /// The clip's cells as a universe, which can be sampled for drawing.
    pub universe: Universe,
}

impl Ghost {
    fn new(clip: Clip, settings: &Settings) -> Result<Arc<Self>, LimitError> {
        Ok(Arc::new(Self { universe: Universe::new(clip.cells(), settings.options())?, clip }))
    }
}

/// The state of editing, for others to read.
#[derive(SystemParam)]
pub struct Editor<'w> {
    pub tools: Res<'w, Tools>,
    pub gesture: Res<'w, Gesture>,
    pub selection: Res<'w, Selection>,
    pub placing: Res<'w, Placing>,
}

impl Editor<'_> {
    /// The selected cells, or else all of them.
    pub fn subject(&self, board: &LiveBoard) -> Result<Snapshot, LimitError> {
        Ok(match self.selection.rect() {
            Some(rect) => self.selection.cells(rect, board)?.0.cells().clone(),
            None => board.universe().snapshot(),
        })
    }

    /// How many generations the pattern being placed, or else the selection, has been stepped alone.
    pub fn steps(&self, board: &LiveBoard) -> i64 {
        Option::as_ref(&self.placing).map_or_else(|| self.selection.steps(board), |held| held.steps)
    }

    /// Whether there is a selection or a pattern in hand. The arrows then move that rather than the
    /// camera, and Esc lets go of it.
    pub fn takes_arrows(&self) -> bool {
        self.selection.rect().is_some() || self.placing.is_some()
    }
}

/// All that an edit may need. Each file of this module adds its own operations.
#[derive(SystemParam)]
struct EditorMut<'w, 's> {
    board: ResMut<'w, LiveBoard>,
    tools: ResMut<'w, Tools>,
    gesture: ResMut<'w, Gesture>,
    selection: ResMut<'w, Selection>,
    placing: ResMut<'w, Placing>,
    view: Res<'w, BoardView>,
    pointer: ResMut<'w, PointedAt>,
    timer: ResMut<'w, SimulationTimer>,
    settings: Res<'w, Settings>,
    toasts: ResMut<'w, Toasts>,
    commands: Commands<'w, 's>,
}

type Outcome = anyhow::Result<()>;

handled_by!(EditCommand, on_command);

fn on_command(In(command): In<EditCommand>, mut editor: EditorMut) {
    let Err(limit) = editor.on_command(&command) else { return };
    let text = format!("That cannot be done: {limit}.");
    // Where a board has limits, meeting one is part of the game, so the message does not stay long.
    match editor.board.permissions.filter {
        Some(_) => editor.toasts.inform(text),
        None => editor.toasts.warn(text),
    }
}

impl EditorMut<'_, '_> {
    fn on_command(&mut self, command: &EditCommand) -> Outcome {
        let is_placing = self.placing.is_some();
        if let EditCommand::Press { cell, .. } | EditCommand::Touch(cell) = *command
            && let Some(on_press) = self.board.permissions.on_press.filter(|_| !is_placing)
        {
            self.commands.perform(on_press(cell));
            return Ok(());
        }
        // A press stops the camera from following, so that the cells stay where they are under the
        // pointer.
        if matches!(command, EditCommand::Press { .. } | EditCommand::Touch(_)) {
            self.commands.perform(ViewCommand::HoldStill);
        }
        // Once the board has gone back to its start, a press would miss the cell that was aimed at.
        if self.return_to_start(command)?
            && matches!(command, EditCommand::Press { .. } | EditCommand::Release)
            && !is_placing
        {
            *self.gesture = Gesture::None;
            return Ok(());
        }
        match *command {
            EditCommand::PickUp(ref cells, ref about) => self.pick_up(cells, about, false),
            EditCommand::PickUpPattern(ref pattern) => self.pick_up_pattern(pattern),
            EditCommand::Lift => return self.lift_selection(),
            EditCommand::Pin(ref snapped) => return self.pin(snapped),
            EditCommand::PickUpWords(ref cells, ref about) => self.pick_up(cells, about, true),
            EditCommand::Press { cell, shift } => return self.press(cell, shift),
            EditCommand::Touch(cell) if self.tools.tool == Tool::Draw => self.begin_sketch(cell),
            EditCommand::Touch(cell) => return self.press(cell, false),
            EditCommand::DragTo(cell) => return self.drag_to(cell),
            EditCommand::Release => return self.release(),
            EditCommand::AdoptRule(rule) => return self.adopt_rule(rule),
            EditCommand::Retract => self.retract(),
            EditCommand::ChooseTool(tool) => (self.tools.tool, **self.placing) = (tool, None),
            EditCommand::SetBrush(brush) => self.set_brush(brush),
            EditCommand::PickState => self.pick_state(),
            EditCommand::SetBlend(blend) => self.tools.blend = blend,
            EditCommand::Deselect if is_placing => **self.placing = None,
            EditCommand::Deselect => (*self.gesture, self.selection.rect) = (Gesture::None, None),
            EditCommand::SelectAll => self.select_all(),
            EditCommand::Copy | EditCommand::Cut => return self.copy(*command == EditCommand::Cut),
            EditCommand::ClipboardAnswered(is_copied) => return self.finish_cut(is_copied),
            EditCommand::Place => return self.place(self.pointer.cell(&self.view), false),
            EditCommand::Nudge(..)
            | EditCommand::Turn(_)
            | EditCommand::AdvanceAlone
            | EditCommand::RewindAlone
                if is_placing =>
            {
                return self.change_ghost(command);
            }
            EditCommand::Nudge(..)
            | EditCommand::Turn(_)
            | EditCommand::AdvanceAlone
            | EditCommand::RewindAlone
            | EditCommand::Erase
            | EditCommand::Crop
            | EditCommand::Invert
            | EditCommand::Tile
            | EditCommand::Shrink
            | EditCommand::FillAtRandom => return self.change_selection(command),
        }
        Ok(())
    }

    /// Rewinds a board that is edited only at its start, if `command` would change it. Returns whether
    /// it had to.
    fn return_to_start(&mut self, command: &EditCommand) -> Result<bool, LimitError> {
        use EditCommand::*;
        let is_change = match command {
            Press { .. } => self.tools.tool != Tool::Pan || self.placing.is_some(),
            Release => !matches!(*self.gesture, Gesture::None | Gesture::Pan),
            PickUp(..) | PickUpPattern(_) | PickUpWords(..) | Lift | Invert | Tile | Place
            | Nudge(..) | Turn(_) | AdvanceAlone | RewindAlone | Cut | Erase | Crop
            | FillAtRandom => true,
            _ => false,
        };
        let must_return = is_change
            && self.board.permissions.is_edited_only_at_start
            && self.board.destination().generation() > 0;
        if must_return {
            self.timer.pause();
            self.board.rewind_at_once()?;
        }
        Ok(must_return)
    }

    fn press(&mut self, cell: Cell, shift: bool) -> Outcome {
        match self.tools.tool {
            _ if self.placing.is_some() => self.place(cell, shift),
            Tool::Draw => self.begin_stroke(cell, shift),
            Tool::Select => self.begin_selecting(cell),
            Tool::Annotate => {
                *self.gesture = Gesture::Annotate;
                self.commands.trigger(Annotating::Press(cell));
                Ok(())
            }
            Tool::Pan => {
                *self.gesture = Gesture::Pan;
                Ok(())
            }
        }
    }

    fn drag_to(&mut self, cell: Cell) -> Outcome {
        match &mut *self.gesture {
            Gesture::Stroke { .. } | Gesture::Sketch { .. } => return self.extend_stroke(cell),
            Gesture::Line { to, .. } | Gesture::Move { to, .. } => *to = cell,
            Gesture::Annotate => self.commands.trigger(Annotating::DragTo(cell)),
            // A rectangle begins only once the pointer has left the first cell.
            Gesture::Select { anchor, .. } if *anchor != cell || self.selection.rect.is_some() => {
                let grid = self.board.universe().rule().grid().rect();
                self.selection.rect = CellRect::spanning(*anchor, cell).intersection(grid);
            }
            _ => {}
        }
        Ok(())
    }

    fn release(&mut self) -> Outcome {
        // A quick click begins and ends within one frame. The board does not step in that frame, so
        // that the new cell is seen.
        self.timer.skip_frame();
        match std::mem::take(&mut *self.gesture) {
            Gesture::Sketch { cells, state, .. } => {
                self.board.cancel_seek()?;
                self.board.edit(vec![Edit::Draw(cells, state)])
            }
            Gesture::Line { from, to, state } => {
                let cells = self.tools.figure(from, to);
                self.board.edit(vec![Edit::Draw(cells, state)])
            }
            Gesture::Move { from, to, .. } if from != to => {
                self.change_selection(&EditCommand::Nudge(to.x - from.x, to.y - from.y))
            }
            // A second click on an object takes it in hand.
            Gesture::Move { .. }
                if self.selection.carried().is_some() && self.board.permissions.owner.is_none() =>
            {
                self.lift_selection()
            }
            Gesture::Select { anchor, .. } if self.selection.rect.is_none() => {
                self.select_object(anchor)
            }
            Gesture::Annotate => {
                self.commands.trigger(Annotating::Release);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn retract(&mut self) {
        match std::mem::take(&mut *self.gesture) {
            Gesture::Select { before, .. } => self.selection.restore(before),
            Gesture::Annotate => self.commands.trigger(Annotating::Retract),
            _ => {}
        }
    }

    fn set_brush(&mut self, brush: Brush) {
        let (is_new, axes) = (self.tools.brush.symmetry == Symmetry::None, self.tools.axes);
        if brush.symmetry != self.tools.brush.symmetry {
            let visible = self.view.visible();
            let middle = CellRect::around(visible.centre(), 1, 1);
            let kept = Some(axes).filter(|axes| !is_new && visible.contains(axes.centre()));
            self.tools.axes = self.selection.rect.or(kept).unwrap_or(middle);
        }
        self.tools.brush = brush;
    }
}

fn deselect(_: On<RunStarted>, mut selection: ResMut<Selection>) {
    selection.rect = None;
}

fn hold_the_run(mut timer: ResMut<SimulationTimer>, gesture: Res<Gesture>, tools: Res<Tools>) {
    timer.is_held_by_edit = tools.pending_cut.is_some()
        || !matches!(*gesture, Gesture::None | Gesture::Pan | Gesture::Select { .. });
}
