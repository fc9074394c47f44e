//! The recursion that finds nodes' results.
//!
//! Nearly all of its time would go in waiting for memory. So it takes a *batch* of nodes of one level
//! through each stage together, and what a stage will read is asked for during the one before.

mod stages;

use super::{base::Base, team::Team};
use crate::{
    Deadline,
    cells::tree::{Dag, EMPTY, Full, Id, Joiner, JumpName, Lookup, NodeStore, Nodes, Quad},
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
        if !is_shared || is_done() { Ok(()) } else { self.help(level, is_done) }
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
}

impl Drop for Worker<'_> {
    /// However one thread ends, the others must not go on waiting for it.
    fn drop(&mut self) {
        self.jump.team.end();
    }
}
