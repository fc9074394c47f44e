//! The selected rectangle, and what can be done to its cells.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;
use lifelapse_core::{Blend, Cell, CellRect, Clip, Edit, Grid, LimitError, Moment, Snapshot, Soup};

use super::{EditCommand, EditorMut, Gesture, Ghost, Outcome, stepping::stepped};
use crate::{board::LiveBoard, platform::new_seed, settings::Settings};

/// How many positions of the selection are remembered, so that undo can move the rectangle back.
const MAX_TRAIL: usize = 1024;

/// How many moves remember which cells they carried, for undo. Each holds a copy of those cells.
const MAX_LIFTED: usize = 128;

/// A click picks an object that is within this many logical pixels, and at most this many cells.
const PICKING_REACH: (f32, i64) = (12.0, 6);

#[derive(Resource, Default)]
pub struct Selection {
    pub(super) rect: Option<CellRect>,
    /// The cells that each recent move carried, with the latest last. Undo may return to an earlier
    /// one.
    lifted: VecDeque<Lifted>,
    /// The cells that are being carried, ready for drawing, with the moment that they belong to.
    carried: Option<(Moment, Arc<Ghost>)>,
    /// The rectangle before and after each change that moved it.
    trail: VecDeque<(Moment, CellRect)>,
    /// The board's moment when `follow_undo` last looked. It is kept here so that it waits with its
    /// board, since coming back from another board would otherwise look like an undo.
    followed: Option<Moment>,
}

/// The selection's own cells, and those that it has been moved over, so that it can move on without
/// taking them along.
struct Lifted {
    /// The moment of the board that this describes.
    moment: Moment,
    clip: Clip,
    /// The cells that the selection covers. Their frame holds all of the selection's cells,
    /// including those that have crossed a joined edge.
    beneath: Option<Clip>,
    /// The generations that the selection has been stepped alone.
    steps: i64,
}

/// A selection that has been put aside: its rectangle, and the cells that it was carrying.
pub struct Selected(CellRect, VecDeque<Lifted>);

impl Selection {
    /// Selects `rect` afresh, and returns the selection that this replaces.
    pub(super) fn start(&mut self, rect: Option<CellRect>) -> Option<Box<Selected>> {
        let lifted = std::mem::take(&mut self.lifted);
        std::mem::replace(&mut self.rect, rect).map(|old| Selected(old, lifted).into())
    }

    pub(super) fn restore(&mut self, selected: Option<Box<Selected>>) {
        self.rect = selected.as_ref().map(|selected| selected.0);
        self.lifted = selected.map(|selected| selected.1).unwrap_or_default();
    }

    pub fn rect(&self) -> Option<CellRect> {
        self.rect
    }

    /// The selection's own cells, once it has been moved.
    pub fn carried(&self) -> Option<&Arc<Ghost>> {
        self.carried.as_ref().map(|(_, ghost)| ghost)
    }

    pub(super) fn steps(&self, board: &LiveBoard) -> i64 {
        self.lifted_at(board.moment()).map_or(0, |lifted| lifted.steps)
    }

    fn lifted_at(&self, moment: Moment) -> Option<&Lifted> {
        let mut all = self.lifted.iter();
        all.rfind(|lifted| (lifted.moment, Some(lifted.clip.frame())) == (moment, self.rect))
    }

    /// The selected cells, and any that they cover.
    pub(super) fn cells(
        &self,
        rect: CellRect,
        board: &LiveBoard,
    ) -> Result<(Clip, Option<Clip>), LimitError> {
        Ok(match self.lifted_at(board.moment()) {
            Some(lifted) => (lifted.clip.clone(), lifted.beneath.clone()),
            None => (Clip::cut(&board.universe().snapshot(), rect)?, None),
        })
    }
}

impl EditorMut<'_, '_> {
    pub(super) fn select_all(&mut self) {
        self.board.stop_seeking(&mut self.toasts);
        self.selection.lifted.clear();
        self.selection.rect = self.board.universe().snapshot().bounds();
        if self.selection.rect.is_none() {
            self.toasts.inform("There is nothing to select.");
        }
    }

    pub(super) fn begin_selecting(&mut self, cell: Cell) -> Outcome {
        *self.gesture = match self.selection.rect.filter(|rect| rect.contains(cell)) {
            Some(rect) => {
                let ghost = Ghost::new(self.lift(rect)?.0, &self.settings)?;
                Gesture::Move { from: cell, to: cell, ghost }
            }
            None => Gesture::Select { anchor: cell, before: self.selection.start(None) },
        };
        Ok(())
    }

