//! The recursion that finds squares' results.
//!
//! Nearly all of its time would go in waiting for memory. So it takes a *batch* of squares of one
//! level through each stage together, and their waits overlap.

mod lookups;
mod stages;
mod unfinished;

use std::{
    mem,
    sync::{Arc, Mutex, PoisonError},
    thread,
};

use self::lookups::{AT_ONCE, Missing};
pub(super) use self::unfinished::{Stopped, Unfinished};
use super::{base::Base, team::Team};
use crate::{
    Deadline,
    cells::tree::{
        Dag, EMPTY, Full, Id, Joiner, JumpName, NodeStore, Nodes, Place, Quad, Results, UNKNOWN,
        jump_name,
    },
    engine::kernel::Kernel,
};

/// The most squares in a batch.
pub(super) const MAX_BATCH: usize = 256;

/// Results computed between two looks at the clock.
const RESULTS_PER_CHECK: u64 = 256;

/// Fewer jobs than this take longer to hand to another thread than they save.
const MIN_OFFER: usize = 8;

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
    /// The most squares in a batch.
    pub batch: usize,
    pub store: &'a NodeStore,
    pub kernel: &'a Kernel,
    pub team: &'a Team<Task>,
    pub unfinished: &'a Unfinished,
}

/// A square whose result is wanted.
#[derive(Clone, Copy)]
pub(super) struct Job {
    quad: Quad,
    result: Id,
}

/// Jobs for another thread, which lets go of them when it has finished or stopped.
pub(super) type Task = Arc<Mutex<Vec<Job>>>;

/// What one thread has done.
#[derive(Default)]
pub(super) struct Report {
    pub results: u64,
    /// The squares that it was working on when it stopped.
    pub stopped: Vec<Stopped>,
}

/// One thread's part in a jump.
pub(super) struct Worker<'a> {
    jump: Jump<'a>,
    /// Its place in the team.
    member: usize,
    dag: &'a Dag,
    nodes: Nodes<'a>,
    memo: Results<'a>,
    joiner: Joiner<'a>,
    base: Base<'a>,
    /// The squares whose results are wanted. This and the next four are free again before any deeper level
    /// is begun.
    asked: Vec<Quad>,
    places: [Place<'a>; AT_ONCE],
    joined: Vec<Id>,
    quads: Vec<Quad>,
    words: Vec<u64>,
    /// Lists that are not in use, kept for their memory.
    lists: Vec<Vec<Id>>,
    #[expect(clippy::vec_box, reason = "they are moved in and out for every batch")]
    missing: Vec<Box<Missing>>,
    /// Whether another thread may have work. All of it comes from the first one's.
    is_sharing: bool,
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
            memo: jump.store.memo.results(),
            joiner: Joiner::new(jump.store),
            base: Base::new(dag, jump.kernel, jump.log2, jump.parity),
            asked: vec![[0; 2]; 9 * jump.batch],
            places: [jump.store.memo.results().place([0; 2], 0); _],
            joined: vec![EMPTY; 4 * jump.batch],
            quads: Vec::new(),
            words: Vec::new(),
            lists: Vec::new(),
            missing: Vec::new(),
            is_sharing: member > 0,
            next_check: RESULTS_PER_CHECK,
            report: Report::default(),
        }
    }

    /// The middle half of a node after the jump, or after as much of it as its level allows.
    pub fn result(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        let mut result = [UNKNOWN];
        self.asked[0] = self.nodes.get(id).quad();
        self.find_results(&mut result, level).map(|()| result[0])
    }

    /// Takes other threads' jobs of up to this level, until `is_done`.
    pub fn help(&mut self, highest: u32, is_done: impl Fn() -> bool) -> Result<(), Stop> {
        while let Some((task, level)) = self.jump.team.wait(self.member, highest, &is_done) {
            self.work(&mut task.lock().unwrap_or_else(PoisonError::into_inner), level)?;
        }
        if self.jump.team.is_over() { Err(Stop) } else { Ok(()) }
    }

    /// Results are kept by the name of their jump, so that a change of speed has nothing to sweep.
    fn name(&self, level: u32) -> JumpName {
        jump_name(self.jump.log2.min(level - 2), self.jump.parity)
    }

    /// Works out the results of `jobs` in batches, with any thread that is free.
    fn work(&mut self, mut jobs: &mut [Job], level: u32) -> Result<(), Stop> {
        while !jobs.is_empty() {
            if jobs.len() / 2 >= MIN_OFFER
                && let Some(member) = self.jump.team.choose(level)
            {
                return self.share(member, jobs, level);
            }
            let batch;
            (batch, jobs) = jobs.split_at_mut(jobs.len().min(self.jump.batch));
            self.compute(batch, level)?;
            let (memo, name) = (self.memo, self.name(level));
            for (job, &result) in batch.iter_mut().zip(&self.joined) {
                job.result = result;
                memo.place(job.quad, name).set(job.quad, result, self.is_sharing);
            }
            self.count(batch.len())?;
        }
        Ok(())
    }

    /// Gives half of `jobs` to a `member` that has been chosen.
    #[inline(never)]
    fn share(&mut self, member: usize, jobs: &mut [Job], level: u32) -> Result<(), Stop> {
        let (kept, given) = jobs.split_at_mut(jobs.len().div_ceil(2));
        let task = Task::new(given.to_vec().into());
        self.jump.team.give(member, task.clone(), level);
        let is_back = || Arc::strong_count(&task) == 1;
        let was_sharing = mem::replace(&mut self.is_sharing, true);
        let outcome = self.work(kept, level).and_then(|()| self.help(level, is_back));
        while !is_back() {
            self.jump.team.end();
            thread::yield_now();
        }
        given.copy_from_slice(&task.lock().unwrap_or_else(PoisonError::into_inner));
        self.is_sharing = was_sharing;
        if given.iter().any(|job| job.result == UNKNOWN) { Err(Stop) } else { outcome }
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
