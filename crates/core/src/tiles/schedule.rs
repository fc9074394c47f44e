//! Which rows of which tiles one generation has to compute.

use super::{
    Changes,
    arena::{Arena, DIRECTIONS, Slot, VOID},
};
use crate::tile::TilePos;

/// The work for one generation.
#[derive(Default)]
pub(super) struct Schedule {
    /// By slot, a bit for each row to compute.
    pub rows: Vec<u64>,
    /// The slots that have such rows, each once.
    pub awake: Vec<Slot>,
    /// Rows to compute in tiles that are not stored yet.
    pub missing: Vec<(TilePos, u64)>,
    /// Changes along a joined edge that have not been copied across it yet.
    pub unsewn: Vec<(Slot, Changes)>,
}

impl Schedule {
    pub fn is_empty(&self) -> bool {
        self.awake.is_empty() && self.missing.is_empty() && self.unsewn.is_empty()
    }

    /// Schedules `rows` of a stored tile.
    #[inline(always)]
    pub fn wake(&mut self, slot: Slot, rows: u64) {
        let scheduled = &mut self.rows[slot as usize];
        if *scheduled == 0 {
            self.awake.push(slot);
        }
        *scheduled |= rows;
    }

    /// Schedules every cell next to one that changed in `slot`.
    #[inline(always)]
    pub fn wake_around(&mut self, arena: &Arena, slot: Slot, changes: Changes) {
        let Changes { rows, columns } = changes;
        let bands = [rows << 63, rows | rows << 1 | rows >> 1, rows >> 63];
        let reaches = [columns & 1 != 0, true, columns >> 63 != 0];
        for (direction, &neighbour) in arena.links[slot as usize].iter().enumerate() {
            let rows = bands[direction / 3];
            if rows == 0 || !reaches[direction % 3] {
                continue;
            }
            if neighbour == VOID {
                let pos = arena.positions[slot as usize].offset(DIRECTIONS[direction]);
                self.missing.push((pos, rows));
            } else {
                self.wake(neighbour, rows);
            }
        }
    }

    /// Puts the awake slots in order, which is also the order of their memory.
    pub fn sort(&mut self) {
        if self.awake.len() * 16 < self.rows.len() {
            self.awake.sort_unstable();
        } else {
            self.awake.clear();
            let slots = (0..).zip(&self.rows);
            self.awake
                .extend(slots.filter(|&(_, &rows)| rows != 0).map(|(slot, _): (Slot, _)| slot));
        }
    }

    pub fn clear(&mut self) {
        self.awake.drain(..).for_each(|slot| self.rows[slot as usize] = 0);
    }
}
