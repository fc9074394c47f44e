//! Seeking along the timeline, undo and redo.

use std::time::Duration;

use bevy::prelude::*;
use lifelapse_core::{Deadline, numbers::grouped};

use super::{Leaving, LiveBoard, timer::SimulationTimer};
use crate::{
    command::{Requests, handled_by},
    pace::{AddWork, EVERY_FRAME},
    platform::Instant,
    schedule::Stage,
    toasts::Toasts,
};

/// Nothing moves during a seek, so it may have more of a frame than stepping does. Where drawing is slow
/// it gets `SHARE_OVER_REST` times as long as the rest of a frame takes, within these bounds.
const LEAST_SHARE: Duration = Duration::from_millis(25);
const MOST_SHARE: Duration = Duration::from_millis(250);
const SHARE_OVER_REST: u32 = 3;

/// A seek that ends within this time is not interrupted by a drag, and shows no progress bar.
const SHORT_SEEK: Duration = Duration::from_millis(250);

pub fn plugin(app: &mut App) {
    app.init_resource::<SeekState>();
    app.add_systems(PreUpdate, travel.in_set(Stage::Seek));
    app.add_work(|seek: &SeekState| seek.began.map(|_| EVERY_FRAME));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeekCommand {
    StepBack,
    GoToStart,
    GoToEnd,
    GoTo(u64),
    /// Go to this generation for a drag, which will soon ask for another.
    Scrub(u64),
    CancelSeek,
}

handled_by!(SeekCommand, on_command);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UndoCommand {
    Undo,
    Redo,
}

handled_by!(UndoCommand, prepare_undo);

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
    /// The generation that a drag has reached while an earlier seek is still under way.
    scrubbed_to: Option<u64>,
    /// When seeking must stop for this frame.
    deadline: Option<Deadline>,
    /// When the seek under way last stopped for a frame.
    stopped: Option<Instant>,
    /// Whether the latest seek was an undo or a redo.
    is_undoing: bool,
}

impl SeekState {
    pub fn is_long(&self) -> bool {
        self.began.is_some_and(|began| began.elapsed() > SHORT_SEEK)
    }

    /// Starts work on a seek at once, so that a short one has ended before the frame's next
    /// command.
    fn begin(&mut self, board: &mut LiveBoard, toasts: &mut Toasts) {
        self.began = Some(Instant::now());
        board.jumps += 1;
        self.work(board, toasts);
    }

    fn work(&mut self, board: &mut LiveBoard, toasts: &mut Toasts) {
        let rest = self.stopped.map_or(Duration::ZERO, |stopped| stopped.elapsed());
        let share = (SHARE_OVER_REST * rest).clamp(LEAST_SHARE, MOST_SHARE);
        let deadline = *self.deadline.get_or_insert_with(|| Deadline::after(share));
        if let Err(limit) = board.travel(deadline) {
            toasts.warn(format!("That generation cannot be reached: {limit}."));
        }
    }
}

fn on_command(
    In(command): In<SeekCommand>,
    mut board: ResMut<LiveBoard>,
    mut seek: ResMut<SeekState>,
    mut timer: ResMut<SimulationTimer>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let (here, timeline) = (board.destination(), board.timeline());
    let generation = match command {
        SeekCommand::StepBack if timer.unstep() => return,
        SeekCommand::StepBack => {
            let gap = timeline.forgotten().find(|gap| gap.end == here.generation());
            gap.map_or(here.generation(), |gap| gap.start).saturating_sub(1)
        }
        SeekCommand::GoToStart => timeline.first(),
        SeekCommand::GoToEnd => timeline.last(),
        SeekCommand::Scrub(generation) if board.is_seeking() && !seek.is_long() => {
            return seek.scrubbed_to = Some(generation);
        }
        SeekCommand::Scrub(generation) => generation,
        SeekCommand::GoTo(generation) => {
            let found = timeline.moment_at(generation).generation();
            if found != generation {
                let is_early = generation < timeline.first();
                let why = if is_early { "is before this run" } else { "is no longer remembered" };
                let (wanted, found) = (grouped(generation), grouped(found));
                toasts.inform(format!("Generation {wanted} {why}. This is {found}."));
            }
            generation
        }
        SeekCommand::CancelSeek => {
            seek.scrubbed_to = None;
            return board.stop_seeking(&mut toasts);
        }
    };
    let generation = board.permissions.nearest_to(generation);
    timer.pause();
    seek.scrubbed_to = None;
    commands.trigger(SeekAsked);
    if board.timeline().moment_at(generation) != here {
        board.seek(generation);
        seek.is_undoing = false;
        seek.begin(&mut board, &mut toasts);
    }
}

/// If an undo or redo leaves this run for another, this lets storage keep the run first.
fn prepare_undo(
    In(command): In<UndoCommand>,
    mut board: ResMut<LiveBoard>,
    seek: Res<SeekState>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let there = match command {
        UndoCommand::Undo => board.undo_destination(),
        UndoCommand::Redo => board.redo_destination(),
    };
    if there.is_some_and(|there| there.run() != board.destination().run()) {
        // Cancelling an unfinished undo would reverse it, so a new undo waits a moment for that one
        // to end, and is dropped if it does not.
        match seek.is_undoing.then(|| board.travel(Deadline::after(SHORT_SEEK))) {
            Some(Ok(false)) => return toasts.inform("The last undo has not finished."),
            Some(Err(limit)) => {
                return toasts.warn(format!("That generation cannot be reached: {limit}."));
            }
            _ => {}
        }
        commands.trigger(Leaving::ByUndo);
    }
    commands.run_system_cached_with(undo_or_redo, command == UndoCommand::Undo);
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
        toasts.inform(if is_undo {
            "There is nothing to undo."
        } else {
            "There is nothing to redo."
        });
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
    mut requests: ResMut<Requests>,
) {
    if board.is_seeking() {
        seek.work(&mut board, &mut toasts);
    }
    if !board.is_seeking() || seek.is_long() {
        requests.add_all(seek.scrubbed_to.take().map(SeekCommand::Scrub));
    }
    seek.began = seek.began.filter(|_| board.is_seeking());
    (seek.deadline, seek.stopped) = (None, seek.began.map(|_| Instant::now()));
}
