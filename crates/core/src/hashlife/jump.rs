//! The recursion that finds a node's result.

use super::base::Base;
use crate::{
    Deadline,
    kernel::Kernel,
    tile::Tile,
    tree::{EMPTY, Id, LEAF_SIDE, Store, TILE_LEVEL},
};

/// Results computed between two looks at the clock and the memory. Far more than the tree is deep,
/// so that a jump which starts again gets beyond where it stopped.
pub(super) const NODES_PER_CHECK: u32 = 256;

/// The deadline has passed or the store is full.
pub(super) struct Stop;

pub(super) struct Jump<'a> {
    /// log2 of the generations to make.
    pub log2: u32,
    /// Which logic the first of them takes. Only a jump of one generation is ever odd.
    pub parity: usize,
    pub deadline: Deadline,
    pub max_bytes: usize,
    pub until_check: u32,
    pub store: &'a mut Store,
    pub kernel: &'a Kernel,
    pub scratch: &'a mut [Tile],
    /// Takes the nodes being worked on when the jump stops.
    pub unfinished: &'a mut Vec<Id>,
}

impl Jump<'_> {
    /// The middle half of a node after the jump, or after as much of it as its level allows.
    #[inline(always)]
    pub fn result(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        // Naming the jump in the node means that a change of speed has nothing to sweep.
        let name = 1 + 2 * self.log2.min(level - 2) + self.parity as u32;
        let node = &self.store.dag.nodes[id as usize];
        if node.jump == name || id == EMPTY {
            return Ok(node.result);
        }
        let result = self.compute(node.children, level)?;
        let node = &mut self.store.dag.nodes[id as usize];
        (node.result, node.jump) = (result, name);
        Ok(result)
    }

    fn compute(&mut self, children: [Id; 4], level: u32) -> Result<Id, Stop> {
        self.until_check -= 1;
        if self.until_check == 0 {
            self.until_check = NODES_PER_CHECK;
            if self.deadline.has_passed() || self.store.bytes() > self.max_bytes {
                return Err(Stop);
            }
        }
        if level == TILE_LEVEL {
            return Ok(self.base_case(children));
        }

        // Nine overlapping squares of half the width, and their results, which tile the middle.
        let [nw, ne, sw, se] = children;
        let dag = &self.store.dag;
        let [a, b, c, d] = [dag.children(nw), dag.children(ne), dag.children(sw), dag.children(se)];
        let [north, west, middle, east, south] = self.store.join_all([
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ]);
        let nine = [nw, north, ne, west, middle, east, sw, south, se];
        let r = self.results(nine, level - 1)?;
        let fours = [
            [r[0], r[1], r[3], r[4]],
            [r[1], r[2], r[4], r[5]],
            [r[3], r[4], r[6], r[7]],
            [r[4], r[5], r[7], r[8]],
        ];

        let quarters = if self.log2 >= level - 2 {
            // Those made half of the generations; these make the rest.
            let four = self.store.join_all(fours);
            self.results(four, level - 1).inspect_err(|Stop| self.unfinished.extend(nine))?
        } else if level - 1 == TILE_LEVEL {
            fours.map(|leaves| self.middle_leaf(leaves))
        } else {
            let dag = &self.store.dag;
            self.store.join_all(
                fours.map(|four| [0, 1, 2, 3].map(|index| dag.children(four[index])[3 - index])),
            )
        };
        Ok(self.store.join(quarters))
    }

    #[inline(always)]
    fn results<const N: usize>(&mut self, ids: [Id; N], level: u32) -> Result<[Id; N], Stop> {
        let mut results = [EMPTY; N];
        if level == TILE_LEVEL {
            let dag = &self.store.dag;
            for node in
                ids.map(|id| &dag.nodes[id as usize]).into_iter().filter(|node| node.jump == 0)
            {
                node.children.into_iter().for_each(|leaf| dag.prefetch(leaf));
            }
        }
        for index in 0..N {
            results[index] =
                self.result(ids[index], level).inspect_err(|Stop| self.unfinished.extend(ids))?;
        }
        Ok(results)
    }

    fn base_case(&mut self, leaves: [Id; 4]) -> Id {
        let mut result = EMPTY;
        self.kernel.run(Base {
            leaves,
            generations: 1 << self.log2.min(TILE_LEVEL - 2),
            parity: self.parity,
            store: self.store,
            scratch: self.scratch,
            result: &mut result,
        });
        result
    }

    fn middle_leaf(&mut self, leaves: [Id; 4]) -> Id {
        let planes = &mut self.scratch[..self.store.dag.planes];
        self.store.dag.assemble(leaves, planes);
        self.store.leaf_within(planes, LEAF_SIDE / 2, LEAF_SIDE / 2)
    }
}
