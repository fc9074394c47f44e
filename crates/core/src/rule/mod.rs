//! Which cells are born and survive, in how many states, on what grid.

pub(crate) mod decay;
mod error;
mod family;
mod grid;
mod interned;
mod life_like;
mod marks;
mod names;
mod notation;
mod range;
mod table;
mod unsupported;

pub use self::{
    error::RuleError,
    family::StateRole,
    grid::{Grid, Topology},
};
use self::{error::UNKNOWN, interned::Pool};
pub(crate) use self::{
    family::Family,
    grid::Side,
    interned::Interned,
    life_like::{LifeLike, Neighbourhood, RING, SPARSE_CLASSES, TruthTable},
    marks::{BOUNDARY, KILLER, Marks},
    range::{Counts, RangeRule, Sums},
    table::{DecisionTree, FLAT_INPUTS, Lookup, Table, TableProgram, has_definition, table_words},
};
use crate::Lattice;

/// A rule, with the grid it runs on.
///
/// It parses from the usual spellings and prints in Golly's: `B3/S23`, `23/3`, `Life`, Hensel's
/// `B2-a/S12`, von Neumann's `B2/S013V`, hexagonal `B2/S34H`, Generations' `345/2/4`, `MAP` rules,
/// `W30`, `R5,C0,M1,S34..58,B34..45,NM`, `WireWorld`, `LifeHistory`, and grids such as
/// `B3/S23:T80,50`.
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

impl Rule {
    /// Conway's rule, B3/S23, on the infinite plane.
    pub const LIFE: Self = Self::of(Family::LifeLike(LifeLike::LIFE));

    pub(crate) const fn of(family: Family) -> Self {
        Self { family, grid: Grid::INFINITE }
    }

    /// The grid that the rule runs on.
    #[inline]
    pub fn grid(self) -> Grid {
        self.grid
    }

    /// The same rule on another grid.
    ///
    /// As in Golly, a [longer-range](Self::is_long_range) rule has only a plane or a plain torus,
    /// with sides of at least twice its range. It gets the nearest of those.
    #[must_use]
    pub fn with_grid(self, grid: Grid) -> Self {
        match self.family {
            Family::Range(rule) => Self { grid: grid.for_range(rule.reach() as u32), ..self },
            Family::LifeLike(_) | Family::Marked(..) | Family::Table(_) => Self { grid, ..self },
        }
    }

    pub(crate) fn family(self) -> Family {
        self.family
    }

    /// The shape of its cells.
    pub fn lattice(self) -> Lattice {
        self.family.lattice()
    }

    /// Whether it is a Larger than Life or HROT rule.
    pub fn is_long_range(self) -> bool {
        matches!(self.family, Family::Range(_))
    }

    /// The number of cell states, from 2 to 256. State 0 is empty; [`role_of`](Self::role_of) says
    /// what the others are.
    pub fn states(self) -> u16 {
        match self.family {
            Family::LifeLike(rule) => rule.states,
            Family::Marked(_, marks) => marks.legend().len() as u16 + 1,
            Family::Range(rule) => rule.states,
            Family::Table(table) => table.states as u16,
        }
    }

    /// The same rule with this many states. A cell that does not survive passes through those
    /// after state 1, during which it counts as dead and cannot be born.
    pub fn with_states(self, states: u16) -> Result<Self, RuleError> {
        self.changed(match self.family {
            Family::LifeLike(rule) => {
                rule.with_states(states).map(Family::LifeLike).map_err(Into::into)
            }
            Family::Range(rule) => RangeRule::with_states(rule, states).map(Family::Range),
            Family::Marked(..) => Err("a rule with marks has a fixed number of states".into()),
            Family::Table(_) => Err("its table sets the number of states".into()),
        })
    }

    /// What a cell in `state` is, which decides its colour.
    pub fn role_of(self, state: u8) -> StateRole {
        let colour = match (self.family, state) {
            (Family::LifeLike(_) | Family::Range(_), _) | (_, 0) | (Family::Marked(..), 1) => {
                return decay::role_of(state, self.states());
            }
            (Family::Marked(..), 2) if self.has_marks() => return StateRole::Trace,
            (Family::Marked(_, marks), _) => {
                let rgb = |&(_, colour): &(_, u32)| [16, 8, 0].map(|shift| (colour >> shift) as u8);
                marks.legend().get(usize::from(state) - 1).map(rgb)
            }
            (Family::Table(table), _) => table.legend.colours.get(&state).copied(),
        };
        match colour {
            None if self.states() == 2 => StateRole::Alive,
            colour => StateRole::Other { colour },
        }
    }

