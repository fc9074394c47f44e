//! The fast path of the soup search, which settles nearly every soup of Life.
//!
//! A soup runs in an [`arena`], with its spaceships taken out as [`flights`]. Once it repeats, its
//! [`ash`] is looked up among the objects that are [`known`]. The fast path either gives the same
//! census as the general path would, or gives up.

mod arena;
mod ash;
mod capture;
mod cluster;
mod flights;
mod grid;
mod known;
mod patch;
mod ships;
mod step;
mod window;

use fearless_simd::{Simd, dispatch};

use self::{
    arena::{Arena, INSIDE, STEP},
    ash::Ash,
    cluster::{Bitmap, Finder},
    flights::Flights,
    known::Known,
    step::Stepper,
};
use super::tally::{Code, Codes};
use crate::{
    Cell, Rule,
    format::hashsoup,
    rule::{Family, LifeLike},
};

/// How many steps are made between two checks of the soup.
const STEPS_PER_LOOK: u64 = 6;

/// The cells are compared with earlier ones every this many generations. Most periods divide it.
const CYCLE_GENERATIONS: u64 = 120;

/// Where a soup's cell (0, 0) goes in the arena. It puts a soup of 16 × 16 cells in the middle of a
/// strip.
const ORIGIN: Cell = Cell::new(388, 248);

/// How far from [`ORIGIN`] a soup is put for a second try, after it has reached the edge.
const SECOND_TRY_CELLS: i64 = 96;

/// The fast path gives a soup up at this generation, or at `MAX_POPULATION` cells.
const MAX_GENERATIONS: u64 = 1 << 15;
const MAX_POPULATION: u32 = 12_000;

/// A soup that reaches the edge with more cells than this is taken to be spreading. A puffer or a
/// replicator gets there with fewer.
const SPREADING_POPULATION: u32 = 2000;

/// After stepping about this many windows, the fast path returns so that its caller can check the
/// deadline.
const WINDOWS_PER_RUN: u64 = 4096;

/// Spaceships are looked for every this many generations. Looking more often costs more than
/// letting them run a little longer.
const SHIP_GENERATIONS: u64 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The soup has settled, and its objects are [counted](FastPath::objects).
    Settled,
    /// The soup has too many cells, or has many and has reached the edge.
    Spreading,
    /// The soup is still changing at the generation limit.
    Restless,
    /// Something small that is not a spaceship has reached the edge, or the ash is hard to count.
    Unusual,
}

pub struct FastPath {
    stepper: Stepper,
    run: Run,
    /// The soup's first generation, kept until it has had its second try in a better place.
    second_try: Option<[u32; 32]>,
}

struct Run {
    arena: Arena,
    finder: Finder,
    known: Known,
    generation: u64,
    flights: Flights,
    /// The earlier states, each as the hash of its cells and its count of [`Flights::changes`],
    /// with its generation.
    hashes: Vec<((u64, u64), u64)>,
    objects: Vec<Code>,
}

impl FastPath {
    pub fn new(rule: LifeLike) -> Self {
        let run = Run {
            arena: Arena::default(),
            finder: Finder::new(),
            known: Known::new(Rule::of(Family::LifeLike(rule))),
            generation: 0,
            flights: Flights::default(),
            hashes: Vec::new(),
            objects: Vec::new(),
        };
        Self { stepper: Stepper::new(rule), run, second_try: None }
    }

    pub fn start(&mut self, soup: [u32; 32]) {
        self.second_try = Some(soup);
        self.place(soup, ORIGIN);
    }

    fn place(&mut self, soup: [u32; 32], origin: Cell) {
        let run = &mut self.run;
        run.arena.clear();
        run.generation = 0;
        run.flights.clear();
        run.hashes.clear();
        run.objects.clear();
        let corner = origin.offset(hashsoup::CORNER.x, hashsoup::CORNER.y);
        if let Some(soup) = Bitmap::trimmed(corner, &mut soup.map(u64::from)) {
            run.arena.flip(soup);
        }
    }

