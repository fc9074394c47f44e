//! HashLife's base case: stepping a square of four leaves with the kernel, to find its centre up to
//! half a leaf's width of generations later.

use std::mem;

use fearless_simd::dispatch;

use super::byte_base::{self, Window};
use crate::{
    cells::{
        tile::{SIDE, Tile},
        tree::{Dag, Id, LEAF_LEVEL, PLANE_WORDS, Quad, byte_leaf_words, ids, leaf_words_within},
    },
    engine::kernel::{Band, BitKernel, Decay, Kernel, KernelWork, LANES, Logic, Program, Windows},
};

/// The number of cells between a tile's edge and its central half.
const MARGIN: usize = SIDE / 4;

/// The most squares of byte leaves that are stepped together.
const BYTE_WINDOWS: usize = 8;

pub(super) struct Base<'a> {
    dag: &'a Dag,
    kernel: &'a Kernel,
    generations: usize,
    parity: usize,
    windows: Windows,
    byte_windows: Vec<Window>,
    /// Scratch space for the planes of two tiles, one to read and one to write.
    tiles: Vec<Tile>,
}

impl<'a> Base<'a> {
    /// Prepares the base case for a jump of 2^`log2` generations that starts at a generation of
    /// this `parity`.
    pub fn new(dag: &'a Dag, kernel: &'a Kernel, log2: u32, parity: usize) -> Self {
        let generations = 1 << log2.min(dag.leaf_level - 1);
        Self {
            dag,
            kernel,
            generations,
            parity,
            windows: Windows::EMPTY,
            byte_windows: Vec::new(),
            tiles: Vec::new(),
        }
    }

    /// Steps each of `nodes`, whose children are leaves, and appends the words of the resulting
    /// leaf to `words`.
    pub fn step(&mut self, nodes: &[Quad], words: &mut Vec<u64>) {
        match &self.kernel.program {
            Program::Bits(kernel) => {
                for nodes in nodes.chunks(LANES) {
                    if nodes.len() > 1 && !kernel.has_decay() {
                        self.step_together(kernel, nodes, words);
                        continue;
                    }
                    for &node in nodes {
                        kernel.run(self.kernel.level, Alone { base: self, node, words });
                    }
                }
            }
            Program::Bytes(kernel) => dispatch!(self.kernel.level, simd => {
                for nodes in nodes.chunks(BYTE_WINDOWS) {
                    self.byte_windows.resize_with(self.byte_windows.len().max(nodes.len()), || Window::EMPTY);
                    let windows = &mut self.byte_windows[..nodes.len()];
                    for (window, &node) in windows.iter_mut().zip(nodes) {
                        self.dag.assemble_bytes(ids(node), &mut window.square);
                    }
                    byte_base::step(simd, kernel, windows, self.generations);
                    for Window { square, .. } in windows {
                        words.extend(byte_leaf_words(&square[byte_base::MARGIN..], byte_base::MARGIN));
                    }
                }
            }),
            Program::Range(_) => unreachable!("a longer range always runs on tiles"),
        }
    }

    fn step_together(&mut self, kernel: &BitKernel, nodes: &[Quad], words: &mut Vec<u64>) {
        let Windows(rows) = &mut self.windows;
        for (lane, &node) in (0..LANES).zip(nodes) {
            self.dag.tile_rows(ids(node), 0, |row, cells| rows[row][lane] = cells);
        }
        let rows = &mut rows[MARGIN - self.generations..SIDE - MARGIN + self.generations];
        kernel.step_windows(self.kernel.level, rows, self.parity, self.generations);
        let rows = &rows[..SIDE / 2];
        for lane in (0..LANES).take(nodes.len()) {
            words.extend(leaf_words_within(MARGIN, |row| rows[row][lane]));
        }
    }
}

/// The work of stepping a single node, with several of its rows in each vector.
struct Alone<'a, 'b> {
    base: &'b mut Base<'a>,
    node: Quad,
    words: &'b mut Vec<u64>,
}

impl KernelWork for Alone<'_, '_> {
    #[inline(always)]
    fn run<B: Band, L: Logic, D: Decay>(self, zero: B, logic: &[L; 2], decay: D) {
        let Base { dag, generations, parity, ref mut tiles, .. } = *self.base;
        tiles.resize(2 * decay.planes(), Tile::EMPTY);
        let (mut front, mut back) = tiles[..2 * decay.planes()].split_at_mut(decay.planes());
        dag.assemble(ids(self.node), front);
        for generation in 0..generations {
            // Errors at the edges move inward one cell a generation, and never reach the centre.
            // Rows outside the centre's light cone are skipped.
            let skipped = (MARGIN + 1 + generation - generations) / B::ROWS;
            logic[(parity + generation) % 2].sweep(
                skipped..B::PER_TILE - skipped,
                #[inline(always)]
                |band| {
                    let alive = zero.load(&front[0], band);
                    [alive << 1, alive, alive >> 1]
                },
                #[inline(always)]
                |band, alive| {
                    decay.finish(
                        front,
                        band,
                        alive,
                        #[inline(always)]
                        |plane, next| next.store(&mut back[plane], band),
                    );
                },
            );
            mem::swap(&mut front, &mut back);
        }
        for Tile(rows) in front {
            self.words.extend(leaf_words_within(MARGIN, |row| rows[MARGIN + row]));
        }
    }
}

/// Appends to `words` the leaf at the centre of four `leaves`, with no stepping.
pub(super) fn middle(dag: &Dag, leaves: [Id; 4], words: &mut Vec<u64>) {
    #[inline(always)]
    fn of_plane<const HALF: usize>(
        dag: &Dag,
        [nw, ne, sw, se]: [Id; 4],
        first: usize,
        between: impl Fn(u64, u64) -> u64,
        words: &mut Vec<u64>,
    ) {
        for (west, east, first) in [(nw, ne, first + HALF), (sw, se, first)] {
            let west = dag.leaf_part::<HALF>(west, first);
            let east = dag.leaf_part::<HALF>(east, first);
            words.extend(std::array::from_fn::<_, HALF, _>(|word| between(west[word], east[word])));
        }
    }
    if dag.leaf_level != LEAF_LEVEL {
        return of_plane::<4>(dag, leaves, 0, |west, east| west >> 32 | east << 32, words);
    }
    const WESTERN: u64 = 0x0000_ffff_0000_ffff;
    let between = |west: u64, east: u64| west >> MARGIN & WESTERN | east << MARGIN & !WESTERN;
    for plane in 0..dag.planes {
        of_plane::<{ PLANE_WORDS / 2 }>(dag, leaves, plane * PLANE_WORDS, between, words);
    }
}
