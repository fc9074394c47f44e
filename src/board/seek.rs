//! Seeking along the timeline, undo and redo.

use std::time::Duration;

use bevy::prelude::*;
use lifelapse_core::{Deadline, numbers::grouped};

use super::{Leaving, LiveBoard, timer::SimulationTimer};
use crate::{
    command::{Command, TimeCommand},
    platform::Instant,
    schedule::Stage,
    toasts::Toasts,
};

/// Nothing moves during a seek, so it may have more of a frame than stepping does.
const SHARE_OF_A_FRAME: Duration = Duration::from_millis(25);

/// A seek that ends within this time is not interrupted by a drag, and shows no progress bar.
const SHORT_SEEK: Duration = Duration::from_millis(250);

pub fn plugin(app: &mut App) {
    app.init_resource::<SeekState>().add_observer(on_command).add_observer(prepare_undo);
    app.add_systems(PreUpdate, travel.in_set(Stage::Seek));
}

/// The board has been asked for another moment, which ends any drag on it.
#[derive(Event)]
pub struct SeekAsked;

/// Undo or redo has gone back to another run.
#[derive(Event)]
pub struct Returned;

#[derive(Resource, Default)]
pub struct SeekState {
    /// When the seek under way began.
    began: Option<Instant>,
    /// Where a drag has got to meanwhile.
    scrubbed_to: Option<u64>,
    /// When this frame's share of work is spent.
    deadline: Option<Deadline>,
    /// Whether the latest seek was an undo or a redo.
    is_undoing: bool,
}

impl SeekState {
    pub fn is_long(&self) -> bool {
        self.began.is_some_and(|began| began.elapsed() > SHORT_SEEK)
    }

    /// Works at once, so that the next command in the frame finds the board arrived.
    fn begin(&mut self, board: &mut LiveBoard, toasts: &mut Toasts) {
        self.began = Some(Instant::now());
        board.jumps += 1;
        self.work(board, toasts);
    }

    fn work(&mut self, board: &mut LiveBoard, toasts: &mut Toasts) {
        let deadline = *self.deadline.get_or_insert_with(|| Deadline::after(SHARE_OF_A_FRAME));
        if let Err(limit) = board.travel(deadline) {
            toasts.warn(format!("Cannot go there: {limit}."));
        }
    }
}

fn on_command(
    command: On<TimeCommand>,
    mut board: ResMut<LiveBoard>,
    mut seek: ResMut<SeekState>,
    mut timer: ResMut<SimulationTimer>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let (here, timeline) = (board.destination(), board.timeline());
    let generation = match *command {
        TimeCommand::StepBack if timer.unstep() => return,
        TimeCommand::StepBack => {
            let gap = timeline.forgotten().find(|gap| gap.end == here.generation());
            gap.map_or(here.generation(), |gap| gap.start).saturating_sub(1)
        }
        TimeCommand::GoToStart => timeline.first(),
        TimeCommand::GoToEnd => timeline.last(),
        TimeCommand::Scrub(generation) if board.is_seeking() && !seek.is_long() => {
            return seek.scrubbed_to = Some(generation);
        }
        TimeCommand::Scrub(generation) => generation,
        TimeCommand::GoTo(generation) => {
            let found = timeline.moment_at(generation).generation();
            if found != generation {
                let why = if generation < timeline.first() {
                    "is before this run"
                } else {
                    "is no longer remembered"
                };
                toasts.inform(format!(
                    "Generation {} {why}. This is {}.",
                    grouped(generation),
                    grouped(found)
                ));
            }
            generation
        }
        TimeCommand::CancelSeek => {
            seek.scrubbed_to = None;
            return board.stop_seeking(&mut toasts);
        }
        _ => return,
    };
    timer.pause();
    seek.scrubbed_to = None;
    commands.trigger(SeekAsked);
    if board.timeline().moment_at(generation) != here {
        board.seek(generation);
        seek.is_undoing = false;
        seek.begin(&mut board, &mut toasts);
    }
}

/// A run that undo or redo leaves must be stored first, and for that it must have come to rest.
fn prepare_undo(
    command: On<TimeCommand>,
    mut board: ResMut<LiveBoard>,
    seek: Res<SeekState>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let there = match *command {
        TimeCommand::Undo => board.undo_destination(),
        TimeCommand::Redo => board.redo_destination(),
        _ => return,
    };
    if there.is_some_and(|there| there.run() != board.destination().run()) {
        // Giving up an earlier undo would take it back, so this one waits for it, or is dropped.
        match seek.is_undoing.then(|| board.travel(Deadline::after(SHORT_SEEK))) {
            Some(Ok(false)) => return toasts.inform("The last undo has not finished."),
            Some(Err(limit)) => return toasts.warn(format!("Cannot go there: {limit}.")),
            _ => {}
        }
        commands.trigger(Leaving::ByUndo);
    }
    commands.run_system_cached_with(undo_or_redo, *command == TimeCommand::Undo);
}

fn undo_or_redo(
    In(is_undo): In<bool>,
    mut board: ResMut<LiveBoard>,
    (mut seek, mut timer): (ResMut<SeekState>, ResMut<SimulationTimer>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let run = board.destination().run();
    timer.pause();
    (seek.scrubbed_to, seek.is_undoing) = (None, true);
    commands.trigger(SeekAsked);
    if !if is_undo { board.undo() } else { board.redo() } {
        toasts.inform(if is_undo { "Nothing to undo." } else { "Nothing to redo." });
    }
    if board.destination().run() != run {
        commands.trigger(Returned);
    }
    seek.begin(&mut board, &mut toasts);
}

fn travel(
    mut board: ResMut<LiveBoard>,
    mut seek: ResMut<SeekState>,
    mut toasts: ResMut<Toasts>,
    mut commands: MessageWriter<Command>,
) {
    if board.is_seeking() {
        seek.work(&mut board, &mut toasts);
    }
    if !board.is_seeking() || seek.is_long() {
        commands.write_batch(seek.scrubbed_to.take().map(|to| TimeCommand::Scrub(to).into()));
    }
    seek.began = seek.began.filter(|_| board.is_seeking());
    seek.deadline = None;
}
