//! The fast path, which settles nearly every soup of Life.
//!
//! A soup runs in an [`arena`], with its spaceships taken out as [`flights`]. When nothing changes
//! any more, its [`ash`] is looked up among what is [`known`]. It either gives the census that the
//! general path would, or gives up.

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

/// Between two looks at how the soup is doing.
const STEPS_PER_LOOK: u64 = 6;

/// The cells are compared with earlier ones this often. Most periods divide it.
const CYCLE_GENERATIONS: u64 = 120;

/// A soup's cell (0, 0). It puts 16 × 16 cells in the middle of a strip.
const ORIGIN: Cell = Cell::new(388, 248);

/// How far from there it is put for a second try.
const SECOND_TRY_CELLS: i64 = 96;

/// A soup is given up at this generation, or with this many cells.
const MAX_GENERATIONS: u64 = 1 << 15;
const MAX_POPULATION: u32 = 12_000;

/// A puffer or a replicator reaches the edge with fewer cells than this.
const SPREADING_POPULATION: u32 = 2000;

/// After about this many windows, a run returns so that the clock can be looked at.
const WINDOWS_PER_RUN: u64 = 4096;

/// Spaceships are looked for this often. Looking costs more than letting them run a little longer.
const SHIP_GENERATIONS: u64 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Its objects are [counted](FastPath::objects).
    Settled,
    /// It has too many cells, or has many and is at the edge.
    Spreading,
    /// It is still changing.
    Restless,
    /// Something else is at the edge that is no spaceship, or the ash is hard to count.
    Unusual,
}

pub struct FastPath {
    stepper: Stepper,
    run: Run,
    /// The soup, until it has been started again in a better place.
    second_try: Option<[u32; 32]>,
}

struct Run {
    arena: Arena,
    finder: Finder,
    known: Known,
    generation: u64,
    flights: Flights,
    /// Hashes of the cells, each with the changes to the flights by then, and with its generation.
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

    /// Works on for a fraction of a millisecond, and returns the outcome once there is one.
    pub fn advance(&mut self, codes: &mut Codes) -> Option<Outcome> {
        let Self { stepper, run, .. } = self;
        let outcome = dispatch!(stepper.level, simd => run.advance(simd, stepper, codes))?;
        // What reaches the edge has mostly gone one way, and fits if it starts on the other side.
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

    /// No earlier than the generation in which the soup settled, if it has.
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
        // When the cycle is noticed depends on which spaceships are known. The phase must not.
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

    /// How long ago the cells were the same, if they were and no spaceship can come back to them.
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
