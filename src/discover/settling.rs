//! Noticing that the board has died or settled, at any speed.
//!
//! The board on screen may skip generations, so a copy of it is run a little way ahead now and then.

use std::{num::NonZeroUsize, time::Duration};

use bevy::prelude::*;
use lifelapse_core::{Analysis, Kind, Moment, numbers::grouped};

use crate::{
    board::{
        self, LiveBoard,
        frame_cost::{FrameCost, Part},
        seek::SeekCommand,
        timer::{SimulationTimer, TimeCommand},
    },
    command::Requests,
    editing::SoupCommand,
    mode::Mode,
    pace::{AddWork, SHORT_SLEEP},
    platform::{Background, Instant},
    schedule::Stage,
    settings::{Settings, WhenSettled},
    toasts::Toasts,
};

/// A look ahead runs `LOOK_AHEAD` generations, and finds a settling in about the first half of
/// them. The next look is due once the board has gone on by `LOOK_EVERY`.
const LOOK_AHEAD: u64 = 1536;
const LOOK_EVERY: u64 = 384;

/// A look is followed by a rest, so that looking takes about a twentieth of a core's time.
const REST_PER_LOOK: u32 = 20;

/// A look at more cells than this would take a core for many seconds.
const MAX_POPULATION: u128 = 1 << 20;

/// The player did not ask for a look, so it gives up at the engine's memory divided by this.
const MEMORY_DIVISOR: u64 = 4;

/// If a board with at least this population takes this long to copy, no larger board of its run is
/// copied.
const SLOW_COPY: (u128, Duration) = (1 << 16, Duration::from_millis(3));

/// How long a settled board is shown before a new soup.
const LINGER: Duration = Duration::from_secs(2);

pub fn plugin(app: &mut App) {
    let systems = (look_ahead, act.run_if(in_state(Mode::FreePlay))).chain();
    app.init_resource::<SettlingWatch>().add_systems(Update, systems.in_set(Stage::Show));
    app.add_work(|settling: &SettlingWatch| settling.is_looking().then_some(SHORT_SLEEP));
}

#[derive(Resource, Default)]
pub struct SettlingWatch {
    /// The moment where the latest look began. The other fields hold for as long as the board
    /// follows from that moment with no edit.
    from: Option<Moment>,
    job: Option<(Background<Analysis>, Instant)>,
    rest_until: Option<Instant>,
    /// A population that was slow to copy.
    too_many: Option<u128>,
    /// What a look found the board to become, unless it could not tell.
    kind: Option<Kind>,
    /// Whether the board settles to a single spaceship.
    is_spaceship: bool,
    /// Whether the board was seen before it settled, and has not been paused for it since.
    is_news: bool,
    /// How long the board has run since it settled.
    lingered: Duration,
}

impl SettlingWatch {
    /// How far the board is from where the latest look began, if it is on the same course.
    fn distance(&self, here: Moment) -> Option<i128> {
        board::distance(self.from?, here)
    }

    /// The generation by which the board died or settled, if it has got that far.
    fn rest(&self, here: Moment) -> Option<u64> {
        self.distance(here)?;
        let generation = match self.kind? {
            Kind::Dies { generation } | Kind::Settles { generation, .. } => generation,
            periodic => periodic.shift().and(self.from)?.generation(),
        };
        Some(generation).filter(|&generation| generation <= here.generation())
    }

    pub fn is_looking(&self) -> bool {
        self.job.is_some()
    }

    /// What the status line says about a board that has died or settled.
    pub fn words(&self, board: &LiveBoard) -> Option<&'static str> {
        self.rest(board.moment())?;
        Some(match self.kind? {
            Kind::Dies { .. } => "Died out",
            _ if self.is_spaceship => "A spaceship",
            _ => "Settled",
        })
    }
}

fn look_ahead(
    mut settling: ResMut<SettlingWatch>,
    board: Res<LiveBoard>,
    timer: Res<SimulationTimer>,
    settings: Res<Settings>,
    mut cost: ResMut<FrameCost>,
) {
    let here = board.moment();
    if board.is_seeking() {
        return;
    }
    // If the board had already settled where the look began, it may have settled earlier, so
    // rewinding past that point needs a new look.
    let is_vague = settling.from.is_some_and(|from| settling.rest(from).is_some());
    if settling.distance(here).is_none_or(|distance| distance < 0 && is_vague) {
        settling.job.iter().for_each(|(job, _)| job.cancel());
        *settling =
            SettlingWatch { rest_until: settling.rest_until.filter(|_| is_vague), ..default() };
    }
    if let Some((job, started)) = settling.job.take_if(|(job, _)| job.has_ended()) {
        // Some time is taken off, because a frame may pass before the job's end is noticed.
        let taken = started.elapsed().saturating_sub(Duration::from_millis(50));
        settling.rest_until = Some(started + taken * REST_PER_LOOK);
        let identity = job.wait().ok().flatten();
        settling.is_spaceship =
            identity.as_ref().is_some_and(|identity| identity.spaceship.is_some());
        settling.kind =
            identity.map(|it| it.kind).filter(|kind| !matches!(kind, Kind::Unknown { .. }));
        settling.is_news |= settling.from.is_some_and(|from| settling.rest(from).is_none());
    }

    // A drawing that has not been run yet is not looked at, so that it is not called settled while
    // it is being drawn.
    let last_edit = board.timeline().edits().last().filter(|&edit| edit <= here.generation());
    let has_run =
        timer.is_running() || here.generation() > last_edit.unwrap_or(board.timeline().first());
    let is_due = settling.distance(here).is_none_or(|distance| distance >= LOOK_EVERY.into());
    let is_rested = settling.rest_until.is_none_or(|until| Instant::now() >= until);
    if has_run && is_due && is_rested && settling.job.is_none() && settling.kind.is_none() {
        settling.from = Some(here);
        let population = board.universe().population();
        if population >= settling.too_many.unwrap_or(MAX_POPULATION) {
            return;
        }
        let (started, mut options) = (Instant::now(), settings.options());
        options.threads = Some(NonZeroUsize::MIN);
        options.memory_mebibytes /= MEMORY_DIVISOR;
        let cells = cost.measure(Part::Step, || board.universe().snapshot());
        if population >= SLOW_COPY.0 && started.elapsed() > SLOW_COPY.1 {
            settling.too_many = Some(population);
        }
        let analysis = Analysis::new(cells, options).with_limit(LOOK_AHEAD);
        settling.job = Background::start(analysis).ok().map(|job| (job, started));
    }
}

fn act(
    mut settling: ResMut<SettlingWatch>,
    (board, timer, settings): (Res<LiveBoard>, Res<SimulationTimer>, Res<Settings>),
    mut toasts: ResMut<Toasts>,
    mut requests: ResMut<Requests>,
) {
    let Some(generation) = settling.rest(board.moment()).filter(|_| timer.is_running()) else {
        return;
    };
    settling.lingered += timer.elapsed();
    let is_news = std::mem::take(&mut settling.is_news);
    match settings.when_settled {
        WhenSettled::Pause if is_news => {
            let is_exact = settling.from.is_some_and(|from| generation > from.generation());
            let words = settling.words(&board).unwrap_or_default();
            let when = if is_exact { "at" } else { "by" };
            toasts.inform(format!("{words} {when} generation {}.", grouped(generation)));
            requests.add(SeekCommand::GoTo(generation));
        }
        WhenSettled::NewSoup if settling.lingered >= LINGER => {
            settling.lingered = Duration::ZERO;
            requests.add(SoupCommand::Randomize);
            requests.add(TimeCommand::SetSpeed(timer.speed));
        }
        _ => {}
    }
}
