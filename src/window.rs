//! The game in a real window, which sleeps while nothing moves.

use std::time::Duration;

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    diagnostic::FrameCount,
    log::{BoxedFmtLayer, LogPlugin, tracing_subscriber::fmt},
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
    time::{TimeSystems, TimeUpdateStrategy},
    window::{MonitorSelection, PrimaryWindow, WindowEvent, WindowMode, WindowResizeConstraints},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};
use bevy_egui::EguiClipboard;

use crate::{
    app,
    board::LiveBoard,
    camera::{ARROWS, BoardView},
    command::Command,
    editing::{Copied, Pasted},
    export::{Exports, Studio},
    fate::Fate,
    files::FileWork,
    findings::Findings,
    launch::Launch,
    library::Shelf,
    platform,
    simulation::SimulationTimer,
    storage::Autosave,
    toasts::Toasts,
};

/// Frames drawn after the last event: a command from the interface takes one to be carried out,
/// and a new panel one to find its size.
const SETTLING_FRAMES: u32 = 3;

/// Time between frames while only a toast or a progress bar can change, and while nothing can.
const DOZE: Duration = Duration::from_millis(250);
const SLEEP: Duration = Duration::from_secs(3600);

/// Plays until the window is closed.
pub fn play(launch: Launch) -> anyhow::Result<AppExit> {
    platform::check_graphics()?;
    let mut end_guard = Some(platform::guard_start_up());
    let mut app = App::new();
    // By its second frame, Bevy has shown its first.
    let has_drawn = |frames: Res<FrameCount>| frames.0 == 1;
    app.add_systems(First, (move || end_guard.take().map_or((), |end| end())).run_if(has_drawn));

    let log =
        LogPlugin { filter: "error,lifelapse=info".into(), fmt_layer: plain_log, ..default() };
    app.add_plugins(bevy_plugins().set(log)).insert_resource(launch).add_plugins(app::plugin);
    app.add_systems(First, read_clock.before(TimeSystems));
    app.add_systems(Update, exit_if_interrupted).add_systems(Last, pace);
    app.add_observer(toggle_full_screen).add_observer(copy).add_observer(paste);

    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    platform::catch_interrupts(move || {
        // Fails only once the loop has ended anyway.
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    })?;
    Ok(app.run())
}

/// Lines that read well in a terminal or a file: no colours, times or module names.
fn plain_log(_: &mut App) -> Option<BoxedFmtLayer> {
    let layer = fmt::layer().with_ansi(false).without_time().with_target(false);
    Some(Box::new(layer.with_writer(std::io::stderr)))
}

/// Bevy as the game needs it.
pub fn bevy_plugins() -> PluginGroupBuilder {
    let window = Window {
        title: "Lifelapse".into(),
        name: Some("lifelapse".into()),
        resize_constraints: WindowResizeConstraints {
            min_width: 360.0,
            min_height: 300.0,
            ..default()
        },
        ..default()
    };
    DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        // A sleeping window would not wake for a shader that became ready later.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        // It shows each frame one frame late, and takes a core from the engine.
        .disable::<PipelinedRenderingPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>()
}

/// Left to itself, Bevy gives a frame the time at which the one before ended. A sleep would then
/// seem to pass after the event that ended it, making a click too long and a new toast old.
fn read_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(platform::Instant::now());
}

fn pace(
    mut events: MessageReader<WindowEvent>,
    keys: Res<ButtonInput<KeyCode>>,
    (timer, board, autosave, fate): (
        Res<SimulationTimer>,
        Res<LiveBoard>,
        Res<Autosave>,
        Res<Fate>,
    ),
    (toasts, exports, files): (Res<Toasts>, Res<Exports>, Res<FileWork>),
    (studio, view, findings, shelf): (Res<Studio>, Res<BoardView>, Res<Findings>, Res<Shelf>),
    mut quiet_frames: Local<u32>,
    mut winit: ResMut<WinitSettings>,
) {
    // Raw motion arrives even while the pointer is in another window.
    let has_events =
        events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count() > 0;
    let is_busy = has_events
        || board.is_changed()
        || view.is_changed()
        || timer.has_work()
        || keys.any_pressed(ARROWS.map(|(key, _)| key));
    *quiet_frames = if is_busy { 0 } else { quiet_frames.saturating_add(1) };
    let mode = if *quiet_frames < SETTLING_FRAMES {
        UpdateMode::Continuous
    } else {
        let is_idle = toasts.is_empty()
            && exports.is_empty()
            && files.is_idle()
            && studio.order().is_none()
            && findings.progress().is_none()
            && !shelf.is_loading()
            && !fate.is_looking();
        let nap = if is_idle { autosave.time_to_next().unwrap_or(SLEEP) } else { DOZE };
        UpdateMode::reactive_low_power(nap.max(DOZE))
    };
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

fn exit_if_interrupted(mut exit: MessageWriter<AppExit>) {
    if platform::is_interrupted() {
        exit.write(AppExit::from_code(platform::INTERRUPTED_STATUS));
    }
}

fn copy(copied: On<Copied>, mut clipboard: ResMut<EguiClipboard>) {
    clipboard.set_text(&copied.0);
}

fn paste(command: On<Command>, mut clipboard: ResMut<EguiClipboard>, mut commands: Commands) {
    if *command == Command::Paste {
        commands.trigger(Pasted(clipboard.get_text().unwrap_or_default()));
    }
}

fn toggle_full_screen(command: On<Command>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    if *command == Command::ToggleFullScreen {
        window.mode = match window.mode {
            WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            _ => WindowMode::Windowed,
        };
    }
}
