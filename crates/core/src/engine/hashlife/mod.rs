//! Gosper's HashLife: a tree of squares whose futures are remembered.
//!
//! The middle half of a square of level *n* is fixed by that square for 2^(n − 2) generations. That
//! *result* is remembered, so whatever repeats in space or time is computed once.
//!
//! All the threads work in one store. Equal squares are one node whichever thread makes it first, so
//! the cells never depend on the threads.
//!
//! A jump never changes the root until it is complete. One that is stopped, by the deadline or to
//! make room, starts again from the top and finds its finished parts remembered.

mod base;
mod byte_base;
mod jump;
mod jump_limit;
mod room;
mod team;

use std::{
    mem,
    num::NonZeroUsize,
    sync::{Mutex, OnceLock, PoisonError},
    time::Duration,
};

use self::{
    jump::{Jump, MAX_BATCH, Report, Unfinished, Worker},
    jump_limit::JumpLimit,
    room::Kept,
    team::Team,
};
use super::{
    kernel::{Kernel, Program},
    workers::Helpers,
};
use crate::{
    Cell, Deadline, LimitError, Options, Rule, Snapshot,
    cells::{
        tile::{Tile, TilePos, set_state},
        tree::{Collection, Dag, Extraction, Id, NodeStore, Root, WORLD_LEVEL},
    },
    deadline::Instant,
    rule::Family,
};

/// A jump that needs more results than this gets the other threads.
const RESULTS_ALONE: u64 = 1024;

/// A few milliseconds of work.
const RESULTS_PER_SLICE: u64 = 1 << 14;

/// Waiting threads spin, and few boards have work for more than these.
const MAX_THREADS: usize = 16;

pub(crate) struct HashLife {
    rule: Rule,
    generation: u64,
    store: NodeStore,
    root: Root,
    kernel: Kernel,
    /// Started when there is first enough work for them.
    helpers: OnceLock<Helpers>,
    /// The results that the latest jump has needed so far.
    results_in_jump: u64,
    /// While there is one, the cells can be read but nothing can be added.
    collection: Option<(Collection, Kept)>,
    /// Whether a deadline has stopped it in collecting or growing.
    is_making_room: bool,
    /// The memory that the last collection left.
    bytes_kept: usize,
    /// What the last snapshot that was made in slices takes.
    snapshot_bytes: usize,
    /// A snapshot that is being made.
    extraction: Option<Box<Extraction>>,
    /// What the stopped jump was working on, with log2 and the parity of its generations.
    unfinished: Unfinished,
    stopped_jump: (u32, usize),
    options: Options,
    is_reproducible: bool,
    pub jumps: JumpLimit,
    /// The work done so far. Threads and stops change which results the memo drops, and so this, unless
    /// the engine is [reproducible](Self::reproducible).
    pub results_computed: u64,
}

impl HashLife {
    pub fn new(snapshot: &Snapshot, options: Options) -> Result<Self, LimitError> {
        let mut engine = Self::unchecked(snapshot, options, None);
        engine.ensure_fits()?;
        Ok(engine)
    }

    /// One whose work is the same on any machine. It has one thread, makes long jumps, and looks at the
    /// clock only every [`RESULTS_PER_SLICE`].
    pub fn reproducible(snapshot: &Snapshot, options: Options) -> Result<Self, LimitError> {
        let options = Options { is_watched: false, threads: Some(NonZeroUsize::MIN), ..options };
        let mut engine = Self { is_reproducible: true, ..Self::new(snapshot, options)? };
        engine.jumps.allow_long_jumps();
        Ok(engine)
    }

    /// Whether the cells should fit even if no two squares are alike.
    pub fn can_hold(snapshot: &Snapshot, options: Options) -> bool {
        // A byte for each cell may be eight times a bit, with more nodes above it.
        let is_bytes = matches!(snapshot.rule().family(), Family::Marked(..) | Family::Table(_));
        let factor = if is_bytes { 24 / snapshot.rule().planes() as u64 } else { 2 };
        factor * snapshot.bytes() as u64 <= options.memory_bytes()
    }

