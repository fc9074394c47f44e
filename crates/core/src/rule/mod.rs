//! Rules, which say which cells are born and which survive, in how many states, and on what grid.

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
/// A rule parses from the usual spellings and prints in Golly's: `B3/S23`, `23/3`, `Life`, Hensel's
/// `B2-a/S12`, von Neumann's `B2/S013V`, hexagonal `B2/S34H`, Generations' `345/2/4`, `MAP` rules,
/// `W30`, `R5,C0,M1,S34..58,B34..45,NM`, `WireWorld`, `LifeHistory`, and grids such as
/// `B3/S23:T80,50`.
///
/// ```
/// use lifelapse_core::{Rule, Transition};
///
/// let rule: Rule = "HighLife:T80,50".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T80,50");
/// assert_eq!(rule.allows(Transition::Birth, 6), Some(true));
/// # Ok::<(), lifelapse_core::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    family: Family,
    grid: Grid,
}

/// The two ways in which a cell can be alive in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transition {
    /// An empty cell comes alive.
    Birth,
    /// A live cell stays alive.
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
    /// As in Golly, a [longer-range](Self::is_long_range) rule runs only on a plane or an unshifted
    /// torus whose sides are at least twice its range. Such a rule gets the most similar grid of
    /// that kind.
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

    /// The shape of the rule's cells.
    pub fn lattice(self) -> Lattice {
        self.family.lattice()
    }

    /// Whether this is a Larger than Life or HROT (higher-range outer totalistic) rule.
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

    /// Returns the same rule as a Generations rule with this many states. A cell that does not
    /// survive decays through the states after 1, during which it counts as dead and cannot be
    /// born.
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

    /// What `state` means under this rule, which decides the colour that it is drawn in.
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
            (Family::Table(table), _)
                if table.is_in_colours && usize::from(state) < table.states =>
            {
                return StateRole::Coloured(state - 1);
            }
            (Family::Table(table), _) => table.legend.colours.get(&state).copied(),
        };
        match colour {
            None if self.states() == 2 => StateRole::Alive,
            colour => StateRole::Other { colour },
        }
    }

    /// The name that the rule gives to `state`, if it has one.
    pub fn name_of(self, state: u8) -> Option<&'static str> {
        match self.family {
            Family::LifeLike(_) | Family::Range(_) => None,
            Family::Marked(_, marks) => {
                marks.legend().get(usize::from(state).checked_sub(1)?).map(|named| named.0)
            }
            Family::Table(table) => table.get().legend.names.get(&state).map(String::as_str),
        }
    }

    /// Returns the Life-like definition of a rule that has two states, square cells and a range of
    /// 1, and `None` for any other rule.
    pub(crate) fn two_state_square(self) -> Option<LifeLike> {
        match self.family {
            Family::LifeLike(rule) => {
                Some(rule).filter(|_| rule.states == 2 && self.lattice() == Lattice::Square)
            }
            Family::Marked(..) | Family::Range(_) | Family::Table(_) => None,
        }
    }

    /// Returns the rule's Life-like definition, ignoring any marks. A table or a longer-range rule
    /// has none.
    fn life_like(self) -> Option<LifeLike> {
        match self.family {
            Family::LifeLike(rule) | Family::Marked(rule, _) => Some(rule),
            Family::Range(_) | Family::Table(_) => None,
        }
    }

    /// The number of neighbours that the rule counts: 8, 6 or 4. It is 0 for a table and for a
    /// longer-range rule.
    pub fn neighbours(self) -> u8 {
        self.life_like().map_or(0, |rule| rule.neighbourhood.size())
    }

    /// Whether `count` live neighbours give the transition, or `None` if that depends on more,
    /// such as where they are.
    pub fn allows(self, transition: Transition, count: u8) -> Option<bool> {
        self.life_like()?.allows(transition, count)
    }

    /// Returns the same rule, changed so that `count` live neighbours always give the transition if
    /// `allowed` is true, and otherwise never do.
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

    /// Whether this is a History or Super rule. Under such a rule only the odd states are alive and
    /// count in the population.
    pub fn has_marks(self) -> bool {
        matches!(self.family, Family::Marked(_, Marks::History | Marks::Super))
    }

    /// Returns the same rule with or without marks. A rule that [has marks](Self::has_marks)
    /// already keeps their kind, and any other gets those of History.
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

    /// Returns a rule without History or Super marks whose cells behave as the live cells of this
    /// one do. With `with_boundary` it is an Investigator rule, whose [`KILLER`] state can stand in
    /// for the boundary.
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

    /// The number of bit planes that store a cell: one for state 1, and enough others to number the
    /// higher states.
    pub(crate) fn planes(self) -> usize {
        1 + (u16::BITS - (self.states() - 2).leading_zeros()) as usize
    }

    /// Whether even and odd generations step differently, as they do under a B0 rule whose
    /// background flashes.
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
