//! Converting between a snapshot and a rectangular array with a byte for each cell.

use super::{
    builder::SnapshotBuilder,
    snapshot::CellRun,
    tile::{SIDE, TilePos, occupied, set_bits, state_in},
};
use crate::{Cell, CellRect, LimitError, Rule, Snapshot};

impl Snapshot {
    /// Creates generation 0 from `states`, which holds rows of `width` cells with its top left at
    /// `corner`. Under a rule with two states, any value but 0 is alive. Cells outside the rule's
    /// grid, or in a state that the rule lacks, are left out.
    pub fn from_rows(
        rule: Rule,
        corner: Cell,
        states: &[u8],
        width: usize,
    ) -> Result<Self, LimitError> {
        let mut builder = SnapshotBuilder::new(rule);
        for (row, y) in states.chunks(width.max(1)).zip(0..) {
            if rule.states() == 2 {
                for (cells, x) in row.chunks(SIDE).zip((0..).step_by(SIDE)) {
                    let word = cells
                        .iter()
                        .rev()
                        .fold(0, |word, &state| word << 1 | u64::from(state != 0));
                    builder.fill_word(corner.offset(x, y), word)?;
                }
                continue;
            }
            for (&state, x) in
                row.iter().zip(0..).filter(|&(&state, _)| u16::from(state) < rule.states())
            {
                builder.fill(CellRun { first: corner.offset(x, y), length: 1, state })?;
            }
        }
        Ok(builder.finish(0)?.0)
    }

    /// Fills `states`, which holds rows of `width` cells, from the rectangle whose top left is
    /// `corner`. Every tile of the snapshot is visited, so crop a vast one first.
    pub fn write_rows(
        &self,
        corner: Cell,
        states: &mut [u8],
        width: usize,
    ) -> Result<(), LimitError> {
        self.ensure_listable()?;
        states.fill(0);
        let end = corner.offset(width as i64, (states.len() / width.max(1)) as i64);
        let rect = CellRect { left: corner.x, top: corner.y, right: end.x, bottom: end.y };
        self.for_each_tile(|pos: TilePos, planes| {
            let (Some(shared), tile, any) =
                (pos.rect().intersection(rect), pos.rect(), occupied(planes))
            else {
                return;
            };
            for y in shared.top..shared.bottom {
                let (row, first) = ((y - tile.top) as usize, (y - rect.top) as usize * width);
                for column in set_bits(any.0[row]) {
                    let x = tile.left + column as i64;
                    if (shared.left..shared.right).contains(&x) {
                        states[first + (x - rect.left) as usize] =
                            state_in(planes.iter().map(|plane| plane.0[row]), column);
                    }
                }
            }
        });
        Ok(())
    }
}
