//! The cell cursor, with which the keyboard does what a pointer does.

use bevy::{input::keyboard::Key, prelude::*};
use lifelapse_core::{Cell, CellRect};

use super::{EditCommand, Placing, Selection, Tool, Tools};
use crate::{
    board::{LiveBoard, OtherRunShown},
    command::{AddBindings, Group, Perform, Shortcut::*, bind, handled_by},
    view::{BoardView, PointedAt, ViewCommand, camera::update_view},
};

/// How far an arrow moves the cursor while cells are under a pixel, in logical pixels.
const FAR_STRIDE: f32 = 8.0;

pub fn plugin(app: &mut App) {
    use CursorCommand::*;
    const SELECT: &str = "Select cells from the cursor";
    let keys = [
        bind(
            Press,
            &[Named(Key::Enter)],
            "Show the cell cursor; flip its cell, or put a pattern down",
        ),
        bind(Select(-1, 0), &[Shift(&Named(Key::ArrowLeft))], SELECT).repeating(),
        bind(Select(1, 0), &[Shift(&Named(Key::ArrowRight))], SELECT).repeating(),
        bind(Select(0, -1), &[Shift(&Named(Key::ArrowUp))], SELECT).repeating(),
        bind(Select(0, 1), &[Shift(&Named(Key::ArrowDown))], SELECT).repeating(),
    ];
    app.add_bindings(Group::Tools, keys);
    app.add_observer(
        |_: On<OtherRunShown>, mut pointed: ResMut<PointedAt>, board: Res<LiveBoard>| {
            pointed.home = board.permissions.frame_for_parts.or(board.scene).map(CellRect::centre);
            // The cursor's place means nothing on another feature's board.
            pointed.cursor = pointed.cursor.map(|cell| pointed.home.unwrap_or(cell));
        },
    );
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CursorCommand {
    /// Show the cursor where it was if that is in view, or else in the middle of the board.
    Show,
    Hide,
    PointAt(Cell),
    /// Move the selection by this much if there is one, and otherwise the cursor.
    Move(i64, i64),
    /// Move the cursor, and stretch the selection to it.
    Select(i64, i64),
    /// Put down what is in hand or selected. With neither, show the cursor or flip its cell.
    Press,
}

handled_by!(CursorCommand, on_command);

fn on_command(
    In(command): In<CursorCommand>,
    (mut pointed, view, board): (ResMut<PointedAt>, Res<BoardView>, Res<LiveBoard>),
    (mut selection, placing, tools): (ResMut<Selection>, Res<Placing>, Res<Tools>),
    mut commands: Commands,
) {
    let in_view = pointed.cursor.filter(|&cell| view.visible().contains(cell));
    let here = in_view.unwrap_or(pointed.start(&view));
    let grid = board.universe().rule().grid().rect();
    // A step of less than a pixel would seem to do nothing.
    let stride = if view.can_draw() { 1 } else { (FAR_STRIDE / view.cell_width()) as i64 };
    let moved = |right: i64, down: i64| {
        let Cell { x, y } = here.offset(right * stride, down * stride);
        Cell::new(x.clamp(grid.left, grid.right - 1), y.clamp(grid.top, grid.bottom - 1))
    };
    let cell = match command {
        CursorCommand::Hide => return pointed.cursor = None,
        CursorCommand::PointAt(cell) => return pointed.cursor = Some(cell),
        CursorCommand::Press if placing.is_some() => return commands.perform(EditCommand::Place),
        CursorCommand::Press if selection.rect.is_some() => {
            return commands.perform(EditCommand::Deselect);
        }
        CursorCommand::Press if in_view.is_some() => {
            if tools.tool != Tool::Draw {
                commands.perform(EditCommand::ChooseTool(Tool::Draw));
            }
            commands.perform(EditCommand::Press { cell: here, shift: false });
            return commands.perform(EditCommand::Release);
        }
        CursorCommand::Show | CursorCommand::Press => moved(0, 0),
        CursorCommand::Move(right, down) | CursorCommand::Select(right, down)
            if placing.is_some() && pointed.cursor.is_none() =>
        {
            return commands.perform(EditCommand::Nudge(right, down));
        }
        CursorCommand::Move(right, down) if placing.is_none() && selection.rect.is_some() => {
            return commands.perform(EditCommand::Nudge(right, down));
        }
        // With no cursor the arrows pan, which the camera does for as long as they are held.
        CursorCommand::Move(..) if pointed.cursor.is_none() => return,
        CursorCommand::Move(right, down) => moved(right, down),
        CursorCommand::Select(right, down) if placing.is_some() => moved(right, down),
        CursorCommand::Select(right, down) => {
            let anchor = selection.rect.map_or(here, |rect| opposite_corner(rect, here));
            selection.start(CellRect::spanning(anchor, moved(right, down)).intersection(grid));
            moved(right, down)
        }
    };
    pointed.cursor = Some(cell);
    commands.perform(ViewCommand::HoldStill);
    commands.perform(ViewCommand::Reveal(cell));
    // The next key of this frame must find the view where this one has left it.
    commands.run_system_cached(update_view);
}

/// The cell in the corner of `rect` that is furthest from `cell`.
fn opposite_corner(rect: CellRect, cell: Cell) -> Cell {
    let furthest = |first: i64, last: i64, from: i64| {
        if from.abs_diff(first) > from.abs_diff(last) { first } else { last }
    };
    Cell::new(
        furthest(rect.left, rect.right - 1, cell.x),
        furthest(rect.top, rect.bottom - 1, cell.y),
    )
}