    /// Works on the soup for a fraction of a millisecond, and returns the outcome once there is
    /// one.
    pub fn advance(&mut self, codes: &mut Codes) -> Option<Outcome> {
        let Self { stepper, run, .. } = self;
        let outcome = dispatch!(stepper.level, simd => run.advance(simd, stepper, codes))?;
        // A soup that reaches the edge has mostly grown one way, and usually fits if it starts on
        // the other side.
        if outcome != Outcome::Settled
            && let Some(busy) = run.arena.changing.bounds().filter(|busy| !INSIDE.encloses(*busy))
            && let Some(soup) = self.second_try.take()
        {
            let away = |before: bool, after: bool| {
                SECOND_TRY_CELLS * (i64::from(before) - i64::from(after))
            };
            let right = away(busy.left < INSIDE.left, busy.right > INSIDE.right);
            let down = away(busy.top < INSIDE.top, busy.bottom > INSIDE.bottom);
            if (right, down) != (0, 0) {
                self.place(soup, ORIGIN.offset(right, down));
                return None;
            }
        }
        Some(outcome)
    }

    pub fn objects(&self) -> &[Code] {
        &self.run.objects
    }

    /// The generation that the soup has reached. If it has settled, this is an upper bound on its
    /// lifespan.
    pub fn generation(&self) -> u64 {
        self.run.generation
    }
}

impl Run {
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        stepper: &Stepper,
        codes: &mut Codes,
    ) -> Option<Outcome> {
        self.arena.windows = 0;
        let period = loop {
            if self.arena.windows > WINDOWS_PER_RUN {
                return None;
            }
            for _ in 0..STEPS_PER_LOOK {
                if self.flights.step(&mut self.arena).is_none() {
                    return Some(self.outgrown(simd));
                }
                stepper.step::<false>(&mut self.arena);
            }
            self.generation += STEPS_PER_LOOK * STEP;
            let changes = self.flights.changes;
            if self.arena.changing.strips == 0 && self.flights.have_left(&mut self.arena) {
                break STEP;
            } else if self.clear_edge(codes).is_none() {
                return Some(self.outgrown(simd));
            } else if self.generation.is_multiple_of(SHIP_GENERATIONS) {
                self.take_ships();
            }
            let is_cycle_due = self.generation.is_multiple_of(CYCLE_GENERATIONS);
            if self.flights.changes > changes || is_cycle_due {
                self.arena.tighten(simd);
            }
            if is_cycle_due {
                let (hash, population) = self.arena.summary();
                if let Some(period) = self.cycle(hash) {
                    break period;
                } else if population > MAX_POPULATION {
                    return Some(Outcome::Spreading);
                } else if self.generation > MAX_GENERATIONS {
                    return Some(Outcome::Restless);
                }
            }
        };
        // When the cycle is noticed depends on which spaceships are already known. The census must
        // not, so the ash is first brought to a fixed phase.
        for _ in (self.generation..self.generation.next_multiple_of(period)).step_by(STEP as usize)
        {
            stepper.step::<false>(&mut self.arena);
        }
        self.arena.tighten(simd);
        self.arena.wake();
        for _ in 0..period / STEP {
            stepper.step::<true>(&mut self.arena);
        }
        let Self { arena, finder, known, flights, objects, .. } = self;
        objects.extend(flights.objects());
        let ash = Ash { arena, period, finder, known, codes };
        Some(ash.count(objects).map_or(Outcome::Unusual, |()| Outcome::Settled))
    }

    #[inline(always)]
    fn outgrown<S: Simd>(&mut self, simd: S) -> Outcome {
        self.arena.tighten(simd);
        let (_, population) = self.arena.summary();
        if population > SPREADING_POPULATION { Outcome::Spreading } else { Outcome::Unusual }
    }

    /// Records the current state, and returns how many generations ago the cells were the same. It
    /// returns `None` if they never were, or if a spaceship may still come back to them.
    fn cycle(&mut self, hash: u64) -> Option<u64> {
        let hash = (hash, self.flights.changes);
        let earlier =
            self.hashes.iter().rfind(|earlier| earlier.0 == hash).map(|earlier| earlier.1);
        self.hashes.push((hash, self.generation));
        earlier
            .filter(|_| self.flights.have_left(&mut self.arena))
            .map(|earlier| self.generation - earlier)
    }
}
