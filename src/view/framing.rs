//! Fitting the pattern in the window, once or as it moves.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*, window::PrimaryWindow};
use lifelapse_core::{Cell, CellRect, Lattice, Moment};
use lifelapse_film::Viewpoint;

use super::camera::{
    BoardCamera, BoardView, FIRST_CELL_WIDTH, NARROWEST_CELL, Origin, SubjectOffset, scale_of,
    translation_of, update_view,
};
use crate::{
    board::{LiveBoard, MAX_BOARD_SIDE, RunStarted},
    command::{EditCommand, ViewCommand},
    platform::Instant,
    schedule::Stage,
    toasts::Toasts,
};

/// In logical pixels: the widest that fitting makes a cell, and what it keeps clear for the panels.
const WIDEST_FIT: f32 = 20.0;
const MARGIN: Vec2 = Vec2::new(64.0, 92.0);

/// The same for a puzzle, whose cells must be easy to tap. In an upright window its panel is
/// above it, and the bar for placing a part is below.
const WIDEST_IN_A_PUZZLE: f32 = 48.0;
const ABOVE_AND_BELOW_A_PUZZLE: [f32; 2] = [250.0, 172.0];

/// A following camera closes about two thirds of the distance in this many seconds.
const EASING: f64 = 0.35;

/// It zooms in only once the pattern has shrunk by this factor, and so does not breathe with it.
const SLACK: f64 = 1.6;

/// Finding the main body gets a twentieth of the time.
const REST_PER_SEARCH: u32 = 20;

pub fn plugin(app: &mut App) {
    app.init_resource::<Following>().init_resource::<Cover>().add_observer(on_command);
    app.add_observer(stop_following_on_press);
    app.add_observer(
        |_: On<RunStarted>,
         mut following: ResMut<Following>,
         mut subject_offset: ResMut<SubjectOffset>| {
            (following.is_on, subject_offset.0) = (false, 0.0)
        },
    );
    app.add_systems(
        Update,
        ((follow, refit_puzzle).before(update_view), note_position.after(update_view))
            .in_set(Stage::View),
    );
}

#[derive(Resource, Default)]
pub struct Following {
    is_on: bool,
    /// While the next step is explained, cells must stay large enough for their numbers.
    keeps_zoom: bool,
    /// Where the camera was at the end of the last frame. If it is elsewhere, the player moved it.
    position: Option<Viewpoint>,
    /// The main body, the moment that it was found for, and when to look again.
    body: Option<(CellRect, Moment, Instant)>,
}

impl Following {
    pub fn is_on(&self) -> bool {
        self.is_on
    }
}

/// How much of the window's right side is covered, in logical pixels.
#[derive(Resource, Default)]
struct Cover(f32);

#[derive(SystemParam)]
struct CameraControl<'w, 's> {
    camera: BoardCamera<'w, 's>,
    window: Single<'w, 's, &'static Window, With<PrimaryWindow>>,
    origin: ResMut<'w, Origin>,
    subject_offset: ResMut<'w, SubjectOffset>,
    cover: ResMut<'w, Cover>,
    board: Res<'w, LiveBoard>,
}

impl CameraControl<'_, '_> {
    /// The room for a pattern, and how far its middle is to the left of the window's, in logical pixels.
    fn room(&self) -> (Vec2, f32) {
        let size = self.window.size();
        let size = size - Vec2::X * if size.x > 2.0 * self.cover.0 { self.cover.0 } else { 0.0 };
        ((size - 2.0 * MARGIN).max(size / 2.0).max(Vec2::ONE), (self.window.width() - size.x) / 2.0)
    }

    fn lattice(&self) -> Lattice {
        self.board.universe().rule().lattice()
    }

    /// The width and height of `rect` as it is drawn, in cell widths.
    fn extent(&self, rect: CellRect) -> DVec2 {
        self.lattice().extent([rect.width() as f64, rect.height() as f64]).into()
    }

    /// The camera's position and scale.
    fn pose(&mut self) -> (Cell, Vec3, f32) {
        (self.origin.0, self.camera.0.translation, *scale_of(&mut self.camera.1))
    }

