//! The kernel's work in a [long step](super::stride).
//!
//! The scheduled part of each tile is copied, with a margin, into a strip that is 64 cells wide. The
//! strip is stepped as if it were a board. What is wrong where two pieces meet moves one cell a
//! generation, and never gets through their margins.
//!
//! Each generation drops the outermost rows of a piece, and moves the rest up in their place.

use std::{mem, ops::Range};

use super::{
    Changes,
    arena::{ITSELF, Slot},
    batch::{Batch, Output},
    stride::{LONG, scheduled},
};
use crate::{
    cells::tile::{SIDE, bit_run},
    engine::kernel::{Band, Decay, KernelWork, Logic, Separate, Transposed, life_of_nine},
};

/// The most columns in a piece.
const WIDE: usize = SIDE - 2 * LONG;

/// Rows above a piece and below it: whole bands, however many rows those have.
const MARGIN_ROWS: usize = LONG.next_multiple_of(8);

/// The strip stays in the nearest cache.
const STRIP_ROWS: usize = 512;

/// With rows to spare for a last band that runs past the end.
#[repr(align(64))]
struct Strip([u64; STRIP_ROWS + MARGIN_ROWS]);

/// A rectangle of one tile, and where it is in the strip.
struct Piece {
    /// The tile's place among those being stepped.
    index: usize,
    bands: Range<usize>,
    columns: Range<usize>,
    /// The corner of its margin.
    strip_row: usize,
    strip_column: usize,
}

/// What is in the strip.
#[derive(Default)]
struct Layout {
    pieces: Vec<Piece>,
    /// Runs of rows, in each of which pieces lie side by side.
    shelves: Vec<Range<usize>>,
    /// One of those that has columns to spare, and how many.
    open: (usize, usize),
    /// The next tile's columns that came in with this one's.
    columns_ahead: usize,
}

impl Layout {
    /// The first row that is free.
    #[inline(always)]
    fn end(&self) -> usize {
        self.shelves.last().map_or(0, |rows| rows.end)
    }

    /// Finds room for so many rows and columns, and gives its corner.
    #[inline(always)]
    fn place(&mut self, height: usize, width: usize) -> (usize, usize) {
        let (end, (shelf, spare)) = (self.end(), self.open);
        if width <= spare
            && let rows = &mut self.shelves[shelf]
            && (height <= rows.len() || rows.end == end)
        {
            rows.end = rows.end.max(rows.start + height);
            self.open.1 -= width;
            return (rows.start, SIDE - spare);
        }
        if SIDE - width >= spare {
            self.open = (self.shelves.len(), SIDE - width);
        }
        self.shelves.push(end..end + height);
        (end, 0)
    }
}

/// One thread's part of a batch.
pub(super) struct LongStep<'a> {
    pub batch: &'a Batch<'a>,
    pub slots: &'a [Slot],
    pub output: Output<'a>,
}

impl KernelWork for LongStep<'_> {
    #[inline(always)]
    fn run<B: Band, L: Logic>(mut self, zero: B, logic: &[L; 2], decay: impl Decay) {
        // This keeps it from being compiled for the rules that never take long steps.
        if decay.is_counted() {
            unreachable!("the rule takes single steps");
        }
        let strip = &mut Strip([0; _]);
        let (mut layout, mut index) = (Layout::default(), 0);
        self.output.changes.fill(Changes::default());
        while index < self.slots.len() {
            layout.shelves.clear();
            layout.open = (0, 0);
            // A tile takes at most four tiles' rows, as two pieces across with margins between.
            while index < self.slots.len() && layout.end() + 4 * SIDE <= STRIP_ROWS {
                self.add_tile(zero, index, &mut layout, strip);
                index += 1;
            }
            for generation in 0..LONG {
                let logic = &logic[(self.batch.parity + generation) % 2];
                let skipped = if generation == 0 { MARGIN_ROWS - LONG } else { 0 };
                for rows in &layout.shelves {
                    let height = rows.len() - 2 * (MARGIN_ROWS - LONG + generation + 1);
                    step(zero, logic, &mut strip.0[rows.start..], skipped, height);
                }
            }
            for piece in layout.pieces.drain(..) {
                self.store(zero, &piece, strip);
            }
        }
    }
}

