//! Turns passing time into generations, within a share of each frame.

use std::time::Duration;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use lifelapse_core::{Deadline, Speed};

use super::{
    LiveBoard, RunStarted,
    frame_cost::{FrameCost, Part},
};
use crate::{
    command::handled_by,
    pace::{AddWork, EVERY_FRAME},
    schedule::Stage,
    toasts::Toasts,
};

const TICKS_PER_SECOND: f64 = 120.0;

/// A settled board steps at no cost, so the fastest speed needs a cap. At this cap, the 64-bit
/// generation count lasts half an hour.
const MAX_GENERATIONS_PER_TICK: f64 = (1u64 << 46) as f64;

/// How long the speed reached is averaged over.
const METER_SPAN: Duration = Duration::from_millis(500);

/// A board that falls behind is asked for the generations of up to 2^this many ticks at once, since
/// HashLife makes one long jump far sooner than many short ones. Strides that are shorter than
/// `LEAST_STRETCHED` would gain too little from that.
const MOST_STRETCH: u32 = 4;
const LEAST_STRETCHED: u64 = 16;

pub fn plugin(app: &mut App) {
    app.init_resource::<SimulationTimer>()
        .insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND));
    app.add_systems(PreUpdate, (begin_frame.in_set(Stage::Begin), hold.after(Stage::Seek)))
        .add_systems(FixedUpdate, step);
    // The fixed schedule has one system and runs many times a frame, so handing it to another
    // thread would cost more than it saves.
    app.edit_schedule(FixedUpdate, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
    app.add_observer(restart);
    app.add_work(|timer: &SimulationTimer| timer.has_work().then_some(EVERY_FRAME));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeCommand {
    TogglePause,
    Step,
    Faster,
    Slower,
    SetSpeed(Speed),
    /// Go at least this fast, until the player chooses a speed or another run starts.
    SpeedUpRun(Speed),
}

handled_by!(TimeCommand, on_command);

/// Whether the board runs, and how fast.
#[derive(Resource)]
pub struct SimulationTimer {
    pub paused: bool,
    pub speed: Speed,
    /// The speed that the next run returns to, if this one was sped up to suit its pattern.
    usual_speed: Option<Speed>,
    /// A stroke or a seek holds the run without pausing it.
    pub is_held_by_edit: bool,
    is_held_by_seek: bool,
    /// The board must not step while a save is copying it, which for a large board takes a few
    /// frames.
    pub is_held_by_save: bool,
    /// The board must not step while another that is shown beside it catches up.
    pub is_held_by_companion: bool,
    /// The generation to run to in this frame whatever the speed, if a tour sets the pace.
    pub goal: Option<u64>,
    /// The generations that are due. The fraction is how much of the next one's time has passed.
    owed: f64,
    /// Single steps asked for and not yet made.
    single_steps: u64,
    /// Whether the board was already running before this frame. If not, the time since the last
    /// frame, which may have been long, is not running time.
    was_running: bool,
    /// How long the board has run in this frame.
    elapsed: Duration,
    meter: Meter,
    /// How many times the stride has been doubled to catch up.
    stretch: u32,
}

/// Measures the speed reached.
#[derive(Default)]
struct Meter {
    time: Duration,
    generations: u64,
    fell_behind: bool,
    /// Whether stepping has used up its share of any frame.
    was_pressed: bool,
    /// Generations per second over the last span, if the engine fell behind in it.
    reached: Option<f64>,
}

impl Default for SimulationTimer {
    fn default() -> Self {
        Self {
            paused: false,
            speed: Speed::NORMAL,
            usual_speed: None,
            is_held_by_edit: false,
            is_held_by_seek: false,
            is_held_by_save: false,
            is_held_by_companion: false,
            goal: None,
            owed: 0.0,
            single_steps: 0,
            was_running: false,
            elapsed: Duration::ZERO,
            meter: Meter::default(),
            stretch: 0,
        }
    }
}

impl SimulationTimer {
    pub fn paused_at(speed: Speed) -> Self {
        Self { paused: true, speed, ..default() }
    }

    /// Takes back a single step that has not been made yet, if there is one.
    pub fn unstep(&mut self) -> bool {
        let has_one = self.single_steps > 0;
        self.single_steps -= u64::from(has_one);
        has_one
    }

    pub fn is_running(&self) -> bool {
        !self.paused && !self.is_held_by_edit && !self.is_held_by_seek
    }

    pub fn pause(&mut self) {
        (self.paused, self.single_steps) = (true, 0);
    }

    /// Keeps the board from stepping in this frame.
    pub fn skip_frame(&mut self) {
        self.was_running = false;
    }

    fn has_work(&self) -> bool {
        !self.paused || self.single_steps > 0
    }

    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How long ago the generation on the board was due.
    pub fn age(&self) -> Duration {
        Duration::from_secs_f64(self.owed / self.speed.per_second())
    }

    /// The speed that is really reached, in generations per second, if it is less than was asked
    /// for.
    pub fn speed_reached(&self) -> Option<f64> {
        self.meter.reached
    }

    fn set_speed(&mut self, speed: Speed) {
        (self.speed, self.owed, self.meter) = (speed, self.owed.fract(), Meter::default());
        (self.usual_speed, self.stretch) = (None, 0);
    }

    /// The generations to ask for at once, when each tick earns this many. Asking for the same power of
    /// two each time lets HashLife reuse what it remembers.
    fn stride(&self, earned: f64) -> u64 {
        let stride = 1 << (earned as u64).max(1).ilog2();
        if stride < LEAST_STRETCHED { stride } else { stride << self.stretch }
    }

    fn end_span(&mut self) {
        let Meter { time, generations, fell_behind, was_pressed, .. } = self.meter;
        self.stretch = match (was_pressed, fell_behind) {
            (true, true) => MOST_STRETCH.min(self.stretch + 1),
            (true, false) => self.stretch,
            (false, _) => self.stretch.saturating_sub(1),
        };
        let reached = generations as f64 / time.as_secs_f64();
        self.meter = Meter { reached: fell_behind.then_some(reached), ..default() };
    }
}

fn begin_frame(mut timer: ResMut<SimulationTimer>, time: Res<Time<Real>>) {
    timer.was_running = timer.is_running();
    (timer.elapsed, timer.goal) = (Duration::ZERO, None);
    if timer.was_running {
        if timer.meter.time >= METER_SPAN && timer.meter.generations > 0 {
            timer.end_span();
        }
        timer.meter.time += time.delta();
    }
}

fn hold(mut timer: ResMut<SimulationTimer>, board: Res<LiveBoard>) {
    timer.is_held_by_seek = board.is_seeking();
}

fn step(
    time: Res<Time<Fixed>>,
    mut timer: ResMut<SimulationTimer>,
    mut board: ResMut<LiveBoard>,
    mut cost: ResMut<FrameCost>,
    mut toasts: ResMut<Toasts>,
) {
    if timer.is_held_by_save || timer.is_held_by_companion {
        return;
    }
    let is_running = timer.was_running && timer.is_running();
    timer.elapsed += time.delta() * u32::from(is_running);
    let goal = timer.goal.filter(|_| is_running);
    let (mut due, stride) = if let Some(goal) = goal {
        let left = goal.saturating_sub(board.universe().generation());
        (left, left.max(1))
    } else if is_running {
        let wanted = timer.speed.per_second() * time.delta_secs_f64();
        let earned = wanted.min(MAX_GENERATIONS_PER_TICK);
        timer.meter.fell_behind |= earned < wanted;
        timer.owed += earned;
        (timer.owed as u64, timer.stride(earned))
    } else {
        (if board.is_seeking() { 0 } else { timer.single_steps }, 1)
    };

    let mut done = 0;
    while due >= stride && !cost.step_budget().is_zero() {
        let (before, deadline) =
            (board.universe().generation(), Deadline::after(cost.step_budget()));
        let left = board.permissions.last_generation.map(|last| last.saturating_sub(before));
        let wanted = left.map_or(stride, |left| left.min(stride));
        let outcome = cost.measure(Part::Step, || board.advance(wanted, deadline));
        // A leap over forgotten generations counts as one stride.
        let made = (board.universe().generation() - before).min(stride);
        (done, due) = (done + made, due - made);
        if let Err(limit) = &outcome {
            toasts.warn(format!("The run has stopped: {limit}."));
        }
        if outcome.is_err() || left == Some(made) {
            timer.pause();
            due = 0;
        }
    }
    if is_running && goal.is_none() {
        // Generations that the engine could not make in time are dropped, except for two strides.
        timer.meter.fell_behind |= timer.owed - done as f64 > 2.0 * stride as f64;
        timer.meter.was_pressed |= cost.step_budget().is_zero();
        timer.owed = (timer.owed - done as f64).min(2.0 * stride as f64);
        timer.meter.generations = timer.meter.generations.saturating_add(done);
    } else {
        timer.single_steps = timer.single_steps.saturating_sub(done);
    }
}

fn on_command(
    In(command): In<TimeCommand>,
    mut timer: ResMut<SimulationTimer>,
    mut board: ResMut<LiveBoard>,
) {
    let speed = timer.speed;
    match command {
        TimeCommand::TogglePause if timer.paused => {
            (timer.paused, timer.single_steps) = (false, 0);
            board.mark_resumption();
        }
        TimeCommand::TogglePause => timer.pause(),
        TimeCommand::Step => (timer.paused, timer.single_steps) = (true, timer.single_steps + 1),
        TimeCommand::Faster => timer.set_speed(speed.faster()),
        TimeCommand::Slower => timer.set_speed(speed.slower()),
        TimeCommand::SetSpeed(speed) => timer.set_speed(speed),
        TimeCommand::SpeedUpRun(least) if least > speed => {
            let usual = timer.usual_speed.unwrap_or(speed);
            timer.set_speed(least);
            timer.usual_speed = Some(usual);
        }
        TimeCommand::SpeedUpRun(_) => {}
    }
}

/// A new board shows its first generation for a whole period, at a speed that can be followed.
fn restart(_: On<RunStarted>, mut timer: ResMut<SimulationTimer>) {
    let speed = timer.usual_speed.unwrap_or(timer.speed);
    let speed = if speed.is_extreme() { Speed::NORMAL } else { speed };
    *timer = SimulationTimer { paused: timer.paused, speed, ..default() };
}

#[cfg(test)]
#[test]
fn strides_grow_only_while_a_quick_board_is_behind() {
    let mut timer = SimulationTimer::default();
    let mut after_span = |was_pressed, fell_behind| {
        timer.meter = Meter { time: METER_SPAN, was_pressed, fell_behind, ..default() };
        timer.end_span();
        assert_eq!(timer.stride(15.0), 8);
        timer.stride(250.0)
    };
    assert_eq!([(); 5].map(|()| after_span(true, true)), [256, 512, 1024, 2048, 2048]);
    assert_eq!(after_span(true, false), 2048);
    assert_eq!([(); 5].map(|()| after_span(false, false)), [1024, 512, 256, 128, 128]);
}
