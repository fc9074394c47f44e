//! The recursion that finds nodes' results.
//!
//! Nearly all of its time would go in waiting for memory. So it takes a *batch* of nodes of one level
//! through each stage together, and what a stage will read is asked for during the one before.

use super::{
    base::{self, Base},
    team::Team,
};
use crate::{
    Deadline,
    cells::tile::{mask, set_bits},
    cells::tree::{Dag, EMPTY, Full, Id, Joiner, JumpName, NodeStore, Nodes, Quad, ids, quad},
    engine::kernel::Kernel,
};

/// The most nodes in a batch.
pub(super) const MAX_BATCH: usize = 256;

/// Results computed between two looks at the clock.
const RESULTS_PER_CHECK: u64 = 256;

/// Fewer nodes than this take longer to hand to another thread than they save.
const MIN_OFFER: usize = 12;

/// The deadline has passed, the store is full, or another thread has stopped.
pub(super) struct Stop;

impl From<Full> for Stop {
    fn from(Full: Full) -> Self {
        Self
    }
}

/// What all the threads of a jump go by.
#[derive(Clone, Copy)]
pub(super) struct Jump<'a> {
    /// log2 of the generations to make.
    pub log2: u32,
    /// Which logic the first of them takes. Only a jump of one generation is ever odd.
    pub parity: usize,
    pub deadline: Deadline,
    /// It stops after about so many results on one thread.
    pub max_results: u64,
    /// The most nodes in a batch.
    pub batch: usize,
    pub store: &'a NodeStore,
    pub kernel: &'a Kernel,
    pub team: &'a Team,
}

/// What one thread has done.
#[derive(Default)]
pub(super) struct Report {
    pub results: u64,
    /// The nodes that it was working on when it stopped.
    pub unfinished: Vec<Id>,
}

/// One thread's part in a jump.
pub(super) struct Worker<'a> {
    jump: Jump<'a>,
    /// Its place in the team.
    member: usize,
    dag: &'a Dag,
    nodes: Nodes<'a>,
    joiner: Joiner<'a>,
    base: Base<'a>,
    /// These are free again before any deeper level is begun.
    quads: Box<[Quad; 5 * MAX_BATCH]>,
    joined: Box<[Id; 5 * MAX_BATCH]>,
    words: Vec<u64>,
    /// Lists that are not in use, kept for their memory.
    lists: Vec<Vec<Id>>,
    next_check: u64,
    pub report: Report,
}

impl<'a> Worker<'a> {
    pub fn new(jump: Jump<'a>, member: usize) -> Self {
        let dag = &jump.store.dag;
        Self {
            jump,
            member,
            dag,
            nodes: dag.nodes(),
            joiner: Joiner::new(jump.store),
            base: Base::new(dag, jump.kernel, jump.log2, jump.parity),
            quads: Box::new([[0; 2]; _]),
            joined: Box::new([EMPTY; _]),
            words: Vec::new(),
            lists: Vec::new(),
            next_check: RESULTS_PER_CHECK,
            report: Report::default(),
        }
    }

    /// The middle half of a node after the jump, or after as much of it as its level allows.
    pub fn result(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        self.ensure(&[id], level)?;
        Ok(self.nodes.get(id).result())
    }

    /// Takes other threads' nodes of up to this level, until `is_done`.
    pub fn help(&mut self, highest: u32, is_done: impl Fn() -> bool) -> Result<(), Stop> {
        let (team, mut task) = (self.jump.team, self.list());
        while let Some(level) = team.wait(self.member, highest, &is_done, &mut task) {
            self.ensure(&task, level)?;
        }
        self.lists.push(task);
        if is_done() { Ok(()) } else { Err(Stop) }
    }

    fn list(&mut self) -> Vec<Id> {
        let mut list = self.lists.pop().unwrap_or_else(|| Vec::with_capacity(128));
        list.clear();
        list
    }

