//! Keeping a replay of another tab at the generation of the board that is shown.
//!
//! The other tab itself does not change, so looking at it leaves nothing to undo or to save.

use std::time::Duration;

use bevy::prelude::*;
use lifelapse_core::{CellRect, Deadline, Moment, Replay, RunId, Universe};

use super::title_of;
use crate::{
    board::{LiveBoard, timer::SimulationTimer},
    command::{Perform, handled_by},
    mode::Mode,
    open_boards::{ReturnToOwnBoard, Tabs},
    pace::{AddWork, EVERY_FRAME},
    schedule::Stage,
    settings::Settings,
    toasts::Toasts,
    view::ViewCommand,
};

/// The share of a frame that the other board may take.
const SHARE: Duration = Duration::from_millis(8);

/// Differences are counted only between boards of up to this many cells, since that is done in a frame.
const MAX_COUNTED: u128 = 1 << 18;

pub fn plugin(app: &mut App) {
    app.init_resource::<Comparing>().add_systems(Update, keep_in_step.in_set(Stage::Show));
    app.add_work(|it: &Comparing| it.as_ref().filter(|it| it.is_behind).map(|_| EVERY_FRAME));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CompareCommand {
    /// Show the tab at this index beside the board.
    With(usize),
    Stop,
}

handled_by!(CompareCommand, on_command);

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Comparing(Option<Companion>);

pub struct Companion {
    pub title: String,
    run: RunId,
    replay: Replay,
    /// The moments of the shown board and of this one, once the replay has caught up.
    pub moments: Option<[Moment; 2]>,
    is_behind: bool,
    /// The number of cells in which the two boards differ, if that is cheap to know.
    pub differences: Option<u64>,
}

impl Companion {
    /// The other board, if it has caught up.
    pub fn universe(&mut self) -> Option<&Universe> {
        let [_, moment] = self.moments.filter(|_| !self.is_behind)?;
        self.replay.seek(moment, Deadline::NEVER).ok()?
    }
}

fn on_command(
    In(command): In<CompareCommand>,
    mut comparing: ResMut<Comparing>,
    mut commands: Commands,
) {
    comparing.0 = None;
    let CompareCommand::With(index) = command else { return commands.perform(ViewCommand::Fit) };
    commands.perform(ReturnToOwnBoard);
    commands.run_system_cached_with(begin, index);
}

fn begin(
    In(index): In<usize>,
    mut comparing: ResMut<Comparing>,
    (tabs, board, settings): (Res<Tabs>, Res<LiveBoard>, Res<Settings>),
    mut commands: Commands,
) {
    let other = tabs.all(&board).nth(index);
    let bodies =
        other.into_iter().chain([&*board]).filter_map(|it| it.universe().snapshot().main_body());
    commands.perform(bodies.reduce(CellRect::union).map_or(ViewCommand::Fit, ViewCommand::Frame));
    comparing.0 = other.map(|other| Companion {
        title: title_of(index, other),
        run: other.moment().run(),
        replay: Replay::new(other.history().clone(), settings.options()),
        moments: None,
        is_behind: true,
        differences: None,
    });
}

fn keep_in_step(
    mut comparing: ResMut<Comparing>,
    (tabs, board, mode): (Res<Tabs>, Res<LiveBoard>, Res<State<Mode>>),
    (mut timer, mut toasts): (ResMut<SimulationTimer>, ResMut<Toasts>),
) {
    timer.is_held_by_companion = false;
    let Some(companion) = &mut comparing.0 else { return };
    let is_it = |other: &&LiveBoard| {
        other.moment().run() == companion.run && !std::ptr::eq(*other, &*board)
    };
    let Some(other) = tabs.all(&board).find(is_it).filter(|_| *mode == Mode::FreePlay) else {
        return comparing.0 = None;
    };
    let moments =
        [board.destination(), other.timeline().moment_at(board.destination().generation())];
    if companion.moments == Some(moments) && !companion.is_behind {
        return;
    }
    match companion.replay.seek(moments[1], Deadline::after(SHARE)) {
        Ok(Some(there)) if !board.is_seeking() => {
            let here = board.universe();
            let is_small = here.population().max(there.population()) <= MAX_COUNTED;
            let count = is_small.then(|| here.snapshot().count_differences(&there.snapshot()).ok());
            (companion.moments, companion.is_behind, companion.differences) =
                (Some(moments), false, count.flatten());
        }
        Ok(_) => (companion.is_behind, timer.is_held_by_companion) = (true, true),
        Err(limit) => {
            toasts.warn(format!("“{}” cannot keep up: {limit}.", companion.title));
            comparing.0 = None;
        }
    }
}
