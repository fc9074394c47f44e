//! The stages that a batch of nodes goes through, from their children to their results.

use super::{Stop, Worker};
use crate::{
    cells::{
        tile::set_bits,
        tree::{EMPTY, Id, MAX_AT_ONCE, Nodes, Quad, ids, quad},
    },
    engine::hashlife::base,
};

/// The processor overlaps the reads for so many nodes by itself.
const FEW: usize = 8;

impl Worker<'_> {
    /// Leaves the results of `batch` in `joined`.
    pub(super) fn compute(&mut self, batch: &[Id], level: u32) -> Result<(), Stop> {
        let (dag, nodes) = (self.dag, self.nodes);
        if level - 1 == dag.leaf_level {
            for &id in batch {
                dag.children(id).into_iter().for_each(|leaf| dag.prefetch(leaf));
            }
            self.words.clear();
            self.base.step(batch, &mut self.words);
            return Ok(self.joiner.leaves(&self.words, &mut self.joined[..batch.len()])?);
        }
        if batch.len() > FEW {
            for &id in batch {
                dag.children(id).into_iter().for_each(|child| nodes.get(child).prefetch());
            }
        }
        let mut parts = self.list();
        let outcome = self.compute_from_parts(batch, level, &mut parts);
        if outcome.is_err() {
            // If a collection dropped their results, the jump might never get further.
            self.report.unfinished.extend(batch.iter().flat_map(|&id| dag.children(id)));
            self.report.unfinished.extend(&parts);
        }
        self.lists.push(parts);
        outcome
    }

    /// `parts` gets the nodes whose results are used, besides the children.
    #[inline(always)]
    fn compute_from_parts(
        &mut self,
        batch: &[Id],
        level: u32,
        parts: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        let (nodes, lookups) = (self.nodes, self.joiner.lookups());
        let begin = |quad| lookups.begin(quad);

        // Nine overlapping squares of half the width, whose results tile the middle: the four
        // children, and five between them.
        let unknown = self.unknown_children(batch, level);
        self.lookups.clear();
        for &id in batch {
            let [nw, ne, sw, se] = nodes.quads(nodes.get(id).quad());
            let (north, south) = (between(nw, ne), between(sw, se));
            let (west, middle, east) = ([nw[1], sw[0]], [north[1], south[0]], [ne[1], se[0]]);
            let five = [begin(north), begin(west), begin(middle), begin(east), begin(south)];
            self.lookups.extend(five);
        }
        self.join_and_ensure(unknown, level - 1, parts)?;

        self.lookups.clear();
        if self.jump.log2 < level - 2 {
            self.join_middles(batch, parts, level)?;
            self.lookups.clear();
            let fours = &self.joined.as_chunks().0[..batch.len()];
            self.lookups.extend(fours.iter().map(|&four| begin(quad(four))));
            return self.join();
        }

        // The nine made half of the generations; these make the rest.
        for (&id, &five) in batch.iter().zip(parts.as_chunks().0) {
            let [nw, ne, sw, se] = quarters(nodes, id, five);
            self.lookups.extend([begin(nw), begin(ne), begin(sw), begin(se)]);
        }
        let unknown = self.list();
        self.join_and_ensure(unknown, level - 1, parts)?;
        self.lookups.clear();
        let result = |id| nodes.get(id).result();
        for &[nw, ne, sw, se] in parts[5 * batch.len()..].as_chunks().0 {
            self.lookups.push(begin(quad([result(nw), result(ne), result(sw), result(se)])));
        }
        self.join()
    }

    #[inline(always)]
    fn unknown_children(&mut self, batch: &[Id], level: u32) -> Vec<Id> {
        let (nodes, name, mut unknown) = (self.nodes, self.name(level - 1), self.list());
        for batch in batch.chunks(u64::BITS as usize / 4) {
            let mut wanted = 0;
            for &id in batch.iter().rev() {
                for child in nodes.get(id).children().into_iter().rev() {
                    wanted = wanted * 2 + u64::from(!nodes.get(child).has(name) & (child != EMPTY));
                }
            }
            let child = |bit: usize| nodes.get(batch[bit / 4]).children()[bit % 4];
            unknown.extend(set_bits(wanted).map(child));
        }
        unknown
    }

    /// When the nine have made the whole jump, puts each result's four quarters in `joined`.
    #[inline(always)]
    fn join_middles(&mut self, batch: &[Id], fives: &[Id], level: u32) -> Result<(), Stop> {
        let (dag, nodes, lookups) = (self.dag, self.nodes, self.joiner.lookups());
        self.quads.clear();
        for (&id, &five) in batch.iter().zip(fives.as_chunks().0) {
            self.quads.extend(quarters(nodes, id, five));
        }
        self.quads.iter().flat_map(|&quad| ids(quad)).for_each(|id| dag.prefetch(id));
        if level - 2 == dag.leaf_level {
            self.words.clear();
            self.quads.iter().for_each(|&quad| base::middle(dag, ids(quad), &mut self.words));
            return Ok(self.joiner.leaves(&self.words, &mut self.joined[..self.quads.len()])?);
        }
        self.lookups.extend(self.quads.iter().map(|&quad| {
            let [nw, ne, sw, se] = nodes.quads(quad);
            lookups.begin([between(nw, ne)[1], between(sw, se)[0]])
        }));
        self.join()
    }

    /// Finishes the lookups, into `joined`.
    #[inline(never)]
    fn join(&mut self) -> Result<(), Stop> {
        for (lookups, ids) in
            self.lookups.chunks(MAX_AT_ONCE).zip(self.joined.chunks_mut(MAX_AT_ONCE))
        {
            self.joiner.nodes(lookups, ids, drop, |_| false)?;
        }
        Ok(())
    }

    /// Finishes the lookups, onto the end of `parts`, and sees that those nodes and `unknown` have their results.
    #[inline(never)]
    fn join_and_ensure(
        &mut self,
        mut unknown: Vec<Id>,
        level: u32,
        parts: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        let (dag, nodes, name) = (self.dag, self.nodes, self.name(level));
        let has_leaves = level - 1 == dag.leaf_level;
        let on_new = |quad| {
            for child in ids(quad) {
                if has_leaves { dag.prefetch(child) } else { nodes.get(child).prefetch() }
            }
        };
        let is_unknown = |id| !nodes.get(id).has(name) & (id != EMPTY);
        for lookups in self.lookups.chunks(MAX_AT_ONCE) {
            let ids = &mut self.joined[..lookups.len()];
            let wanted = self.joiner.nodes(lookups, ids, on_new, is_unknown)?;
            unknown.extend(set_bits(wanted).map(|bit| ids[bit]));
            parts.extend_from_slice(ids);
        }
        if !unknown.is_empty() {
            self.ensure(&unknown, level)?;
        }
        self.lists.push(unknown);
        Ok(())
    }
}

/// The results of a node's children and of the five between them, by fours. Each four have a quarter of
/// its own result in their middle.
#[inline(always)]
fn quarters(nodes: Nodes, id: Id, [north, west, middle, east, south]: [Id; 5]) -> [Quad; 4] {
    let row = |left, middle, right| {
        let result = |id| nodes.get(id).result();
        let middle = result(middle);
        quad([result(left), middle, middle, result(right)])
    };
    let [nw, ne, sw, se] = nodes.get(id).children();
    let (top, middle, bottom) = (row(nw, north, ne), row(west, middle, east), row(sw, south, se));
    [[top[0], middle[0]], [top[1], middle[1]], [middle[0], bottom[0]], [middle[1], bottom[1]]]
}

/// The eastern children of `west`, beside the western ones of `east`.
#[inline(always)]
fn between(west: Quad, east: Quad) -> Quad {
    [west[0] >> 32 | east[0] << 32, west[1] >> 32 | east[1] << 32]
}
