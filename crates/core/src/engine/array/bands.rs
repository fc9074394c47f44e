//! Stepping every cell of a two-state array, with no tracking of what has changed.
//!
//! The rectangle is cut into eight *bands* of rows, which are laid over each other as the bits of a
//! byte. So all of a cell's neighbours are in the bytes around its own, and nothing needs shifting,
//! either to step the cells or to pack them. One row is added above the rectangle and one below it,
//! for what lies beyond the edges.

use std::{mem, num::NonZeroUsize, ops::Range};

use fearless_simd::{Level, Simd, dispatch};

use super::column::{VECTOR, step_column};
use crate::{
    Deadline,
    cells::level,
    engine::{
        kernel::{BitKernel, Logic, LogicWork},
        workers::Helpers,
    },
    rule::LifeLike,
};

const BANDS: usize = 8;
const CACHE_LINE: usize = 64;

/// The generations in a round. The columns are divided into parts, and each part is stepped alone
/// for a round, with a halo of as many columns copied from its neighbours on each side.
const ROUND: usize = 44;

/// To stay in the cache, a part has at most this many columns, and is stepped `BLOCK_ROWS` rows at
/// a time.
const MAX_PART_COLUMNS: usize = 1024;
const BLOCK_ROWS: usize = 16;

/// Threads are started only for a run of at least this many cells times generations, and each gets
/// at least `MIN_THREAD_COLUMNS` columns.
const SHARED_FROM_CELL_STEPS: u128 = 1 << 25;
const MIN_THREAD_COLUMNS: usize = 128;

pub struct Bands {
    shape: Shape,
    /// Bit *b* of row *r* is row *b* × `rows` + *r* − 1 of the rectangle.
    bytes: Vec<u8>,
    kernel: BitKernel,
    helpers: Helpers,
    parts: Vec<Part>,
}

#[derive(Clone, Copy)]
struct Shape {
    width: usize,
    height: usize,
    /// The number of rows in each band.
    rows: usize,
    wraps: bool,
    level: Level,
}

impl Bands {
    /// Packs `states` into bands. The halos are sized for a run of `generations`, so the caller
    /// must not ask for more.
    pub fn new(
        rule: LifeLike,
        states: &[u8],
        [width, height]: [usize; 2],
        wraps: bool,
        generations: u64,
        threads: Option<NonZeroUsize>,
    ) -> Self {
        let shape = Shape {
            width,
            height,
            rows: (height + 2).div_ceil(BANDS),
            wraps,
            level: level::chosen(),
        };
        let is_shared =
            (width * height) as u128 * u128::from(generations) >= SHARED_FROM_CELL_STEPS;
        let helpers = Helpers::new(threads, if is_shared { width / MIN_THREAD_COLUMNS } else { 1 });
        let count = width.div_ceil(MAX_PART_COLUMNS).next_multiple_of(helpers.threads());
        let border = |index| index * width / count;
        let margin = generations.min(ROUND as u64) as usize;
        let parts = (0..count)
            .map(|index| Part::new(shape, border(index)..border(index + 1), margin))
            .collect();
        let mut bytes = vec![0; shape.rows * width];
        dispatch!(shape.level, _simd => {
            for (row, packed) in bytes.chunks_exact_mut(width).enumerate() {
                for (band, y) in shape.rows_in(row) {
                    let (states, bit) = (&states[y * width..][..width], 1 << band);
                    packed.iter_mut().zip(states).for_each(|(byte, &state)| *byte |= if state == 0 { 0 } else { bit });
                }
            }
        });
        Self { shape, bytes, kernel: BitKernel::as_written(rule), helpers, parts }
    }

    pub fn write(&self, states: &mut [u8]) {
        let Shape { width, height, rows, level, .. } = self.shape;
        dispatch!(level, _simd => {
            for (states, y) in states.chunks_mut(width).zip(1..=height) {
                let (packed, bit) = (&self.bytes[y % rows * width..][..width], 1 << (y / rows));
                states.iter_mut().zip(packed).for_each(|(state, &byte)| *state = u8::from(byte & bit != 0));
            }
        });
    }

    /// Steps up to `generations` generations, and returns how many it made by the deadline.
    pub fn advance(&mut self, generations: u64, deadline: Deadline) -> u64 {
        let Self { bytes, kernel, helpers, parts, .. } = self;
        let mut made = 0;
        while made < generations && (made == 0 || !deadline.has_passed()) {
            let round = (generations - made).min(ROUND as u64);
            helpers.for_each(parts, |part| {
                kernel.with_logic(Round { part, bytes, generations: round })
            });
            parts.iter().for_each(|part| part.give_back(bytes));
            made += round;
        }
        made
    }
}

impl Shape {
    /// For one packed `row`, each band that holds a row of the rectangle there, with the y of that
    /// row.
    #[inline(always)]
    fn rows_in(self, row: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..BANDS).filter_map(move |band| {
            Some((band, (band * self.rows + row).checked_sub(1).filter(|&y| y < self.height)?))
        })
    }
}