impl LongStep<'_> {
    #[inline(always)]
    fn scheduled(&self, index: usize) -> Changes {
        scheduled(self.batch.rows[self.slots[index] as usize])
    }

    #[inline(always)]
    fn add_tile<B: Band>(&self, zero: B, index: usize, layout: &mut Layout, strip: &mut Strip) {
        let Changes { mut rows, columns } = self.scheduled(index);
        let left = (columns.trailing_zeros() as usize).max(mem::take(&mut layout.columns_ahead));
        let right = columns.ilog2() as usize + 1;
        let middle = right.min(left + WIDE);
        let is_east_next = self.slots.get(index + 1)
            == Some(&self.batch.links[self.slots[index] as usize][ITSELF + 1]);
        while rows != 0 {
            let bands = take_bands::<B>(&mut rows);
            let height = bands.len() * B::ROWS + 2 * MARGIN_ROWS;
            for columns in
                [left..middle, middle..right].into_iter().filter(|columns| !columns.is_empty())
            {
                // On a busy board, a piece's spare width goes to the tile that it runs into.
                let spare = WIDE - columns.len();
                let runs_on = is_east_next && columns.end == SIDE && spare > 0 && {
                    let (next, own_rows) = (
                        self.scheduled(index + 1),
                        bit_run(bands.start * B::ROWS, bands.len() * B::ROWS),
                    );
                    next.rows & !own_rows == 0 && next.columns & 1 == 1
                };
                let width = if runs_on { SIDE } else { columns.len() + 2 * LONG };
                let (strip_row, strip_column) = layout.place(height, width);
                if runs_on {
                    let (index, bands, strip_column) = (index + 1, bands.clone(), columns.len());
                    layout.pieces.push(Piece {
                        index,
                        bands,
                        columns: 0..spare,
                        strip_row,
                        strip_column,
                    });
                    layout.columns_ahead = spare;
                }
                let piece = Piece { index, bands: bands.clone(), columns, strip_row, strip_column };
                self.load(zero, &piece, strip);
                layout.pieces.push(piece);
            }
        }
    }

    #[inline(always)]
    fn load<B: Band>(&self, zero: B, piece: &Piece, Strip(strip): &mut Strip) {
        // The piece and its margin lie across two columns of tiles, from this cell of the western.
        let first = SIDE + piece.columns.start - LONG;
        let (links, shift) = (
            &self.batch.links[self.slots[piece.index] as usize][first / SIDE..],
            (first % SIDE) as u32,
        );
        let (margin, mut row) = (MARGIN_ROWS / B::ROWS, piece.strip_row);
        let bands =
            B::PER_TILE + piece.bands.start - margin..B::PER_TILE + piece.bands.end + margin;
        for (tile, links) in links.chunks(3).enumerate() {
            let (west, east) =
                (&self.batch.front[links[0] as usize], &self.batch.front[links[1] as usize]);
            for band in bands.start.max(tile * B::PER_TILE)..bands.end.min((tile + 1) * B::PER_TILE)
            {
                let mut cells =
                    zero.load(west, band) >> shift | zero.load(east, band) << 1 << (63 - shift);
                if piece.strip_column > 0 {
                    let taken = zero.repeat(bit_run(0, piece.strip_column));
                    cells = cells << piece.strip_column as u32 | zero.read(&strip[row..]) & taken;
                }
                cells.write(&mut strip[row..]);
                row += B::ROWS;
            }
        }
    }

    #[inline(always)]
    fn store<B: Band>(&mut self, zero: B, piece: &Piece, Strip(strip): &Strip) {
        let tile =
            &mut self.output.tiles[(self.slots[piece.index] - self.output.first_slot) as usize];
        let inside = zero.repeat(bit_run(piece.columns.start, piece.columns.len()));
        let (from, to) = ((piece.strip_column + LONG) as u32, piece.columns.start as u32);
        let (mut rows, mut columns) = (0, zero);
        for (band, cells) in piece.bands.clone().zip(strip[piece.strip_row..].chunks_exact(B::ROWS))
        {
            let old = zero.load(tile, band);
            let difference = (zero.read(cells) >> from << to ^ old) & inside;
            (old ^ difference).store(tile, band);
            rows |= difference.occupied_rows() << (band * B::ROWS);
            columns = columns | difference;
        }
        let changes = &mut self.output.changes[piece.index];
        changes.rows |= rows;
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

/// Fills the first `height` of `rows` with the next generation of those after the first `skipped` and one more.
#[inline(always)]
fn step<B: Band, L: Logic>(
    zero: B,
    logic: &L,
    mut rows: &mut [u64],
    skipped: usize,
    height: usize,
) {
    rows = &mut rows[..height.next_multiple_of(B::ROWS) + skipped + 2];
    while rows.len() >= B::ROWS + skipped + 2 {
        // Loads line the rows up, where a sweep would have to move lanes.
        let from = &rows[skipped..];
        let (above, alive, below) = (zero.read(from), zero.read(&from[1..]), zero.read(&from[2..]));
        let next = if L::IS_LIFE {
            let (ones, twos) = (above ^ alive ^ below, above & alive | (above ^ alive) & below);
            life_of_nine(alive, across(ones), across(twos))
        } else if L::IS_TRANSPOSABLE {
            let columns = L::prepare([Transposed(above), Transposed(alive), Transposed(below)]);
            logic.next([columns; 3]).0
        } else {
            let (above, alive, below) = (
                Separate::with_sides(above),
                Separate::with_sides(alive),
                Separate::with_sides(below),
            );
            logic.next([L::prepare(above), L::prepare(alive), L::prepare(below)]).0
        };
        next.write(rows);
        rows = &mut rows[B::ROWS..];
    }
}

/// Of each cell and those beside it, whether an odd number are set and whether they differ.
#[inline(always)]
fn across<B: Band>(cells: B) -> [B; 2] {
    let (unlike_left, right) = (cells ^ cells << 1, cells >> 1);
    [unlike_left ^ right, unlike_left | cells ^ right]
}
