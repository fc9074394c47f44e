//! Drawing: strokes, lines, rectangles, ellipses and fills, of any width and symmetry.

use std::collections::HashSet;

use bevy::prelude::*;
use lifelapse_core::{
    Cell, Edit, Symmetry, description::state_name, drawing, soup_spec::has_symmetry,
};

use super::{EditorMut, Gesture, Outcome, Tool, Tools};
use crate::board::LiveBoard;

/// What a drag with the brush draws.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Figure {
    /// The pointer's path, or with Shift a straight line.
    #[default]
    Freehand,
    Line,
    Rectangle,
    Ellipse,
    /// All the cells that are joined to the one that is pressed, and are in its state.
    Flood,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    /// The brush's width in cells, up to [`Brush::WIDEST`].
    pub size: u8,
    /// The state that the brush paints, under a rule with more than two.
    pub state: u8,
    pub figure: Figure,
    /// The symmetry of strokes, which random boards have too.
    pub symmetry: Symmetry,
}

impl Default for Brush {
    fn default() -> Self {
        Self { size: 1, state: 1, figure: Figure::Freehand, symmetry: Symmetry::None }
    }
}

impl Brush {
    pub const WIDEST: u8 = 32;

    /// The cells that one touch of the round brush covers, as offsets from the cell that is pointed
    /// at.
    fn dab(self) -> Vec<(i64, i64)> {
        let size = i64::from(self.size);
        let square = (0..size).flat_map(|y| (0..size).map(move |x| (x, y)));
        let is_inside = |&(x, y): &(i64, i64)| {
            (2 * x + 1 - size).pow(2) + (2 * y + 1 - size).pow(2) <= size * size
        };
        square.filter(is_inside).map(|(x, y)| (x - size / 2, y - size / 2)).collect()
    }
}

impl Tools {
    /// The cells that the brush covers between two cells, with their images under its symmetry.
    pub fn cells_along(&self, from: Cell, to: Cell) -> Vec<Cell> {
        self.cells_over(drawing::line(from, to))
    }

    /// The cells of the figure that a drag from one cell to another draws.
    pub fn figure(&self, from: Cell, to: Cell) -> Vec<Cell> {
        match self.brush.figure {
            Figure::Rectangle => self.cells_over(drawing::rectangle(from, to)),
            Figure::Ellipse => self.cells_over(drawing::ellipse(from, to).into_iter()),
            Figure::Freehand | Figure::Line | Figure::Flood => self.cells_along(from, to),
        }
    }

    /// Each cell of `path` must touch the one before.
    fn cells_over(&self, path: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let (dab, mut seen) = (self.brush.dab(), HashSet::new());
        // After the first touch, only the brush's rim can cover new cells.
        let is_rim = |&(x, y): &(i64, i64)| {
            [(-1, -1), (-1, 1), (1, -1), (1, 1)]
                .iter()
                .any(|(dx, dy)| !dab.contains(&(x + dx, y + dy)))
        };
        let rim: Vec<_> = dab.iter().copied().filter(is_rim).collect();
        let covered = path.enumerate().flat_map(|(index, cell)| {
            (if index == 0 { &dab } else { &rim }).iter().map(move |&(x, y)| cell.offset(x, y))
        });
        let covered = covered.filter(|&cell| seen.insert(cell));
        covered.flat_map(|cell| self.brush.symmetry.images(cell, self.axes)).collect()
    }

    fn line(&self, from: Cell, to: Cell, state: u8) -> Vec<Edit> {
        vec![Edit::Draw(self.cells_along(from, to), state)]
    }
}

/// The brush keeps only a state and a symmetry that the board's rule has.
pub(super) fn suit_the_rule(board: Res<LiveBoard>, mut tools: ResMut<Tools>) {
    let rule = board.universe().rule();
    if u16::from(tools.brush.state) >= rule.states() {
        tools.brush.state = 1;
    }
    if !has_symmetry(rule.lattice(), tools.brush.symmetry) {
        tools.brush.symmetry = Symmetry::None;
    }
}

impl EditorMut<'_, '_> {
    pub(super) fn pick_state(&mut self) {
        let universe = self.board.universe();
        match universe.state(self.pointer.cell(&self.view)) {
            0 => self.toasts.inform("Point at a cell, and press K to draw in its state."),
            state => {
                (self.tools.brush.state, self.tools.tool) = (state, Tool::Draw);
                self.toasts.inform(format!(
                    "The brush now draws in state {}.",
                    state_name(universe.rule(), state)
                ));
            }
        }
    }

    /// The state that a stroke from `cell` paints, unless the cells are too small to draw on.
    fn ink_at(&mut self, cell: Cell) -> Option<u8> {
        if !self.view.can_draw() {
            self.toasts.inform("Zoom in to draw: the cells are smaller than a pixel.");
            return None;
        }
        let universe = self.board.universe();
        let ink = self.tools.brush.state.min((universe.rule().states() - 1) as u8);
        Some(if universe.state(cell) == ink { 0 } else { ink })
    }

    pub(super) fn begin_sketch(&mut self, cell: Cell) {
        let Some(state) = self.ink_at(cell) else { return };
        *self.gesture = match self.tools.brush.figure {
            Figure::Freehand => {
                Gesture::Sketch { cells: self.tools.cells_along(cell, cell), last: cell, state }
            }
            Figure::Flood => Gesture::None,
            _ => Gesture::Line { from: cell, to: cell, state },
        };
    }

    pub(super) fn begin_stroke(&mut self, cell: Cell, shift: bool) -> Outcome {
        self.board.cancel_seek()?;
        let Some(state) = self.ink_at(cell) else { return Ok(()) };
        if self.tools.brush.figure == Figure::Flood {
            return self.flood(cell, state);
        } else if shift || self.tools.brush.figure != Figure::Freehand {
            *self.gesture = Gesture::Line { from: cell, to: cell, state };
            return Ok(());
        }
        self.board.edit(self.tools.line(cell, cell, state))?;
        *self.gesture = Gesture::Stroke { last: cell, state };
        Ok(())
    }

    /// A fill stays inside the selection if it starts there, and otherwise inside the view.
    fn flood(&mut self, cell: Cell, state: u8) -> Outcome {
        let limit =
            self.selection.rect.filter(|it| it.contains(cell)).unwrap_or(self.view.visible());
        let universe = self.board.universe();
        let Some(limit) = limit.intersection(universe.rule().grid().rect()) else { return Ok(()) };
        let cells = drawing::flood(universe, cell, limit)?.into_iter();
        let cells = cells.flat_map(|cell| self.tools.brush.symmetry.images(cell, self.tools.axes));
        let fill = Edit::Draw(cells.collect(), state);
        self.board.edit(vec![fill])
    }

    pub(super) fn extend_stroke(&mut self, cell: Cell) -> Outcome {
        match *self.gesture {
            // Zooming out in mid-stroke would otherwise paint lines of any length.
            _ if !self.view.can_draw() => *self.gesture = Gesture::None,
            Gesture::Stroke { last, state } if last != cell => {
                *self.gesture = Gesture::Stroke { last: cell, state };
                self.board.amend(self.tools.line(last, cell, state))?;
            }
            Gesture::Sketch { ref mut cells, ref mut last, .. } if *last != cell => {
                // A cell is listed once, so that it counts once against a board's limit.
                let known = HashSet::<&Cell>::from_iter(&*cells);
                let mut new = self.tools.cells_along(std::mem::replace(last, cell), cell);
                new.retain(|cell| !known.contains(cell));
                cells.extend(new);
            }
            _ => {}
        }
        Ok(())
    }
}