/// A range of columns that one thread steps, with a halo copied from the columns beside it.
struct Part {
    shape: Shape,
    columns: Range<usize>,
    /// The width of the halo on the left and on the right. There is no halo beyond a dead edge.
    margins: [usize; 2],
    /// The bytes from one row of a buffer to the next, which are the columns and some padding. A
    /// buffer has a spare row at each end, for the rows of the neighbouring bands.
    stride: usize,
    buffers: [Vec<u8>; 2],
}

impl Part {
    fn new(shape: Shape, columns: Range<usize>, margin: usize) -> Self {
        let margins = [columns.start, shape.width - columns.end]
            .map(|room| if shape.wraps { margin } else { margin.min(room) });
        // The stride is an odd number of cache lines, so that a column's rows do not evict each
        // other.
        let written = (margins[0] + columns.len() + margins[1]).next_multiple_of(VECTOR);
        let stride = ((written + 2).div_ceil(CACHE_LINE) | 1) * CACHE_LINE;
        let buffers = [(); 2].map(|()| vec![0; (shape.rows + 3) * stride + 2 * CACHE_LINE]);
        Self { shape, columns, margins, stride, buffers }
    }

    fn length(&self) -> usize {
        self.margins[0] + self.columns.len() + self.margins[1]
    }

    /// The offset in `buffer` of the first spare row. It is aligned, so that vectors do not
    /// straddle cache lines.
    fn start(buffer: &[u8]) -> usize {
        CACHE_LINE + buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE
    }

    fn take(&mut self, bytes: &[u8]) {
        let (width, length, start) =
            (self.shape.width, self.length(), Self::start(&self.buffers[0]));
        let first = (self.columns.start + width - self.margins[0] % width) % width;
        for (row, own) in bytes
            .chunks_exact(width)
            .zip(self.buffers[0][start + self.stride..].chunks_mut(self.stride))
        {
            let (head, rest) = own[..length].split_at_mut(length.min(width - first));
            head.copy_from_slice(&row[first..][..head.len()]);
            rest.chunks_mut(width).for_each(|again| again.copy_from_slice(&row[..again.len()]));
        }
    }

    fn give_back(&self, bytes: &mut [u8]) {
        let own = self.buffers[0][Self::start(&self.buffers[0]) + self.stride + self.margins[0]..]
            .chunks(self.stride);
        for (row, own) in bytes.chunks_exact_mut(self.shape.width).zip(own) {
            row[self.columns.clone()].copy_from_slice(&own[..self.columns.len()]);
        }
    }

    /// Fills in what lies beyond the edges of the rectangle and of the bands.
    #[inline(always)]
    fn surround(&mut self) {
        let (Shape { height, rows, wraps, .. }, length, stride) =
            (self.shape, self.length(), self.stride);
        let [cells, spare] = &mut self.buffers;
        let (start, spare) = (Self::start(cells), &mut spare[..]);
        let (cells, scratch) = (&mut cells[start..], Self::start(spare));
        let scratch = &mut spare[scratch..][..length];
        let place = |y: usize| ((y % rows + 1) * stride, 1_u8 << (y / rows));
        for (beyond, inside) in [(0, height), (height + 1, 1)] {
            let ((to, to_bit), (from, from_bit)) = (place(beyond), place(inside));
            let from_bit = if wraps { from_bit } else { 0 };
            scratch.copy_from_slice(&cells[from..][..length]);
            for (byte, &source) in cells[to..][..length].iter_mut().zip(&*scratch) {
                *byte = *byte & !to_bit | if source & from_bit == 0 { 0 } else { to_bit };
            }
        }
        let (above, rest) = cells.split_at_mut(stride);
        let (own, below) = rest.split_at_mut(rows * stride);
        above[..length]
            .iter_mut()
            .zip(&own[(rows - 1) * stride..])
            .for_each(|(byte, last)| *byte = last << 1);
        below[..length].iter_mut().zip(&*own).for_each(|(byte, first)| *byte = first >> 1);
        // The last vector of each row has written past the row's end, where the cell must be dead.
        cells[length..].iter_mut().step_by(stride).for_each(|byte| *byte = 0);
    }

    #[inline(always)]
    fn step<S: Simd, L: Logic>(&mut self, simd: S, logic: &L) {
        self.surround();
        let (length, stride, rows) = (self.length(), self.stride, self.shape.rows);
        let [cells, next] = &mut self.buffers;
        let (from, to) = (Self::start(cells) - 1, Self::start(next) + stride);
        for top in (0..rows).step_by(BLOCK_ROWS) {
            for left in (0..length).step_by(VECTOR) {
                let count = BLOCK_ROWS.min(rows - top);
                let source = &cells[from + top * stride + left..][..(count + 2) * stride];
                let target = &mut next[to + top * stride + left..][..count * stride];
                step_column(simd, logic, source, target, stride);
            }
        }
        mem::swap(cells, next);
    }
}

struct Round<'a> {
    part: &'a mut Part,
    bytes: &'a [u8],
    generations: u64,
}

impl LogicWork for Round<'_> {
    fn run<L: Logic>(self, [logic, _]: &[L; 2]) {
        let Self { part, bytes, generations } = self;
        part.take(bytes);
        dispatch!(part.shape.level, simd => for _ in 0..generations {
            part.step(simd, logic);
        });
    }
}