    /// Sees that each of `ids` has its result.
    fn ensure(&mut self, ids: &[Id], level: u32) -> Result<(), Stop> {
        // Naming the jump in the node means that a change of speed has nothing to sweep.
        let name = 1 + 2 * self.jump.log2.min(level - 2) + self.jump.parity as JumpName;
        let (nodes, mut unknown) = (self.nodes, self.list());
        for ids in ids.chunks(64) {
            let wanted = mask(ids.iter().map(|&id| !nodes.get(id).has(name) & (id != EMPTY)));
            unknown.extend(set_bits(wanted).map(|bit| ids[bit]));
        }
        let outcome = if unknown.is_empty() { Ok(()) } else { self.share(&unknown, level, name) };
        self.lists.push(unknown);
        outcome.inspect_err(|Stop| self.report.unfinished.extend(ids))
    }

    /// Works out `unknown` in batches, with any thread that is free.
    fn share(&mut self, unknown: &[Id], level: u32, name: JumpName) -> Result<(), Stop> {
        let (dag, nodes, mut batch, mut rest) = (self.dag, self.nodes, self.list(), unknown);
        while !rest.is_empty() {
            let (kept, offered) = rest.split_at(rest.len().div_ceil(2));
            if offered.len() >= MIN_OFFER && self.jump.team.offer(offered, level) {
                rest = kept;
            }
            rest.iter().take(self.jump.batch).for_each(|&id| nodes.get(id).prefetch_to_write());
            batch.clear();
            while batch.len() < self.jump.batch
                && let Some(&id) = rest.split_off_first()
            {
                if nodes.get(id).claim(name) {
                    batch.push(id);
                }
            }
            for children in batch.iter().map(|&id| nodes.get(id).children()) {
                if level - 1 == dag.leaf_level {
                    children.into_iter().for_each(|child| dag.prefetch(child));
                } else {
                    children.into_iter().for_each(|child| nodes.get(child).prefetch());
                }
            }
            self.compute(&batch, level)
                .inspect_err(|Stop| batch.iter().for_each(|&id| nodes.get(id).forget()))?;
            for (&id, &result) in batch.iter().zip(&self.joined[..]) {
                nodes.get(id).remember(name, result);
            }
            self.count(batch.len())?;
        }
        self.lists.push(batch);
        // Those that other threads have.
        let first = std::cell::Cell::new(0);
        let is_done = || {
            let known = unknown[first.get()..].iter().take_while(|&&id| nodes.get(id).has(name));
            first.set(first.get() + known.count());
            first.get() == unknown.len()
        };
        if is_done() { Ok(()) } else { self.help(level, is_done) }
    }

    fn count(&mut self, results: usize) -> Result<(), Stop> {
        self.report.results += results as u64;
        if self.report.results < self.next_check {
            return Ok(());
        }
        self.next_check = self.report.results + RESULTS_PER_CHECK;
        let Jump { deadline, max_results, team, .. } = self.jump;
        let must_stop =
            self.report.results >= max_results || team.is_over() || deadline.has_passed();
        if must_stop { Err(Stop) } else { Ok(()) }
    }

