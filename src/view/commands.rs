//! The commands that move the camera, and their keys.

use bevy::{
    input::keyboard::Key,
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, WindowMode},
};
use lifelapse_core::CellRect;
use lifelapse_film::Viewpoint;

use super::{Following, framing::CameraControl};
use crate::{
    board::GridResized,
    command::{AddBindings, Group, Perform, Shortcut::*, bind, handled_by},
    toasts::Toasts,
};

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<GridResized>, mut commands: Commands| {
        commands.perform(ViewCommand::Fit)
    });
    let keys = [
        bind(ViewCommand::ZoomIn, &[Symbol(']')], "Zoom in").repeating(),
        bind(ViewCommand::ZoomOut, &[Symbol('[')], "Zoom out").repeating(),
        bind(ViewCommand::Fit, &[Letter('f')], "Fit the pattern; again, with all that escapes"),
        bind(ViewCommand::ToggleFollow, &[Shift(&Letter('f'))], "Keep following the pattern"),
        bind(ToggleFullScreen, &[Named(Key::F11), Ctrl('f')], "Full screen"),
    ];
    app.add_bindings(Group::Looking, keys);
}

/// The lengths and points in these commands are in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewCommand {
    ZoomIn,
    ZoomOut,
    /// Take what is at one point of the window to another, and magnify about that point.
    Pinch {
        from: Vec2,
        to: Vec2,
        factor: f32,
    },
    Fit,
    ToggleFollow,
    Follow,
    StopFollowing,
    Frame(CellRect),
    /// Fit these cells with no margin, however wide that makes each of them.
    Show(CellRect),
    /// Make cells at least this wide, and keep a following camera from zooming until `ReleaseZoom`.
    ZoomInTo(f32),
    ReleaseZoom,
    LookAt(Viewpoint),
    /// A panel covers this much of the window's right side, so patterns should be framed beside it.
    SetCover(f32),
}

handled_by!(ViewCommand, on_command);

fn on_command(
    In(command): In<ViewCommand>,
    mut camera: CameraControl,
    mut following: ResMut<Following>,
    mut toasts: ResMut<Toasts>,
) {
    match command {
        ViewCommand::ZoomIn => camera.zoom_about_pointer(2.0),
        ViewCommand::ZoomOut => camera.zoom_about_pointer(0.5),
        ViewCommand::Pinch { from, to, factor } => camera.pinch(from, to, factor),
        ViewCommand::Fit => camera.fit_board(),
        ViewCommand::ToggleFollow if following.is_on => following.restart(false),
        ViewCommand::ToggleFollow => {
            following.restart(true);
            toasts.inform("Following the pattern, until you pan, zoom or draw.");
        }
        ViewCommand::Follow => following.restart(true),
        ViewCommand::StopFollowing => following.is_on = false,
        ViewCommand::Frame(cells) => camera.fit(Some(cells)),
        ViewCommand::Show(cells) => camera.show(cells),
        ViewCommand::ZoomInTo(cell_width) => camera.zoom_in_to(cell_width, &mut following),
        ViewCommand::ReleaseZoom => following.keeps_zoom = false,
        ViewCommand::LookAt(viewpoint) => camera.look_at(viewpoint),
        ViewCommand::SetCover(width) => camera.set_cover(width),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ToggleFullScreen;

handled_by!(ToggleFullScreen, toggle_full_screen);

fn toggle_full_screen(
    _: In<ToggleFullScreen>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    window.mode = match window.mode {
        WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        _ => WindowMode::Windowed,
    };
}
