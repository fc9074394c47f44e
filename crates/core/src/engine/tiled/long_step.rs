//! The kernel's work in a [long step](super::stride).
//!
//! The scheduled part of each tile is cut into *pieces*. Each is copied, with a margin as wide as
//! its light cone, into a [strip](super::strip) and stepped there.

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

/// The most columns in a piece, which leaves room in a word for a margin on each side.
const WIDE: usize = SIDE - 2 * LONG;

/// A rectangle of one tile that is to be stepped.
struct Piece {
    /// The tile's index in the batch's list of slots.
    index: usize,
    bands: Range<usize>,
    columns: Range<usize>,
    /// How many columns of the tile to the east are stepped as part of this piece.
    ahead: usize,
}

impl Piece {
    /// The piece's width, including its margins.
    #[inline(always)]
    fn width(&self) -> usize {
        self.columns.len() + self.ahead + 2 * LONG
    }

    /// The piece's height, including its margins.
    #[inline(always)]
    fn height<B: Band>(&self) -> usize {
        self.rows::<B>() + 2 * MARGIN_ROWS
    }

    /// The piece's height without its margins.
    #[inline(always)]
    fn rows<B: Band>(&self) -> usize {
        self.bands.len() * B::ROWS
    }
}

/// A piece that has been copied into the strip.
struct Placed {
    piece: Piece,
    /// The row and the column in the strip of the top left of the piece's margin.
    row: usize,
    column: usize,
    entry: Option<Entry>,
}

/// The strip, and the pieces that are waiting in it to be stepped.
struct Work<'a> {
    strip: Strip,
    placed: Vec<Placed>,
    memo: Option<&'a mut PieceMemo>,
    /// How many of the next tile's columns are already part of this tile's pieces.
    columns_ahead: usize,
}

/// One thread's part of a batch that is stepped by a long step.
pub(super) struct LongStep<'a> {
    pub batch: &'a Batch<'a>,
    pub slots: &'a [Slot],
    pub output: Output<'a>,
}

impl KernelWork for LongStep<'_> {
    #[inline(always)]
    fn run<B: Band, L: Logic, D: Decay>(mut self, zero: B, logic: &[L; 2], _: D) {
        // Generations rules never take long steps. Saying so keeps the rest of this function from
        // being compiled for them.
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
            // A tile needs at most four times its height in the strip: two pieces across, with the
            // margins between them.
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

    /// The tile's rows and columns that are inside the grid. The rest hold the images of a joined
    /// edge, which a step must not overwrite.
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

    /// Looks the piece up in the memo. If its result is there, that is stored in the tile.
    /// Otherwise the piece is placed in the strip.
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
        // The top two rows are outside the light cone, so they can carry the rest of the memo's
        // key: the piece's size and the generation's parity.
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

    /// Copies the piece and its margin into `rows`. `combine` makes each band to write, from the
    /// piece's cells and the rows that they replace.
    #[inline(always)]
    fn load<B: Band>(
        &self,
        zero: B,
        piece: &Piece,
        mut rows: &mut [u64],
        combine: impl Fn(B, &[u64]) -> B,
    ) {
        // The piece and its margin span two columns of tiles. `first` is their left edge, counted
        // from the left of the tile to the west.
        let first = SIDE + piece.columns.start - LONG;
        let links = &self.batch.links[self.slots[piece.index] as usize][first / SIDE..];
        let shift = (first % SIDE) as u32;
        let (top, end) = (piece.bands.start * B::ROWS, piece.bands.end * B::ROWS);
        // These are the rows to copy from the tile above, from the piece's own tile, and from the
        // tile below.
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

    /// Writes a stepped piece to the back buffer. The piece's left margin starts at bit `column` of
    /// `rows`.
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

/// Removes the topmost run of scheduled rows from the mask `rows`, and returns the range of bands
/// that covers it.
#[inline(always)]
fn take_bands<B: Band>(rows: &mut u64) -> Range<usize> {
    // A gap is worth leaving out only if it is taller than the margins that it would then need.
    let first = rows.trailing_zeros() as usize;
    let near = [1, 2, 4, 8, 8].into_iter().fold(*rows >> first, |near, by| near | near >> by);
    let taken = *rows & bit_run(first, (near.trailing_ones() as usize).min(SIDE - first));
    *rows ^= taken;
    first / B::ROWS..taken.ilog2() as usize / B::ROWS + 1
}