    fn fit(&mut self, target: Option<CellRect>) {
        let widest = if target.is_some() { WIDEST_FIT } else { FIRST_CELL_WIDTH };
        let target = target.unwrap_or(CellRect::around(Cell::default(), 0, 0));
        self.centre_on(target, self.scale_for(target, self.room().0, widest));
    }

    fn scale_for(&self, target: CellRect, room: Vec2, widest: f32) -> f32 {
        let cells = self.extent(target).as_vec2();
        let cell_width = (room / cells).min_element().clamp(NARROWEST_CELL, widest);
        // Whole physical pixels are sharpest, and worth a looser fit.
        let physical = cell_width * self.window.scale_factor();
        self.window.scale_factor() / if physical >= 2.0 { physical.floor() } else { physical }
    }

    fn fit_puzzle(&mut self, scene: CellRect) {
        let (size, [above, below]) = (self.window.size(), ABOVE_AND_BELOW_A_PUZZLE);
        let (room, lower) = match size.x < size.y {
            true => {
                ((size - Vec2::new(20.0, above + below)).max(size / 4.0), (above - below) / 2.0)
            }
            false => (self.room().0, 0.0),
        };
        let scale = self.scale_for(scene, room, WIDEST_IN_A_PUZZLE);
        self.centre_on(scene, scale);
        self.camera.0.translation.y += (lower * scale).round();
    }

    fn centre_on(&mut self, target: CellRect, scale: f32) {
        let cells_offset = (self.room().1 * scale).round();
        *scale_of(&mut self.camera.1) = scale;
        self.subject_offset.0 = cells_offset / scale;
        self.origin.0 = target.centre().offset(cells_offset as i64, 0);
        let middle = [target.width(), target.height()].map(|side| (side % 2) as f64 / 2.0);
        self.camera.0.translation = translation_of(middle, self.lattice());
    }

    /// Zooms about the point that the pattern was put at.
    fn zoom_to(&mut self, scale: f32) {
        let old = std::mem::replace(scale_of(&mut self.camera.1), scale);
        self.camera.0.translation.x += self.subject_offset.0 * (scale - old);
    }
}

fn on_command(
    command: On<ViewCommand>,
    mut camera: CameraControl,
    (board, view): (Res<LiveBoard>, Res<BoardView>),
    mut following: ResMut<Following>,
    mut toasts: ResMut<Toasts>,
) {
    match *command {
        ViewCommand::LookAt(_) => camera.subject_offset.0 = 0.0,
        ViewCommand::Fit if let Some(limits) = &board.limits => camera.fit_puzzle(limits.scene),
        ViewCommand::Fit => {
            let (grid, before) = (board.universe().rule().grid(), camera.pose());
            if grid.size().iter().all(|side| (1..=MAX_BOARD_SIDE).contains(side)) {
                return camera.fit(Some(grid.rect()));
            }
            let cells = board.universe().snapshot();
            camera.fit(cells.main_body());
            if camera.pose() == before {
                camera.fit(cells.bounds());
            }
        }
        ViewCommand::Frame(cells) => camera.fit(Some(cells)),
        ViewCommand::ZoomInTo(cell_width) => {
            (following.keeps_zoom, following.position) = (true, None);
            if camera.pose().2 > 1.0 / cell_width {
                // A pattern that is all in view is what is being looked at, wherever it is.
                let is_subject = |body: &CellRect| {
                    following.is_on || view.visible().intersection(*body) == Some(*body)
                };
                match board.universe().snapshot().main_body().filter(is_subject) {
                    Some(body) => camera.centre_on(body, 1.0 / cell_width),
                    None => camera.zoom_to(1.0 / cell_width),
                }
            }
        }
        ViewCommand::ReleaseZoom => following.keeps_zoom = false,
        ViewCommand::SetCover(width) => camera.cover.0 = width,
        ViewCommand::Follow => *following = Following { is_on: true, ..default() },
        ViewCommand::ToggleFollow => {
            *following = Following { is_on: !following.is_on, ..default() };
            if following.is_on {
                toasts.inform("Following the pattern, until you pan, zoom or draw.");
            }
        }
        _ => {}
    }
}

