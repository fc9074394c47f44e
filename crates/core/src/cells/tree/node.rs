//! A quadtree node: the record of one square that is larger than a leaf.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::{AtomicU64, EMPTY, Id, prefetch};

/// The words in a node's record. Two nodes fill a cache line.
pub(super) const NODE_WORDS: usize = 4;

/// The ids of a node's four children, packed as the northern pair and then the southern. The
/// western child of each pair is in the low half.
pub(crate) type Quad = [u64; 2];

/// Packs the ids of the north-west, north-east, south-west and south-east children.
#[inline(always)]
pub(crate) fn quad([nw, ne, sw, se]: [Id; 4]) -> Quad {
    [u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32]
}

/// Unpacks a [`Quad`] into the ids that [`quad`] takes.
#[inline(always)]
pub(crate) fn ids([north, south]: Quad) -> [Id; 4] {
    [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
}

/// A small number that says which jump a memoised result is for. The name 0 means that there is no
/// result.
pub(crate) type JumpName = u32;

/// The name of a jump of 2^`log2` generations that starts at a generation of this `parity`.
#[inline(always)]
pub(crate) const fn jump_name(log2: u32, parity: usize) -> JumpName {
    debug_assert!(log2 < u64::BITS && parity < 2);
    1 + 2 * log2 + parity as JumpName
}

/// A node's record. Words 0 and 1 are its [`Quad`], and word 2 caches its population. Word 3 has a
/// result in its low half, and the name of that result's jump in its high half.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a>(pub(super) &'a [AtomicU64; NODE_WORDS]);

impl<'a> Node<'a> {
    #[inline(always)]
    pub fn quad(self) -> Quad {
        [self.0[0].load(Relaxed), self.0[1].load(Relaxed)]
    }

    /// The ids of the north-west, north-east, south-west and south-east children.
    #[inline(always)]
    pub fn children(self) -> [Id; 4] {
        ids(self.quad())
    }

    /// The cached population plus one, saturating at `u64::MAX`. It is 0 until the node has been
    /// counted.
    pub(super) fn population(self) -> &'a AtomicU64 {
        &self.0[2]
    }

    /// The centre of this square after the jump that the node [has](Self::has) a result for.
    #[inline(always)]
    pub fn result(self) -> Id {
        self.0[3].load(Acquire) as Id
    }

    #[inline(always)]
    pub fn has(self, jump: JumpName) -> bool {
        (self.0[3].load(Acquire) >> 32) as JumpName == jump
    }

    #[inline(always)]
    pub fn remember(self, jump: JumpName, result: Id) {
        self.0[3].store(u64::from(jump) << 32 | u64::from(result), Release);
    }

    /// Gives the children and the result their new ids after a garbage collection. A result that
    /// was collected is forgotten.
    pub(super) fn rename(self, new_id: impl Fn(Id) -> Id) {
        let children = quad(self.children().map(&new_id));
        self.0.iter().zip(children).for_each(|(word, pair)| word.store(pair, Relaxed));
        match (self.result(), new_id(self.result())) {
            (EMPTY, _) => {}
            (_, EMPTY) => self.remember(0, EMPTY),
            (_, result) => self.remember((self.0[3].load(Relaxed) >> 32) as JumpName, result),
        }
    }
}

/// A view of all the nodes of a tree that is small enough to stay in registers.
#[derive(Clone, Copy)]
pub(crate) struct Nodes<'a>(pub(super) &'a [[AtomicU64; NODE_WORDS]]);

impl<'a> Nodes<'a> {
    #[inline(always)]
    pub fn get(self, id: Id) -> Node<'a> {
        Node(&self.0[id as usize])
    }

    /// Prefetches the records of four children.
    #[inline(always)]
    pub fn prefetch(self, children: Quad) {
        for id in ids(children) {
            prefetch(self.0.as_ptr().wrapping_add(id as usize));
        }
    }

    /// The grandchildren of a node, as the [`Quad`] of each of its four `children`.
    #[inline(always)]
    pub fn quads(self, children: Quad) -> [Quad; 4] {
        let [nw, ne, sw, se] = ids(children);
        [self.get(nw).quad(), self.get(ne).quad(), self.get(sw).quad(), self.get(se).quad()]
    }
}
