//! The stages that a batch of squares goes through, from their children to their results.

use super::{Job, Stop, Worker, unfinished::Stopped};
use crate::{
    cells::{
        tile::set_bits,
        tree::{CLAIMED, EMPTY, Id, Nodes, Quad, UNKNOWN, ids, quad},
    },
    engine::hashlife::base,
};

impl Worker<'_> {
    /// Computes the results of `batch`, and leaves them at the start of `joined`.
    pub(super) fn compute(&mut self, batch: &[Job], level: u32) -> Result<(), Stop> {
        if level - 1 == self.dag.leaf_level {
            self.quads.clear();
            self.quads.extend(batch.iter().map(|job| job.quad));
            self.words.clear();
            self.base.step(&self.quads, &mut self.words);
            return Ok(self.joiner.leaves(&self.words, &mut self.joined[..batch.len()])?);
        }
        // `parts` holds the results of smaller squares: first the four quarters of every square in
        // the batch, and then the five squares that lie between each one's children.
        let mut parts = self.lists.pop().unwrap_or_default();
        parts.clear();
        parts.resize(9 * batch.len(), UNKNOWN);
        let outcome = if self.jump.unfinished.has_level(level) {
            self.resume(batch, level, &mut parts)
        } else {
            self.compute_from_parts(batch, level, &mut parts, Self::find_results)
        };
        if outcome.is_err() {
            self.report_unfinished(batch, level, &parts);
        }
        self.lists.push(parts);
        outcome
    }

    #[cold]
    fn resume(&mut self, batch: &[Job], level: u32, parts: &mut Vec<Id>) -> Result<(), Stop> {
        let (fours, fives) = parts.split_at_mut(4 * batch.len());
        let each = fives.as_chunks_mut().0.iter_mut().zip(fours.as_chunks_mut().0);
        for (job, (five, four)) in batch.iter().zip(each) {
            if let Some(known) = self.jump.unfinished.take_up(job.quad) {
                (*five, *four) = known;
            }
        }
        self.compute_from_parts(batch, level, parts, Self::find_unknown_results)
    }

    /// Finds results as `find_results` does, but keeps those that a stopped jump has already filled
    /// in.
    fn find_unknown_results(&mut self, results: &mut [Id], level: u32) -> Result<(), Stop> {
        let known = Vec::from_iter(results.iter().copied().enumerate().filter(|it| it.1 < CLAIMED));
        known.iter().for_each(|&(place, _)| self.asked[place] = [0; 2]);
        let outcome = self.find_results(results, level);
        known.iter().for_each(|&(place, result)| results[place] = result);
        outcome
    }

    #[cold]
    pub(super) fn report_unfinished(&mut self, batch: &[Job], level: u32, parts: &[Id]) {
        let (fours, fives) = parts.split_at(4 * batch.len());
        let parts = fives.as_chunks().0.iter().zip(fours.as_chunks().0);
        self.report.stopped.extend(batch.iter().zip(parts).map(|(job, (&five, &four))| Stopped {
            quad: job.quad,
            level,
            parts: (five, four),
        }));
    }

    #[inline(always)]
    fn compute_from_parts(
        &mut self,
        batch: &[Job],
        level: u32,
        parts: &mut Vec<Id>,
        find: impl Fn(&mut Self, &mut [Id], u32) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.step_nine(batch, level, parts, &find)?;
        let nodes = self.nodes;
        let (fours, fives) = parts.split_at_mut(4 * batch.len());
        let nines = batch.iter().zip(fives.as_chunks().0);
        self.quads.clear();
        if self.jump.log2 < level - 2 {
            self.quads.extend(nines.flat_map(|(job, &five)| quarters(nodes, job.quad, five)));
            self.join_middles(level)?;
            fours.copy_from_slice(&self.joined[..fours.len()]);
        } else {
            // The nine smaller squares made half of the generations, and these four make the rest.
            for ((job, &five), asked) in nines.zip(self.asked.as_chunks_mut().0) {
                *asked = quarters(nodes, job.quad, five);
            }
            find(self, fours, level - 1)?;
        }
        let quads = &mut self.asked[..batch.len()];
        quads.iter_mut().zip(fours.as_chunks().0).for_each(|(to, &four)| *to = quad(four));
        Ok(self.joiner.nodes(quads, &mut self.joined[..batch.len()])?)
    }

    /// Steps the nine overlapping squares of half the width, whose results tile the middle of each
    /// square in `batch`. The results of the four children are left in their nodes, and those of
    /// the five squares between them in `parts`.
    #[inline(always)]
    fn step_nine(
        &mut self,
        batch: &[Job],
        level: u32,
        parts: &mut Vec<Id>,
        find: impl Fn(&mut Self, &mut [Id], u32) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (nodes, name) = (self.nodes, self.name(level - 1));
        let mut unknown = self.lists.pop().unwrap_or_default();
        unknown.clear();
        let (fives, children) = self.asked.split_at_mut(5 * batch.len());
        for (batch, fives) in batch.chunks(16).zip(fives.as_chunks_mut().0.chunks_mut(16)) {
            let mut wanted = 0;
            for (job, five) in batch.iter().zip(fives).rev() {
                let mut read = |child| {
                    let node = nodes.get(child);
                    wanted = wanted * 2 + u64::from(!node.has(name) & (child != EMPTY));
                    node.quad()
                };
                let [nw, ne, sw, se] = ids(job.quad);
                let (se, sw, ne, nw) = (read(se), read(sw), read(ne), read(nw));
                let [_, north, _, west, middle, east, _, south, _] = nine([nw, ne, sw, se]);
                *five = [north, west, middle, east, south];
            }
            for child in set_bits(wanted).map(|bit| ids(batch[bit / 4].quad)[bit % 4]) {
                children[unknown.len()] = nodes.get(child).quad();
                unknown.push(child);
                parts.push(UNKNOWN);
            }
        }
        let outcome = find(self, &mut parts[4 * batch.len()..], level - 1);
        for (&child, &result) in unknown.iter().zip(&parts[9 * batch.len()..]) {
            if result < CLAIMED {
                nodes.get(child).remember(name, result);
            }
        }
        self.lists.push(unknown);
        outcome
    }

    /// Puts the centre of each of `quads` into `joined`, with no stepping. This finishes a short
    /// jump, in which the nine smaller squares have made all the generations.
    fn join_middles(&mut self, level: u32) -> Result<(), Stop> {
        let (dag, joined) = (self.dag, &mut self.joined[..self.quads.len()]);
        self.quads.iter().flat_map(|&quad| ids(quad)).for_each(|id| dag.prefetch(id));
        if level - 2 == dag.leaf_level {
            self.words.clear();
            self.quads.iter().for_each(|&quad| base::middle(dag, ids(quad), &mut self.words));
            return Ok(self.joiner.leaves(&self.words, joined)?);
        }
        for quad in &mut self.quads {
            let [nw, ne, sw, se] = self.nodes.quads(*quad);
            *quad = [between(nw, ne)[1], between(sw, se)[0]];
        }
        Ok(self.joiner.nodes(&self.quads, joined)?)
    }
}

