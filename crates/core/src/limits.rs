//! What stops a pattern from loading or a run from going on.

/// The most tiles a pattern may bring: 512 MiB of them, or a solid square 65,536 cells wide.
pub(crate) const MAX_PATTERN_TILES: usize = 1 << 20;

/// A limit was reached. Whatever reports this leaves its cells as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LimitError {
    /// The engine would need more memory than it is allowed.
    #[error("the pattern needs more than the {mebibytes} MiB of memory allowed")]
    Memory {
        /// The allowance.
        mebibytes: u64,
    },
    /// A pattern is too large to be made or read.
    #[error("the pattern is too large: it covers more than {MAX_PATTERN_TILES} tiles of 64 × 64")]
    PatternSize,
    /// Cells would leave [`CellRect::WORLD`](crate::CellRect::WORLD).
    #[error("the pattern reaches the edge of the universe, 2^61 cells from the centre")]
    Coordinates,
    /// The generation count would overflow.
    #[error("the generation count cannot go past 2^64 − 1")]
    Generations,
}