    /// What the rule calls `state`, if it gives it a name.
    pub fn name_of(self, state: u8) -> Option<&'static str> {
        match self.family {
            Family::LifeLike(_) | Family::Range(_) => None,
            Family::Marked(_, marks) => {
                marks.legend().get(usize::from(state).checked_sub(1)?).map(|named| named.0)
            }
            Family::Table(table) => table.get().legend.names.get(&state).map(String::as_str),
        }
    }

    /// What it is, if it has two states and square cells, and looks only at the 3 × 3 square.
    pub(crate) fn two_state_square(self) -> Option<LifeLike> {
        match self.family {
            Family::LifeLike(rule) => {
                Some(rule).filter(|_| rule.states == 2 && self.lattice() == Lattice::Square)
            }
            Family::Marked(..) | Family::Range(_) | Family::Table(_) => None,
        }
    }

    /// The rule of birth and survival on the 3 × 3 square that it is, or lays its marks over.
    fn life_like(self) -> Option<LifeLike> {
        match self.family {
            Family::LifeLike(rule) | Family::Marked(rule, _) => Some(rule),
            Family::Range(_) | Family::Table(_) => None,
        }
    }

    /// The size of the neighbourhood whose live cells it counts: 8, 6 or 4. It is 0 for a table and
    /// for a longer-range rule.
    pub fn neighbours(self) -> u8 {
        self.life_like().map_or(0, |rule| rule.neighbourhood.size())
    }

    /// Whether `count` live neighbours give the transition, or `None` if that depends on more,
    /// such as where they are.
    pub fn allows(self, transition: Transition, count: u8) -> Option<bool> {
        self.life_like()?.allows(transition, count)
    }

    /// The same rule, but with `count` live neighbours always or never giving the transition.
    pub fn allowing(
        self,
        transition: Transition,
        count: u8,
        allowed: bool,
    ) -> Result<Self, RuleError> {
        let family = match self.family {
            Family::LifeLike(rule) => {
                rule.allowing(transition, count, allowed).map(Family::LifeLike)
            }
            Family::Marked(rule, marks) => {
                rule.allowing(transition, count, allowed).and_then(|rule| marked(rule, marks))
            }
            Family::Range(_) => Err("a longer-range rule's counts are set in its text"),
            Family::Table(_) => Err("a table has no counts for birth and survival"),
        };
        self.changed(family)
    }

    /// Whether it is a History or Super rule. Only its odd states are alive, and count in a
    /// population.
    pub fn has_marks(self) -> bool {
        matches!(self.family, Family::Marked(_, Marks::History | Marks::Super))
    }

    /// The same rule with History's marks, unless it [has some](Self::has_marks), or with none.
    pub fn with_marks(self, has_marks: bool) -> Result<Self, RuleError> {
        let family = match self.family {
            family if has_marks == self.has_marks() => Ok(family),
            Family::Marked(rule, _) if !has_marks => Ok(Family::LifeLike(rule)),
            Family::LifeLike(rule) => marked(rule, Marks::History),
            Family::Marked(..) | Family::Table(_) => Err("this rule has states of its own"),
            Family::Range(_) => Err("marks need a rule on the 3 × 3 square"),
        };
        self.changed(family)
    }

    /// A rule with no marks whose cells run as the live ones of this do. `with_boundary` keeps a
    /// [`KILLER`] state.
    pub(crate) fn unmarked(self, with_boundary: bool) -> Self {
        match self.life_like().filter(|_| self.has_marks()) {
            Some(rule) if with_boundary => {
                Self { family: Family::Marked(rule, Marks::Investigator), ..self }
            }
            Some(rule) => Self { family: Family::LifeLike(rule), ..self },
            None => self,
        }
    }

    fn changed(self, family: Result<Family, impl Into<String>>) -> Result<Self, RuleError> {
        let family = family.map_err(|cause| RuleError::new(&self.to_string(), cause))?;
        Ok(Self { family, ..self })
    }

    /// The bit planes that a cell takes: one for state 1, and the rest for any higher state.
    pub(crate) fn planes(self) -> usize {
        1 + (u16::BITS - (self.states() - 2).leading_zeros()) as usize
    }

    /// Whether even and odd generations step differently.
    pub(crate) fn alternates(self) -> bool {
        match self.family {
            Family::LifeLike(rule) => rule.alternates(),
            Family::Range(rule) => rule.counts[0] != rule.counts[1],
            Family::Marked(..) | Family::Table(_) => false,
        }
    }
}

fn marked(rule: LifeLike, marks: Marks) -> Result<Family, &'static str> {
    match rule.states {
        3.. => Err("marks need a rule with two states"),
        _ if rule.lives(0) => Err("marks cannot go with birth from no neighbours"),
        _ if rule.to_string().starts_with('W') => Err("a Wolfram rule keeps its own history"),
        _ => Ok(Family::Marked(rule, marks)),
    }
}