    /// Selects the object that is nearest to `cell`, if one is near, without what lies around it.
    pub(super) fn select_object(&mut self, cell: Cell) -> Outcome {
        let reach = ((PICKING_REACH.0 / self.view.cell_width()).ceil() as i64).min(PICKING_REACH.1);
        let (universe, near) =
            (self.board.universe(), CellRect::spanning(cell, cell).with_margin(reach));
        let alive = near.cells().filter(|&it| universe.state(it) != 0);
        let nearest = alive.min_by_key(|it| (it.x - cell.x).pow(2) + (it.y - cell.y).pow(2));
        let Some(nearest) = nearest.filter(|_| !self.board.is_seeking()) else { return Ok(()) };
        let cells = universe.snapshot();
        let Some(object) = cells.object_at(nearest)?.as_ref().and_then(Clip::whole) else {
            return Ok(());
        };
        let others = cells
            .edited(&Edit::Crop(object.frame()))?
            .edited(&Edit::Paste(object.clone(), Blend::Xor))?;
        let beneath = Clip::cut(&others, object.frame())?;
        self.timer.pause();
        self.select_pasted(object, beneath, 0);
        Ok(())
    }

    pub(super) fn lift_selection(&mut self) -> Outcome {
        let Some(rect) = self.selection.rect else {
            self.toasts.inform("Select something first: press S, and click it.");
            return Ok(());
        };
        let (clip, beneath) = self.lift(rect)?;
        let (cells, removal) = (clip.cells().clone(), taking_away(rect, beneath));
        self.pick_up_from_the_board(&cells, removal);
        Ok(())
    }

    pub(super) fn lift(&mut self, rect: CellRect) -> Result<(Clip, Option<Clip>), LimitError> {
        self.board.cancel_seek()?;
        self.selection.cells(rect, &self.board)
    }

    pub(super) fn change_selection(&mut self, command: &EditCommand) -> Outcome {
        use EditCommand::{
            AdvanceAlone, Crop, Erase, Invert, Nudge, RewindAlone, Shrink, Tile, Turn,
        };
        let Some(rect) = self.selection.rect else {
            if !matches!(command, Nudge(..)) {
                let all = crate::command::key_names("Ctrl+A");
                self.toasts.inform(format!("Select something first: press S and drag, or {all}."));
            }
            return Ok(());
        };
        let (clip, beneath) = self.lift(rect)?;
        let (changed, steps) = match *command {
            Nudge(right, down) => (clip.moved_to(rect.corner().offset(right, down))?, 0),
            Turn(orientation) => (clip.turned(orientation)?, 0),
            AdvanceAlone | RewindAlone => stepped(&clip, command, self.settings.options())?,
            Erase if clip.cells().bounds().is_none() && beneath.is_none() => return Ok(()),
            Erase => return self.board.edit(taking_away(rect, beneath)),
            Crop => {
                // Cells that have crossed a joined edge are selected too, though outside the rectangle.
                let on_board = clip.wrapped_onto(self.board.universe().rule().grid())?;
                let crossed =
                    (on_board.frame() != rect).then_some(Edit::Paste(on_board, Blend::Add));
                return self.board.edit([Edit::Crop(rect)].into_iter().chain(crossed).collect());
            }
            Invert => {
                let (rule, state) = (clip.cells().rule(), self.tools.brush.state);
                let dot = Snapshot::from_cells(rule, [(rect.corner(), state)])?;
                let full = Clip::cut(&dot, CellRect::spanning(rect.corner(), rect.corner()))?
                    .tiled(rect)?;
                return self.board.edit(vec![Edit::Paste(full, Blend::Xor)]);
            }
            Tile | Shrink => {
                let Some(bounds) = clip.cells().bounds() else {
                    self.toasts.inform("There are no live cells in the selection.");
                    return Ok(());
                };
                if *command == Shrink {
                    self.selection.start(Some(bounds));
                    return Ok(());
                }
                let unit =
                    Clip::cut(clip.cells(), CellRect { left: rect.left, top: rect.top, ..bounds })?;
                return self.board.edit(vec![Edit::Paste(unit.tiled(rect)?, Blend::Add)]);
            }
            _ => return self.fill_at_random(rect),
        };
        self.put_down(rect, beneath, changed, self.selection.steps(&self.board) + steps)
    }

