//! The options that say which engine steps a universe, and with how many threads and how much
//! memory.

use std::num::NonZeroUsize;

/// A way of stepping. Bounded grids and longer-range rules always run on tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Uses whichever engine is measured to be faster, and switches as the pattern changes.
    #[default]
    Auto,
    /// Steps bit-packed tiles, skipping those that repeat. This is best for chaotic patterns.
    Tiles,
    /// Makes long jumps from memoised results. This is best for regular patterns.
    HashLife,
}

/// The engine, threads and memory that a [`Universe`](crate::Universe) may use. They never change
/// the cells that it computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// Which engine steps the cells. The default is [`Engine::Auto`].
    pub engine: Engine,
    /// How many threads to step with when there is enough work. `None`, the default, means one for
    /// each core.
    pub threads: Option<NonZeroUsize>,
    /// The most memory that the engine may use, in MiB. The default is 2,048, or 512 in a 32-bit
    /// program.
    pub memory_mebibytes: u64,
    /// A soft limit on HashLife's memory, in MiB. HashLife forgets results to stay under it, unless
    /// the cells themselves need more. It is meant for work that runs beside a
    /// [`Board`](crate::Board), whose own universe ignores it. By default only
    /// [`memory_mebibytes`](Self::memory_mebibytes) applies.
    pub cache_mebibytes: u64,
    /// Whether someone is watching the board, so that new generations should keep appearing even at
    /// some cost in speed.
    pub(crate) is_watched: bool,
}

impl Default for Options {
    fn default() -> Self {
        let memory_mebibytes = if usize::BITS < 64 { 512 } else { 2048 };
        Self {
            engine: Engine::Auto,
            threads: None,
            memory_mebibytes,
            cache_mebibytes: u64::MAX,
            is_watched: false,
        }
    }
}

impl Options {
    pub(crate) fn memory_bytes(self) -> u64 {
        self.memory_mebibytes.saturating_mul(1 << 20)
    }

    pub(crate) fn watched(self) -> Self {
        // The last eighth of the memory is left for background work such as saving, unless the
        // cells need it.
        let cache_mebibytes = self.memory_mebibytes - self.memory_mebibytes / 8;
        Self { is_watched: true, cache_mebibytes, ..self }
    }
}
