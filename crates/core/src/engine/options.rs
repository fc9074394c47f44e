//! What an engine may use.

use std::num::NonZeroUsize;

/// A way of stepping. Bounded grids and longer-range rules always run on tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is measured to be faster, changing as the pattern does.
    #[default]
    Auto,
    /// One generation at a time: best for chaos.
    Tiles,
    /// Long jumps from remembered results: best for regular patterns.
    HashLife,
}

/// What a [`Universe`](crate::Universe) may use. Results never depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// The default is [`Engine::Auto`].
    pub engine: Engine,
    /// Threads to step with when there is enough work. `None`, the default, is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The most memory for the engine, in MiB. The default is 2,048, or 512 in a 32-bit program.
    pub memory_mebibytes: u64,
    /// HashLife forgets results to stay under this many MiB, as far as the cells leave it room to work.
    /// It is for work beside a [`Board`](crate::Board), whose own universe ignores it. The default is
    /// no limit but the one above.
    pub cache_mebibytes: u64,
    /// Whether new generations should keep appearing, even at some cost in speed.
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
        // The last eighth is left for what works beside the board, unless the cells need it.
        let cache_mebibytes = self.memory_mebibytes - self.memory_mebibytes / 8;
        Self { is_watched: true, cache_mebibytes, ..self }
    }
}
