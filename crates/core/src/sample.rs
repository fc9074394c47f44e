//! Reading a rectangle of the board at a chosen coarseness, for drawing.

use crate::{
    Cell, CellRect,
    tile::{SIDE, SIDE_LOG2, Tile},
    tiles::TileEngine,
};

/// A rectangle of square blocks of cells. Blocks lie on multiples of their own size, so that
/// panning never regroups the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocks {
    level: u32,
    /// The top-left block, in blocks.
    left: i64,
    top: i64,
    columns: u16,
    rows: u16,
}

impl Blocks {
    /// The blocks of 2^`level` cells a side that cover `rect`, if that takes no more than 65,535
    /// each way and `level` is at most 60.
    pub fn covering(rect: CellRect, level: u32) -> Option<Self> {
        if level > 60 {
            return None;
        }
        let span = |from: i64, to: i64| {
            let (first, last) = (from >> level, to.checked_sub(1)?.max(from) >> level);
            Some((first, u16::try_from(last.abs_diff(first).checked_add(1)?).ok()?))
        };
        let ((left, columns), (top, rows)) =
            (span(rect.left, rect.right)?, span(rect.top, rect.bottom)?);
        Some(Self { level, left, top, columns, rows })
    }

    /// log2 of the cells along a block's side.
    pub fn level(self) -> u32 {
        self.level
    }

    /// The number of blocks across.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The number of blocks down.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The cells covered.
    pub fn rect(self) -> CellRect {
        let edge = |first: i64, count: u16| {
            first.saturating_add(count.into()).saturating_mul(1 << self.level)
        };
        CellRect {
            left: edge(self.left, 0),
            top: edge(self.top, 0),
            right: edge(self.left, self.columns),
            bottom: edge(self.top, self.rows),
        }
    }

    /// The column and row of the block that holds `cell`, which may be outside the rectangle.
    fn locate(self, cell: Cell) -> (i64, i64) {
        ((cell.x >> self.level) - self.left, (cell.y >> self.level) - self.top)
    }
}

pub(crate) fn sample(engine: &TileEngine, blocks: Blocks, samples: &mut Vec<u8>) {
    samples.clear();
    samples.resize(blocks.columns() * blocks.rows(), 0);
    match blocks.level {
        0 => sample_within_tiles(engine, blocks, samples, states),
        1 => sample_within_tiles(engine, blocks, samples, densities::<1>),
        2 => sample_within_tiles(engine, blocks, samples, densities::<2>),
        3 => sample_within_tiles(engine, blocks, samples, densities::<3>),
        4 => sample_within_tiles(engine, blocks, samples, densities::<4>),
        5 => sample_within_tiles(engine, blocks, samples, densities::<5>),
        _ => sample_whole_tiles(engine, blocks, samples),
    }
}

/// For blocks smaller than a tile. `read` turns the tile rows of one block row into samples.
fn sample_within_tiles(
    engine: &TileEngine,
    blocks: Blocks,
    samples: &mut [u8],
    read: impl Fn(&[u64], &mut [u8; SIDE]),
) {
    let per_tile = (SIDE >> blocks.level) as i64;
    let mut line = [0; SIDE];
    engine.for_each_tile(blocks.rect(), |pos, Tile(words), _| {
        let (left, top) = blocks.locate(Cell::new(pos.rect().left, pos.rect().top));
        let (first, end) = (left.max(0), (left + per_tile).min(blocks.columns.into()));
        for (row, words) in (top..).zip(words.chunks_exact(1 << blocks.level)) {
            if (0..blocks.rows.into()).contains(&row) && words.iter().any(|&word| word != 0) {
                read(words, &mut line);
                let visible = &line[(first - left) as usize..(end - left) as usize];
                let start = row as usize * blocks.columns() + first as usize;
                samples[start..][..visible.len()].copy_from_slice(visible);
            }
        }
    });
}

fn states(words: &[u64], line: &mut [u8; SIDE]) {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    for (bits, out) in words[0].to_le_bytes().into_iter().zip(line.chunks_exact_mut(8)) {
        // Byte n keeps only bit n, and adding 0x7f carries any bit up to the byte's top.
        let spread = (u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201;
        out.copy_from_slice(&((spread + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE).to_le_bytes());
    }
}

/// By level: the low half of every field that is 2^(level + 1) bits wide.
const LOW_HALVES: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// Counts all the blocks of a block row at once, in the fields of two words. Even and odd blocks
/// get a word each, so that a field has room for a full block's count.
fn densities<const LEVEL: usize>(words: &[u64], line: &mut [u8; SIDE]) {
    let side = 1 << LEVEL;
    let (mut even, mut odd) = (0, 0);
    for &word in words {
        let counts = (0..LEVEL).fold(word, |counts, level| {
            (counts & LOW_HALVES[level]) + (counts >> (1 << level) & LOW_HALVES[level])
        });
        even += counts & LOW_HALVES[LEVEL];
        odd += counts >> side & LOW_HALVES[LEVEL];
    }
    let field = u64::MAX >> (SIDE - 2 * side);
    for (pair, out) in line[..SIDE / side].chunks_exact_mut(2).enumerate() {
        let share = |counts: u64| {
            ((counts >> (2 * side * pair) & field) * 255).div_ceil(1 << (2 * LEVEL)) as u8
        };
        out.copy_from_slice(&[share(even), share(odd)]);
    }
}

/// For blocks of a tile or more, which need only each tile's population.
fn sample_whole_tiles(engine: &TileEngine, blocks: Blocks, samples: &mut [u8]) {
    debug_assert!(blocks.level >= SIDE_LOG2);
    let mut counts = vec![0u32; samples.len()];
    engine.for_each_tile(blocks.rect(), |pos, _, population| {
        let (column, row) = blocks.locate(Cell::new(pos.rect().left, pos.rect().top));
        let index = row as usize * blocks.columns() + column as usize;
        counts[index] = counts[index].saturating_add(population.into());
        samples[index] = (u128::from(counts[index]) * 255).div_ceil(1 << (2 * blocks.level)) as u8;
    });
}