    /// Takes the cells whether or not they fit. `store` may hold results from earlier, under the
    /// same rule.
    pub fn unchecked(snapshot: &Snapshot, options: Options, store: Option<NodeStore>) -> Self {
        let rule = snapshot.rule();
        let kernel = Kernel::new(rule);
        let mut store = store.unwrap_or_else(|| match kernel.program {
            Program::Bytes(_) => NodeStore::of_bytes(rule),
            Program::Bits(_) | Program::Range(_) => NodeStore::new(rule),
        });
        Self {
            rule,
            generation: snapshot.generation(),
            root: snapshot.add_to(&mut store),
            store,
            kernel,
            helpers: OnceLock::new(),
            results_in_jump: 0,
            collection: None,
            is_making_room: false,
            bytes_kept: 0,
            snapshot_bytes: 0,
            extraction: None,
            unfinished: Unfinished::default(),
            stopped_jump: (0, 0),
            options,
            is_reproducible: false,
            jumps: JumpLimit::new(options.is_watched),
            results_computed: 0,
        }
    }

    /// Goes over to other cells under the same rule.
    pub fn restart(&mut self, snapshot: &Snapshot) {
        // If this frees too little, the next jump says so.
        let _ = self.ensure_fits();
        self.root = snapshot.add_to(&mut self.store);
        self.generation = snapshot.generation();
        self.unfinished = Unfinished::default();
        self.jumps.in_flight = None;
    }

