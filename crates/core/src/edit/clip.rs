//! Clips, which are cells copied from a board so that they can be moved, turned and pasted.

use super::tree_editor::TreeEditor;
use crate::{
    Blend, Cell, CellRect, Deadline, Edit, Grid, Lattice, LimitError, Options, Orientation,
    Snapshot, Universe,
};

/// A rectangle, called the *frame*, and the cells in it. The cells are on the infinite plane,
/// whatever grid they were cut from.
///
/// ```
/// use lifelapse_core::{Clip, Orientation, Pattern};
///
/// let row = "3o!".parse::<Pattern>()?.snapshot;
/// let column = Clip::whole(&row).unwrap().turned(Orientation::CLOCKWISE)?;
/// assert_eq!((column.frame().width(), column.frame().height()), (1, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clip {
    cells: Snapshot,
    frame: CellRect,
}

impl Clip {
    /// Makes a clip of all of `snapshot`, framed by its bounding box. Returns `None` if it is
    /// empty.
    pub fn whole(snapshot: &Snapshot) -> Option<Self> {
        Some(Self { frame: snapshot.bounds()?, cells: snapshot.unbounded() })
    }

    /// The part of `snapshot` that is inside `frame`.
    pub fn cut(snapshot: &Snapshot, frame: CellRect) -> Result<Self, LimitError> {
        let frame = frame.intersection(CellRect::WORLD).ok_or(LimitError::Coordinates)?;
        Ok(Self { cells: snapshot.unbounded().edited(&Edit::Crop(frame))?, frame })
    }

    /// The clip's cells, at their place on the board.
    pub fn cells(&self) -> &Snapshot {
        &self.cells
    }

    /// The clip's rectangle, which is never empty.
    pub fn frame(&self) -> CellRect {
        self.frame
    }

    /// Returns the clip moved so that its frame's top-left cell is at `corner`.
    pub fn moved_to(&self, corner: Cell) -> Result<Self, LimitError> {
        self.placed(Orientation::SAME, self.frame.moved_to(corner))
    }

    /// Returns the clip rotated or reflected about the centre of its frame. On hexagons it is
    /// turned as it is drawn, and a quarter turn becomes a sixth of a turn.
    pub fn turned(&self, orientation: Orientation) -> Result<Self, LimitError> {
        match self.cells.rule().lattice() {
            Lattice::Square => self.placed(orientation, orientation.frame(self.frame)),
            Lattice::Hexagonal => self.turned_on_hexagons(orientation),
        }
    }

    /// Returns a clip that fills `frame` with copies of this one, from its top-left corner.
    pub fn tiled(&self, frame: CellRect) -> Result<Self, LimitError> {
        let mut tiled = self.moved_to(frame.corner())?;
        while !tiled.frame.encloses(frame) {
            let CellRect { left, top, right, bottom } = tiled.frame;
            let beside =
                if right < frame.right { Cell::new(right, top) } else { Cell::new(left, bottom) };
            let copy = tiled.moved_to(beside)?;
            tiled.frame = tiled.frame.union(copy.frame);
            tiled.cells = tiled.cells.edited(&Edit::Paste(copy, Blend::Add))?;
        }
        Self::cut(&tiled.cells, frame)
    }

    /// Returns the clip wrapped onto `grid`. Cells beyond a joined edge come in from the other
    /// side, and the frame grows to hold them. It fails if any cell would be lost.
    pub fn wrapped_onto(&self, grid: Grid) -> Result<Self, LimitError> {
        let rect = grid.rect();
        if self.cells.bounds().is_none_or(|bounds| rect.encloses(bounds)) {
            return Ok(self.clone());
        }
        let outside = self.cells.edited(&Edit::Erase(rect))?.cells()?;
        let wrap = |(cell, state)| Some((grid.wrapped(cell)?, state));
        let wrapped: Vec<_> =
            outside.into_iter().map(wrap).collect::<Option<_>>().ok_or(LimitError::Grid)?;
        let wrapped = Self::whole(&Snapshot::from_cells(self.cells.rule(), wrapped)?)
            .ok_or(LimitError::Grid)?;
        let frame =
            self.frame.intersection(rect).map_or(wrapped.frame, |it| it.union(wrapped.frame));
        let inside = self.cells.edited(&Edit::Crop(rect))?;
        let cells = inside.edited(&Edit::Paste(wrapped, Blend::Add))?;
        let is_whole = cells.population() == self.cells.population();
        is_whole.then_some(Self { cells, frame }).ok_or(LimitError::Grid)
    }

    /// Turns a clip of hexagons cell by cell. The new frame has the same centre, so that six turns
    /// bring the cells back.
    fn turned_on_hexagons(&self, orientation: Orientation) -> Result<Self, LimitError> {
        /// The largest clip that is turned, which keeps a turn to about a second.
        const MAX_TILES: u64 = 1 << 12;
        if self.cells.tile_count() > MAX_TILES {
            return Err(LimitError::EditSize);
        }
        let (transform, middle) = (Lattice::Hexagonal.transform(orientation), self.frame.centre());
        let (mut cells, mut half) = (self.cells.cells()?, (0, 0));
        for (cell, _) in &mut cells {
            let (x, y) = transform.of((cell.x - middle.x, cell.y - middle.y));
            *cell = middle.offset(x, y);
            half = (half.0.max(x.abs()), half.1.max(y.abs()));
        }
        let frame =
            CellRect::spanning(middle.offset(-half.0, -half.1), middle.offset(half.0, half.1));
        if !CellRect::WORLD.encloses(frame) {
            return Err(LimitError::Coordinates);
        }
        let cells = Snapshot::from_cells_at(self.cells.rule(), self.cells.generation(), cells)?;
        Ok(Self { cells, frame })
    }

    fn placed(&self, orientation: Orientation, frame: CellRect) -> Result<Self, LimitError> {
        if !CellRect::WORLD.encloses(frame) {
            return Err(LimitError::Coordinates);
        }
        let (mut editor, root) = TreeEditor::with(&self.cells)?;
        let root = editor.place(root, self.frame, orientation, frame.corner())?;
        Ok(Self { cells: self.cells.with_cells(editor.finish(root)), frame })
    }

    /// Returns the clip stepped by one generation, as if nothing else were on the board. The frame
    /// grows to hold the cells.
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
