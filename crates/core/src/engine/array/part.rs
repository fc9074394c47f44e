//! Stepping some of the columns of a packed [stack](super::stack).

use std::{mem, ops::Range};

use fearless_simd::{Simd, dispatch, prelude::*, u8x32, u8x64};

use super::stack::{Seam, Stack};
use crate::engine::kernel::{Bits, Column, Logic, LogicWork, Separate};

const CACHE_LINE: usize = 64;

/// The bytes in the narrower of the two vectors. The wider one, a cache line, is used where the
/// processor has it and a row is longer than this.
const VECTOR: usize = 32;

/// To stay in the cache, a part is stepped a block of rows at a time, of about this many bytes.
const BLOCK_BYTES: usize = 16 << 10;

/// A range of columns that one thread steps, with a halo copied from the columns beside it.
pub struct Part {
    stack: Stack,
    seams: Vec<Seam>,
    columns: Range<usize>,
    /// The width of the halo on the left and on the right. There is none beyond a dead edge, or if
    /// the part has all the columns.
    margins: [usize; 2],
    /// The bytes from one row of a buffer to the next. A buffer has a spare row at each end, for the
    /// rows of the neighbouring bands.
    stride: usize,
    buffers: [Vec<u8>; 2],
}

/// The bytes that a part takes for each row of `length` cells. It is an odd number of cache lines, so
/// that a column's rows do not evict each other.
pub fn stride(length: usize) -> usize {
    let written = length.next_multiple_of(if length > VECTOR { CACHE_LINE } else { VECTOR });
    ((written + 2).div_ceil(CACHE_LINE) | 1) * CACHE_LINE
}

impl Part {
    pub fn new(stack: Stack, columns: Range<usize>, margin: usize) -> Self {
        let wraps = stack.wraps && columns.len() < stack.width;
        let margins = [columns.start, stack.width - columns.end]
            .map(|room| if wraps { margin } else { margin.min(room) });
        let stride = stride(margins[0] + columns.len() + margins[1]);
        let buffers = [(); 2].map(|()| vec![0; (stack.rows + 3) * stride + 2 * CACHE_LINE]);
        Self { stack, seams: stack.seams(), columns, margins, stride, buffers }
    }

    fn length(&self) -> usize {
        self.margins[0] + self.columns.len() + self.margins[1]
    }

    /// The offset in `buffer` of the first spare row. It is aligned, so that vectors do not
    /// straddle cache lines.
    fn start(buffer: &[u8]) -> usize {
        CACHE_LINE + buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE
    }

    /// Copies the part's columns and its halo from the whole stack.
    pub fn take(&mut self, packed: &[u8]) {
        let (width, length, start) =
            (self.stack.width, self.length(), Self::start(&self.buffers[0]));
        let first = (self.columns.start + width - self.margins[0] % width) % width;
        let rows = self.buffers[0][start + self.stride..].chunks_mut(self.stride);
        for (row, own) in packed.chunks_exact(width).zip(rows) {
            let (head, rest) = own[..length].split_at_mut(length.min(width - first));
            head.copy_from_slice(&row[first..][..head.len()]);
            rest.chunks_mut(width).for_each(|again| again.copy_from_slice(&row[..again.len()]));
        }
    }

    pub fn give_back(&self, packed: &mut [u8]) {
        let own = self.buffers[0][Self::start(&self.buffers[0]) + self.stride + self.margins[0]..]
            .chunks(self.stride);
        for (row, own) in packed.chunks_exact_mut(self.stack.width).zip(own) {
            row[self.columns.clone()].copy_from_slice(&own[..self.columns.len()]);
        }
    }

