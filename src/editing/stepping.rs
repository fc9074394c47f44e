//! Stepping a selection or a pasted pattern alone, forward or back.

use anyhow::{Context, Result, ensure};
use lifelapse_core::{Clip, Options, periodic};

use super::EditCommand;

/// Only a spaceship or an oscillator can be stepped back. These limits keep the search for its
/// period within a frame or two.
const MAX_POPULATION: u128 = 20_000;
const MAX_PERIOD: u64 = 512;

/// Steps `clip` forward for `AdvanceAlone`, or otherwise back. Returns it with the change in
/// generations.
pub(super) fn stepped(clip: &Clip, command: &EditCommand, options: Options) -> Result<(Clip, i64)> {
    if *command == EditCommand::AdvanceAlone {
        return Ok((clip.advanced(options)?, 1));
    }
    ensure!(
        clip.cells().population() <= MAX_POPULATION,
        "at most 20,000 cells can be stepped back"
    );
    let repeat = periodic::repeat_of(clip.cells(), MAX_PERIOD)?.context(
        "only a spaceship or an oscillator, with a period of up to 512, can be stepped back",
    )?;
    Ok((periodic::stepped_back(clip, repeat)?, -1))
}
