//! The commands that move the camera, and their keys.

use bevy::{
    input::keyboard::Key,
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, WindowMode},
};
use lifelapse_core::{Cell, CellRect, commentary::Sight};
use lifelapse_film::Viewpoint;

use super::{
    BoardView, Following, PointedAt,
    camera::FIRST_CELL_WIDTH,
    framing::{CameraControl, Fit},
};
use crate::{
    board::{GridResized, Leaving, LiveBoard},
    command::{AddBindings, Group, Perform, Shortcut::*, bind, handled_by},
    toasts::Toasts,
};

/// A single cell cannot be picked out if it is narrower than this many logical pixels.
const NARROWEST_TO_FIND: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<GridResized>, mut commands: Commands| {
        commands.perform(ViewCommand::Fit)
    });
    app.add_observer(zoom_back_in);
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
    /// Keep the cells where they are, because the player is working on them.
    HoldStill,
    /// Fit these cells in the board's rectangle, with some room around them.
    Frame(CellRect),
    /// Fill the board's rectangle with these cells.
    Show(CellRect),
    /// Pan just far enough to have this cell in view.
    Reveal(Cell),
    /// Put this cell in the middle, and zoom in if it would be too small to find.
    CentreOn(Cell),
    /// Make cells at least this wide, and keep a following camera from zooming until `ReleaseZoom`.
    ZoomInTo(f32),
    ReleaseZoom,
    /// Go back to a [`BoardView::resting`] viewpoint.
    LookAt(Viewpoint),
    /// Show a sight of the board's commentary in the middle of the board's rectangle.
    Aim(Sight),
}

handled_by!(ViewCommand, on_command);

fn on_command(
    In(command): In<ViewCommand>,
    mut camera: CameraControl,
    (mut following, pointed): (ResMut<Following>, Res<PointedAt>),
    mut toasts: ResMut<Toasts>,
) {
    match command {
        ViewCommand::ZoomIn => camera.zoom_about(&pointed, 2.0),
        ViewCommand::ZoomOut => camera.zoom_about(&pointed, 0.5),
        ViewCommand::Pinch { from, to, factor } => camera.pinch(from, to, factor),
        ViewCommand::Fit => camera.fit_board(),
        ViewCommand::ToggleFollow if following.is_on => following.restart(false),
        ViewCommand::ToggleFollow => {
            following.restart(true);
            toasts.inform("The view follows the pattern until you pan, zoom or draw.");
        }
        ViewCommand::Follow => following.restart(true),
        ViewCommand::HoldStill => {
            following.is_on = false;
            camera.release_subject();
        }
        ViewCommand::Frame(cells) => camera.fit(Fit::usual(cells)),
        ViewCommand::Show(cells) => camera.fit(Fit::tight(cells)),
        ViewCommand::Reveal(cell) => camera.reveal(cell),
        ViewCommand::CentreOn(cell) => {
            let scale = Some(camera.pose().2).filter(|&scale| scale <= 1.0 / NARROWEST_TO_FIND);
            let scale = scale.unwrap_or(1.0 / FIRST_CELL_WIDTH);
            camera.centre_on(CellRect::spanning(cell, cell), scale);
        }
        ViewCommand::ZoomInTo(cell_width) => camera.zoom_in_to(cell_width, &mut following),
        ViewCommand::ReleaseZoom => {
            following.keeps_zoom = false;
            camera.bring_scene_back();
        }
        ViewCommand::LookAt(viewpoint) => camera.look_at(viewpoint),
        ViewCommand::Aim(sight) => {
            following.is_on = false;
            camera.aim(sight)
        }
    }
}

/// A tour, a large pattern or a photo may leave the camera too far out to see a new board's cells.
fn zoom_back_in(
    leaving: On<Leaving>,
    (board, view): (Res<LiveBoard>, Res<BoardView>),
    mut commands: Commands,
) {
    let has_own_view = board.about().name.is_some() || !board.commentary().stops.is_empty();
    if *leaving == Leaving::ForNewBoard && has_own_view && view.cell_width() < NARROWEST_TO_FIND {
        commands.perform(ViewCommand::CentreOn(view.visible().centre()));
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
