//! HashLife's recursion, which finds the results of squares.
//!
//! Done one square at a time, it would spend nearly all its time waiting for memory. So it takes a
//! *batch* of squares of one level through each stage together, and their waits overlap.

mod lookups;
mod stages;
mod streams;
mod unfinished;

use std::{
    mem,
    sync::{Arc, Mutex, PoisonError},
    thread,
};

use self::lookups::{AT_ONCE, Missing};
pub(super) use self::unfinished::{Stopped, Unfinished};
use super::{allowance::Allowance, base::Base, team::Team};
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

/// How many results are computed between two checks of the deadline.
const RESULTS_PER_CHECK: u64 = 256;

/// Fewer jobs than this take longer to hand to another thread than they save.
const MIN_OFFER: usize = 8;

/// The error that unwinds a jump: the deadline has passed, the store is full, or another thread has
/// stopped.
pub(super) struct Stop;

impl From<Full> for Stop {
    fn from(Full: Full) -> Self {
        Self
    }
}

/// The settings and the shared state that all the threads of one jump use.
#[derive(Clone, Copy)]
pub(super) struct Jump<'a> {
    /// The jump makes 2^`log2` generations.
    pub log2: u32,
    /// The parity of the first generation, which picks the logic under an alternating rule. It is 1
    /// only for a jump of a single generation.
    pub parity: usize,
    pub deadline: Deadline,
    /// The jump stops once any thread has computed about this many results.
    pub max_results: u64,
    /// The most squares in a batch.
    pub batch: usize,
    pub store: &'a NodeStore,
    pub kernel: &'a Kernel,
    pub team: &'a Team<Task>,
    pub unfinished: &'a Unfinished,
    pub allowance: &'a Allowance,
}

/// A square whose result is wanted, with that result once it is known.
#[derive(Clone, Copy)]
pub(super) struct Job {
    quad: Quad,
    result: Id,
}

/// Jobs that are handed to another thread. That thread drops its reference when it has finished or
/// stopped, which is how the giver knows.
pub(super) type Task = Arc<Mutex<Vec<Job>>>;

/// What one thread did during a jump.
#[derive(Default)]
pub(super) struct Report {
    pub results: u64,
    /// The squares that the thread was working on when it stopped.
    pub stopped: Vec<Stopped>,
}

/// One thread's state during a jump.
pub(super) struct Worker<'a> {
    jump: Jump<'a>,
    /// The thread's index in the team.
    member: usize,
    dag: &'a Dag,
    nodes: Nodes<'a>,
    memo: Results<'a>,
    joiner: Joiner<'a>,
    base: Base<'a>,
    /// The squares whose results are to be looked up. This and the next four fields are scratch
    /// space that every level shares, so none may hold anything across a recursive call.
    asked: Vec<Quad>,
    places: [Place<'a>; AT_ONCE],
    joined: Vec<Id>,
    quads: Vec<Quad>,
    words: Vec<u64>,
    /// Spare lists, kept to reuse their allocations.
    lists: Vec<Vec<Id>>,
    #[expect(clippy::vec_box, reason = "they are moved in and out for every batch")]
    missing: Vec<Box<Missing>>,
    /// Whether another thread may be working, so that the memo needs locking. All work starts from
    /// member 0, which therefore knows when it is alone.
    is_sharing: bool,
    next_check: u64,
    /// How many of this thread's results have been added to the [`Allowance`].
    results_noted: u64,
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
            results_noted: 0,
            report: Report::default(),
        }
    }

    /// The central half of a node after the jump, or after as many of its generations as the node's
    /// level allows.
    pub fn result(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        let mut result = [UNKNOWN];
        self.asked[0] = self.nodes.get(id).quad();
        self.find_results(&mut result, level).map(|()| result[0])
    }

    /// Works on jobs that other threads hand over, of level `highest` or lower, until `is_done`
    /// returns true.
    pub fn help(&mut self, highest: u32, is_done: impl Fn() -> bool) -> Result<(), Stop> {
        while let Some((task, level)) = self.jump.team.wait(self.member, highest, &is_done) {
            self.work(&mut task.lock().unwrap_or_else(PoisonError::into_inner), level)?;
        }
        if self.jump.team.is_over() { Err(Stop) } else { Ok(()) }
    }

    /// The name under which this jump's results at `level` are memoised. Naming results by their
    /// jump means that nothing has to be cleared when the speed changes.
    fn name(&self, level: u32) -> JumpName {
        jump_name(self.jump.log2.min(level - 2), self.jump.parity)
    }

    /// Works out the results of `jobs` in batches, and shares them with any thread that is free.
    fn work(&mut self, mut jobs: &mut [Job], level: u32) -> Result<(), Stop> {
        while !jobs.is_empty() {
            if jobs.len() / 2 >= MIN_OFFER
                && let Some(member) = self.jump.team.choose(level)
            {
                return self.share(member, jobs, level);
            }
            let batch;
            (batch, jobs) = jobs.split_at_mut(jobs.len().min(self.jump.batch));
            match self.stream_kernel(level) {
                Some(kernel) => self.solve_with_streams(batch, level, kernel)?,
                None => self.solve(batch, level)?,
            }
            self.count(batch.len())?;
        }
        Ok(())
    }

    #[inline(always)]
    fn solve(&mut self, batch: &mut [Job], level: u32) -> Result<(), Stop> {
        self.compute(batch, level)?;
        batch.iter_mut().zip(&self.joined).for_each(|(job, &id)| self.finish(job, id, level));
        Ok(())
    }

    #[inline(always)]
    fn finish(&self, job: &mut Job, result: Id, level: u32) {
        job.result = result;
        self.memo.place(job.quad, self.name(level)).set(job.quad, result, self.is_sharing);
    }

    /// Gives half of `jobs` to `member`, which [`Team::choose`] has reserved, and works on the
    /// other half.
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
    /// Ends the jump, so that the other threads never wait for one that has returned or panicked.
    fn drop(&mut self) {
        self.jump.team.end();
    }
}
