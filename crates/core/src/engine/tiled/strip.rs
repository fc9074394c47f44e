//! The strip: a tall scratch board, 64 cells wide, in which the pieces of a [long
//! step](super::long_step) are stepped together.
//!
//! Errors where two pieces meet spread one cell a generation, and so never get through their
//! margins. Each generation drops the outermost rows of a piece, and moves the rest up in their
//! place.

use std::{mem, ops::Range};

use super::stride::LONG;
use crate::{
    cells::tile::SIDE,
    engine::kernel::{Band, Logic, Run, Separate},
};

/// The rows of margin above a piece and below it, rounded up to whole bands for every vector width.
pub(super) const MARGIN_ROWS: usize = LONG.next_multiple_of(8);

/// The height of the strip, which is small enough to stay in the L1 cache.
const STRIP_ROWS: usize = 512;

/// The strip's rows, with some to spare for a last band that runs past the end.
#[repr(align(64))]
struct Rows([u64; STRIP_ROWS + MARGIN_ROWS]);

pub(super) struct Strip {
    rows: Rows,
    packer: ShelfPacker,
    passes: Option<Passes>,
}

/// The extra buffers for a rule that is stepped [in passes](Logic::in_passes).
struct Passes {
    other: Rows,
    counts: [u64; 3 * STRIP_ROWS],
    runs: Vec<Run>,
}

impl Strip {
    #[inline(always)]
    pub fn new() -> Self {
        Self { rows: Rows([0; _]), packer: ShelfPacker::default(), passes: None }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.packer.shelves.clear();
        self.packer.open = (0, 0);
    }

    #[inline(always)]
    pub fn has_room(&self, rows: usize) -> bool {
        self.packer.end() + rows <= STRIP_ROWS
    }

    /// Finds room for a piece of this size, and returns the row and the column of its top left.
    #[inline(always)]
    pub fn place(&mut self, height: usize, width: usize) -> (usize, usize) {
        self.packer.place(height, width)
    }

    #[inline(always)]
    pub fn rows_from(&mut self, row: usize) -> &mut [u64] {
        &mut self.rows.0[row..]
    }

    /// Makes a long step that starts at a generation of this `parity`.
    #[inline(always)]
    pub fn step<B: Band, L: Logic>(&mut self, zero: B, logic: &[L; 2], parity: usize) {
        let logic = |generation: usize| &logic[(parity + generation) % 2];
        if logic(0).in_passes().is_none() {
            for generation in 0..LONG {
                for Run { from, to, height } in self.packer.runs::<B>(generation) {
                    step(zero, logic(generation), &mut self.rows.0[to..], from - to, height);
                }
            }
            return;
        }
        let new = || Passes { other: Rows([0; _]), counts: [0; _], runs: Vec::new() };
        let Passes { other, counts, runs } = self.passes.get_or_insert_with(new);
        // The two buffers are swapped each generation, and the last generation must end up in the
        // one that held the first.
        const { assert!(LONG.is_multiple_of(2)) };
        let (mut from, mut to) = (&mut self.rows.0, &mut other.0);
        for generation in 0..LONG {
            runs.clear();
            runs.extend(self.packer.runs::<B>(generation));
            if let Some(logic) = logic(generation).in_passes() {
                logic.step_runs(zero, runs, (from, to), counts);
            }
            mem::swap(&mut from, &mut to);
        }
    }
}

/// Packs pieces into the strip, side by side on shelves.
#[derive(Default)]
struct ShelfPacker {
    /// The rows of each shelf.
    shelves: Vec<Range<usize>>,
    /// The index of the shelf that is still being filled, and how many columns it has free.
    open: (usize, usize),
}

impl ShelfPacker {
    /// The first row that is below every shelf.
    #[inline(always)]
    fn end(&self) -> usize {
        self.shelves.last().map_or(0, |rows| rows.end)
    }

    /// The rows of each shelf that this `generation` of a long step computes.
    #[inline(always)]
    fn runs<B: Band>(&self, generation: usize) -> impl Iterator<Item = Run> {
        let skipped = if generation == 0 { MARGIN_ROWS - LONG } else { 0 };
        self.shelves.iter().map(move |rows| {
            let height = rows.len() - 2 * (MARGIN_ROWS - LONG + generation + 1);
            Run {
                from: rows.start + skipped,
                to: rows.start,
                height: height.next_multiple_of(B::ROWS),
            }
        })
    }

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

/// Steps `height` rows in place. They start at `rows[skipped + 1]`, and their next generation is
/// written from `rows[0]` on.
#[inline(always)]
fn step<B: Band, L: Logic>(
    zero: B,
    logic: &L,
    mut rows: &mut [u64],
    skipped: usize,
    height: usize,
) {
    rows = &mut rows[..height + skipped + 2];
    while rows.len() >= B::ROWS + skipped + 2 {
        // Three overlapping loads line the rows up, which is quicker than shuffling lanes.
        let from = &rows[skipped..];
        let (above, alive, below) = (zero.read(from), zero.read(&from[1..]), zero.read(&from[2..]));
        let next = if L::IS_TRANSPOSABLE {
            logic.next_transposed([above, alive, below])
        } else {
            let above = Separate::with_sides(above);
            let alive = Separate::with_sides(alive);
            let below = Separate::with_sides(below);
            logic.next([L::prepare(above), L::prepare(alive), L::prepare(below)]).0
        };
        next.write(rows);
        rows = &mut rows[B::ROWS..];
    }
}
