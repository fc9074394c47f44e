//! The kernel's work in a [long step](super::stride).
//!
//! The scheduled part of each tile is cut into *pieces*. Those are copied, with a margin, into a
//! [strip](super::strip) and stepped there.

use std::{mem, ops::Range};

use super::{
    Changes,
    arena::{ITSELF, Slot},
    batch::{Batch, Output},
    piece_memo::{Entry, PieceMemo},
    stride::{LONG, scheduled},
    strip::{MARGIN_ROWS, Strip},
};
use crate::{
    cells::tile::{SIDE, bit_run, within_tile},
    engine::kernel::{Band, Decay, KernelWork, Logic},
};

/// The most columns in a piece.
const WIDE: usize = SIDE - 2 * LONG;

/// A rectangle of one tile.
struct Piece {
    /// The tile's place among those being stepped.
    index: usize,
    bands: Range<usize>,
    columns: Range<usize>,
    /// The columns of the next tile that go with it.
    ahead: usize,
}

impl Piece {
    /// This and the height are with its margins.
    #[inline(always)]
    fn width(&self) -> usize {
        self.columns.len() + self.ahead + 2 * LONG
    }

    #[inline(always)]
    fn height<B: Band>(&self) -> usize {
        self.rows::<B>() + 2 * MARGIN_ROWS
    }

    /// Without them.
    #[inline(always)]
    fn rows<B: Band>(&self) -> usize {
        self.bands.len() * B::ROWS
    }
}

/// A piece in the strip.
struct Placed {
    piece: Piece,
    /// The corner of its margin.
    row: usize,
    column: usize,
    entry: Option<Entry>,
}

/// The pieces that are being stepped.
struct Work<'a> {
    strip: Strip,
    placed: Vec<Placed>,
    memo: Option<&'a mut PieceMemo>,
    /// The next tile's columns that came in with this one's.
    columns_ahead: usize,
}

/// One thread's part of a batch.
pub(super) struct LongStep<'a> {
    pub batch: &'a Batch<'a>,
    pub slots: &'a [Slot],
    pub output: Output<'a>,
}

impl KernelWork for LongStep<'_> {
    #[inline(always)]
    fn run<B: Band, L: Logic, D: Decay>(mut self, zero: B, logic: &[L; 2], _: D) {
        // This keeps it from being compiled for the rules that never take long steps.
        if D::IS_COUNTED {
            unreachable!("the rule takes single steps");
        }
        self.output.changes.fill(Changes::default());
        let mut memo = mem::take(&mut self.output.memos).first_mut().filter(|_| L::IS_COSTLY);
        if let Some(memo) = &mut memo {
            memo.begin_step(self.slots.len(), self.batch.memo_bytes);
        }
        let work = &mut Work { strip: Strip::new(), placed: Vec::new(), memo, columns_ahead: 0 };
        let mut index = 0;
        while index < self.slots.len() {
            work.strip.clear();
            // A tile takes at most four tiles' rows, as two pieces across with margins between.
            while index < self.slots.len() && work.strip.has_room(4 * SIDE) {
                self.add_tile::<B, L>(zero, index, work);
                index += 1;
            }
            if !work.placed.is_empty() {
                work.strip.step(zero, logic, self.batch.parity);
            }
            for Placed { piece, row, column, entry } in work.placed.drain(..) {
                let rows = &work.strip.rows_from(row)[..piece.rows::<B>()];
                self.store(zero, &piece, rows, column);
                if let Some((memo, entry)) = work.memo.as_deref_mut().zip(entry) {
                    let kept = memo.result_of(entry);
                    kept.iter_mut().zip(rows).for_each(|(kept, row)| *kept = row >> column);
                }
            }
        }
    }
}

