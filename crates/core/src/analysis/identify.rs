//! The stages of finding out what a pattern is.

use super::{
    Census, Gun, Kind,
    census::Separation,
    classifier::{Classifier, MAX_GENERATIONS, MAX_TILE_STEPS},
    settle_time::SettleTime,
    shape::{Repeat, Shape, lone_spaceship},
    vitals::{Measuring, Vitals},
};
use crate::{
    Deadline, Engine, Grid, LimitError, Options, Snapshot, Universe, engine::sparse::SparseStepper,
    format::apgcode::Namer,
};

/// A pattern gets an apgcode only if all its phases together have at most this many cells, and its
/// bounding box has at most this area.
const MAX_NAMED_CELLS: u128 = 1 << 22;
const MAX_NAMED_AREA: u128 = 1 << 26;

/// A pattern with more cells than this is reported as unknown without being stepped.
const MAX_POPULATION: u128 = 1 << 24;

/// What an [`Analysis`] found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Identity {
    /// How the pattern behaves.
    pub kind: Kind,
    /// Catagolue's name for the pattern, if it is a still life, oscillator or spaceship that is not
    /// too large.
    pub apgcode: Option<String>,
    /// The objects that the pattern settles into, if it does and [`Analysis::with_census`] asked
    /// for them.
    pub census: Option<Census>,
    /// The [`Kind::Spaceship`] that the pattern is or settles into, if nothing else is left.
    pub spaceship: Option<Kind>,
    /// Whether the pattern is [`Kind::Unknown`] because it grows faster and faster, so that the
    /// analysis stopped early.
    pub is_explosion: bool,
    /// The body of a [`Kind::Gun`], and what it fires.
    pub gun: Option<Gun>,
    /// The pattern's heat, rotor and range of population, if [`Analysis::with_vitals`] asked for them
    /// and it does not grow.
    pub vitals: Option<Vitals>,
}

/// The search for a pattern's [`Identity`], which can pause at a deadline.
///
/// ```
/// use lifelapse_core::{Analysis, Deadline, Kind, Options, Pattern};
///
/// let glider = Pattern::read(b"bo$2bo$3o!", None)?.snapshot;
/// let identity = Analysis::new(glider, Options::default()).advance(Deadline::NEVER)?.unwrap();
/// assert_eq!(identity.kind, Kind::Spaceship { period: 4, shift: [1, 1] });
/// assert_eq!(identity.apgcode.as_deref(), Some("xq4_153"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Analysis {
    start: Snapshot,
    options: Options,
    wants_census: bool,
    wants_vitals: bool,
    limit: u64,
    max_tile_steps: u64,
    stage: Stage,
    identity: Identity,
}

enum Stage {
    Starting,
    Searching(Box<Classifier>),
    /// The pattern is stepped through one period to measure it.
    Measuring(Box<Measuring>),
    /// The pattern is stepped through one period to find its apgcode. The number is the generations
    /// that remain.
    Naming(Box<Universe>, Namer, u64),
    /// The exact generation in which the pattern settled is being found. The snapshot is from some
    /// time after that, and is kept for the census.
    FindingSettleTime(Box<SettleTime>, Snapshot),
    Separating(Box<Separation>),
    Done,
}

impl Analysis {
    /// The most generations that an analysis can be asked to try. It keeps the population of each.
    pub const MAX_PATIENCE: u64 = 1 << 27;

    /// Makes an analysis of `start`, which does no work until it is advanced. Under a History or
    /// Super rule, only the live cells are analysed.
    pub fn new(start: Snapshot, options: Options) -> Self {
        let identity = Identity {
            kind: Kind::Unknown { limit: 0 },
            apgcode: None,
            census: None,
            spaceship: None,
            is_explosion: false,
            gun: None,
            vitals: None,
        };
        Self {
            start,
            options,
            wants_census: false,
            wants_vitals: false,
            limit: MAX_GENERATIONS,
            max_tile_steps: MAX_TILE_STEPS,
            stage: Stage::Starting,
            identity,
        }
    }

