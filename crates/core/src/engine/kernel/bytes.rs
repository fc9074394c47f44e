//! The kernel for rule tables and marks, which steps cells of a byte each by looking them up.
//!
//! Most of a pattern is wire, sheath or trail, in *quiet* states among which nothing changes. So
//! vectors find the cells that are near any other state, and only those are looked up. Where a
//! neighbourhood fits in 16 bits, vectors compute its index too, and a cell takes one lookup.

use std::sync::Arc;

use fearless_simd::{Simd, prelude::*, u8x64, u16x32};

use crate::{
    cells::tile::set_bits,
    rule::{BOUNDARY, DecisionTree, FLAT_INPUTS, LifeLike, Lookup, Marks, RING, TableProgram},
};

pub(crate) enum ByteKernel {
    Marked(Box<Marked>),
    Table(Arc<TableProgram>),
}

pub(crate) struct Marked {
    rule: LifeLike,
    marks: Marks,
    /// The next state, by a cell's own state and the mask of its live neighbours. It applies where
    /// no cell nearby is in a special state such as the [`BOUNDARY`].
    usual: [[u8; 256]; 8],
}

impl ByteKernel {
    pub fn marked(rule: LifeLike, marks: Marks) -> Self {
        let mut usual = [[0; 256]; 8];
        for (state, usual) in (0..BOUNDARY).zip(&mut usual) {
            for (ring, next) in (0..=u8::MAX).zip(usual) {
                let bit = |place| RING.iter().position(|&at| at == place);
                *next =
                    marks.step(&rule, |place| bit(place).map_or(state, |bit| ring >> bit & 1)).0;
            }
        }
        Self::Marked(Box::new(Marked { rule, marks, usual }))
    }

    /// A mask of the cells in `states` that are not in a quiet state.
    #[inline(always)]
    pub fn active<S: Simd>(&self, states: u8x64<S>) -> u64 {
        let quiet_states = match self {
            Self::Marked(marked) => marked.marks.quiet_states(),
            Self::Table(table) => &table.quiet,
        };
        let mut quiet = states.simd_eq(u8x64::splat(states.simd, 0));
        for &state in &quiet_states[1..] {
            quiet |= states.simd_eq(u8x64::splat(states.simd, state));
        }
        !quiet.to_bitmask()
    }

    /// A mask of the cells in `states` that can ever change. Under a table with no births, empty
    /// cells cannot.
    #[inline(always)]
    pub fn changeable<S: Simd>(&self, states: u8x64<S>) -> u64 {
        match self {
            Self::Table(table) if table.has_no_births => {
                !states.simd_eq(u8x64::splat(states.simd, 0)).to_bitmask()
            }
            _ => u64::MAX,
        }
    }

    /// Whether a cell's next state may depend on its diagonal neighbours.
    #[inline(always)]
    pub fn sees_corners(&self) -> bool {
        !matches!(self, Self::Table(table) if table.inputs.len() == 5)
    }

    /// Steps each of `cells` that has a bit in `wanted`, and writes its next state into `next`.
    #[inline(always)]
    pub fn step<S: Simd, const STRIDE: usize, const LENGTH: usize>(
        &self,
        simd: S,
        cells: Cells<STRIDE, LENGTH>,
        wanted: u64,
        next: &mut [u8; 64],
    ) {
        let table = match self {
            Self::Marked(marked) => return cells.mark(simd, marked, wanted, next),
            Self::Table(table) => table,
        };
        let Lookup::Tree(tree, flat) = &table.lookup else {
            return cells.search(table, wanted, next);
        };
        match (&flat[..], tree.inputs.len()) {
            ([], 5) => cells.walk::<5>(tree, wanted, next),
            ([], 7) => cells.walk::<7>(tree, wanted, next),
            ([], 9) => cells.walk::<9>(tree, wanted, next),
            ([], _) => cells.walk::<3>(tree, wanted, next),
            ([flat], _) => {
                let indexes = cells.indexes::<_, 0>(simd, tree);
                for cell in set_bits(wanted).map(|bit| bit % 64) {
                    next[cell] = flat[usize::from(indexes.as_flattened()[cell])];
                }
            }
            (lists, _) => {
                let (indexes, own) = (cells.indexes::<_, 1>(simd, tree), cells.all_at((0, 0)));
                for cell in set_bits(wanted).map(|bit| bit % 64) {
                    let index = usize::from(indexes.as_flattened()[cell]);
                    next[cell] = lists[usize::from(own[cell])][index];
                }
            }
        }
    }
}

