//! The speed at which a large machine opens.

use bevy::prelude::*;
use lifelapse_core::{CellRect, Snapshot, Speed};

use crate::{
    board::timer::TimeCommand,
    command::{Command, Perform},
    editing::PutDown,
};

/// When a pattern of up to this many cells each way is fitted, single cells can be seen to change.
const MAX_SMALL_SIDE: u64 = 512;

/// A signal at the speed of light takes at least this long to cross a large machine, in seconds. A
/// glider takes four times as long.
const CROSSING_SECONDS: f64 = 3.0;

/// A pattern with this share of its square alive is a soup or a picture. It changes all over at
/// once, and a high speed would only spoil it.
const MIN_SOUP_DENSITY: f64 = 0.1;

pub fn plugin(app: &mut App) {
    app.add_observer(suit_pasted_machine);
}

/// The command that makes `cells` run fast enough to be seen moving when all of them are in view,
/// or `None` if any speed does that.
pub fn suit_speed(cells: &Snapshot) -> Option<Command> {
    let large_side =
        |rect: CellRect| Some(rect.width().max(rect.height())).filter(|&it| it > MAX_SMALL_SIDE);
    // The bounds are tried first, since they cost far less to find than the main body does.
    let side = cells.bounds().and_then(large_side).and_then(|_| large_side(cells.main_body()?))?;
    let side = side as f64;
    if cells.population() as f64 >= MIN_SOUP_DENSITY * side * side {
        return None;
    }
    let speed = Speed::STOPS.into_iter().rfind(|it| it.per_second() * CROSSING_SECONDS <= side)?;
    Some(TimeCommand::SpeedUpRun(speed).into())
}

fn suit_pasted_machine(put: On<PutDown>, mut commands: Commands) {
    if put.is_alone
        && !put.is_words
        && let Some(command) = suit_speed(put.clip.cells())
    {
        commands.perform(command);
    }
}