    /// Makes the analysis give up after this many `generations`. To be recognised as settled, a
    /// pattern must run for 512 generations after it settles, and for up to 256 more.
    #[must_use]
    pub fn with_limit(self, generations: u64) -> Self {
        Self { limit: generations.clamp(1, MAX_GENERATIONS), ..self }
    }

    /// Makes the analysis try this many `generations`, up to [`Self::MAX_PATIENCE`], however much work
    /// they take.
    #[must_use]
    pub fn with_patience(self, generations: u64) -> Self {
        Self { limit: generations.clamp(1, Self::MAX_PATIENCE), max_tile_steps: u64::MAX, ..self }
    }

    /// Makes the analysis also take a [`Census`]. It fails unless the grid is a plane or an
    /// unshifted torus, and the rule's range is at most 10.
    pub fn with_census(self) -> Result<Self, LimitError> {
        Separation::check(self.start.rule())?;
        Ok(Self { wants_census: true, ..self })
    }

    /// Makes the analysis also measure the pattern's [`Vitals`].
    #[must_use]
    pub fn with_vitals(self) -> Self {
        Self { wants_vitals: true, ..self }
    }

    /// How much of the search's limit is used, from 0 to 1. Most patterns need far less than all.
    pub fn progress(&self) -> f32 {
        match &self.stage {
            Stage::Starting => 0.0,
            Stage::Searching(search) => search.progress(),
            _ => 1.0,
        }
    }

    /// Works until the deadline, and returns the result once there is one.
    pub fn advance(&mut self, deadline: Deadline) -> Result<Option<Identity>, LimitError> {
        loop {
            match &mut self.stage {
                Stage::Starting => self.stage = self.begin()?,
                Stage::Searching(search) => {
                    if let Some(kind) = search.advance(deadline)? {
                        let end = search.universe.snapshot();
                        self.identity.kind = kind;
                        self.identity.is_explosion = search.is_explosion;
                        self.identity.spaceship = match kind {
                            Kind::Settles { period, .. } => lone_spaceship(&end, period),
                            _ => Some(kind).filter(|kind| kind.speed().is_some()),
                        };
                        self.identity.gun =
                            matches!(kind, Kind::Gun { .. }).then(|| Gun::of(&end)).transpose()?;
                        let is_finite = kind.shift().is_some()
                            || matches!(kind, Kind::Dies { .. } | Kind::Settles { .. });
                        self.identity.vitals = Vitals::of_populations(&search.populations)
                            .filter(|_| self.wants_vitals && is_finite);
                        self.stage = self.measure()?.map_or_else(|| self.after_search(&end), Ok)?;
                    }
                }
                Stage::Measuring(measuring) => {
                    if let Some(vitals) = &mut self.identity.vitals
                        && measuring.advance(vitals, deadline)?
                    {
                        self.stage = self.after_search(&self.start)?;
                    }
                }
                Stage::FindingSettleTime(settle_time, ash) => {
                    if let Some(kind) = settle_time.advance(deadline)? {
                        let ash = ash.clone();
                        self.identity.kind = kind;
                        self.stage = self.separate(&ash)?;
                    }
                }
                Stage::Naming(_, namer, 0) => {
                    let (kind, population) = (self.identity.kind, self.start.population() as usize);
                    let is_moving = kind.shift() != Some([0, 0]);
                    self.identity.apgcode =
                        Some(namer.finish(kind.period().unwrap_or(1), is_moving, population));
                    self.stage = self.separate(&self.start)?;
                }
                Stage::Naming(universe, namer, remaining) => {
                    // After a whole period, each phase has been seen once.
                    if universe.advance(1, deadline)? > 0 {
                        namer.consider(&universe.snapshot().cells()?, universe.generation());
                        *remaining -= 1;
                    }
                }
                Stage::Separating(separation) => {
                    self.identity.census = separation.advance()?;
                    if self.identity.census.is_some() {
                        self.stage = Stage::Done;
                    }
                }
                Stage::Done => return Ok(Some(self.identity.clone())),
            }
            if deadline.has_passed() && !matches!(self.stage, Stage::Done) {
                return Ok(None);
            }
        }
    }

