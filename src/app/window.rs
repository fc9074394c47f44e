//! The game in a real window, which sleeps while nothing moves.

use std::time::Duration;

use bevy::{
    app::PluginGroupBuilder,
    prelude::*,
    render::{RenderPlugin, settings::RenderCreation},
    time::{TimeSystems, TimeUpdateStrategy},
    window::{PrimaryWindow, WindowEvent},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

use super::{activity, host, launch::Launch};
use crate::{
    app,
    board::LiveBoard,
    input::ARROWS,
    pace::{EVERY_FRAME, longest_sleep},
    platform,
    schedule::Stage,
    view::BoardView,
};

const TITLE: &str = "Lifelapse";

/// How many frames are drawn after the last event. A command from the interface takes one frame to
/// be carried out, and a new panel takes one to find its size.
const SETTLING_FRAMES: u32 = 3;

/// The time between frames while nothing can change.
const LONG_SLEEP: Duration = Duration::from_secs(3600);

/// Plays until the window is closed.
pub fn play(launch: Launch) -> anyhow::Result<AppExit> {
    let build = || {
        let mut app = App::new();
        app.add_plugins(host::choose_graphics(bevy_plugins()))
            .insert_resource(launch)
            .add_plugins((app::plugin, activity::plugin));
        app.add_systems(First, read_clock.before(TimeSystems));
        app.add_systems(Update, name_the_pattern.run_if(resource_changed::<LiveBoard>));
        app.add_systems(Last, longest_sleep.pipe(pace).after(Stage::Store));
        app
    };
    let mut app = host::host(build)?;
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    // Sending fails only once the event loop has ended, when there is nothing left to wake.
    let wake = move || _ = event_loop.send_event(WinitUserEvent::WakeUp);
    platform::WAKER.get_or_init(|| Box::new(wake));
    Ok(app.run())
}

/// Bevy's default plugins, configured for the game's window and its host.
pub fn bevy_plugins() -> PluginGroupBuilder {
    let window = Window { title: TITLE.into(), name: Some("lifelapse".into()), ..default() };
    let primary_window = Some(host::adapt_window(window));
    let windows = WindowPlugin { primary_window, close_when_requested: false, ..default() };
    host::adapt_plugins(DefaultPlugins.set(windows))
}

pub fn render_plugin(render_creation: RenderCreation) -> RenderPlugin {
    // Shaders are compiled at once, because a sleeping window would not wake for one that became
    // ready later.
    RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() }
}

/// Left to itself, Bevy gives a frame the time at which the one before ended. A sleep would then
/// seem to pass after the event that ended it, making a click too long and a new toast old.
fn read_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(platform::Instant::now());
}

/// Draws frames continuously while anything moves, and otherwise sleeps for as long as the work allows.
fn pace(
    In(sleep): In<Option<Duration>>,
    mut events: MessageReader<WindowEvent>,
    keys: Res<ButtonInput<KeyCode>>,
    (board, view): (Res<LiveBoard>, Res<BoardView>),
    mut quiet_frames: Local<u32>,
    mut winit: ResMut<WinitSettings>,
) {
    // Raw mouse motion is ignored, because it arrives even while the pointer is in another window.
    let has_events =
        events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count() > 0;
    let is_busy = has_events
        || board.is_changed()
        || view.is_changed()
        || sleep == Some(EVERY_FRAME)
        || keys.any_pressed(ARROWS.map(|(key, _)| key));
    *quiet_frames = if is_busy { 0 } else { quiet_frames.saturating_add(1) };
    let mode = match *quiet_frames < SETTLING_FRAMES {
        true => UpdateMode::Continuous,
        false => UpdateMode::reactive_low_power(sleep.map_or(LONG_SLEEP, steady)),
    };
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

/// Rounds a sleep down to a power of two of milliseconds. Bevy draws a frame whenever the length of the
/// sleep changes, so one that counted down would never begin.
fn steady(sleep: Duration) -> Duration {
    Duration::from_millis(sleep.as_millis().checked_ilog2().map_or(0, |log| 1 << log))
}

fn name_the_pattern(board: Res<LiveBoard>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let title = board.about().title().map_or(TITLE.into(), |name| format!("{name} - {TITLE}"));
    if window.title != title {
        window.title = title;
    }
}
