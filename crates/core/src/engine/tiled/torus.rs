//! The [images](super::seams) of a plain torus, which are copied a word at a time.
//!
//! The band of images is as deep as a step has generations, which is what lets a torus take long
//! steps.

use super::{
    Changes, TileEngine,
    arena::{DIRECTIONS, Slot},
};
use crate::{
    Cell, CellRect, LimitError,
    cells::tile::{TilePos, bit_run, within_tile},
};

impl TileEngine {
    /// Updates the images of what has changed in `slot`.
    pub(super) fn sew_torus(&mut self, slot: Slot, changes: Changes) -> Result<(), LimitError> {
        let grid = self.rule.grid();
        let changed = self.arena.positions[slot as usize].bounds_of(changes.rows, changes.columns);
        let Some(changed) = changed.and_then(|changed| changed.intersection(grid.rect())) else {
            return Ok(());
        };
        let outline = grid.rect().grown(self.stride.generations() as i64);
        let [width, height] = grid.size().map(i64::from);
        for (across, down) in DIRECTIONS {
            if (across, down) == (0, 0) || across != 0 && width == 0 || down != 0 && height == 0 {
                continue;
            }
            let (right, down) = (across * width, down * height);
            let moved = changed.moved_to(changed.corner().offset(right, down));
            let Some(images) = moved.intersection(outline) else { continue };
            for pos in TilePos::covering(images) {
                if let Some(part) = images.intersection(pos.rect()) {
                    self.copy_cells(slot, part.corner().offset(-right, -down), part)?;
                }
            }
        }
        Ok(())
    }

    /// Fills the rectangle `images`, which lies in one tile, from the cells in slot `source` whose
    /// top left is `corner`.
    fn copy_cells(
        &mut self,
        source: Slot,
        corner: Cell,
        images: CellRect,
    ) -> Result<(), LimitError> {
        let (pos, planes) = (TilePos::of(images.corner()), self.arena.planes);
        let (from_column, from_row) = within_tile(corner);
        let (column, row) = within_tile(images.corner());
        let (inside, height) = (bit_run(column, images.width() as usize), images.height() as usize);
        let (mut slot, mut changes) = (self.arena.find(pos), Changes::default());
        for plane in 0..self.sewn_planes() {
            let mut cells = self.arena.cells(source, self.front)[plane].clone();
            let cells = &mut cells.0[from_row..][..height];
            cells.iter_mut().for_each(|cells| *cells = *cells >> from_column << column & inside);
            let slot = match slot {
                Some(slot) => slot,
                None if cells.iter().all(|&cells| cells == 0) => continue,
                None => *slot.insert(self.ensure_room(1).map(|()| self.insert(pos))?),
            };
            let tile = &mut self.arena.buffers[self.front][slot as usize * planes + plane];
            for (row, (old, cells)) in (row..).zip(tile.0[row..].iter_mut().zip(cells)) {
                let difference = *old & inside ^ *cells;
                *old ^= difference;
                changes.add(row, difference);
            }
        }
        if let Some(slot) = slot {
            self.wake_around_images((slot, changes));
        }
        Ok(())
    }
}
