//! Sampling a rectangle of the board for drawing, with one byte for each cell or for each square
//! block of cells.

use rustc_hash::FxHashMap;

use super::tiled::TileEngine;
use crate::{
    Blocks, Cell, CellRect,
    cells::{
        tile::{SIDE, SIDE_LOG2, Tile, counted, occupied},
        tree::{Dag, EMPTY, Id, Root, Square},
    },
};

/// Samples the tile engine's cells into `samples`, which must start as all zeros.
pub(crate) fn from_tiles(engine: &TileEngine, blocks: Blocks, samples: &mut [u8]) {
    let has_marks = engine.rule().has_marks();
    if blocks.level() < SIDE_LOG2 {
        return engine.for_each_tile(blocks.rect(), |pos, planes, _| {
            sample_tile(pos.rect().corner(), planes, has_marks, blocks, samples)
        });
    }
    let mut counts = vec![0u32; samples.len()];
    engine.for_each_tile(blocks.rect(), |pos, _, population| {
        let (column, row) = blocks.locate(pos.rect().corner());
        let index = row as usize * blocks.columns() + column as usize;
        counts[index] = counts[index].saturating_add(population.into());
        samples[index] = share(counts[index].into(), blocks.level(), has_marks);
    });
}

/// The sample of a non-empty block with this population: its density out of 255, rounded up.
fn share(population: u128, level: u32, has_marks: bool) -> u8 {
    let share = ((population * 255 + (1 << (2 * level)) - 1) >> (2 * level)) as u8;
    if has_marks { over_marks(share) } else { share }
}

/// Adjusts the sample of a non-empty block under a rule with marks. The value 1 is reserved for a
/// block with marks and no live cell.
fn over_marks(share: u8) -> u8 {
    share.max(1 + u8::from(share > 0))
}

/// Samples a quadtree into `samples`, which must start as all zeros.
pub(crate) fn from_tree((dag, root): (&Dag, Root), blocks: Blocks, samples: &mut [u8]) {
    let planes = vec![Tile::EMPTY; dag.planes];
    let mut walk = TreeWalk {
        dag,
        blocks,
        rect: blocks.rect(),
        samples,
        planes,
        sampled: FxHashMap::default(),
    };
    // The root straddles the pivot, but each of its quadrants lies on the grid of blocks.
    dag.quadrants(root.square()).into_iter().for_each(|quadrant| walk.sample(quadrant));
}

struct TreeWalk<'a> {
    dag: &'a Dag,
    blocks: Blocks,
    rect: CellRect,
    samples: &'a mut [u8],
    planes: Vec<Tile>,
    /// For each node, the index in `samples` at which it was first sampled whole. Later copies of
    /// the node are copied from there, so the cost follows the number of distinct nodes on screen.
    sampled: FxHashMap<Id, usize>,
}

impl TreeWalk<'_> {
    fn sample(&mut self, square: Square) {
        if square.id == EMPTY || self.rect.intersection(square.rect()).is_none() {
            return;
        }
        let (level, columns) = (self.blocks.level(), self.blocks.columns());
        let (column, row) = self.blocks.locate(square.corner);
        let index = || row as usize * columns + column as usize;
        if square.level <= level {
            let population = match self.dag.rough_population(square.id) {
                u64::MAX => self.dag.population(Root { id: square.id, level: square.level }),
                population => population.into(),
            };
            self.samples[index()] = share(population, level, self.dag.has_marks);
            return;
        }
        if self.rect.encloses(square.rect()) {
            let first = *self.sampled.entry(square.id).or_insert(index());
            if first != index() {
                let side = 1 << (square.level - level);
                let starts = (0..side).map(|row| row * columns);
                return starts.for_each(|start| {
                    self.samples.copy_within(first + start..first + start + side, index() + start)
                });
            }
        }
        if square.level == SIDE_LOG2 {
            self.dag.assemble(self.dag.children(square.id), &mut self.planes);
            sample_tile(square.corner, &self.planes, self.dag.has_marks, self.blocks, self.samples);
        } else {
            self.dag.quadrants(square).into_iter().for_each(|quadrant| self.sample(quadrant));
        }
    }
}

