//! The schedule, which says which rows of which tiles a step has to compute.

use std::{iter, mem};

use super::{
    Changes,
    arena::{Arena, DIRECTIONS, Slot, VOID},
    batch::TILES_PER_TASK,
};
use crate::cells::tile::TilePos;

/// The work for one step.
#[derive(Default)]
pub(super) struct Schedule {
    /// For each slot, a mask of what to compute. The step's [`Stride`](super::Stride) says what the
    /// bits mean.
    pub rows: Vec<u64>,
    /// The slots whose mask in `rows` is not zero, each listed once.
    pub awake: Vec<Slot>,
    /// Whether `awake` is out of date, as it is after [`Self::mark_around`].
    is_unlisted: bool,
    /// Rows to compute in tiles that are not stored yet.
    pub missing: Vec<(TilePos, u64)>,
    /// Changes along a joined edge that have not been copied across it yet.
    pub unsewn: Vec<(Slot, Changes)>,
}

impl Schedule {
    pub fn is_empty(&self) -> bool {
        self.awake.is_empty()
            && self.missing.is_empty()
            && self.unsewn.is_empty()
            && !self.is_unlisted
    }

    /// Schedules `rows` of a stored tile.
    #[inline(always)]
    pub fn wake(&mut self, slot: Slot, rows: u64) {
        let scheduled = &mut self.rows[slot as usize];
        if *scheduled == 0 && rows != 0 {
            self.awake.push(slot);
        }
        *scheduled |= rows;
    }

    /// Schedules the rows that `spread` gives for each of the [`DIRECTIONS`] from `slot`.
    #[inline(always)]
    pub fn wake_around(&mut self, arena: &Arena, slot: Slot, spread: [u64; 9]) {
        for (direction, rows) in spread.into_iter().enumerate().filter(|&(_, rows)| rows != 0) {
            match arena.links[slot as usize][direction] {
                VOID => self
                    .missing
                    .push((arena.positions[slot as usize].offset(DIRECTIONS[direction]), rows)),
                neighbour => self.wake(neighbour, rows),
            }
        }
    }

    /// Schedules as [`wake_around`](Self::wake_around) does, but with no unpredictable branch,
    /// which is quicker when many tiles are awake. It leaves `awake` out of date until
    /// [`relist`](Self::relist) is called.
    #[inline(always)]
    pub fn mark_around(&mut self, arena: &Arena, slot: Slot, spread: [u64; 9]) {
        let (links, scheduled) = (&arena.links[slot as usize], &mut self.rows[..]);
        iter::zip(links, spread)
            .for_each(|(&neighbour, rows)| scheduled[neighbour as usize] |= rows);
        self.is_unlisted = true;
        if mem::take(&mut scheduled[VOID as usize]) != 0 {
            self.wake_around(arena, slot, spread);
        }
    }

    /// Whether so many tiles are awake that scanning every slot costs little beside computing them.
    pub fn is_dense(&self) -> bool {
        self.awake.len() * 24 > self.rows.len()
    }

    /// Brings `awake` up to date, sorted by slot so that tiles are visited in the order of their
    /// memory.
    pub fn relist(&mut self) {
        if mem::take(&mut self.is_unlisted) {
            self.awake.resize(self.rows.len(), VOID);
            let mut count = 0;
            for (slot, &rows) in (0..).zip(&self.rows) {
                self.awake[count] = slot;
                count += usize::from(rows != 0);
            }
            self.awake.truncate(count);
        } else if self.awake.len() >= TILES_PER_TASK / 4 {
            // The list is mostly in order already, which the stable sort is quick at.
            self.awake.sort();
        }
    }

    pub fn clear(&mut self) {
        if self.is_unlisted {
            self.relist();
        }
        self.missing.clear();
        self.unsewn.clear();
        self.awake.drain(..).for_each(|slot| self.rows[slot as usize] = 0);
    }
}