/// The cells must stay where they are under the pointer.
fn stop_following_on_press(command: On<EditCommand>, mut following: ResMut<Following>) {
    following.is_on &= !matches!(*command, EditCommand::Press { .. });
}

/// Its panel moves when a phone is turned.
fn refit_puzzle(mut camera: CameraControl, board: Res<LiveBoard>, mut was_upright: Local<bool>) {
    let is_upright = camera.window.width() < camera.window.height();
    if std::mem::replace(&mut *was_upright, is_upright) != is_upright
        && let Some(limits) = &board.limits
    {
        camera.fit_puzzle(limits.scene);
    }
}

fn note_position(mut following: ResMut<Following>, view: Res<BoardView>) {
    following.position = Some(view.viewpoint);
}

fn follow(
    mut camera: CameraControl,
    mut following: ResMut<Following>,
    board: Res<LiveBoard>,
    time: Res<Time<Real>>,
) {
    let (origin, translation, scale) = camera.pose();
    let offset = [translation.x, -translation.y];
    let here = Viewpoint { cell: [origin.x, origin.y], offset, cell_width: 1.0 / f64::from(scale) };
    let has_moved = following.position.is_some_and(|position| position != here);
    following.is_on &= !has_moved;
    // With the whole window to see, the player frames the pattern for themselves.
    if has_moved && camera.room().1 == 0.0 {
        camera.subject_offset.0 = 0.0;
    }
    if !following.is_on || board.is_seeking() {
        return;
    }
    if following
        .body
        .is_none_or(|(_, moment, due)| moment != board.moment() && Instant::now() >= due)
    {
        let (started, body) = (Instant::now(), board.universe().snapshot().main_body());
        // Less than this is nothing in a frame.
        let rest = (started.elapsed().saturating_sub(Duration::from_micros(500))) * REST_PER_SEARCH;
        following.body = body.map(|body| (body, board.moment(), started + rest));
    }
    let Some((body, ..)) = following.body else { return };

    // In cell widths, with y downward.
    let ((room, subject_offset), scale) = (camera.room(), f64::from(scale));
    let (size, lattice) = (camera.extent(body), camera.lattice());
    let middle = lattice.to_plane([
        body.left.saturating_sub(origin.x) as f64 + body.width() as f64 / 2.0,
        body.top.saturating_sub(origin.y) as f64 + body.height() as f64 / 2.0,
    ]);
    let mut away = DVec2::from(middle) + DVec2::X * f64::from(subject_offset) * scale
        - Vec2::from(offset).as_dvec2();

    let needed = (size / room.as_dvec2()).max_element().max(1.0 / f64::from(WIDEST_FIT) / 1.2);
    let wanted = scale.clamp(needed * 1.2, needed * 1.2 * SLACK);
    let share = 1.0 - (-time.delta_secs_f64().min(0.1) / EASING).exp();
    let eased = (scale * (wanted / scale).powf(share)).max(needed);
    let new_scale = if following.keeps_zoom { scale } else { eased };
    // However fast the pattern is, it stays in the window.
    let leeway = ((room.as_dvec2() * new_scale - size) / 2.0).max(DVec2::ZERO);
    away -= (away * (1.0 - share)).clamp(-leeway, leeway);

    // It comes to rest, so that the window can sleep.
    if away.length() > 0.02 * scale || (new_scale / scale - 1.0).abs() > 1e-4 {
        camera.subject_offset.0 += (subject_offset - camera.subject_offset.0) * share as f32;
        let middle = lattice.to_cells((away + Vec2::from(offset).as_dvec2()).into());
        camera.origin.0 = origin.offset(middle[0] as i64, middle[1] as i64);
        camera.camera.0.translation = translation_of(middle.map(f64::fract), lattice);
        *scale_of(&mut camera.camera.1) = (new_scale as f32).min(1.0 / NARROWEST_CELL);
    }
}