    /// Fills in what lies beyond the edges of the boards and of the bands.
    #[inline(always)]
    fn surround<S: Simd>(&mut self, simd: S) {
        let (length, stride, start) = (self.length(), self.stride, Self::start(&self.buffers[0]));
        let cells = &mut self.buffers[0][start - 1..];
        for &Seam { to, from, turn, replaced, copied } in &self.seams {
            let [kept, copied] = [!replaced, copied].map(|bits| u8x32::splat(simd, bits));
            for left in (1..=length).step_by(VECTOR) {
                let source = u8x32::from_slice(simd, &cells[from * stride + left..][..VECTOR]);
                let turned = if turn == 0 { source } else { source << turn | source >> (8 - turn) };
                let target = &mut cells[to * stride + left..][..VECTOR];
                (u8x32::from_slice(simd, target) & kept | turned & copied).store_slice(target);
            }
        }
        // The last vector of each row has written past the row's end, so that cell is always set.
        let wraps = u8::from(self.stack.wraps && self.columns.len() == self.stack.width);
        for row in cells.chunks_exact_mut(stride).map(|row| &mut row[..length + 2]) {
            (row[0], row[length + 1]) = (row[length] * wraps, row[1] * wraps);
        }
    }

    #[inline(always)]
    fn step<S: Simd, V: Bytes<S>>(&mut self, simd: S, logic: &impl Logic) {
        self.surround(simd);
        let (length, stride, rows) = (self.length(), self.stride, self.stack.rows);
        let [cells, next] = &mut self.buffers;
        let (from, to) = (Self::start(cells) - 1, Self::start(next) + stride);
        let block = (BLOCK_BYTES / stride).max(16);
        for top in (0..rows).step_by(block) {
            for left in (0..length).step_by(size_of::<V>()) {
                let count = block.min(rows - top);
                let source = &cells[from + top * stride + left..][..(count + 2) * stride];
                let target = &mut next[to + top * stride + left..][..count * stride];
                step_column::<S, V>(simd, logic, source, target, stride);
            }
        }
        mem::swap(cells, next);
    }
}

/// The work of stepping a part for some generations.
pub struct Round<'a>(pub &'a mut Part, pub u64);

impl LogicWork for Round<'_> {
    fn run<L: Logic>(self, [logic, _]: &[L; 2]) {
        let Self(part, generations) = self;
        dispatch!(part.stack.level, simd => for _ in 0..generations {
            step_widest(simd, part, logic);
        });
    }
}

/// A vector of packed cells.
trait Bytes<S: Simd>: Bits + SimdBase<S, Element = u8> {}

impl<S: Simd, V: Bits + SimdBase<S, Element = u8>> Bytes<S> for V {}

#[inline(always)]
fn step_widest<S: Simd>(simd: S, part: &mut Part, logic: &impl Logic) {
    if const { size_of::<S::u8s>() == CACHE_LINE } && part.length() > VECTOR {
        part.step::<S, u8x64<S>>(simd, logic);
    } else {
        part.step::<S, u8x32<S>>(simd, logic);
    }
}

/// Writes the next generation of one column into `target`. The rows of both slices are `stride`
/// bytes apart. `source` starts one row higher and one byte to the left, and ends one row lower.
#[inline(always)]
fn step_column<S: Simd, V: Bytes<S>>(
    simd: S,
    logic: &impl Logic,
    source: &[u8],
    target: &mut [u8],
    stride: usize,
) {
    assert!(stride >= size_of::<V>() + 2);
    let mut column = Column::new(logic, read::<S, V>(simd, source), read(simd, &source[stride..]));
    let rows = source[2 * stride..].chunks_exact(stride).zip(target.chunks_exact_mut(stride));
    for (source, target) in rows {
        column.next(read(simd, source)).0.store_slice(&mut target[..size_of::<V>()]);
    }
}

/// Loads the vector that starts at `bytes[1]`, between the vectors of its left and right
/// neighbours.
#[inline(always)]
fn read<S: Simd, V: Bytes<S>>(simd: S, bytes: &[u8]) -> [Separate<V>; 3] {
    [
        Separate(V::from_slice(simd, &bytes[..size_of::<V>()])),
        Separate(V::from_slice(simd, &bytes[1..=size_of::<V>()])),
        Separate(V::from_slice(simd, &bytes[2..size_of::<V>() + 2])),
    ]
}
