//! The universe, which steps a board of cells on whichever engine is faster.

use std::{fmt, mem, time::Duration};

use super::{
    chooser::{Decision, EngineChooser},
    cycle::Cycle,
    handover::{Handover, Progress},
    hashlife::HashLife,
    sample,
    tiled::TileEngine,
};
use crate::{
    Blocks, Cell, Deadline, Engine, Grid, LimitError, Options, Rule, Snapshot,
    cells::tree::NodeStore, deadline::Instant,
};

/// How long a watched board is stepped between two reviews of the choice of engine. Such a board is
/// not behind until it has used up its frame, and a needless change of engine would show as a
/// stutter.
const WATCHED_SLICE: Duration = Duration::from_millis(20);

/// A repetitive board with more tiles than this starts on HashLife, because a trial would take too
/// long to pay for.
const SMALL_BOARD_TILES: u64 = 1024;

/// HashLife's store is kept for its next trial only if it is no larger than this.
const MAX_KEPT_BYTES: u64 = 64 << 20;

/// A bounded grid is checked for cycles once it is asked for this many generations in one call.
const CYCLE_FROM: u64 = 1 << 14;

pub(super) enum Active {
    Tiles(Box<TileEngine>),
    HashLife(Box<HashLife>),
}

impl Active {
    /// Wraps a HashLife engine. If the options name HashLife, it need not prove itself with short
    /// jumps first.
    fn hashlife(mut engine: HashLife, options: Options) -> Self {
        if options.engine == Engine::HashLife {
            engine.jumps.allow_long_jumps();
        }
        Self::HashLife(Box::new(engine))
    }
}

/// Evaluates the same expression for whichever engine is active.
macro_rules! either {
    ($active:expr, $engine:ident => $expression:expr) => {
        match $active {
            Active::Tiles($engine) => $expression,
            Active::HashLife($engine) => $expression,
        }
    };
}

/// A board of cells under a rule, at some generation.
pub struct Universe {
    active: Active,
    /// Decides when to change engine. It is `None` if only one engine may be used.
    chooser: Option<EngineChooser>,
    /// Whether the chooser wants the other engine. The change waits for more stepping, so that its
    /// cost falls within that call's deadline.
    is_switch_due: bool,
    /// The change of engine, once it has begun.
    handover: Option<Handover>,
    /// HashLife's store and memoised results, from when the board last left it.
    kept_store: Option<NodeStore>,
    /// The search for a cycle on a bounded grid, where there is no HashLife to skip what repeats.
    cycle: Option<Cycle>,
    options: Options,
}

impl Universe {
    /// Creates a universe that starts from `snapshot`.
    pub fn new(snapshot: &Snapshot, options: Options) -> Result<Self, LimitError> {
        let tiles =
            || TileEngine::new(snapshot, options).map(|engine| Active::Tiles(Box::new(engine)));
        let hashlife =
            || HashLife::new(snapshot, options).map(|engine| Active::hashlife(engine, options));
        let active = match Self::choice(snapshot.rule(), options) {
            Engine::Tiles => tiles()?,
            Engine::HashLife => hashlife()?,
            Engine::Auto
                if snapshot.tile_count() > SMALL_BOARD_TILES && snapshot.is_repetitive() =>
            {
                hashlife().or_else(|_| tiles())?
            }
            Engine::Auto => tiles().or_else(|_| hashlife())?,
        };
        Ok(Self::with(active, options))
    }

    /// Starts again from `snapshot`, keeping HashLife's memoised results if the rule is the same.
    /// After an error the universe is unchanged.
    pub(crate) fn restart(&mut self, snapshot: &Snapshot) -> Result<(), LimitError> {
        let is_same_rule = snapshot.rule() == self.rule();
        if let Active::HashLife(engine) = &mut self.active
            && is_same_rule
            && HashLife::can_hold(snapshot, self.options)
        {
            engine.restart(snapshot);
            self.handover = None;
            return Ok(());
        }
        let fresh = Self::new(snapshot, self.options)?;
        *self = Self { kept_store: self.kept_store.take().filter(|_| is_same_rule), ..fresh };
        Ok(())
    }

    pub(crate) fn empty(rule: Rule, options: Options) -> Self {
        Self::with(Active::Tiles(Box::new(TileEngine::empty(rule, options))), options)
    }

    fn with(active: Active, options: Options) -> Self {
        let rule = either!(&active, engine => engine.rule());
        let has_choice = Self::choice(rule, options) == Engine::Auto;
        Self {
            active,
            chooser: has_choice.then(|| EngineChooser::new(rule.family().cost())),
            is_switch_due: false,
            handover: None,
            kept_store: None,
            cycle: None,
            options,
        }
    }

    fn choice(rule: Rule, options: Options) -> Engine {
        if rule.grid() == Grid::INFINITE && !rule.is_long_range() {
            options.engine
        } else {
            Engine::Tiles
        }
    }

