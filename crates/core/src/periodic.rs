//! Finding the period of a small oscillator or spaceship, and using it to step backwards.

use std::num::NonZeroUsize;

pub use crate::analysis::Repeat;
use crate::{Analysis, Clip, Engine, LimitError, Options, Snapshot};

/// Returns engine options that are cheap to set up, for a small pattern that is examined in every
/// generation.
pub fn small_options() -> Options {
    let threads = Some(NonZeroUsize::MIN);
    Options { engine: Engine::Tiles, threads, memory_mebibytes: 64, ..Options::default() }
}

/// Returns how `cells` repeat, if they are found to do so within `limit` generations.
pub fn repeat_of(cells: &Snapshot, limit: u64) -> Result<Option<Repeat>, LimitError> {
    let kind = Analysis::new(cells.clone(), small_options()).with_limit(limit).finish()?.kind;
    Ok(kind.period().zip(kind.shift()).map(|(period, shift)| Repeat { period, shift }))
}

/// Returns what a periodic `clip` was one generation ago, by running it forward one generation
/// short of its period. The clip's frame grows to hold the cells.
pub fn stepped_back(
    clip: &Clip,
    Repeat { period, shift: [right, down] }: Repeat,
) -> Result<Clip, LimitError> {
    let Some(later) = Clip::whole(&clip.cells().advanced(period - 1)?) else {
        return Ok(clip.clone());
    };
    let earlier = later.moved_to(later.frame().corner().offset(-right, -down))?;
    Clip::cut(earlier.cells(), earlier.frame().union(clip.frame()))
}
