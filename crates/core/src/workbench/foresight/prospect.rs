//! The near future of a small board, worked out as far as it is asked for.

use crate::{
    Cell, CellRect, Deadline, Edit, LimitError, Snapshot, Universe, periodic::small_options,
};

/// The generations from each frame to the next.
pub(super) const STRIDE: usize = 4;

/// A neighbourhood reaches the furthest of these distances at which it has at most so many tiles.
const REACHES: [i64; 4] = [1024, 512, 256, 160];
const MAX_FIRST_TILES: u64 = 64;

/// A board is followed only while it has at most this many tiles.
const MAX_TILES: u64 = 256;

/// A neighbourhood serves for any part within this many cells of its middle.
const SLACK: i64 = 64;

/// What the neighbourhood of a place will do if it is left alone.
pub struct Prospect {
    /// The whole board and the place, until the neighbourhood has been cut out.
    source: Option<Snapshot>,
    around: CellRect,
    is_whole: bool,
    universe: Option<Universe>,
    frames: Vec<Snapshot>,
}

impl Prospect {
    /// Prepares to look at the cells of `board` that are near `place`. That costs nothing yet.
    pub fn new(board: Snapshot, place: Cell) -> Self {
        let around = CellRect::spanning(place, place);
        Self { source: Some(board), around, is_whole: false, universe: None, frames: Vec::new() }
    }

    /// Prepares to look at all of `cells`.
    pub(super) fn of(cells: Snapshot) -> Self {
        Self {
            source: None,
            is_whole: true,
            frames: vec![cells.clone()],
            ..Self::new(cells, Cell::default())
        }
    }

    /// Whether this prospect will also do for a part at `place`.
    pub fn serves(&self, place: Cell) -> bool {
        self.is_whole || self.around.with_margin(SLACK).contains(place)
    }

    /// The live cells of the neighbourhood as it is now.
    pub(super) fn start(&mut self) -> Result<Snapshot, LimitError> {
        if let Some(mut cells) = self.source.take() {
            self.is_whole = cells.tile_count() <= MAX_FIRST_TILES;
            for reach in REACHES {
                if cells.tile_count() > MAX_FIRST_TILES {
                    cells = cells.edited(&Edit::Crop(self.around.with_margin(reach)))?;
                }
            }
            self.frames.push(cells.unmarked()?);
        }
        self.frames.first().cloned().ok_or(LimitError::EditSize)
    }

    /// The frame at `index`, unless the board has grown too large by then.
    pub(super) fn frame(&mut self, index: usize) -> Result<Option<&Snapshot>, LimitError> {
        while let Some(last) = self.frames.last()
            && self.frames.len() <= index
            && last.tile_count() <= MAX_TILES
        {
            let universe = match &mut self.universe {
                Some(universe) => universe,
                none => none.insert(Universe::new(last, small_options())?),
            };
            universe.advance(STRIDE as u64, Deadline::NEVER)?;
            self.frames.push(universe.snapshot());
        }
        Ok(self.frames.get(index).filter(|frame| frame.tile_count() <= MAX_TILES))
    }

    /// The frames that have been worked out.
    pub(super) fn frames(&self) -> &[Snapshot] {
        &self.frames
    }
}

impl std::fmt::Debug for Prospect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Prospect").field("around", &self.around).finish_non_exhaustive()
    }
}
