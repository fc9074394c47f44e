//! Why a search cannot be made, or hauls cannot be read or added up.

/// Why a search cannot be made, or hauls cannot be read or added up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// This rule is not of a kind that can be searched.
    #[error(
        "{0} cannot be searched: that needs two states, square cells, a 3 × 3 neighbourhood and no edges"
    )]
    Rule(String),
    /// A quarter or more of the soups of this rule grow without end.
    #[error(
        "{0} is explosive: a quarter or more of its soups grow without end, and leave nothing to count"
    )]
    Explosive(String),
    /// A quarter or more of the soups of this rule go on changing.
    #[error(
        "the soups of {0} do not settle: a quarter or more are still changing after 32,768 generations"
    )]
    Restless(String),
    /// A haul that was read has this symmetry, whose soups cannot be made here.
    #[error("soups of the symmetry {0} cannot be searched here; its hauls can only be added up")]
    Symmetry(String),
    /// The root would not read back from a haul.
    #[error(
        "a root has 1 to 200 characters of UTF-8, with no control character, and no blank at either end"
    )]
    Root,
    /// A text is not a haul.
    #[error("line {line}: {cause}")]
    Syntax {
        /// From 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// Two hauls are of these different rules.
    #[error("the rules differ: {0} and {1}")]
    Rules(String, String),
    /// Two hauls are of these different symmetries.
    #[error("the symmetries differ: {0} and {1}")]
    Symmetries(String, String),
    /// Two hauls hold the same soups.
    #[error("the hauls overlap: both hold soups {first} to {last} of the root {root}")]
    Overlap {
        /// The root that they share.
        root: String,
        /// The first soup of a run that they share.
        first: u64,
        /// The last.
        last: u64,
    },
    /// A sum would overflow.
    #[error("a count would go past 2^64 − 1")]
    Count,
}