    /// Leaves the results of `batch` in `joined`.
    fn compute(&mut self, batch: &[Id], level: u32) -> Result<(), Stop> {
        let (nodes, count) = (self.nodes, batch.len());
        if level - 1 == self.dag.leaf_level || count == 0 {
            self.words.clear();
            self.base.step(batch, &mut self.words);
            return Ok(self.joiner.leaves(&self.words, &mut self.joined[..count])?);
        }

        // Nine overlapping squares of half the width, whose results tile the middle.
        for (&id, quads) in batch.iter().zip(self.quads.as_chunks_mut().0) {
            let [nw, ne, sw, se] = nodes.quads(nodes.get(id).quad());
            let (north, south) = (between(nw, ne), between(sw, se));
            *quads = [north, [nw[1], sw[0]], [north[1], south[0]], [ne[1], se[0]], south];
        }
        self.join(5 * count, true)?;
        let mut nines = self.list();
        for (&id, &[north, west, middle, east, south]) in
            batch.iter().zip(self.joined.as_chunks().0)
        {
            let [nw, ne, sw, se] = nodes.get(id).children();
            nines.extend([nw, north, ne, west, middle, east, sw, south, se]);
        }
        self.ensure(&nines, level - 1)?;

        // Each four of those give a quarter of the result.
        for (nine, quads) in nines.as_chunks::<9>().0.iter().zip(self.quads.as_chunks_mut().0) {
            let mut pairs = [[0; 2]; 3];
            for (pairs, row) in pairs.iter_mut().zip(nine.as_chunks::<3>().0) {
                let result = |column: usize| nodes.get(row[column]).result();
                *pairs = quad([result(0), result(1), result(1), result(2)]);
            }
            let [top, middle, bottom] = pairs;
            *quads = [
                [top[0], middle[0]],
                [top[1], middle[1]],
                [middle[0], bottom[0]],
                [middle[1], bottom[1]],
            ];
        }
        let quarters = self.quarters(4 * count, level - 1);
        let outcome = quarters.and_then(|()| {
            for (&four, joined) in self.joined.as_chunks().0.iter().zip(&mut self.quads[..count]) {
                *joined = quad(four);
            }
            self.join(count, false)
        });
        self.report.unfinished.extend(if outcome.is_err() { &nines[..] } else { &[] });
        self.lists.push(nines);
        outcome
    }

    /// For each of the first `count` of `quads`, which have this level, puts in `joined` its middle at
    /// the end of the jump.
    fn quarters(&mut self, count: usize, level: u32) -> Result<(), Stop> {
        let (dag, nodes) = (self.dag, self.nodes);
        let (quads, joined) = (&mut self.quads[..count], &mut self.joined[..count]);
        if self.jump.log2 >= level - 1 {
            // The nine made half of the generations; these make the rest.
            self.join(count, true)?;
            let mut fours = self.list();
            fours.extend(&self.joined[..count]);
            self.ensure(&fours, level)?;
            for (quarter, &id) in self.joined.iter_mut().zip(&fours) {
                *quarter = nodes.get(id).result();
            }
            self.lists.push(fours);
            return Ok(());
        }
        quads.iter().flat_map(|&quad| ids(quad)).for_each(|id| dag.prefetch(id));
        if level - 1 == dag.leaf_level {
            self.words.clear();
            quads.iter().for_each(|&quad| base::middle(dag, ids(quad), &mut self.words));
            return Ok(self.joiner.leaves(&self.words, joined)?);
        }
        for quad in &mut *quads {
            let [nw, ne, sw, se] = nodes.quads(*quad);
            *quad = [between(nw, ne)[1], between(sw, se)[0]];
        }
        self.join(count, false)
    }

    /// Puts in `joined` the nodes of the first `count` of `quads`. If they `need_results`, the new
    /// ones' children are about to be read.
    #[inline(never)]
    fn join(&mut self, count: usize, need_results: bool) -> Result<(), Stop> {
        let dag = self.dag;
        let on_new = |quad| {
            if need_results {
                ids(quad).into_iter().for_each(|child| dag.prefetch(child));
            }
        };
        Ok(self.joiner.join_all(&self.quads[..count], &mut self.joined[..count], on_new)?)
    }
}

impl Drop for Worker<'_> {
    /// However one thread ends, the others must not go on waiting for it.
    fn drop(&mut self) {
        self.jump.team.end();
    }
}

/// The eastern children of `west`, beside the western ones of `east`.
#[inline(always)]
fn between(west: Quad, east: Quad) -> Quad {
    [west[0] >> 32 | east[0] << 32, west[1] >> 32 | east[1] << 32]
}
