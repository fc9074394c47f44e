//! The limits that can stop a pattern from loading or a run from continuing.

/// The error for work that has reached a limit. An operation that fails with it leaves its cells
/// unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum LimitError {
    /// The engine would need more memory than it is allowed.
    #[error("the pattern needs more than the {mebibytes} MiB of memory allowed")]
    Memory {
        /// The memory that the engine was allowed, in MiB.
        mebibytes: u64,
    },
    /// A pattern is too large to be made, read or written cell by cell.
    #[error("the pattern is too large to handle cell by cell")]
    PatternSize,
    /// A pattern has too many distinct parts to be cut, moved or turned in about a second.
    #[error("the pattern is too large to edit")]
    EditSize,
    /// Cells would lie beyond a bounded grid's wall, or would overlap once they were wrapped across
    /// its joined edges.
    #[error("the cells would not all fit on the bounded grid")]
    Grid,
    /// A census cannot separate objects across a grid's twisted or shifted edges.
    #[error("a census needs a plane, or a torus with no shift")]
    CensusGrid,
    /// A census cannot separate objects under a rule whose range is above 10, or whose cells are
    /// triangles.
    #[error("a census needs square or hexagonal cells, and a range of at most 10")]
    CensusRule,
    /// An array is empty or too large, or its output has the wrong length.
    #[error("an array needs from 1 to 2 billion cells each way, and an output that fits it")]
    ArraySize,
    /// An array cannot be run under a longer-range rule with B0 (birth with no neighbours).
    #[error("an array cannot be run under a longer-range rule with B0")]
    ArrayRule,
    /// A moment has been dropped from history.
    #[error("that part of the run is no longer remembered")]
    Forgotten,
    /// Cells would leave [`CellRect::WORLD`](crate::CellRect::WORLD).
    #[error("the pattern reaches the edge of the universe, 2^61 cells from the centre")]
    Coordinates,
    /// The generation count would overflow.
    #[error("the generation count cannot go past 2^64 − 1")]
    Generations,
}
