//! Playing the board's tour. It goes on while the board runs, so Space pauses it and E films it.

use std::mem;

use bevy::prelude::*;
use lifelapse_core::{
    Commentary,
    commentary::{Showing, Sight},
};
use lifelapse_film::Viewpoint;

use crate::{
    board::{
        Introduced, LiveBoard, OtherRunShown,
        seek::SeekCommand,
        timer::{SimulationTimer, TimeCommand},
    },
    command::{Perform, handled_by},
    editing::{EditCommand, Tool, Tools},
    pace::{AddWork, EVERY_FRAME},
    schedule::Stage,
    ui::Panels,
    view::{BoardView, ViewCommand, camera::update_view},
};

/// The seconds that the camera takes to join the tour from wherever the player has left it.
const APPROACH: f64 = 0.8;

/// The tour's clock waits for a board that is more than this many seconds behind it.
const MOST_LAG: f64 = 0.25;

pub fn plugin(app: &mut App) {
    app.init_resource::<Touring>();
    // The view is brought up to date first, since a command of this frame may have moved the camera.
    let systems = (update_view, steer).chain().run_if(|touring: Res<Touring>| touring.is_some());
    app.add_systems(PreUpdate, systems.after(Stage::Commands).before(Stage::Seek));
    app.add_observer(|_: On<OtherRunShown>, mut touring: ResMut<Touring>| touring.0 = None);
    app.add_observer(|_: On<Introduced>, mut touring: ResMut<Touring>| {
        touring.0 = Some(Playback { approach: Approach::AtOnce, ..default() });
    });
    app.add_systems(Update, hand_the_pencil_back);
    app.add_work(|it: &Touring| {
        it.0.as_ref().filter(|it| it.approach != Approach::Done).map(|_| EVERY_FRAME)
    });
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TourCommand {
    /// Play the tour from its start.
    Play,
    /// Play on to the next stop and wait there, or if the tour is on its way to one, skip to that.
    Next,
    Previous,
    GoTo(usize),
    End,
}

handled_by!(TourCommand, on_command);

/// A tour has played to its end.
#[derive(Event)]
pub struct TourFinished;

#[derive(Resource, Default, Deref)]
pub struct Touring(Option<Playback>);

#[derive(Default)]
pub struct Playback {
    /// The seconds from the tour's start.
    clock: f64,
    /// The time at which the tour will pause by itself, if that is before its end.
    until: Option<f64>,
    approach: Approach,
    was_running: bool,
    /// Where the tour left the camera. If it is elsewhere, the player has moved it.
    viewpoint: Option<Viewpoint>,
}

/// How the camera is joining the tour.
#[derive(Clone, Copy, Default, PartialEq)]
enum Approach {
    #[default]
    Due,
    /// The camera jumps, in each of the first frames, while the bars arrive.
    AtOnce,
    /// The camera began at this sight, so many seconds ago.
    From(Sight, f64),
    Done,
}

impl Touring {
    pub fn showing(&self, commentary: &Commentary) -> Option<Showing> {
        commentary.showing(self.0.as_ref()?.clock)
    }
}

fn on_command(
    In(command): In<TourCommand>,
    (mut touring, board, mut timer): (ResMut<Touring>, Res<LiveBoard>, ResMut<SimulationTimer>),
    mut commands: Commands,
) {
    let (commentary, clock) = (board.commentary(), touring.0.as_ref().map(|it| it.clock));
    let Some(Showing { stop, .. }) = commentary.showing(clock.unwrap_or(0.0)) else { return };
    let arrivals = Vec::from_iter((0..commentary.stops.len()).map(|it| commentary.arrival(it)));
    let wait_at = |index: usize| (arrivals[index.min(arrivals.len() - 1)], None, false);
    let (clock, until, is_running) = match (command, clock) {
        (TourCommand::End, _) => return touring.0 = None,
        (TourCommand::Play, _) => (0.0, None, true),
        (TourCommand::GoTo(index), _) => wait_at(index),
        (TourCommand::Next | TourCommand::Previous, None) => wait_at(0),
        (TourCommand::Previous, _) => {
            wait_at(arrivals.iter().rposition(|&it| it < arrivals[stop]).unwrap_or(0))
        }
        (TourCommand::Next, Some(clock)) => match arrivals.iter().position(|&it| it > clock) {
            Some(next) if next == stop && !timer.paused => wait_at(next),
            Some(next) => (
                clock.max(arrivals[next] - commentary.stops[next].travel),
                Some(arrivals[next]),
                true,
            ),
            None => wait_at(stop),
        },
    };
    touring.0 = Some(Playback { clock, until, ..default() });
    commands.perform(EditCommand::ChooseTool(Tool::Pan));
    timer.pause();
    match commentary.showing(clock) {
        _ if is_running => commands.perform(TimeCommand::TogglePause),
        Some(showing) => commands.perform(SeekCommand::GoTo(showing.generation)),
        None => {}
    }
}

/// A tour chooses the Pan tool, and once it is over a click must flip a cell again.
fn hand_the_pencil_back(
    (touring, panels): (Res<Touring>, Res<Panels>),
    mut tools: ResMut<Tools>,
    mut was_touring: Local<bool>,
) {
    let has_ended = mem::replace(&mut *was_touring, touring.is_some()) && touring.is_none();
    if has_ended && tools.tool == Tool::Pan && !panels.is_bare {
        tools.tool = Tool::Draw;
    }
}

fn steer(
    mut touring: ResMut<Touring>,
    (mut board, mut timer): (ResMut<LiveBoard>, ResMut<SimulationTimer>),
    (view, time, panels): (Res<BoardView>, Res<Time<Real>>, Res<Panels>),
    mut commands: Commands,
) {
    let commentary = board.commentary().clone();
    touring.0.take_if(|_| commentary.stops.is_empty());
    let Some(playback) = &mut touring.0 else { return };
    let elapsed = time.delta_secs_f64().min(MOST_LAG);
    if playback.viewpoint.take().is_some_and(|it| it != view.viewpoint)
        && playback.approach == Approach::Done
    {
        timer.pause();
    }
    let (is_running, end) = (!timer.paused, commentary.duration());
    if is_running && !mem::replace(&mut playback.was_running, true) {
        playback.clock = if playback.clock >= end { 0.0 } else { playback.clock };
        if playback.approach == Approach::Done {
            playback.approach = Approach::Due;
        }
    } else if is_running && !board.is_seeking() {
        let has_reached = |seconds| generation_at(seconds, &board) <= board.universe().generation();
        let last = playback.until.unwrap_or(end);
        if playback.clock >= last && has_reached(last) {
            // In a frame with no controls to speak of, the tour goes round for ever.
            match playback.until.is_none() && panels.is_bare {
                true => (playback.clock, playback.approach) = (0.0, Approach::Due),
                false => {
                    timer.pause();
                    if playback.clock >= end {
                        commands.trigger(TourFinished);
                    }
                }
            }
        } else if has_reached(playback.clock - MOST_LAG) {
            playback.clock = last.min(playback.clock + elapsed);
        }
    }
    if timer.paused {
        (playback.was_running, playback.until) = (false, None);
    } else {
        let (goal, now) = (generation_at(playback.clock, &board), board.destination().generation());
        let is_far_behind = playback.approach == Approach::Due && now != goal;
        if now > goal || is_far_behind {
            board.seek(goal);
            board.jumps += 1;
        }
        timer.goal = Some(goal);
    }
    let Some(Showing { sight, .. }) = commentary.showing(playback.clock) else { return };
    let (sight, approach) = match playback.approach {
        Approach::Done if !is_running => return,
        Approach::Done => (sight, Approach::Done),
        Approach::AtOnce => (sight, Approach::From(sight, APPROACH / 2.0)),
        Approach::Due => (view.sight(&commentary), Approach::From(view.sight(&commentary), 0.0)),
        Approach::From(_, seconds) if seconds >= APPROACH => (sight, Approach::Done),
        Approach::From(start, seconds) => {
            (start.gliding_to(sight, seconds / APPROACH), Approach::From(start, seconds + elapsed))
        }
    };
    playback.approach = approach;
    commands.perform(ViewCommand::Aim(sight));
    commands.run_system_cached(update_view);
    commands.run_system_cached(|mut touring: ResMut<Touring>, view: Res<BoardView>| {
        touring
            .0
            .iter_mut()
            .for_each(|it| it.viewpoint = Some(view.viewpoint).filter(|_| it.was_running));
    });
}

/// The generation that the tour shows at this time, or the nearest one that the board remembers.
fn generation_at(seconds: f64, board: &LiveBoard) -> u64 {
    let wanted = board.commentary().showing(seconds).map_or(0, |showing| showing.generation);
    board.timeline().moment_at(wanted).generation()
}