    /// What it has learnt, unless that is being collected.
    pub fn into_store(self) -> Option<NodeStore> {
        self.collection.is_none().then_some(self.store)
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn cells(&self) -> (&Dag, Root) {
        (&self.store.dag, self.root)
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::from_tree(self.rule, self.generation, self.store.dag.extract(self.root))
    }

    /// The same in slices of time. Stepping or an edit in between makes it start again.
    pub fn snapshot_by(&mut self, deadline: Deadline) -> Option<Snapshot> {
        let extraction =
            self.extraction.take().map_or_else(|| Extraction::new(&self.store.dag), |boxed| *boxed);
        let tree =
            extraction.advance(self.cells(), deadline).map_err(|rest| self.extraction = Some(rest));
        let snapshot = Snapshot::from_tree(self.rule, self.generation, tree.ok()?);
        self.snapshot_bytes = snapshot.bytes();
        Some(snapshot)
    }

    pub fn bytes(&self) -> u64 {
        self.store.bytes() as u64
    }

    /// Adds cells to an engine that has not yet been used, whether or not they fit.
    pub fn add_tiles<'a>(&mut self, tiles: impl Iterator<Item = (TilePos, &'a [Tile])>) {
        self.root = self.store.overlay(self.root, tiles);
    }

    /// Sets all of `cells`, which must be inside the world, or none.
    pub fn set_cells(&mut self, cells: &[Cell], state: u8) -> Result<(), LimitError> {
        self.ensure_fits()?;
        let cells = cells.iter().map(|&cell| (TilePos::of(cell), cell)).collect();
        self.root =
            self.store.edit(self.root, cells, |planes, &cell| set_state(planes, cell, state));
        self.jumps.in_flight = None;
        Ok(())
    }

    /// Jumps until generation `target` or the deadline, whichever comes first.
    pub fn advance_to(&mut self, target: u64, deadline: Deadline) -> Result<(), LimitError> {
        while self.generation < target {
            let log2 = self.next_jump(target - self.generation);
            let started = Instant::now();
            let outcome = self.jump(log2, deadline);
            let earlier = self.jumps.in_flight.take().filter(|&(same, _)| same == log2);
            let time = started.elapsed() + earlier.map_or(Duration::ZERO, |(_, time)| time);
            match outcome {
                Ok(Some(root)) => self.commit(root, log2, time),
                Ok(None) => self.jumps.in_flight = Some((log2, time)),
                // A shorter jump needs less room, and may stay inside the world.
                Err(_) if log2 > 0 => self.jumps.hold_to(log2 - 1),
                Err(limit) => return Err(limit),
            }
            if deadline.has_passed() {
                break;
            }
        }
        Ok(())
    }

    fn next_jump(&self, remaining: u64) -> u32 {
        match self.jumps.in_flight {
            Some((log2, _)) if log2 <= remaining.ilog2() => log2,
            // Longer jumps must all start on the same kind of generation.
            _ if self.kernel.alternates && self.generation % 2 == 1 => 0,
            _ if self.kernel.alternates && remaining > 1 && remaining % 2 == 1 => {
                self.next_jump(remaining - 1)
            }
            _ if self.jumps.shows_progress => remaining.ilog2().min(self.jumps.limit),
            // Short jumps first: they cost a pass over the whole tree, and patterns tend to grow.
            _ => remaining.trailing_zeros().min(self.jumps.limit),
        }
    }

    fn commit(&mut self, root: Root, log2: u32, time: Duration) {
        self.root = root;
        self.generation += 1 << log2;
        self.unfinished = Unfinished::default();
        self.results_in_jump = 0;
        self.jumps.note_jump(log2, time);
    }

    /// The root 2^`log2` generations on, or `None` if the deadline came first.
    fn jump(&mut self, log2: u32, deadline: Deadline) -> Result<Option<Root>, LimitError> {
        while self.make_room(deadline)? {
            // The cells must stay within the middle half, even at one cell a generation.
            let mut wide = self.root;
            while wide.level < (self.root.level + 2).max(log2 + 3) {
                wide = self.store.widened(wide);
            }
            if let Some(id) = self.work_on(wide, log2, deadline) {
                let root = self.store.narrowed(Root { id, level: wide.level - 1 });
                return if root.level <= WORLD_LEVEL {
                    Ok(Some(root))
                } else {
                    Err(LimitError::Coordinates)
                };
            } else if deadline.has_passed() {
                break;
            }
        }
        Ok(None)
    }

    /// The result of `root`, unless the threads have to stop first.
    fn work_on(&mut self, root: Root, log2: u32, deadline: Deadline) -> Option<Id> {
        let start = || Helpers::new(self.options.threads, MAX_THREADS);
        let helpers =
            (self.results_in_jump >= RESULTS_ALONE).then(|| self.helpers.get_or_init(start));
        let team = &Team::new(helpers.map_or(1, Helpers::threads));
        let parity = if self.kernel.alternates { (self.generation % 2) as usize } else { 0 };
        if mem::replace(&mut self.stopped_jump, (log2, parity)) != (log2, parity) {
            self.unfinished = Unfinished::default();
        }
        let room = self.memo_room().map_or(u64::MAX, |room| room / team.threads() as u64);
        if room == u64::MAX {
            self.unfinished.keep();
        }
        let (deadline, max_results) = match (self.is_reproducible, helpers) {
            (true, _) => (Deadline::NEVER, room.min(RESULTS_PER_SLICE)),
            (false, Some(_)) => (deadline, room),
            (false, None) => (deadline, room.min(RESULTS_ALONE)),
        };
        let jump = Jump {
            log2,
            parity,
            deadline,
            max_results,
            // What the batches of every level hold must be a small part of the memory.
            batch: (self.max_bytes() >> 20).clamp(1, MAX_BATCH),
            store: &self.store,
            kernel: &self.kernel,
            team,
            unfinished: &self.unfinished,
        };
        let (result, total) = (OnceLock::new(), Mutex::new(Report::default()));
        let work = |member| {
            let mut worker = Worker::new(jump, member);
            if member > 0 {
                let _ = worker.help(root.level, || false);
            } else if let Ok(id) = worker.result(root.id, root.level) {
                result.get_or_init(|| id);
            }
            let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
            total.results += worker.report.results;
            total.stopped.append(&mut worker.report.stopped);
        };
        helpers.map_or_else(|| work(0), |helpers| helpers.on_each_thread(work));
        let Report { results, stopped } =
            total.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.unfinished.update(stopped);
        self.store.memo.results += results;
        self.results_in_jump += results;
        self.results_computed += results;
        result.into_inner()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::engine::random_cells;

    #[test]
    fn the_baseline_instruction_set_agrees_with_the_best() {
        for rule in
            ["Life", "B03/S23", "B2/S013V", "tlife", "345/2/4", "B2/S34H", "LifeInvestigator"]
        {
            let soup = random_cells(rule.parse().unwrap(), 100);
            let [baseline, best] = [Level::baseline(), Level::new()].map(|level| {
                let mut engine = HashLife::new(&soup, Options::default()).unwrap();
                engine.kernel.level = level;
                engine.advance_to(123, Deadline::NEVER).unwrap();
                engine.snapshot()
            });
            assert_eq!(baseline, best, "{rule}");
        }
    }

    #[test]
    fn reproducible_work_does_not_depend_on_the_clock() {
        let soup = random_cells(Rule::LIFE, 600);
        for memory_mebibytes in [4, 256] {
            let options = Options { memory_mebibytes, ..Options::default() };
            let [hurried, unhurried] = [0, 3600].map(|seconds| {
                let mut engine = HashLife::reproducible(&soup, options).unwrap();
                while engine.generation() < 4096 {
                    engine.advance_to(4096, Deadline::after(Duration::from_secs(seconds))).unwrap();
                }
                (engine.results_computed, engine.bytes_kept > 0)
            });
            assert_eq!(hurried, unhurried);
            assert!(hurried.0 > 2 * RESULTS_PER_SLICE);
            assert_eq!(hurried.1, memory_mebibytes == 4, "whether it has collected");
        }
    }
}