    /// Runs the analysis to its end with no deadline, and returns the result.
    pub fn finish(mut self) -> Result<Identity, LimitError> {
        self.advance(Deadline::NEVER)?;
        Ok(self.identity)
    }

    /// Makes a universe on the tile engine. An analysis looks at every generation, so it gains
    /// nothing from HashLife's jumps.
    fn on_tiles(&self) -> Result<Universe, LimitError> {
        Universe::new(&self.start, Options { engine: Engine::Tiles, ..self.options })
    }

    fn begin(&mut self) -> Result<Stage, LimitError> {
        let Ok(alive) = self.start.unmarked() else { return Ok(Stage::Done) };
        self.start = alive;
        let Some(bounds) = self.start.bounds() else {
            self.identity.kind = Kind::Dies { generation: self.start.generation() };
            return self.separate(&self.start);
        };
        if self.start.population() > MAX_POPULATION {
            return Ok(Stage::Done);
        }
        let mut search =
            Classifier::new(self.on_tiles()?, &self.start, bounds, self.limit, self.options);
        search.max_tile_steps = self.max_tile_steps;
        Ok(Stage::Searching(Box::new(search)))
    }

    /// Returns the stage that measures a pattern that repeats, unless it is too large for that.
    fn measure(&self) -> Result<Option<Stage>, LimitError> {
        let Identity { kind, vitals, .. } = &self.identity;
        let (Some(period), Some(shift), Some(vitals)) = (kind.period(), kind.shift(), vitals)
        else {
            return Ok(None);
        };
        if vitals.populations[1].saturating_mul(period) > Measuring::MAX_CELLS {
            return Ok(None);
        }
        Ok(Some(Stage::Measuring(Measuring::new(self.on_tiles()?, period, shift != [0, 0]).into())))
    }

    fn after_search(&self, end: &Snapshot) -> Result<Stage, LimitError> {
        let kind = self.identity.kind;
        let (Some(period), Some(shift), Some(bounds)) =
            (kind.period(), kind.shift(), self.start.bounds())
        else {
            return match kind {
                Kind::Settles { generation, period } => {
                    let settle_time =
                        SettleTime::new(&self.start, generation, period, self.options)?;
                    Ok(Stage::FindingSettleTime(Box::new(settle_time), end.clone()))
                }
                Kind::Dies { .. } => self.separate(end),
                _ => Ok(Stage::Done),
            };
        };
        let area = u128::from(bounds.width()) * u128::from(bounds.height());
        if self.start.population() * u128::from(period) > MAX_NAMED_CELLS
            || area > MAX_NAMED_AREA
            || self.start.rule().family().is_triangular()
        {
            return self.separate(&self.start);
        }
        // An apgcode describes an object on the infinite plane, so a pattern that depends on the
        // grid's edges has none.
        let rule = self.start.rule();
        if rule.grid() != Grid::INFINITE {
            let repeat = |(shape, _): (Shape, _)| {
                shape.repeat(&SparseStepper::unbounded(rule), self.start.generation(), period)
            };
            if Shape::of(self.start.cells()?).and_then(repeat) != Some(Repeat { period, shift }) {
                return self.separate(&self.start);
            }
        }
        Ok(Stage::Naming(Box::new(self.on_tiles()?), Namer::new(self.start.rule()), period))
    }

    fn separate(&self, ash: &Snapshot) -> Result<Stage, LimitError> {
        if !self.wants_census {
            return Ok(Stage::Done);
        }
        let period = self.identity.kind.period().unwrap_or(1);
        Ok(Stage::Separating(Box::new(Separation::new(ash, period)?)))
    }
}

impl std::fmt::Debug for Analysis {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Analysis").field("start", &self.start).finish_non_exhaustive()
    }
}
