//! Seeking along the timeline, undo and redo.

use std::time::Duration;

use bevy::prelude::*;
use lifelapse_core::Deadline;

use crate::{
    app::Stage, board::LiveBoard, camera::BoardView, command::Command, editing::Gesture,
    numbers::grouped, platform::Instant, simulation::SimulationTimer, toasts::Toasts,
};

/// Nothing moves during a seek, so it may have more of a frame than stepping does.
const SHARE_OF_A_FRAME: Duration = Duration::from_millis(25);

/// A seek that ends within this time is not interrupted by a drag, and shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(250);

pub fn plugin(app: &mut App) {
    app.init_resource::<Journey>().add_observer(set_out);
    app.add_systems(PreUpdate, travel.in_set(Stage::Travel));
}

#[derive(Resource, Default)]
pub struct Journey {
    /// When the seek under way began.
    began: Option<Instant>,
    /// Where a drag has got to meanwhile.
    scrubbed_to: Option<u64>,
    /// When this frame's share of work is spent.
    deadline: Option<Deadline>,
}

impl Journey {
    pub fn is_long(&self) -> bool {
        self.began.is_some_and(|began| began.elapsed() > PATIENCE)
    }

    /// Called with each command too, so that the next one in the frame finds the board arrived.
    fn work(&mut self, board: &mut LiveBoard, toasts: &mut Toasts) {
        let deadline = *self.deadline.get_or_insert_with(|| Deadline::after(SHARE_OF_A_FRAME));
        if let Err(limit) = board.travel(deadline) {
            toasts.warn(format!("Cannot go there: {limit}."));
        }
    }
}

fn set_out(
    command: On<Command>,
    mut board: ResMut<LiveBoard>,
    mut journey: ResMut<Journey>,
    mut timer: ResMut<SimulationTimer>,
    (view, mut gesture): (Res<BoardView>, ResMut<Gesture>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let (here, timeline) = (board.destination(), board.timeline());
    let generation = match *command {
        Command::StepBack if timer.unstep() => return,
        Command::StepBack => {
            let gap = timeline.forgotten().find(|gap| gap.end == here.generation());
            Some(gap.map_or(here.generation(), |gap| gap.start).saturating_sub(1))
        }
        Command::GoToStart => Some(timeline.first()),
        Command::GoToEnd => Some(timeline.last()),
        Command::Scrub(generation) if board.is_seeking() && !journey.is_long() => {
            return journey.scrubbed_to = Some(generation);
        }
        Command::Scrub(generation) => Some(generation),
        Command::GoTo(generation) => {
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
            Some(generation)
        }
        Command::Undo | Command::Redo => None,
        Command::CancelSeek => {
            journey.scrubbed_to = None;
            return board.stay(&mut toasts);
        }
        _ => return,
    };
    timer.pause();
    (*gesture, journey.scrubbed_to) = (Gesture::None, None);
    match generation {
        Some(generation) if board.timeline().moment_at(generation) == here => return,
        Some(generation) => board.seek(generation),
        None => {
            board.note_viewpoint(view.viewpoint);
            let is_undo = *command == Command::Undo;
            if !if is_undo { board.undo() } else { board.redo() } {
                toasts.inform(if is_undo { "Nothing to undo." } else { "Nothing to redo." });
            }
            // Opening moved the camera, and the cells from before may be far away.
            let viewpoint =
                board.take_viewpoint().filter(|_| board.destination().run() != here.run());
            viewpoint.inspect(|&viewpoint| commands.trigger(Command::LookAt(viewpoint)));
        }
    }
    journey.began = Some(Instant::now());
    board.jumps += 1;
    journey.work(&mut board, &mut toasts);
}

fn travel(
    mut board: ResMut<LiveBoard>,
    mut journey: ResMut<Journey>,
    mut toasts: ResMut<Toasts>,
    mut commands: MessageWriter<Command>,
) {
    if board.is_seeking() {
        journey.work(&mut board, &mut toasts);
    }
    if !board.is_seeking() || journey.is_long() {
        commands.write_batch(journey.scrubbed_to.take().map(Command::Scrub));
    }
    journey.began = journey.began.filter(|_| board.is_seeking());
    journey.deadline = None;
}
