//! The joined edges of a bounded grid. Each cell along such an edge has a ghost copy, called its
//! *image*, just beyond the edge that it is joined to.
//!
//! The kernel reads images as it does any neighbour, and never writes outside the grid. Before a
//! step, the images of the cells that have changed are brought up to date, which is called
//! *sewing*. A longer-range rule has no images, and reads across the edge instead.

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
        let reach =
            self.arena.positions[slot as usize].rect().grown(self.stride.generations() as i64);
        self.arena.edge.is_some_and(|edge| !edge.encloses(reach))
    }

    /// How many planes are copied into images. Under a Life-like rule, birth and survival depend
    /// only on the first.
    pub(super) fn sewn_planes(&self) -> usize {
        if let Program::Bits(_) = self.kernel.program { 1 } else { self.arena.planes }
    }

    /// Clears the cells beyond the grid's edges in the front buffer.
    pub(super) fn remove_images(&mut self) {
        for slot in Vec::from_iter(self.arena.slots().filter(|&slot| self.is_on_seam(slot))) {
            let visible = self.arena.visible(slot, self.front).into_owned();
            self.arena.cells_mut(slot, self.front).clone_from_slice(&visible);
        }
    }

    /// Brings the images in the front buffer up to date. After an error it is safe to call again.
    pub(super) fn sew(&mut self) -> Result<(), LimitError> {
        if self.rule.grid().is_plain_torus() {
            for index in 0..self.current.unsewn.len() {
                let (slot, changes) = self.current.unsewn[index];
                self.sew_torus(slot, changes)?;
            }
        } else {
            self.sew_cells()?;
        }
        self.current.unsewn.clear();
        Ok(())
    }

    fn sew_cells(&mut self) -> Result<(), LimitError> {
        let (grid, planes) = (self.rule.grid(), self.sewn_planes());
        let edge = grid.rect();
        let mut latest = (VOID, Changes::default());
        for index in 0..self.current.unsewn.len() {
            let (slot, Changes { rows, columns }) = self.current.unsewn[index];
            let tile = self.arena.positions[slot as usize].rect();
            let lines = [
                (Side::Top, edge.top - tile.top, rows, columns),
                (Side::Bottom, edge.bottom - 1 - tile.top, rows, columns),
                (Side::Left, edge.left - tile.left, columns, rows),
                (Side::Right, edge.right - 1 - tile.left, columns, rows),
            ];
            for (side, line, changed_lines, changed_along) in lines {
                if !(0..64).contains(&line) || changed_lines >> line & 1 == 0 {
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
        let CellRect { left, top, right, bottom } = edge;
        for (x, y) in [(left - 1, top - 1), (right, top - 1), (left - 1, bottom), (right, bottom)] {
            let corner = Cell::new(x, y);
            self.set_image(corner, self.state(grid.source(corner)), planes, &mut latest)?;
        }
        self.wake_around_images(latest);
        Ok(())
    }

    /// Sets the state of one image. `latest` has the slot of the previous image, which is usually
    /// this one's too, and the changes in that slot whose neighbours have not been woken yet.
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

    pub(super) fn wake_around_images(&mut self, (slot, changes): (Slot, Changes)) {
        self.current.wake_around(&self.arena, slot, self.stride.spread(changes));
    }
}
