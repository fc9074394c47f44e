//! The errors of soup search and of hauls.

/// Why a search cannot run, or why hauls cannot be read or merged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The rule, which is given, is not of a kind that can be searched.
    #[error(
        "{0} cannot be searched: that needs two states, square cells, a 3 × 3 neighbourhood and no edges"
    )]
    Rule(String),
    /// A quarter or more of the soups of this rule grow without end.
    #[error(
        "{0} is explosive: a quarter or more of its soups grow without end, and leave nothing to count"
    )]
    Explosive(String),
    /// A quarter or more of the soups of this rule never settle.
    #[error(
        "the soups of {0} do not settle: a quarter or more are still changing after 32,768 generations"
    )]
    Restless(String),
    /// The haul was read from a file with this symmetry, whose soups Lifelapse cannot generate.
    #[error("soups of the symmetry {0} cannot be searched here; its hauls can only be added up")]
    Symmetry(String),
    /// The root, which is the text that seeds start with, could not be written to a haul and read
    /// back.
    #[error(
        "a root has 1 to 200 characters of UTF-8, with no control character, and no blank at either end"
    )]
    Root,
    /// The text is not a valid haul.
    #[error("line {line}: {cause}")]
    Syntax {
        /// The number of the line that is wrong, counting from 1.
        line: usize,
        /// What is wrong with that line.
        cause: String,
    },
    /// Two hauls cannot be merged because they have these different rules.
    #[error("the rules differ: {0} and {1}")]
    Rules(String, String),
    /// Two hauls cannot be merged because they have these different symmetries.
    #[error("the symmetries differ: {0} and {1}")]
    Symmetries(String, String),
    /// Two hauls cannot be merged because they hold some of the same soups.
    #[error("the hauls overlap: both hold soups {first} to {last} of the root {root}")]
    Overlap {
        /// The root of the shared soups.
        root: String,
        /// The index of the first soup in a range that both hauls hold.
        first: u64,
        /// The index of the last soup in that range.
        last: u64,
    },
    /// A count of soups or objects would overflow 64 bits.
    #[error("a count would go past 2^64 − 1")]
    Count,
}
