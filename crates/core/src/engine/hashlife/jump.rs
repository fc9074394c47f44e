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
    cells::tile::set_bits,
    cells::tree::{
        Dag, EMPTY, Full, Id, Joiner, JumpName, Lookup, MAX_AT_ONCE, NodeStore, Nodes, Quad, ids,
        quad,
    },
    engine::kernel::Kernel,
};

/// The most nodes in a batch.
pub(super) const MAX_BATCH: usize = 256;

/// Results computed between two looks at the clock.
const RESULTS_PER_CHECK: u64 = 256;

/// Fewer nodes than this take longer to hand to another thread than they save.
const MIN_OFFER: usize = 12;

/// The processor overlaps the reads for so many nodes by itself.
const FEW: usize = 8;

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
    lookups: Vec<Lookup<'a>>,
    joined: Box<[Id; 4 * MAX_BATCH]>,
    quads: Vec<Quad>,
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
            lookups: Vec::new(),
            joined: Box::new([EMPTY; _]),
            quads: Vec::new(),
            words: Vec::new(),
            lists: Vec::new(),
            next_check: RESULTS_PER_CHECK,
            report: Report::default(),
        }
    }

    /// The middle half of a node after the jump, or after as much of it as its level allows.
    pub fn result(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        if id != EMPTY {
            self.ensure(&[id], level)?;
        }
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

    /// Naming the jump in the node means that a change of speed has nothing to sweep.
    fn name(&self, level: u32) -> JumpName {
        1 + 2 * self.jump.log2.min(level - 2) + self.jump.parity as JumpName
    }

    /// Sees that each of `unknown`, none of which is empty, has its result. They are worked out in
    /// batches, with any thread that is free.
    fn ensure(&mut self, unknown: &[Id], level: u32) -> Result<(), Stop> {
        let (nodes, name, mut batch, mut rest) =
            (self.nodes, self.name(level), self.list(), unknown);
        let mut is_shared = false;
        while !rest.is_empty() {
            let (kept, offered) = rest.split_at(rest.len().div_ceil(2));
            if offered.len() >= MIN_OFFER {
                if self.jump.team.offer(offered, level) {
                    (rest, is_shared) = (kept, true);
                }
                rest.iter().take(self.jump.batch).for_each(|&id| nodes.get(id).prefetch_to_write());
            }
            batch.clear();
            while batch.len() < self.jump.batch
                && let Some(&id) = rest.split_off_first()
            {
                if nodes.get(id).claim(name) {
                    batch.push(id);
                } else {
                    is_shared |= !nodes.get(id).has(name);
                }
            }
            if batch.is_empty() {
                continue;
            }
            self.compute(&batch, level).inspect_err(|Stop| {
                batch.iter().for_each(|&id| nodes.get(id).forget());
                self.report.unfinished.extend(unknown);
            })?;
            for (&id, &result) in batch.iter().zip(&self.joined[..]) {
                nodes.get(id).remember(name, result);
            }
            self.count(batch.len()).inspect_err(|Stop| self.report.unfinished.extend(unknown))?;
        }
        self.lists.push(batch);
        // Those that other threads have.
        let first = std::cell::Cell::new(0);
        let is_done = || {
            let known = unknown[first.get()..].iter().take_while(|&&id| nodes.get(id).has(name));
            first.set(first.get() + known.count());
            first.get() == unknown.len()
        };
        if !is_shared || is_done() {
            Ok(())
        } else {
            self.help(level, is_done).inspect_err(|Stop| self.report.unfinished.extend(unknown))
        }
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
        let (dag, nodes, count) = (self.dag, self.nodes, batch.len());
        if level - 1 == dag.leaf_level {
            for &id in batch {
                dag.children(id).into_iter().for_each(|leaf| dag.prefetch(leaf));
            }
            self.words.clear();
            self.base.step(batch, &mut self.words);
            return Ok(self.joiner.leaves(&self.words, &mut self.joined[..count])?);
        }
        for &id in if count > FEW { batch } else { &[] } {
            dag.children(id).into_iter().for_each(|child| nodes.get(child).prefetch());
        }

        // Nine overlapping squares of half the width, whose results tile the middle: the four
        // children, and five between them.
        let (lookups, name, mut unknown) =
            (self.joiner.lookups(), self.name(level - 1), self.list());
        self.lookups.clear();
        for batch in batch.chunks(16) {
            let mut wanted = 0;
            for &id in batch.iter().rev() {
                for child in nodes.get(id).children().into_iter().rev() {
                    wanted = wanted * 2 + u64::from(!nodes.get(child).has(name) & (child != EMPTY));
                }
            }
            unknown
                .extend(set_bits(wanted).map(|bit| nodes.get(batch[bit / 4]).children()[bit % 4]));
        }
        for &id in batch {
            let [nw, ne, sw, se] = nodes.quads(nodes.get(id).quad());
            let (north, south) = (between(nw, ne), between(sw, se));
            let (west, middle, east) = ([nw[1], sw[0]], [north[1], south[0]], [ne[1], se[0]]);
            let begin = |quad| lookups.begin(quad);
            self.lookups.extend([
                begin(north),
                begin(west),
                begin(middle),
                begin(east),
                begin(south),
            ]);
        }
        let mut fives = self.list();
        let outcome = self
            .join_and_ensure(unknown, level - 1, &mut fives)
            .and_then(|()| self.finish(batch, &fives, level));
        self.report.unfinished.extend(if outcome.is_err() { &fives[..] } else { &[] });
        self.lists.push(fives);
        outcome
    }

    /// The same, once the nine have their results.
    #[inline(always)]
    fn finish(&mut self, batch: &[Id], fives: &[Id], level: u32) -> Result<(), Stop> {
        let (dag, nodes, lookups) = (self.dag, self.nodes, self.joiner.lookups());
        let nines = batch.iter().zip(fives.as_chunks().0);
        self.lookups.clear();
        let mut fours = self.list();
        if self.jump.log2 >= level - 2 {
            // The nine made half of the generations; these make the rest.
            for (&id, &five) in nines {
                let [nw, ne, sw, se] = quarters(nodes, id, five);
                let begin = |quad| lookups.begin(quad);
                self.lookups.extend([begin(nw), begin(ne), begin(sw), begin(se)]);
            }
            let unknown = self.list();
            self.join_and_ensure(unknown, level - 1, &mut fours)
                .inspect_err(|Stop| self.report.unfinished.extend(&fours))?;
            self.lookups.clear();
            let result = |id| nodes.get(id).result();
            for &[nw, ne, sw, se] in fours.as_chunks().0 {
                self.lookups.push(lookups.begin(quad([
                    result(nw),
                    result(ne),
                    result(sw),
                    result(se),
                ])));
            }
        } else {
            self.quads.clear();
            nines.for_each(|(&id, &five)| self.quads.extend(quarters(nodes, id, five)));
            self.quads.iter().flat_map(|&quad| ids(quad)).for_each(|id| dag.prefetch(id));
            if level - 2 == dag.leaf_level {
                self.words.clear();
                self.quads.iter().for_each(|&quad| base::middle(dag, ids(quad), &mut self.words));
                self.joiner.leaves(&self.words, &mut self.joined[..self.quads.len()])?;
            } else {
                self.lookups.extend(self.quads.iter().map(|&quad| {
                    let [nw, ne, sw, se] = nodes.quads(quad);
                    lookups.begin([between(nw, ne)[1], between(sw, se)[0]])
                }));
                self.join()?;
            }
            self.lookups.clear();
            self.lookups.extend(
                self.joined.as_chunks().0[..batch.len()]
                    .iter()
                    .map(|&four| lookups.begin(quad(four))),
            );
        }
        self.lists.push(fours);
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

    /// Finishes the lookups, into `joined`, and sees that those nodes and `unknown` have their results.
    #[inline(never)]
    fn join_and_ensure(
        &mut self,
        mut unknown: Vec<Id>,
        level: u32,
        joined: &mut Vec<Id>,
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
            joined.extend_from_slice(ids);
        }
        if !unknown.is_empty() {
            self.ensure(&unknown, level)?;
        }
        self.lists.push(unknown);
        Ok(())
    }
}

impl Drop for Worker<'_> {
    /// However one thread ends, the others must not go on waiting for it.
    fn drop(&mut self) {
        self.jump.team.end();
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
