//! The game's surroundings on the desktop: the display, the terminal and the clipboard.

use anyhow::Result;
use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    diagnostic::FrameCount,
    ecs::system::NonSendMarker,
    log::{BoxedFmtLayer, LogPlugin, tracing_subscriber::fmt},
    prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
    window::{WindowCreated, WindowResizeConstraints},
    winit::{EventLoopProxyWrapper, WINIT_WINDOWS, WinitUserEvent},
};
use bevy_egui::EguiClipboard;
use winit::window::Icon;

use super::graphics;
use crate::{
    command::{ClipboardCommand, FileCommand},
    exit::Exit,
    platform::{INTERRUPTED_STATUS, catch_interrupts, is_interrupted},
};

pub fn adapt_window(window: Window) -> Window {
    let resize_constraints =
        WindowResizeConstraints { min_width: 360.0, min_height: 300.0, ..default() };
    Window { resize_constraints, ..window }
}

pub fn adapt_plugins(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    plugins
        .set(LogPlugin { filter: "error,lifelapse=info".into(), fmt_layer: plain_log, ..default() })
        // It shows each frame one frame late, and takes a core from the engine.
        .disable::<PipelinedRenderingPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>()
}

/// Lines that read well in a terminal or a file: no colours, times or module names.
fn plain_log(_: &mut App) -> Option<BoxedFmtLayer> {
    let layer = fmt::layer().with_ansi(false).without_time().with_target(false);
    Some(Box::new(layer.with_writer(std::io::stderr)))
}

/// The app that `build` makes, connected to its surroundings, if those can show a window.
pub fn host(build: impl FnOnce() -> App) -> Result<App> {
    graphics::check_graphics()?;
    let mut end_guard = Some(graphics::guard_start_up());
    let mut app = build();
    // By its second frame, Bevy has shown its first.
    let has_drawn = |frames: Res<FrameCount>| frames.0 == 1;
    app.add_systems(First, (move || end_guard.take().map_or((), |end| end())).run_if(has_drawn));
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
    app.add_systems(PreUpdate, exit_if_interrupted);
    app.add_observer(use_clipboard);

    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    catch_interrupts(move || {
        // Fails only once the loop has ended anyway.
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    })?;
    Ok(app)
}

/// The marker keeps this on the thread that has the windows.
fn set_icon(_: NonSendMarker) {
    let picture = image::load_from_memory(include_bytes!("../../assets/icon.png")).ok();
    let icon = picture.and_then(|picture| {
        Icon::from_rgba(picture.to_rgba8().into_raw(), picture.width(), picture.height()).ok()
    });
    WINIT_WINDOWS.with_borrow(|all| {
        all.windows.values().for_each(|window| window.set_window_icon(icon.clone()));
    });
}

fn exit_if_interrupted(mut exit: ResMut<Exit>) {
    if is_interrupted() {
        exit.request(AppExit::from_code(INTERRUPTED_STATUS));
    }
}

fn use_clipboard(
    command: On<ClipboardCommand>,
    mut clipboard: ResMut<EguiClipboard>,
    mut commands: Commands,
) {
    match &*command {
        ClipboardCommand::SetText(text) => clipboard.set_text(text),
        ClipboardCommand::Paste => {
            commands.trigger(FileCommand::ReadPasted(clipboard.get_text().unwrap_or_default()))
        }
    }
}
