//! Which cells are born and survive, in how many states, on what grid.

mod classes;
mod family;
mod grid;
mod isotropic;
mod names;
mod notation;

pub(crate) use self::{
    classes::SPARSE_CLASSES,
    family::{Family, Lattice},
    grid::Side,
    isotropic::{IsotropicRule, TruthTable},
};
pub use self::{
    family::StateRole,
    grid::{Grid, Topology},
};

/// A rule, with the grid it runs on.
///
/// It parses from the usual spellings and prints in Golly's: `B3/S23`, `23/3`, `Life`, Hensel's
/// `B2-a/S12`, von Neumann's `B2/S013V`, Generations' `345/2/4`, and grids such as `B3/S23:T80,50`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    family: Family,
    grid: Grid,
}

/// The two ways in which a cell can be alive in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transition {
    /// It is empty now.
    Birth,
    /// It is alive now.
    Survival,
}

/// Why a rule or a grid cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("cannot run the rule \"{text}\": {cause}")]
pub struct RuleError {
    text: String,
    cause: String,
}

impl RuleError {
    pub(crate) fn new(text: &str, cause: impl Into<String>) -> Self {
        // It comes from a file and goes to a terminal, which a control character could command.
        let shown = |text: &str, limit| {
            let escaped =
                |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
            text.chars().take(limit).map(escaped).collect()
        };
        Self { text: shown(text.trim(), 80), cause: shown(&cause.into(), usize::MAX) }
    }

    /// What is wrong, without the rule's text.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl Rule {
    /// Conway's rule, B3/S23, on the infinite plane.
    pub const LIFE: Self =
        Self { family: Family::Isotropic(IsotropicRule::LIFE), grid: Grid::INFINITE };

    /// The grid that the rule runs on.
    pub fn grid(self) -> Grid {
        self.grid
    }

    /// The same rule on another grid.
    #[must_use]
    pub fn with_grid(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    pub(crate) fn family(self) -> Family {
        self.family
    }

    /// The number of cell states, from 2 to 256. State 0 is empty and 1 alive; a cell that does not
    /// survive passes through the others, during which it counts as dead and cannot be born.
    pub fn states(self) -> u16 {
        match self.family {
            Family::Isotropic(rule) => rule.states,
        }
    }

    /// The same rule with this many states.
    pub fn with_states(self, states: u16) -> Result<Self, RuleError> {
        match self.family {
            Family::Isotropic(rule) => self.with_isotropic(IsotropicRule { states, ..rule }),
        }
    }

    /// What a cell in `state` is, which decides its colour.
    pub fn role_of(self, state: u8) -> StateRole {
        match self.family {
            Family::Isotropic(rule) => rule.role_of(state),
        }
    }

    /// The size of the neighbourhood: 8, or von Neumann's 4.
    pub fn neighbours(self) -> u8 {
        match self.family {
            Family::Isotropic(rule) => rule.neighbours(),
        }
    }

    /// Whether `count` live neighbours give the transition, or `None` if that depends on where
    /// they are.
    pub fn allows(self, transition: Transition, count: u8) -> Option<bool> {
        match self.family {
            Family::Isotropic(rule) => rule.allows(transition, count),
        }
    }

    /// The same rule, but with `count` live neighbours always or never giving the transition.
    pub fn allowing(
        self,
        transition: Transition,
        count: u8,
        allowed: bool,
    ) -> Result<Self, RuleError> {
        match self.family {
            Family::Isotropic(rule) => {
                self.with_isotropic(rule.allowing(transition, count, allowed))
            }
        }
    }

    fn with_isotropic(self, rule: IsotropicRule) -> Result<Self, RuleError> {
        let changed = Self { family: Family::Isotropic(rule), ..self };
        rule.fault().map_or(Ok(changed), |cause| Err(RuleError::new(&changed.to_string(), cause)))
    }

    /// The bit planes that a cell takes.
    pub(crate) fn planes(self) -> usize {
        match self.family {
            Family::Isotropic(rule) => rule.planes(),
        }
    }

    /// Whether even and odd generations step differently.
    pub(crate) fn alternates(self) -> bool {
        match self.family {
            Family::Isotropic(rule) => rule.alternates(),
        }
    }
}