/// Samples one tile, in blocks that are smaller than a tile.
fn sample_tile(corner: Cell, planes: &[Tile], has_marks: bool, blocks: Blocks, samples: &mut [u8]) {
    let Tile(words) = &*occupied(planes);
    let alive = has_marks.then(|| counted(planes, true));
    let alive = alive.as_deref();
    match blocks.level() {
        0 => sample_rows::<0>(corner, words, blocks, samples, |row, _, line| {
            states(planes, row, line)
        }),
        1 => sample_shares::<1>(corner, words, alive, blocks, samples),
        2 => sample_shares::<2>(corner, words, alive, blocks, samples),
        3 => sample_shares::<3>(corner, words, alive, blocks, samples),
        4 => sample_shares::<4>(corner, words, alive, blocks, samples),
        _ => sample_shares::<5>(corner, words, alive, blocks, samples),
    }
}

/// Samples the density of one tile's blocks. Under a rule with marks, `alive` says which of the
/// `occupied` cells count.
fn sample_shares<const LEVEL: usize>(
    corner: Cell,
    occupied: &[u64; SIDE],
    alive: Option<&Tile>,
    blocks: Blocks,
    samples: &mut [u8],
) {
    sample_rows::<LEVEL>(corner, occupied, blocks, samples, |row, words, line| {
        densities::<LEVEL>(words, line);
        if let Some(Tile(alive)) = alive {
            let mut shares = [0; SIDE];
            densities::<LEVEL>(&alive[row << LEVEL..][..1 << LEVEL], &mut shares);
            for (sample, share) in line.iter_mut().zip(shares) {
                *sample = if *sample == 0 { 0 } else { over_marks(share) };
            }
        }
    });
}

/// Copies the samples of each visible row of blocks in a tile into `samples`. `read` makes them,
/// from the index of that row of blocks and its words. `LEVEL` is a constant so that the loops
/// unroll, and a whole row is copied with no call to `memcpy`.
fn sample_rows<const LEVEL: usize>(
    corner: Cell,
    words: &[u64; SIDE],
    blocks: Blocks,
    samples: &mut [u8],
    read: impl Fn(usize, &[u64], &mut [u8; SIDE]),
) {
    let ((left, top), across) = (blocks.locate(corner), SIDE >> LEVEL);
    let (first, end) = (left.max(0), (left + across as i64).min(blocks.columns() as i64));
    let mut line = [0; SIDE];
    for (index, words) in words.chunks_exact(1 << LEVEL).enumerate() {
        let row = top + index as i64;
        if (0..blocks.rows() as i64).contains(&row)
            && words.iter().fold(0, |union, word| union | word) != 0
        {
            read(index, words, &mut line);
            let visible = &line[(first - left) as usize..(end - left) as usize];
            let out = &mut samples[row as usize * blocks.columns() + first as usize..];
            if visible.len() == across {
                out[..across].copy_from_slice(&line[..across]);
            } else {
                out[..visible.len()].copy_from_slice(visible);
            }
        }
    }
}

fn states(planes: &[Tile], row: usize, line: &mut [u8; SIDE]) {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    for (index, out) in line.as_chunks_mut().0.iter_mut().enumerate() {
        // Byte n keeps only bit n, and adding 0x7f carries any bit up to the byte's top.
        let spread = |word: u64| {
            let bits = ((word >> (8 * index) & 0xff) * EACH_BYTE) & 0x8040_2010_0804_0201;
            (bits + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE
        };
        let decay =
            planes[1..].iter().rev().fold(0, |count, plane| count << 1 | spread(plane.0[row]));
        *out = (decay + spread(planes.iter().fold(0, |union, plane| union | plane.0[row])))
            .to_le_bytes();
    }
}

/// Masks for a parallel bit count. Entry *n* has the low half of every field that is 2^(n + 1) bits
/// wide.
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
#[inline(always)]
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
