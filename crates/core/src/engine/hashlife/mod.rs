//! Gosper's HashLife: a hash-consed quadtree in which the future of each square is memoised.
//!
//! A square of level *n* determines its own central half for 2^(n − 2) generations. That *result*
//! is memoised, so whatever repeats in space or time is computed once. A *jump* advances the whole
//! board by a power of two of generations.
//!
//! All the threads work in one store. Equal squares are one node whichever thread makes it first,
//! so the cells never depend on the threads.
//!
//! A jump never changes the root until it is complete. One that is stopped, by the deadline or to
//! make room, starts again from the top and finds its finished parts memoised.

mod allowance;
mod base;
mod byte_base;
mod jump;
mod jump_limit;
mod room;
mod team;
mod traffic;

use std::{
    mem,
    num::NonZeroUsize,
    sync::{Mutex, OnceLock, PoisonError},
    time::Duration,
};

use self::{
    allowance::Allowance,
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

/// A jump runs on one thread until it has computed this many results, and then on all of them.
const RESULTS_ALONE: u64 = 1024;

/// How many results a reproducible engine computes between two checks of the deadline. They take a
/// few milliseconds.
const RESULTS_PER_SLICE: u64 = 1 << 14;

/// The most threads that HashLife uses. Waiting threads spin, and few boards have work for more.
const MAX_THREADS: usize = 16;

pub(crate) struct HashLife {
    rule: Rule,
    generation: u64,
    store: NodeStore,
    root: Root,
    kernel: Kernel,
    /// The other threads, which are started when there is first enough work for them.
    helpers: OnceLock<Helpers>,
    /// How many results the current jump has computed so far.
    results_in_jump: u64,
    /// The garbage collection in progress. While there is one, the cells can be read but no node
    /// can be added.
    collection: Option<(Collection, Kept)>,
    /// Whether a deadline has interrupted the collecting or growing of the store.
    is_making_room: bool,
    /// The bytes that the store took after the last garbage collection.
    bytes_kept: usize,
    /// The size of the last snapshot that [`Self::snapshot_by`] made.
    snapshot_bytes: usize,
    /// The snapshot that [`Self::snapshot_by`] is part-way through.
    extraction: Option<Box<Extraction>>,
    /// The squares that a stopped jump was working on. `stopped_jump` has that jump's `log2` and
    /// parity.
    unfinished: Unfinished,
    stopped_jump: (u32, usize),
    allowance: Allowance,
    options: Options,
    is_reproducible: bool,
    pub jumps: JumpLimit,
    /// How many results have been computed, as a measure of work. Threads and pauses change which
    /// results the memo drops, so the count varies between runs unless the engine is
    /// [reproducible](Self::reproducible).
    pub results_computed: u64,
}

impl HashLife {
    pub fn new(snapshot: &Snapshot, options: Options) -> Result<Self, LimitError> {
        let mut engine = Self::unchecked(snapshot, options, None);
        engine.ensure_fits()?;
        Ok(engine)
    }

    /// Creates an engine that does the same amount of work on any machine. It has one thread, makes
    /// long jumps, and checks the deadline only every [`RESULTS_PER_SLICE`] results.
    pub fn reproducible(snapshot: &Snapshot, options: Options) -> Result<Self, LimitError> {
        let options = Options { is_watched: false, threads: Some(NonZeroUsize::MIN), ..options };
        let mut engine = Self { is_reproducible: true, ..Self::new(snapshot, options)? };
        engine.jumps.allow_long_jumps();
        Ok(engine)
    }

    /// Whether the cells should fit in the memory limit even if no two squares are alike.
    pub fn can_hold(snapshot: &Snapshot, options: Options) -> bool {
        // Byte leaves take up to eight times the room of bit planes, and need more nodes above
        // them.
        let is_bytes = matches!(snapshot.rule().family(), Family::Marked(..) | Family::Table(_));
        let factor = if is_bytes { 24 / snapshot.rule().planes() as u64 } else { 2 };
        factor * snapshot.bytes() as u64 <= options.memory_bytes()
    }

    /// Creates an engine without checking the memory limit. `store` may hold earlier results under
    /// the same rule.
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
            allowance: Allowance::default(),
            options,
            is_reproducible: false,
            jumps: JumpLimit::new(options.is_watched),
            results_computed: 0,
        }
    }

    /// Replaces the cells with those of `snapshot`, which has the same rule, and keeps the memoised
    /// results.
    pub fn restart(&mut self, snapshot: &Snapshot) {
        // If collecting frees too little memory, the next jump reports the error.
        let _ = self.ensure_fits();
        self.root = snapshot.add_to(&mut self.store);
        self.generation = snapshot.generation();
        self.unfinished = Unfinished::default();
        self.jumps.in_flight = None;
    }

    /// Gives up the store with its memoised results, unless a garbage collection is part-way
    /// through it.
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

    /// Works on a snapshot, and returns it if it is finished by the deadline. Stepping or editing
    /// between two calls makes it start again.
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

    /// Adds cells to an engine that has not stepped yet, without checking the memory limit.
    pub fn add_tiles<'a>(&mut self, tiles: impl Iterator<Item = (TilePos, &'a [Tile])>) {
        self.root = self.store.overlay(self.root, tiles);
    }

    /// Puts `cells`, which must be inside the world, in `state`. After an error none of them has
    /// changed.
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
            // Under an alternating rule, every jump of more than one generation must start at an
            // even one.
            _ if self.kernel.alternates && self.generation % 2 == 1 => 0,
            _ if self.kernel.alternates && remaining > 1 && remaining % 2 == 1 => {
                self.next_jump(remaining - 1)
            }
            _ if self.jumps.shows_progress => remaining.ilog2().min(self.jumps.limit),
            // Short jumps come first, because each costs a pass over the whole tree and patterns
            // tend to grow.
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

    /// Returns the root 2^`log2` generations later, or `None` if the deadline came first.
    fn jump(&mut self, log2: u32, deadline: Deadline) -> Result<Option<Root>, LimitError> {
        while self.make_room(deadline)? {
            // The root is padded so that its cells stay within the central half, even if they
            // spread at the speed of light.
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

    /// Runs the threads on the jump, and returns the result of `root` unless they had to stop
    /// first.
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
            // The batch shrinks with the memory limit, since the batches of all levels together
            // must hold only a small part of it.
            batch: (self.max_bytes() >> 20).clamp(1, MAX_BATCH),
            store: &self.store,
            kernel: &self.kernel,
            team,
            unfinished: &self.unfinished,
            allowance: &self.allowance,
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