/// The nine overlapping squares of half a square's width, in reading order, given its children.
#[inline(always)]
pub(super) fn nine([nw, ne, sw, se]: [Quad; 4]) -> [Quad; 9] {
    let (north, south) = (between(nw, ne), between(sw, se));
    [nw, north, ne, [nw[1], sw[0]], [north[1], south[0]], [ne[1], se[0]], sw, south, se]
}

/// Groups the nine results, of a square's children and of the five squares between them, into four
/// overlapping squares. The centre of each becomes a quarter of the square's own result.
#[inline(always)]
fn quarters(
    nodes: Nodes,
    children: Quad,
    [north, west, middle, east, south]: [Id; 5],
) -> [Quad; 4] {
    let [nw, ne, sw, se] = ids(children);
    let result = |child| nodes.get(child).result();
    let row = |left, middle, right| quad([left, middle, middle, right]);
    let (top, bottom) = (row(result(nw), north, result(ne)), row(result(sw), south, result(se)));
    let middle = row(west, middle, east);
    [[top[0], middle[0]], [top[1], middle[1]], [middle[0], bottom[0]], [middle[1], bottom[1]]]
}

/// The square that straddles two neighbours: the eastern children of `west`, and the western
/// children of `east`.
#[inline(always)]
fn between(west: Quad, east: Quad) -> Quad {
    [west[0] >> 32 | east[0] << 32, west[1] >> 32 | east[1] << 32]
}