    /// The rule that the cells follow.
    pub fn rule(&self) -> Rule {
        either!(&self.active, engine => engine.rule())
    }

    /// The generation count.
    pub fn generation(&self) -> u64 {
        either!(&self.active, engine => engine.generation())
    }

    /// The number of non-empty cells. If the rule [has marks](Rule::has_marks), only live cells
    /// count.
    pub fn population(&self) -> u128 {
        match &self.active {
            Active::Tiles(engine) => engine.population(),
            Active::HashLife(engine) => engine.cells().0.population(engine.cells().1),
        }
    }

    /// Estimates the work of one generation, as the number of tiles of Life that would take as
    /// long.
    pub(crate) fn work(&self) -> u64 {
        self.tile_count().saturating_mul(self.rule().family().cost() as u64)
    }

    pub(crate) fn tile_count(&self) -> u64 {
        match &self.active {
            Active::Tiles(engine) => engine.tile_count(),
            Active::HashLife(engine) => engine.cells().0.tile_count(engine.cells().1),
        }
    }

    /// The state of `cell`: 0 if it is empty and 1 if alive.
    pub fn state(&self, cell: Cell) -> u8 {
        match &self.active {
            _ if !self.rule().grid().rect().contains(cell) => 0,
            Active::Tiles(engine) => engine.state(cell),
            Active::HashLife(engine) => engine.cells().0.state(engine.cells().1, cell),
        }
    }

    /// Puts `cells` in `state`, or in the rule's last state if that is lower. Cells outside the
    /// rule's grid are ignored.
    pub fn set_cells(&mut self, cells: &[Cell], state: u8) -> Result<(), LimitError> {
        let grid = self.rule().grid().rect();
        let state = state.min((self.rule().states() - 1) as u8);
        let inside: Vec<Cell> = cells.iter().copied().filter(|&cell| grid.contains(cell)).collect();
        self.cycle = None;
        self.handover = None;
        either!(&mut self.active, engine => engine.set_cells(&inside, state))
    }

    /// Steps up to `generations` generations, and returns how many it finished by the deadline.
    ///
    /// Work that the deadline interrupts is never visible, and the next call carries on with it.
    /// After an error the universe holds the last generation that it finished.
    pub fn advance(&mut self, generations: u64, deadline: Deadline) -> Result<u64, LimitError> {
        let start = self.generation();
        let target = start.checked_add(generations).ok_or(LimitError::Generations)?;
        if let Active::Tiles(engine) = &mut self.active
            && engine.rule().grid() != Grid::INFINITE
            && (generations >= CYCLE_FROM || self.cycle.is_some())
        {
            let cycle = self.cycle.get_or_insert_with(|| Cycle::new(engine.snapshot()));
            cycle.advance(engine, target, deadline)?;
            return Ok(engine.generation() - start);
        }
        // If both engines run out of memory at the same generation, they must not go on taking
        // turns. This is the generation at which one last did.
        let mut stuck_at = None;
        loop {
            let (goal, may_switch) = self.next_goal(target);
            if self.is_switch_due && (may_switch || self.handover.is_some()) {
                self.is_switch_due = self.switch(deadline).is_none();
                if deadline.has_passed() {
                    break;
                }
            }
            let (started, before) = (Instant::now(), self.generation());
            let slice = self.chooser.as_ref().map_or(deadline, |chooser| {
                let is_watched = self.options.is_watched;
                deadline
                    .or_at(started + if is_watched { WATCHED_SLICE } else { chooser.patience() })
            });
            match either!(&mut self.active, engine => engine.advance_to(goal, slice)) {
                Ok(()) if self.generation() == target => break,
                Ok(()) if self.is_switch_due => {}
                Ok(()) => self.review(started.elapsed(), self.generation() - before, target),
                Err(limit @ LimitError::Memory { .. }) if self.chooser.is_some() => {
                    if stuck_at.replace(self.generation()) == Some(self.generation())
                        || self.switch(Deadline::NEVER) != Some(true)
                    {
                        return Err(limit);
                    }
                    self.chooser = Some(EngineChooser::new(self.rule().family().cost()));
                    self.is_switch_due = false;
                }
                Err(limit) => return Err(limit),
            }
            if deadline.has_passed() {
                break;
            }
        }
        Ok(self.generation() - start)
    }

    /// The generation to step to next, and whether the engine may be changed first.
    ///
    /// A trial of HashLife waits until a whole number of its jumps remain. Each jump then finds the
    /// board in a phase that the last one has seen, and no short jumps are left over.
    fn next_goal(&self, target: u64) -> (u64, bool) {
        let trial_jump = self
            .chooser
            .as_ref()
            .and_then(EngineChooser::trial_jump)
            .filter(|_| self.is_switch_due && !self.options.is_watched);
        match trial_jump.map_or(0, |jump| (target - self.generation()) % jump) {
            0 => (target, true),
            odd => (self.generation() + odd, false),
        }
    }

