//! Cells lifted off a board, to be moved, turned or put down again.

use super::tree_editor::TreeEditor;
use crate::{
    Cell, CellRect, Deadline, Edit, Grid, LimitError, Options, Orientation, Snapshot, Universe,
};

/// A rectangle and the cells in it. They are on the infinite plane, whatever grid they came from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clip {
    cells: Snapshot,
    frame: CellRect,
}

impl Clip {
    /// All of `snapshot` in the smallest frame, unless it is empty.
    pub fn whole(snapshot: &Snapshot) -> Option<Self> {
        Some(Self { frame: snapshot.bounds()?, cells: snapshot.unbounded() })
    }

    /// The part of `snapshot` that is inside `frame`.
    pub fn cut(snapshot: &Snapshot, frame: CellRect) -> Result<Self, LimitError> {
        let frame = frame.intersection(CellRect::WORLD).ok_or(LimitError::Coordinates)?;
        Ok(Self { cells: snapshot.unbounded().edited(&Edit::Crop(frame))?, frame })
    }

    /// The cells, in their place.
    pub fn cells(&self) -> &Snapshot {
        &self.cells
    }

    /// The rectangle, which is never empty.
    pub fn frame(&self) -> CellRect {
        self.frame
    }

    /// The same, with the frame's top-left corner at `corner`.
    pub fn moved_to(&self, corner: Cell) -> Result<Self, LimitError> {
        self.placed(Orientation::SAME, self.frame.moved_to(corner))
    }

    /// The same, turned or flipped about the frame's middle.
    pub fn turned(&self, orientation: Orientation) -> Result<Self, LimitError> {
        self.placed(orientation, orientation.frame(self.frame))
    }

    fn placed(&self, orientation: Orientation, frame: CellRect) -> Result<Self, LimitError> {
        if !CellRect::WORLD.encloses(frame) {
            return Err(LimitError::Coordinates);
        }
        let (mut editor, root) = TreeEditor::with(&self.cells)?;
        let root = editor.place(root, self.frame, orientation, frame.corner())?;
        Ok(Self { cells: self.cells.with_cells(editor.finish(root)), frame })
    }

    /// One generation on, alone. The frame grows to hold the cells.
    pub fn advanced(&self, options: Options) -> Result<Self, LimitError> {
        debug_assert_eq!(self.cells.rule().grid(), Grid::INFINITE);
        let mut universe = Universe::new(&self.cells, options)?;
        universe.advance(1, Deadline::NEVER)?;
        let cells = universe.snapshot();
        Ok(Self {
            frame: cells.bounds().map_or(self.frame, |bounds| bounds.union(self.frame)),
            cells,
        })
    }
}