/// The 64 consecutive cells that start at index `first` of `states`, whose rows are `STRIDE` bytes
/// apart. `states` may be a ring buffer, provided that no row is split across its end.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a, const STRIDE: usize, const LENGTH: usize> {
    pub states: &'a [u8; LENGTH],
    pub first: usize,
}

impl<'a, const STRIDE: usize, const LENGTH: usize> Cells<'a, STRIDE, LENGTH> {
    /// For each of the 64 cells, its neighbour at `x` cells to the right and `y` cells down.
    #[inline(always)]
    fn all_at(self, (x, y): (i64, i64)) -> &'a [u8] {
        let offset = y as isize * STRIDE as isize + x as isize;
        &self.states[self.first.wrapping_add_signed(offset) % LENGTH..][..64]
    }

    #[inline(always)]
    fn mark<S: Simd>(self, simd: S, marked: &Marked, wanted: u64, next: &mut [u8; 64]) {
        let (Marked { rule, marks, usual }, own) = (marked, self.all_at((0, 0)));
        // The vectors are written out, since for WebAssembly the compiler does not find them itself.
        let (mut rings, mut highest) = (u8x64::splat(simd, 0), u8x64::from_slice(simd, own));
        for place in RING.into_iter().rev() {
            let around = u8x64::from_slice(simd, self.all_at(place));
            rings = (rings + rings) | around & u8x64::splat(simd, 1);
            highest = highest.max(around);
        }
        let (rings, highest) = (<[u8; 64]>::from(rings), <[u8; 64]>::from(highest));
        let unusual = if *marks == Marks::Investigator { 2 } else { BOUNDARY };
        for cell in set_bits(wanted).map(|bit| bit % 64) {
            next[cell] = if highest[cell] < unusual {
                usual[usize::from(own[cell] % 8)][usize::from(rings[cell])]
            } else {
                marks.step(rule, |place| self.all_at(place)[cell]).0
            };
        }
    }

    /// The index of each cell's neighbourhood in a flattened table. The first `SKIPPED` inputs are
    /// left out of the index.
    #[inline(always)]
    fn indexes<S: Simd, const SKIPPED: usize>(
        self,
        simd: S,
        tree: &DecisionTree,
    ) -> [[u16; 32]; 2] {
        let states = u16x32::splat(simd, tree.states as u16);
        match tree.inputs.len() {
            5 => self.numbers(states, &FLAT_INPUTS[SKIPPED..5]),
            7 => self.numbers(states, &FLAT_INPUTS[SKIPPED..7]),
            9 => self.numbers(states, &FLAT_INPUTS[SKIPPED..9]),
            _ => self.numbers(states, &FLAT_INPUTS[SKIPPED..3]),
        }
    }

    /// For each cell, the number in base `states` whose digits are its neighbours at `places`,
    /// lowest first.
    #[inline(always)]
    fn numbers<S: Simd>(self, states: u16x32<S>, places: &[(i64, i64)]) -> [[u16; 32]; 2] {
        let [mut left, mut right] = [u16x32::splat(states.simd, 0); 2];
        for &place in places.iter().rev() {
            let digits = u8x64::from_slice(states.simd, self.all_at(place)).widen();
            (left, right) = (left * states + digits.0, right * states + digits.1);
        }
        [left.into(), right.into()]
    }

    /// Steps cells under a table that has no decision tree, by searching its transitions. Few
    /// tables need this, so it is kept out of line.
    #[cold]
    fn search(self, table: &TableProgram, wanted: u64, next: &mut [u8; 64]) {
        for cell in set_bits(wanted).map(|bit| bit % 64) {
            next[cell] = table.next_state(|place| self.all_at(place)[cell]);
        }
    }

    /// Steps cells by walking the decision tree. The depth is a constant, so that the loop unrolls
    /// and the walks of several cells overlap.
    #[inline(always)]
    fn walk<const LEVELS: usize>(self, tree: &DecisionTree, wanted: u64, next: &mut [u8; 64]) {
        let inputs: [_; LEVELS] = std::array::from_fn(|level| self.all_at(tree.inputs[level]));
        let (nodes, root) = (&tree.nodes[..], tree.root);
        for cell in set_bits(wanted).map(|bit| bit % 64) {
            let mut node = root;
            for states in inputs {
                node = nodes[node as usize + usize::from(states[cell])];
            }
            next[cell] = node as u8;
        }
    }
}
