//! The game's surroundings on the desktop: the display, the terminal and the clipboard.

mod clipboard;
#[cfg(target_os = "linux")]
mod display;
mod graphics;

use std::time::Duration;

use anyhow::Result;
use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    diagnostic::FrameCount,
    ecs::system::NonSendMarker,
    log::{BoxedFmtLayer, LogPlugin, tracing_subscriber::fmt},
    prelude::*,
    render::{
        RenderPlugin, error_handler::RenderErrorHandler,
        pipelined_rendering::PipelinedRenderingPlugin,
    },
    window::{WindowCreated, WindowResizeConstraints},
    winit::WINIT_WINDOWS,
};
use winit::window::Icon;

use self::graphics::{Graphics, GraphicsTrial};
use crate::{
    exit::Exit,
    platform::{self, INTERRUPTED_STATUS, catch_interrupts, is_interrupted},
    storage::Store,
};

const WITHOUT_A_WINDOW: &str = "`lifelapse run` works without a window.";

/// By this frame number Bevy has drawn a first frame, and has been told of any graphics fault in
/// it.
const PROVEN_FRAME: u32 = 3;

/// How long the game may take to notice an interrupt. A hidden window on Wayland never does.
const UNANSWERED: Duration = Duration::from_secs(1);

pub fn adapt_window(window: Window) -> Window {
    let resize_constraints =
        WindowResizeConstraints { min_width: 360.0, min_height: 300.0, ..default() };
    Window { resize_constraints, ..window }
}

pub fn adapt_plugins(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    // The last two modules are silenced because they log a missing Vulkan driver and a missing
    // portal as errors.
    let filter = "error,lifelapse=info,wgpu_hal::vulkan::instance=off,sctk_adwaita=off".into();
    plugins
        .set(LogPlugin { filter, fmt_layer: plain_log, ..default() })
        // Pipelined rendering shows each frame one frame late, and takes a core from the engine.
        .disable::<PipelinedRenderingPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>()
}

pub fn choose_graphics(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    plugins.add_before::<RenderPlugin>(Graphics).disable::<RenderPlugin>()
}

/// Lines that read well in a terminal or a file: no colours, times or module names.
fn plain_log(_: &mut App) -> Option<BoxedFmtLayer> {
    let layer = fmt::layer().with_ansi(false).without_time().with_target(false);
    Some(Box::new(layer.with_writer(std::io::stderr)))
}

/// Checks that a window can be shown, and then builds the app and connects it to the desktop.
pub fn host(build: impl FnOnce() -> App) -> Result<App> {
    #[cfg(target_os = "linux")]
    display::check()?;
    let trial = GraphicsTrial::begin();
    let mut app = build();
    let fails_the_trial = RenderErrorHandler(|error, _, _| panic!("{}", error.description));
    app.insert_resource(trial).insert_resource(fails_the_trial);
    app.add_systems(First, settle_in.run_if(|frames: Res<FrameCount>| frames.0 == PROVEN_FRAME));
    app.add_systems(Update, (set_icon, fit_small_screen).run_if(on_message::<WindowCreated>));
    app.add_systems(PreUpdate, exit_if_interrupted);
    app.add_observer(clipboard::on_command);
    Ok(app)
}

/// Once the window is known to work, this arranges for the board to be saved however the game ends.
fn settle_in(world: &mut World) {
    world.remove_resource::<GraphicsTrial>().into_iter().for_each(GraphicsTrial::end);
    world.insert_resource(RenderErrorHandler::default());

    let rescue = world.resource::<Store>().rescue.clone();
    let ours = rescue.clone();
    platform::before_ending(move || rescue.save_now());
    let listening = catch_interrupts(move || {
        platform::wake();
        platform::unless_answered(UNANSWERED, || ours.save_now());
    });
    listening.unwrap_or_else(|error| warn!("{error:#}"));
}

/// `NonSendMarker` keeps this system on the main thread, which owns the windows.
fn set_icon(_: NonSendMarker) {
    let picture = image::load_from_memory(include_bytes!("../../../assets/icon.png")).ok();
    let icon = picture.and_then(|picture| {
        Icon::from_rgba(picture.to_rgba8().into_raw(), picture.width(), picture.height()).ok()
    });
    WINIT_WINDOWS.with_borrow(|all| {
        all.windows.values().for_each(|window| window.set_window_icon(icon.clone()));
    });
}

/// Maximises a window that barely fits the screen, since its timeline would be under the task bar.
fn fit_small_screen(_: NonSendMarker) {
    WINIT_WINDOWS.with_borrow(|all| {
        for window in all.windows.values() {
            let (size, screen) =
                (window.inner_size(), window.current_monitor().map(|it| it.size()));
            if screen.is_some_and(|screen| {
                size.width > screen.width || 8 * size.height > 7 * screen.height
            }) {
                window.set_maximized(true);
            }
        }
    });
}

fn exit_if_interrupted(mut exit: ResMut<Exit>) {
    if is_interrupted() {
        platform::answer_interrupt();
        exit.request(AppExit::from_code(INTERRUPTED_STATUS));
    }
}