impl LongStep<'_> {
    #[inline(always)]
    fn scheduled(&self, index: usize) -> Changes {
        let scheduled = scheduled(self.batch.rows[self.slots[index] as usize]);
        let inside = self.inside(index);
        Changes { rows: scheduled.rows & inside.rows, columns: scheduled.columns & inside.columns }
    }

    /// The tile's rows and columns that are in the grid. The rest hold images, which a step must keep.
    #[inline(always)]
    fn inside(&self, index: usize) -> Changes {
        let slot = self.slots[index];
        let Some(edge) = self.batch.edge_across(slot) else {
            return Changes { rows: !0, columns: !0 };
        };
        let inside = edge.intersection(self.batch.positions[slot as usize].rect());
        inside.map_or(Changes::default(), |inside| {
            let (column, row) = within_tile(inside.corner());
            let rows = bit_run(row, inside.height() as usize);
            Changes { rows, columns: bit_run(column, inside.width() as usize) }
        })
    }

    #[inline(always)]
    fn add_tile<B: Band, L: Logic>(&mut self, zero: B, index: usize, work: &mut Work) {
        let Changes { mut rows, columns } = self.scheduled(index);
        let left = (columns.trailing_zeros() as usize).max(mem::take(&mut work.columns_ahead));
        let right = SIDE - columns.leading_zeros() as usize;
        let middle = right.min(left + WIDE);
        let is_east_next = self.slots.get(index + 1)
            == Some(&self.batch.links[self.slots[index] as usize][ITSELF + 1]);
        while rows != 0 {
            let bands = take_bands::<B>(&mut rows);
            for columns in
                [left..middle, middle..right].into_iter().filter(|columns| !columns.is_empty())
            {
                // On a busy board, a piece's spare width goes to the tile that it runs into.
                let spare = WIDE - columns.len();
                let runs_on = is_east_next && columns.end == SIDE && spare > 0 && {
                    let next = self.scheduled(index + 1);
                    let own_rows = bit_run(bands.start * B::ROWS, bands.len() * B::ROWS);
                    next.rows & !own_rows == 0 && next.columns & 1 == 1
                };
                let ahead = if runs_on { spare } else { 0 };
                work.columns_ahead = work.columns_ahead.max(ahead);
                let piece = Piece { index, bands: bands.clone(), columns, ahead };
                match &mut work.memo {
                    Some(memo) if L::IS_COSTLY => {
                        work.placed.extend(self.look_up(zero, piece, memo, &mut work.strip))
                    }
                    _ => work.placed.push(self.place(zero, piece, &mut work.strip)),
                }
            }
        }
    }

    #[inline(always)]
    fn place<B: Band>(&self, zero: B, piece: Piece, strip: &mut Strip) -> Placed {
        let (row, column) = strip.place(piece.height::<B>(), piece.width());
        let taken = zero.repeat(!(u64::MAX << column));
        self.load(
            zero,
            &piece,
            strip.rows_from(row),
            #[inline(always)]
            |cells, old| {
                if column > 0 { cells << column as u32 | zero.read(old) & taken } else { cells }
            },
        );
        Placed { piece, row, column, entry: None }
    }

    /// Stores what the piece becomes if the memo has that, and otherwise places it.
    #[inline(always)]
    fn look_up<B: Band>(
        &mut self,
        zero: B,
        piece: Piece,
        memo: &mut PieceMemo,
        strip: &mut Strip,
    ) -> Option<Placed> {
        let (width, height) = (piece.width(), piece.height::<B>());
        let (inside, rows) = (zero.repeat(bit_run(0, width)), memo.blank(height));
        self.load(
            zero,
            &piece,
            rows,
            #[inline(always)]
            |cells, _| cells & inside,
        );
        // The top two rows reach nothing, so they can say what else the result depends on.
        const { assert!(MARGIN_ROWS >= LONG + 2) };
        let label = zero.repeat((height << 8 | width << 1 | self.batch.parity) as u64);
        zero.read(&[!0, !0, 0, 0, 0, 0, 0, 0]).pick(zero.read(rows), label).write(rows);
        match memo.find(zero, height, piece.rows::<B>()) {
            Ok(rows) => {
                self.store(zero, &piece, rows, 0);
                None
            }
            Err((rows, entry)) => {
                let (row, column) = strip.place(height, width);
                for (to, from) in strip.rows_from(row).iter_mut().zip(rows) {
                    *to = from << column | *to & !(u64::MAX << column);
                }
                Some(Placed { piece, row, column, entry })
            }
        }
    }

    /// Writes the piece and its margin to `rows`. `combine` takes each band, and the rows that it replaces.
    #[inline(always)]
    fn load<B: Band>(
        &self,
        zero: B,
        piece: &Piece,
        mut rows: &mut [u64],
        combine: impl Fn(B, &[u64]) -> B,
    ) {
        // The piece and its margin lie across two columns of tiles, from this cell of the western.
        let first = SIDE + piece.columns.start - LONG;
        let links = &self.batch.links[self.slots[piece.index] as usize][first / SIDE..];
        let shift = (first % SIDE) as u32;
        let (top, end) = (piece.bands.start * B::ROWS, piece.bands.end * B::ROWS);
        // Its rows in the tile above, its own and the one below.
        let parts = [
            (SIDE + top - MARGIN_ROWS).min(SIDE)..SIDE,
            top.saturating_sub(MARGIN_ROWS)..(end + MARGIN_ROWS).min(SIDE),
            0..(end + MARGIN_ROWS).saturating_sub(SIDE),
        ];
        for (level, part) in parts.into_iter().enumerate() {
            if part.is_empty() {
                continue;
            }
            let bands = |link: usize| {
                self.batch.front[links[link] as usize].0[part.clone()].chunks_exact(B::ROWS)
            };
            let (mut west, mut east) = (bands(3 * level), bands(3 * level + 1));
            let to;
            (to, rows) = rows.split_at_mut(part.len());
            for to in to.chunks_exact_mut(B::ROWS) {
                let (Some(west), Some(east)) = (west.next(), east.next()) else { break };
                let cells = zero.read(west) >> shift | zero.read(east) << 1 << (63 - shift);
                combine(cells, to).write(to);
            }
        }
    }

    /// Its margin starts at this `column` of `rows`.
    #[inline(always)]
    fn store<B: Band>(&mut self, zero: B, piece: &Piece, rows: &[u64], column: usize) {
        self.store_part(zero, piece, rows, column + LONG);
        if piece.ahead > 0 {
            let (index, bands) = (piece.index + 1, piece.bands.clone());
            let next = Piece { index, bands, columns: 0..piece.ahead, ahead: 0 };
            self.store_part(zero, &next, rows, column + LONG + piece.columns.len());
        }
    }

    #[inline(always)]
    fn store_part<B: Band>(&mut self, zero: B, piece: &Piece, cells: &[u64], column: usize) {
        let grid = self.inside(piece.index);
        let tile =
            &mut self.output.tiles[(self.slots[piece.index] - self.output.first_slot) as usize];
        let inside = zero.repeat(bit_run(piece.columns.start, piece.columns.len()) & grid.columns);
        let (from, to) = (column as u32, piece.columns.start as u32);
        let (mut rows, mut columns) = (0, zero);
        let bands = &mut tile.0[piece.bands.start * B::ROWS..][..piece.rows::<B>()];
        let cells = &cells[..bands.len()];
        for band in (0..bands.len() / B::ROWS).rev() {
            let mut inside = inside;
            if grid.rows != !0 {
                let rows = grid.rows >> ((piece.bands.start + band) * B::ROWS);
                inside = inside
                    & zero.read(
                        &[0, 1, 2, 3, 4, 5, 6, 7].map(|row| (rows >> row & 1).wrapping_neg()),
                    );
            }
            let (band, cells) = (&mut bands[band * B::ROWS..], &cells[band * B::ROWS..]);
            let old = zero.read(band);
            let difference = (zero.read(cells) >> from << to ^ old) & inside;
            (old ^ difference).write(band);
            rows = rows << B::ROWS | difference.occupied_rows();
            columns = columns | difference;
        }
        let changes = &mut self.output.changes[piece.index];
        changes.rows |= rows << (piece.bands.start * B::ROWS);
        changes.columns |= columns.occupied_columns();
    }
}

/// The next bands to step, from the top, which it takes out of `rows`.
#[inline(always)]
fn take_bands<B: Band>(rows: &mut u64) -> Range<usize> {
    // A gap is worth leaving out only if it is taller than the margins that it would then need.
    let first = rows.trailing_zeros() as usize;
    let near = [1, 2, 4, 8, 8].into_iter().fold(*rows >> first, |near, by| near | near >> by);
    let taken = *rows & bit_run(first, (near.trailing_ones() as usize).min(SIDE - first));
    *rows ^= taken;
    first / B::ROWS..taken.ilog2() as usize / B::ROWS + 1
}
