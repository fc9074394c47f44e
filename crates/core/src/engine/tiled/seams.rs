//! Joined edges. Each cell along one has a copy, its *image*, just beyond the edge that it meets.
//!
//! The kernel reads images as it does any neighbour, and never writes outside the grid. Before a
//! step, the images of the cells that have changed are brought up to date. A longer-range rule has
//! none, and reads across the edge.

use std::mem;

use super::{
    Changes, TileEngine,
    arena::{Slot, VOID},
};
use crate::{
    Cell, CellRect, LimitError, Topology,
    cells::tile::{TilePos, planes_of, set_bits, state_at, within_tile},
    engine::kernel::Program,
    rule::Side,
};

impl TileEngine {
    pub(super) fn has_seams(&self) -> bool {
        self.rule.grid().topology() != Topology::Plane && !self.rule.is_long_range()
    }

    /// Whether a change in `slot` may be along a joined edge.
    pub(super) fn is_on_seam(&self, slot: Slot) -> bool {
        let tile = self.arena.positions[slot as usize].rect();
        self.arena.edge.is_some_and(|edge| {
            tile.left <= edge.left
                || tile.top <= edge.top
                || tile.right >= edge.right
                || tile.bottom >= edge.bottom
        })
    }

    /// Updates the images in the front buffer. If that fails it can be tried again.
    pub(super) fn sew(&mut self) -> Result<(), LimitError> {
        let grid = self.rule.grid();
        let (edge, [width, height]) = (grid.rect(), grid.size());
        // Birth and survival look only at the first.
        let planes = if let Program::Bits(_) = self.kernel.program { 1 } else { self.arena.planes };
        let mut latest = (VOID, Changes::default());
        for index in 0..self.current.unsewn.len() {
            let (slot, Changes { rows, columns }) = self.current.unsewn[index];
            let tile = self.arena.positions[slot as usize].rect();
            let lines = [
                (Side::Top, edge.top - tile.top, rows, columns, height),
                (Side::Bottom, edge.bottom - 1 - tile.top, rows, columns, height),
                (Side::Left, edge.left - tile.left, columns, rows, width),
                (Side::Right, edge.right - 1 - tile.left, columns, rows, width),
            ];
            for (side, line, changed_lines, changed_along, length) in lines {
                if length == 0 || !(0..64).contains(&line) || changed_lines >> line & 1 == 0 {
                    continue;
                }
                for along in set_bits(changed_along).map(|bit| bit as i64) {
                    let (x, y) = if matches!(side, Side::Top | Side::Bottom) {
                        (along, line)
                    } else {
                        (line, along)
                    };
                    let cell = Cell::new(tile.left + x, tile.top + y);
                    let state = state_at(&self.arena.cells(slot, self.front)[..planes], cell);
                    self.set_image(grid.image(cell, side), state, planes, &mut latest)?;
                }
            }
        }
        if width > 0 && height > 0 {
            let CellRect { left, top, right, bottom } = edge;
            for (x, y) in
                [(left - 1, top - 1), (right, top - 1), (left - 1, bottom), (right, bottom)]
            {
                let corner = Cell::new(x, y);
                self.set_image(corner, self.state(grid.source(corner)), planes, &mut latest)?;
            }
        }
        self.wake_around_images(latest);
        self.current.unsewn.clear();
        Ok(())
    }

    /// `latest` is the slot of the image before, which is most often this one's too, with the
    /// changes there that have woken nothing yet.
    #[inline(always)]
    fn set_image(
        &mut self,
        image: Cell,
        state: u8,
        planes: usize,
        latest: &mut (Slot, Changes),
    ) -> Result<(), LimitError> {
        let pos = TilePos::of(image);
        if latest.0 == VOID || self.arena.positions[latest.0 as usize] != pos {
            self.wake_around_images(mem::take(latest));
            latest.0 = match self.arena.find(pos) {
                Some(slot) => slot,
                None if state == 0 => return Ok(()),
                None => self.ensure_room(1).map(|()| self.insert(pos))?,
            };
        }
        let (column, row) = within_tile(image);
        let tiles = &mut self.arena.buffers[self.front][latest.0 as usize * self.arena.planes..];
        for (plane, tile) in tiles[..planes].iter_mut().enumerate() {
            let differs = (tile.0[row] >> column ^ u64::from(planes_of(state) >> plane)) & 1;
            tile.0[row] ^= differs << column;
            latest.1.rows |= differs << row;
            latest.1.columns |= differs << column;
        }
        Ok(())
    }

    fn wake_around_images(&mut self, (slot, changes): (Slot, Changes)) {
        self.current.wake_around(&self.arena, slot, self.stride.spread(changes));
    }
}
