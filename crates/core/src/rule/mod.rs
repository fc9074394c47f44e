//! Which cells are born and survive, in how many states, on what grid.

mod classes;
mod grid;
mod names;
mod notation;

use self::classes::Classes;
pub use self::grid::{Grid, Topology};
pub(crate) use self::{classes::SPARSE_CLASSES, grid::Side};

/// An isotropic rule, with the grid it runs on.
///
/// It parses from the usual spellings and prints in Golly's: `B3/S23`, `23/3`, `Life`, Hensel's
/// `B2-a/S12`, von Neumann's `B2/S013V`, Generations' `345/2/4`, and grids such as `B3/S23:T80,50`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    birth: Classes,
    survival: Classes,
    /// Whether counts are of the four edge neighbours only. The classes say the same either way.
    is_von_neumann: bool,
    states: u16,
    grid: Grid,
}

/// The two ways in which a cell can be alive in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transition {
    /// It is empty now.
    Birth,
    /// It is alive now.
    Survival,
}

/// Why a rule or a grid cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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

/// Whether a cell is alive next, by its own state (bit 8) and its neighbours' (bits 0 to 7,
/// clockwise from north).
pub(crate) type TruthTable = [bool; 512];

impl Rule {
    /// Conway's rule, B3/S23, on the infinite plane.
    pub const LIFE: Self = Self {
        birth: Classes::moore(3),
        survival: Classes::moore(2).with(Classes::moore(3), true),
        is_von_neumann: false,
        states: 2,
        grid: Grid::INFINITE,
    };

    /// The grid that the rule runs on.
    pub fn grid(self) -> Grid {
        self.grid
    }

    /// The same rule on another grid.
    #[must_use]
    pub fn with_grid(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    /// The number of cell states, from 2 to 256. State 0 is empty and 1 alive; a cell that does not
    /// survive passes through the others, during which it counts as dead and cannot be born.
    pub fn states(self) -> u16 {
        self.states
    }

    /// The same rule with this many states.
    pub fn with_states(self, states: u16) -> Result<Self, RuleError> {
        Self { states, ..self }.checked()
    }

    /// The size of the neighbourhood: 8, or von Neumann's 4.
    pub fn neighbours(self) -> u8 {
        if self.is_von_neumann { 4 } else { 8 }
    }

    /// Whether `count` live neighbours give the transition, or `None` if that depends on where
    /// they are.
    pub fn allows(self, transition: Transition, count: u8) -> Option<bool> {
        let all = self.classes_with(count);
        match self.classes(transition).within(all) {
            Classes::NONE => Some(false),
            some => (some == all).then_some(true),
        }
    }

    /// The same rule, but with `count` live neighbours always or never giving the transition.
    pub fn allowing(
        mut self,
        transition: Transition,
        count: u8,
        allowed: bool,
    ) -> Result<Self, RuleError> {
        let changed = self.classes(transition).with(self.classes_with(count), allowed);
        match transition {
            Transition::Birth => self.birth = changed,
            Transition::Survival => self.survival = changed,
        }
        self.checked()
    }

    fn classes(self, transition: Transition) -> Classes {
        match transition {
            Transition::Birth => self.birth,
            Transition::Survival => self.survival,
        }
    }

    fn classes_with(self, count: u8) -> Classes {
        if self.is_von_neumann { Classes::von_neumann(count) } else { Classes::moore(count) }
    }

    fn checked(self) -> Result<Self, RuleError> {
        let cause = match self.states {
            0 | 1 | 257.. => "a rule has from 2 to 256 states",
            3.. if self.birth.contains(0) => {
                "a Generations rule cannot have birth with no neighbours"
            }
            _ => return Ok(self),
        };
        Err(RuleError::new(&self.to_string(), cause))
    }

    /// The bit planes that a cell takes: one for being alive, and the rest for counting its decay.
    pub(crate) fn planes(self) -> usize {
        1 + (u16::BITS - (self.states - 2).leading_zeros()) as usize
    }

    /// Whether even and odd generations step differently.
    pub(crate) fn alternates(self) -> bool {
        self.birth.contains(0) && !self.survival.contains(u8::MAX)
    }

    /// The tables for stepping from even and from odd generations.
    ///
    /// Under B0 the empty background comes alive, so, as in Golly, what is stored is the cells that
    /// differ from it. It either stays alive for ever, or flashes.
    pub(crate) fn tables(self) -> [TruthTable; 2] {
        let next = |index: usize| {
            let classes = if index & 256 == 0 { self.birth } else { self.survival };
            classes.contains(index as u8)
        };
        // By parity: whether the background is alive before the step, and after it.
        let backgrounds = match (next(0), next(511)) {
            (false, _) => [(false, false); 2],
            (true, true) => [(true, true); 2],
            (true, false) => [(false, true), (true, false)],
        };
        backgrounds.map(|(before, after)| {
            std::array::from_fn(|index| next(if before { 511 - index } else { index }) != after)
        })
    }
}
