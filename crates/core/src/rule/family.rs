//! The families of rules, and the range, lattice and symmetries of a rule in each.
//!
//! Code that steps, turns or colours cells matches on [`Family`] with no wildcard arm, so that a
//! new family fails to compile there instead of running as Life.

use super::{Interned, LifeLike, Marks, Neighbourhood, RangeRule, Table};
use crate::{Lattice, geometry::Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    LifeLike(LifeLike),
    /// A History, Super or Investigator rule. The rule under the marks has two states and no B0.
    Marked(LifeLike, Marks),
    Range(Interned<RangeRule>),
    Table(Interned<Table>),
}

/// What a state means under its rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StateRole {
    /// The cell is empty.
    Empty,
    /// A live cell.
    Alive,
    /// A cell of a Generations rule that has died and is still decaying.
    Fading {
        /// The number of generations for which the cell has faded, counted from 0.
        stage: u8,
        /// The number of generations for which a cell fades in all.
        stages: u8,
    },
    /// An empty cell that a History or Super rule remembers as once alive.
    Trace,
    /// A live cell of Immigration or QuadLife, with the number of its colour from 0.
    Coloured(u8),
    /// A state whose meaning is particular to the rule, such as WireWorld's wire.
    Other {
        /// The state's red, green and blue, if the rule gives it a colour.
        colour: Option<[u8; 3]>,
    },
}

impl Family {
    /// The distance from a cell to its farthest neighbour, along either axis.
    pub fn range(self) -> i64 {
        match self {
            Self::LifeLike(_) | Self::Marked(..) | Self::Table(_) => 1,
            Self::Range(rule) => rule.reach(),
        }
    }

    pub fn lattice(self) -> Lattice {
        match self {
            Self::LifeLike(rule) | Self::Marked(rule, _) => match rule.neighbourhood {
                Neighbourhood::Moore | Neighbourhood::VonNeumann => Lattice::Square,
                Neighbourhood::Hexagonal => Lattice::Hexagonal,
            },
            Self::Range(rule) => rule.shape.lattice(),
            Self::Table(table) => table.lattice,
        }
    }

    /// Whether the cells are triangles, which point alternately up and down. A pattern of triangles
    /// behaves differently when it is moved by one cell.
    pub fn is_triangular(self) -> bool {
        match self {
            Self::LifeLike(_) | Self::Marked(..) | Self::Table(_) => false,
            Self::Range(rule) => rule.shape.is_triangular(),
        }
    }

    /// The rotations and reflections under which the rule is known to be invariant.
    pub fn symmetries(self) -> Vec<Transform> {
        let is_symmetry = |&transform: &Transform| match self {
            Self::LifeLike(rule) | Self::Marked(rule, _) => rule.is_blind_to(transform),
            Self::Range(rule) => rule.is_blind_to(transform),
            Self::Table(table) => table.symmetries.contains(&transform),
        };
        self.lattice().transforms().filter(is_symmetry).collect()
    }

    /// The time that a tile takes to step under this rule, as a rough multiple of the time under
    /// Life.
    pub fn cost(self) -> usize {
        match self {
            Self::LifeLike(_) => 1,
            Self::Marked(..) | Self::Table(_) => 32,
            Self::Range(rule) => 32 + rule.sums(0).terms.len() * 4,
        }
    }
}
