//! What comes back as it was: finding its period, and stepping it backwards.

use std::num::NonZeroUsize;

use lifelapse_core::{Analysis, Clip, Engine, LimitError, Options, Snapshot};

/// After `period` generations the cells are as they were, `shift` to the right and down.
#[derive(Clone, Copy)]
pub struct Repeat {
    pub period: u64,
    pub shift: [i64; 2],
}

/// For a few cells, looked at in every generation.
pub fn small_options() -> Options {
    let mut options = Options::default();
    (options.engine, options.threads, options.memory_mebibytes) =
        (Engine::Tiles, Some(NonZeroUsize::MIN), 64);
    options
}

/// How `cells` come back, if they do within `limit` generations.
pub fn repeat_of(cells: &Snapshot, limit: u64) -> Result<Option<Repeat>, LimitError> {
    let kind = Analysis::new(cells.clone(), small_options()).with_limit(limit).finish()?.kind;
    Ok(kind.period().zip(kind.shift()).map(|(period, shift)| Repeat { period, shift }))
}

/// What `clip` was one generation ago, which is what it will be one short of a period from now.
/// The frame grows to hold the cells.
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