    /// Replaces what was lifted from `rect` with `clip`, which becomes the selection.
    fn put_down(
        &mut self,
        rect: CellRect,
        beneath: Option<Clip>,
        clip: Clip,
        steps: i64,
    ) -> Outcome {
        let grid = self.board.universe().rule().grid();
        let on_board = clip.wrapped_onto(grid)?;
        // Once the rectangle has wholly left the grid, it follows its cells to the other side.
        let clip = match clip.frame().intersection(grid.rect()) {
            Some(_) => clip,
            None => Clip::whole(on_board.cells()).ok_or(LimitError::Grid)?,
        };
        let footprint = on_board.frame().union(clip.frame());

        let mut edits = taking_away(rect, beneath);
        let around = Clip::cut(&self.board.universe().snapshot(), footprint)?;
        let covered =
            edits.iter().try_fold(around.cells().clone(), |cells, edit| cells.edited(edit))?;
        let beneath = Clip::cut(&covered, footprint)?;

        let before = self.board.moment();
        edits.push(Edit::Paste(on_board, Blend::Add));
        self.board.edit(edits)?;

        let (moment, selection) = (self.board.moment(), &mut *self.selection);
        selection.trail.extend([(before, rect), (moment, clip.frame())]);
        selection.trail.drain(..selection.trail.len().saturating_sub(MAX_TRAIL));
        selection.rect = Some(clip.frame());
        let is_needed = |it: &Clip| it.cells().bounds().is_some() || it.frame() != clip.frame();
        let beneath = Some(beneath).filter(is_needed);
        selection.lifted.push_back(Lifted { moment, clip, beneath, steps });
        selection.lifted.drain(..selection.lifted.len().saturating_sub(MAX_LIFTED));
        Ok(())
    }

    /// Makes `clip`, which has just been pasted over `beneath`, the selection.
    pub(super) fn select_pasted(&mut self, clip: Clip, beneath: Clip, steps: i64) {
        let beneath = Some(beneath).filter(|beneath| beneath.cells().bounds().is_some());
        self.selection.rect = Some(clip.frame());
        self.selection.lifted =
            [Lifted { moment: self.board.moment(), clip, beneath, steps }].into();
    }

    fn fill_at_random(&mut self, rect: CellRect) -> Outcome {
        let (seed, rule) = (new_seed(), self.board.universe().rule().with_grid(Grid::INFINITE));
        let soup =
            Soup::new(rect, self.settings.density, seed).with_symmetry(self.tools.brush.symmetry);
        let clip = Clip::cut(&soup.generate(rule)?, rect)?;
        self.board.edit(vec![Edit::Paste(clip, Blend::Overwrite)])?;
        let (width, height) = (rect.width(), rect.height());
        self.toasts.inform(format!("The {width} × {height} cells were filled from seed {seed}."));
        Ok(())
    }
}

/// The edits that take the selection in `rect` away, and leave the cells that were `beneath` it.
fn taking_away(rect: CellRect, beneath: Option<Clip>) -> Vec<Edit> {
    let rect = beneath.as_ref().map_or(rect, Clip::frame);
    let restored = beneath.map(|beneath| Edit::Paste(beneath, Blend::Add));
    [Edit::Erase(rect)].into_iter().chain(restored).collect()
}

pub(super) fn note_carried(
    board: Res<LiveBoard>,
    settings: Res<Settings>,
    mut selection: ResMut<Selection>,
) {
    let known = selection.carried.take().filter(|(moment, _)| *moment == board.moment());
    selection.carried = selection.lifted_at(board.moment()).and_then(|lifted| {
        known.or_else(|| Some((lifted.moment, Ghost::new(lifted.clip.clone(), &settings).ok()?)))
    });
}

/// When a move or a turn is undone or redone, the rectangle goes with its cells.
pub(super) fn follow_undo(board: Res<LiveBoard>, mut selection: ResMut<Selection>) {
    let moment = board.destination();
    if selection.followed.replace(moment) != Some(moment) && selection.rect.is_some() {
        let known = selection.trail.iter().rfind(|(then, _)| *then == moment);
        selection.rect = known.map(|&(_, rect)| rect).or(selection.rect);
    }
}
