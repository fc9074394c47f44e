//! Cells together with what a file says about them.

use std::fmt;

use crate::Snapshot;

/// What a pattern file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// The cells, rule and generation.
    pub snapshot: Snapshot,
    /// What the pattern is called.
    pub name: Option<String>,
    /// Who found it, and often when.
    pub author: Option<String>,
    /// Free text, a line each.
    pub comments: Vec<String>,
    /// What the reader doubted or had to change. Never written.
    pub warnings: Vec<Warning>,
}

impl From<Snapshot> for Pattern {
    fn from(snapshot: Snapshot) -> Self {
        Self { snapshot, name: None, author: None, comments: Vec::new(), warnings: Vec::new() }
    }
}

/// A reason why a pattern that was read or written may not be what was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The cells stop early, with no end mark.
    Truncated,
    /// This many live cells were outside the bounded grid.
    OutsideGrid(u128),
    /// LifeHistory's state 6, which kills its neighbours, was read as dead.
    BoundaryCells,
    /// The format that a pattern was written in has no place for its rule.
    RuleNotSaved,
    /// Nor for its generation, which is odd under a B0 rule whose background flashes.
    GenerationNotSaved,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truncated => f.write_str(
                "the pattern is smaller than its header says and has no closing '!'; \
                 it may be cut short",
            ),
            Self::OutsideGrid(1) => f.write_str("1 live cell outside the grid was left out"),
            Self::OutsideGrid(cells) => {
                write!(f, "{cells} live cells outside the grid were left out")
            }
            Self::RuleNotSaved => {
                f.write_str("this format cannot hold the rule, so the pattern will open as Life")
            }
            Self::GenerationNotSaved => f.write_str("this format cannot hold the generation, and this rule runs differently from an even one"),
            Self::BoundaryCells => f.write_str(
                "boundary cells (state 6) were read as dead, so the pattern may run differently",
            ),
        }
    }
}
