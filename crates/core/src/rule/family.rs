//! The families of rules, and what each says of its geometry.
//!
//! Whatever steps, turns or colours cells matches on [`Family`] with no wildcard, so that a new
//! family fails to compile there instead of running as Life.

use super::IsotropicRule;
use crate::Orientation;

/// A definition that is too large to copy, such as a table, belongs behind a `&'static`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Isotropic(IsotropicRule),
}

/// The shape of the cells, which decides what a turn does to their coordinates.
#[derive(Clone, Copy)]
pub(crate) enum Lattice {
    Square,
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
}

impl Family {
    /// The farthest that a cell's neighbours are, along either axis.
    pub fn range(self) -> i64 {
        match self {
            Self::Isotropic(_) => 1,
        }
    }

    /// Where the cells are that can affect a cell, from that.
    pub fn neighbourhood(self) -> &'static [(i64, i64)] {
        match self {
            Self::Isotropic(_) => &IsotropicRule::RING,
        }
    }

    pub fn lattice(self) -> Lattice {
        match self {
            Self::Isotropic(_) => Lattice::Square,
        }
    }

    /// The turns and flips after which a pattern still does the same.
    pub fn symmetries(self) -> &'static [Orientation] {
        match self {
            Self::Isotropic(_) => &Orientation::ALL,
        }
    }
}
