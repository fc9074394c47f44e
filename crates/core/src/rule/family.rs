//! The families of rules, and what each says of its geometry.
//!
//! Whatever steps, turns or colours cells matches on [`Family`] with no wildcard, so that a new
//! family fails to compile there instead of running as Life.

use super::{Interned, LifeLike, Marks, Neighbourhood, RangeRule, Table};
use crate::{Lattice, geometry::Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    LifeLike(LifeLike),
    /// The rule has two states, and no B0.
    Marked(LifeLike, Marks),
    Range(Interned<RangeRule>),
    Table(Interned<Table>),
}

/// What a state means under its rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StateRole {
    /// No cell.
    Empty,
    /// A live cell.
    Alive,
    /// A cell that has died and not yet gone.
    Fading {
        /// How many generations it has faded for, from 0.
        stage: u8,
        /// How many it fades for in all.
        stages: u8,
    },
    /// An empty cell that a History or Super rule remembers as once alive.
    Trace,
    /// A state with a meaning of the rule's own.
    Other {
        /// Its red, green and blue, if the rule gives them.
        colour: Option<[u8; 3]>,
    },
}

impl Family {
    /// The farthest that a cell's neighbours are, along either axis.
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

    /// Whether cells are triangles, which point up and down by turns. A pattern then does something
    /// else when it is moved by one.
    pub fn is_triangular(self) -> bool {
        match self {
            Self::LifeLike(_) | Self::Marked(..) | Self::Table(_) => false,
            Self::Range(rule) => rule.shape.is_triangular(),
        }
    }

    /// The turns and flips after which a pattern is known to do the same.
    pub fn symmetries(self) -> Vec<Transform> {
        let is_symmetry = |&transform: &Transform| match self {
            Self::LifeLike(rule) | Self::Marked(rule, _) => rule.is_blind_to(transform),
            Self::Range(rule) => rule.is_blind_to(transform),
            Self::Table(table) => table.symmetries.contains(&transform),
        };
        self.lattice().transforms().filter(is_symmetry).collect()
    }

    /// About how many times as long a tile takes to step as it does under Life.
    pub fn cost(self) -> usize {
        match self {
            Self::LifeLike(_) => 1,
            Self::Marked(..) | Self::Table(_) => 32,
            Self::Range(rule) => 32 + rule.sums(0).terms.len() * 4,
        }
    }
}
