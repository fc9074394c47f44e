//! How two-state boards are packed for stepping.
//!
//! Boards of one size are stacked, each with a row above it and a row below it for what lies beyond
//! its edges. The stack is cut into eight *bands* of rows, which are laid over each other as the bits
//! of a byte. So all of a cell's neighbours are in the bytes around its own, and nothing needs
//! shifting, either to step the cells or to pack them.

use std::{iter, ops::Range};

use fearless_simd::{Level, dispatch};

use crate::cells::level;

pub const BANDS: usize = 8;

/// The shape of a stack. Bit *b* of its packed row *r* is its row *b* × `rows` + *r*.
#[derive(Clone, Copy)]
pub struct Stack {
    pub width: usize,
    height: usize,
    boards: usize,
    /// The number of rows in each band.
    pub rows: usize,
    pub wraps: bool,
    pub level: Level,
}

/// A copy, before each generation, from one packed row to another. The rows are counted from a spare
/// one above the first.
#[derive(Clone, Copy)]
pub struct Seam {
    pub to: usize,
    pub from: usize,
    /// How many bits the source is rotated to the left.
    pub turn: u32,
    /// The bits that are replaced, and those of them that are copied and not left dead.
    pub replaced: u8,
    pub copied: u8,
}

impl Stack {
    pub fn new([width, height]: [usize; 2], boards: usize, wraps: bool) -> Self {
        let rows = (boards * (height + 2)).div_ceil(BANDS);
        Self { width, height, boards, rows, wraps, level: level::chosen() }
    }

    /// The rows of the stack that hold each board.
    #[inline(always)]
    fn boards(self) -> impl Iterator<Item = Range<usize>> {
        (1..).step_by(self.height + 2).take(self.boards).map(move |top| top..top + self.height)
    }

    /// Visits each stretch of cells that lies within one board and one band, in order, with its packed
    /// bytes and its bit.
    #[inline(always)]
    fn for_each_stretch(self, mut visit: impl FnMut(Range<usize>, u8)) {
        for board in self.boards() {
            for band in board.start / self.rows..board.end.div_ceil(self.rows) {
                let within = |row: usize| row.saturating_sub(band * self.rows).min(self.rows);
                visit(within(board.start) * self.width..within(board.end) * self.width, 1 << band);
            }
        }
    }

    pub fn pack(self, mut states: &[u8]) -> Vec<u8> {
        let mut packed = vec![0; self.rows * self.width];
        dispatch!(self.level, _simd => self.for_each_stretch(#[inline(always)] |bytes, bit| {
            let own;
            (own, states) = states.split_at(bytes.len());
            packed[bytes].iter_mut().zip(own).for_each(|(byte, &state)| *byte |= if state == 0 { 0 } else { bit });
        }));
        packed
    }

    pub fn unpack(self, packed: &[u8], mut states: &mut [u8]) {
        dispatch!(self.level, _simd => self.for_each_stretch(#[inline(always)] |bytes, bit| {
            let own;
            (own, states) = std::mem::take(&mut states).split_at_mut(bytes.len());
            own.iter_mut().zip(&packed[bytes]).for_each(|(state, &byte)| *state = u8::from(byte & bit != 0));
        }));
    }

    /// Sets each of `counts` to the population of one board.
    pub fn count<'a>(self, packed: &[u8], counts: impl Iterator<Item = &'a mut i64>) {
        dispatch!(self.level, _simd => for (count, board) in counts.zip(self.boards()) {
            // The bands that hold the board change only at the packed rows where it starts and ends.
            let ends = [board.start, board.end].map(|row| (row % self.rows, row / self.rows));
            let borders = [0, ends[0].0.min(ends[1].0), ends[0].0.max(ends[1].0), self.rows];
            *count = 0;
            for [first, end] in [0, 1, 2].map(|index| [borders[index], borders[index + 1]]) {
                let [low, high] = ends.map(|(row, band)| 1_u32 << (band + usize::from(first < row)));
                if low < high {
                    *count += count_bits(&packed[first * self.width..end * self.width], (high - low) as u8);
                }
            }
        });
    }

    /// The copies that fill in what lies beyond the top and the foot of each board, and then of each
    /// band.
    pub fn seams(self) -> Vec<Seam> {
        // If each band holds whole boards, the copies for the first band serve all eight.
        let (boards, bits) = match self.boards.is_multiple_of(BANDS) {
            true => (self.boards / BANDS, !0),
            false => (self.boards, 1),
        };
        let seam = |(to, from): (usize, usize)| {
            let (band, source) = (to / self.rows, from / self.rows);
            let (turn, replaced) = (((band + BANDS - source) % BANDS) as u32, bits << band);
            let copied = if self.wraps { replaced } else { 0 };
            Seam { to: to % self.rows + 1, from: from % self.rows + 1, turn, replaced, copied }
        };
        let mut seams = Vec::with_capacity(2 * boards + 2);
        for Range { start, end } in self.boards().take(boards) {
            seams.extend([(start - 1, end - 1), (end, start)].map(seam));
        }
        let spare = |(to, from, turn)| Seam { to, from, turn, replaced: !0, copied: !0 };
        seams.extend([(0, self.rows, 1), (self.rows + 1, 1, BANDS as u32 - 1)].map(spare));
        seams
    }
}

#[inline(always)]
fn count_bits(bytes: &[u8], mask: u8) -> i64 {
    let ((words, rest), masks) = (bytes.as_chunks::<8>(), u64::from_ne_bytes([mask; 8]));
    let last = rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let words = words.iter().map(|&word| u64::from_ne_bytes(word)).chain(iter::once(last));
    words.map(|word| i64::from((word & masks).count_ones())).sum()
}