    fn review(&mut self, time: Duration, generations: u64, target: u64) {
        let Some(chooser) = &mut self.chooser else { return };
        let decision = match &self.active {
            Active::Tiles(engine) => chooser.after_tiles(
                time.as_secs_f64(),
                generations,
                target - engine.generation(),
                engine.tile_count(),
                // A watched board counts as random. It is first reviewed too late to tell, and an
                // early trial would show as a stutter.
                || self.options.is_watched || engine.looks_random(),
            ),
            Active::HashLife(engine) => {
                chooser.after_hashlife(time.as_secs_f64(), engine.jumps.rate(), || {
                    engine.cells().0.tile_count(engine.cells().1)
                })
            }
        };
        if let Active::HashLife(engine) = &mut self.active {
            engine.jumps.shows_progress = self.options.is_watched || chooser.trial_jump().is_some();
        }
        match (decision, &mut self.active) {
            (Decision::Switch, _) => self.is_switch_due = true,
            (Decision::AllowLongJumps, Active::HashLife(engine)) => engine.jumps.allow_long_jumps(),
            _ => {}
        }
    }

    /// Works on moving the cells to the other engine. It returns `None` if the deadline comes
    /// first, and otherwise whether that engine could hold them.
    fn switch(&mut self, deadline: Deadline) -> Option<bool> {
        let options = self.options;
        let mut progress = match self.handover.take() {
            Some(handover) => Progress::Working(handover),
            None => Handover::begin(&mut self.active, options, self.kept_store.take()),
        };
        if let Progress::Working(handover) = progress {
            progress = handover.advance(&self.active, options, deadline);
        }
        let mut new = match progress {
            Progress::Done(new) => new,
            Progress::NoRoom => return Some(false),
            Progress::Working(handover) => {
                self.handover = Some(handover);
                return None;
            }
        };
        let trial_jump = self.chooser.as_ref().and_then(EngineChooser::trial_jump);
        if let (Active::HashLife(engine), Some(generations)) = (&mut new, trial_jump) {
            engine.jumps.start_trial(generations);
        }
        if let Active::HashLife(engine) = mem::replace(&mut self.active, new) {
            let allowed = MAX_KEPT_BYTES.min(options.memory_bytes() / 8);
            self.kept_store = engine.into_store().filter(|store| store.bytes() as u64 <= allowed);
        }
        Some(true)
    }

    /// Makes a [`snapshot`](Self::snapshot), or returns `None` if the deadline comes first. The
    /// next call carries on with it, unless the universe has been stepped or edited.
    pub(crate) fn snapshot_by(&mut self, deadline: Deadline) -> Option<Snapshot> {
        match &mut self.active {
            Active::Tiles(engine) => Some(engine.snapshot()),
            Active::HashLife(engine) => engine.snapshot_by(deadline),
        }
    }

    /// An immutable copy of the current generation.
    pub fn snapshot(&self) -> Snapshot {
        either!(&self.active, engine => engine.snapshot())
    }

    /// Replaces `samples` with one byte for each of `blocks`, row by row.
    ///
    /// For single cells the byte is the state. For larger blocks it is the share of cells that are
    /// not empty, out of 255, rounded up so that only an empty block gives 0. If the rule
    /// [has marks](Rule::has_marks) it is the share that is alive, and 1 stands for marks alone.
    pub fn sample(&self, blocks: Blocks, samples: &mut Vec<u8>) {
        samples.clear();
        samples.resize(blocks.columns() * blocks.rows(), 0);
        match &self.active {
            Active::Tiles(engine) => sample::from_tiles(engine, blocks, samples),
            Active::HashLife(engine) => sample::from_tree(engine.cells(), blocks, samples),
        }
    }
}

impl Clone for Universe {
    /// Copies the cells. HashLife's memoised results are not copied.
    fn clone(&self) -> Self {
        let (cells, options) = (self.snapshot(), self.options);
        let active = match self.active {
            Active::Tiles(_) => Active::Tiles(Box::new(TileEngine::unchecked(&cells, options))),
            Active::HashLife(_) => {
                Active::hashlife(HashLife::unchecked(&cells, options, None), options)
            }
        };
        Self::with(active, options)
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("rule", &format_args!("{}", self.rule()))
            .field("generation", &self.generation())
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}

impl Snapshot {
    /// The snapshot after `generations` more generations, computed with the default [`Options`]. To
    /// step more than once, a [`Universe`] is quicker.
    pub fn advanced(&self, generations: u64) -> Result<Self, LimitError> {
        let mut universe = Universe::new(self, Options::default())?;
        universe.advance(generations, Deadline::NEVER)?;
        Ok(universe.snapshot())
    }
}
