//! Fitting the pattern in the window, once or as it moves.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*, window::PrimaryWindow};
use lifelapse_core::{Cell, CellRect, Lattice, Moment};
use lifelapse_film::Viewpoint;

use super::{
    BoardView,
    camera::{
        BoardCamera, FIRST_CELL_WIDTH, NARROWEST_CELL, Origin, SubjectOffset, scale_of,
        translation_of, update_view, viewpoint_of, within_zoom_limits,
    },
};
use crate::{
    board::{LiveBoard, MAX_BOARD_SIDE, OtherRunShown},
    platform::Instant,
    schedule::Stage,
};

/// The widest that fitting makes a cell, and the margin that it keeps clear for the panels, in
/// logical pixels.
const WIDEST_FIT: f32 = 20.0;
const MARGIN: Vec2 = Vec2::new(64.0, 92.0);

/// The widest cell and the margins for a board's scene, whose cells must be easy to tap. In an
/// upright window the mode's panel is above the scene, and the bar for placing a part is below it.
const WIDEST_IN_A_SCENE: f32 = 48.0;
const ABOVE_AND_BELOW_A_SCENE: [f32; 2] = [250.0, 172.0];

/// A following camera closes about two thirds of the distance in this many seconds.
const EASING: f64 = 0.35;

/// A following camera zooms in only once the pattern has shrunk by this factor, so that it does not
/// pulse with an oscillator.
const SLACK: f64 = 1.6;

/// A search for the main body is followed by a rest, so that searching takes a twentieth of the
/// time.
const REST_PER_SEARCH: u32 = 20;

pub fn plugin(app: &mut App) {
    app.init_resource::<Following>().init_resource::<Cover>().add_observer(stop_following);
    let systems = ((follow, refit_scene).before(update_view), note_position.after(update_view));
    app.add_systems(Update, systems.in_set(Stage::View));
}

#[derive(Resource, Default)]
pub struct Following {
    pub(super) is_on: bool,
    /// While the next step is explained, cells must stay large enough for their numbers.
    pub(super) keeps_zoom: bool,
    /// Where the camera was at the end of the last frame. If it is elsewhere, the player moved it.
    position: Option<Viewpoint>,
    /// The main body, the moment that it was found for, and when to look again.
    body: Option<(CellRect, Moment, Instant)>,
}

impl Following {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub(super) fn restart(&mut self, is_on: bool) {
        *self = Self { is_on, ..default() };
    }
}

/// How much of the window's right side is covered, in logical pixels.
#[derive(Resource, Default)]
pub(super) struct Cover(f32);

#[derive(SystemParam)]
pub(super) struct CameraControl<'w, 's> {
    camera: BoardCamera<'w, 's>,
    window: Single<'w, 's, &'static Window, With<PrimaryWindow>>,
    origin: ResMut<'w, Origin>,
    subject_offset: ResMut<'w, SubjectOffset>,
    cover: ResMut<'w, Cover>,
    board: Res<'w, LiveBoard>,
    view: Res<'w, BoardView>,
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

    pub(super) fn fit(&mut self, target: Option<CellRect>) {
        let widest = if target.is_some() { WIDEST_FIT } else { FIRST_CELL_WIDTH };
        let target = target.unwrap_or(CellRect::around(Cell::default(), 0, 0));
        self.centre_on(target, self.scale_for(target, self.room().0, widest));
    }

    pub(super) fn show(&mut self, target: CellRect) {
        let scale = self.scale_for(target, self.window.size(), f32::INFINITY);
        self.centre_on(target, within_zoom_limits(scale));
    }

    fn scale_for(&self, target: CellRect, room: Vec2, widest: f32) -> f32 {
        let cells = self.extent(target).as_vec2();
        let cell_width = (room / cells).min_element().clamp(NARROWEST_CELL, widest);
        // A cell's width is rounded down to whole physical pixels, since sharpness is worth a
        // looser fit.
        let physical = cell_width * self.window.scale_factor();
        self.window.scale_factor() / if physical >= 2.0 { physical.floor() } else { physical }
    }

    fn fit_scene(&mut self, scene: CellRect) {
        let (size, [above, below]) = (self.window.size(), ABOVE_AND_BELOW_A_SCENE);
        let (room, lower) = match size.x < size.y {
            true => {
                ((size - Vec2::new(20.0, above + below)).max(size / 4.0), (above - below) / 2.0)
            }
            false => (self.room().0, 0.0),
        };
        let scale = self.scale_for(scene, room, WIDEST_IN_A_SCENE);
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

    /// Frames the scene or a small bounded grid. Otherwise it frames the main body of the pattern, or
    /// everything if the main body is framed already.
    pub(super) fn fit_board(&mut self) {
        let (grid, before) = (self.board.universe().rule().grid(), self.pose());
        if let Some(scene) = self.board.scene {
            self.fit_scene(scene);
        } else if grid.size().iter().all(|side| (1..=MAX_BOARD_SIDE).contains(side)) {
            self.fit(Some(grid.rect()));
        } else {
            let cells = self.board.universe().snapshot();
            self.fit(cells.main_body());
            if self.pose() == before {
                self.fit(cells.bounds());
            }
        }
    }

    pub(super) fn set_cover(&mut self, width: f32) {
        self.cover.0 = width;
    }

    pub(super) fn zoom_in_to(&mut self, cell_width: f32, following: &mut Following) {
        following.keeps_zoom = true;
        following.position = None;
        if self.pose().2 > 1.0 / cell_width {
            // A pattern that is all in view is what is being looked at, wherever it is.
            let is_subject = |body: &CellRect| {
                following.is_on || self.view.visible().intersection(*body) == Some(*body)
            };
            match self.board.universe().snapshot().main_body().filter(is_subject) {
                Some(body) => self.centre_on(body, 1.0 / cell_width),
                None => self.zoom_to(1.0 / cell_width),
            }
        }
    }

    pub(super) fn look_at(&mut self, Viewpoint { cell: [x, y], offset, cell_width }: Viewpoint) {
        self.subject_offset.0 = 0.0;
        // A viewpoint may come from a damaged file. On hexagons, a row's slant adds half a cell to the offset.
        if offset.iter().all(|cells| cells.abs() <= 1.5) && cell_width > 0.0 {
            *scale_of(&mut self.camera.1) = within_zoom_limits(cell_width.recip() as f32);
            self.origin.0 = Cell::new(x, y);
            self.camera.0.translation = Vec3::new(offset[0], -offset[1], 0.0);
        }
    }

    pub(super) fn zoom_about_pointer(&mut self, factor: f32) {
        let pointer = self.window.cursor_position().unwrap_or(self.window.size() / 2.0);
        self.pinch(pointer, pointer, factor);
    }

    pub(super) fn pinch(&mut self, from: Vec2, to: Vec2, factor: f32) {
        let middle = self.window.size() / 2.0;
        let from_middle = |point: Vec2| ((point - middle) * Vec2::new(1.0, -1.0)).extend(0.0);
        let old = self.pose().2;
        let new = within_zoom_limits(old / factor);
        self.camera.0.translation += from_middle(from) * old - from_middle(to) * new;
        *scale_of(&mut self.camera.1) = new;
    }

    /// Zooms about the point that the pattern was put at.
    fn zoom_to(&mut self, scale: f32) {
        let old = std::mem::replace(scale_of(&mut self.camera.1), scale);
        self.camera.0.translation.x += self.subject_offset.0 * (scale - old);
    }
}

fn stop_following(
    _: On<OtherRunShown>,
    mut following: ResMut<Following>,
    mut subject_offset: ResMut<SubjectOffset>,
) {
    following.is_on = false;
    subject_offset.0 = 0.0;
}

/// A mode's panel moves when a phone is turned, so the scene beside it must be fitted again.
fn refit_scene(mut camera: CameraControl, board: Res<LiveBoard>, mut was_upright: Local<bool>) {
    let is_upright = camera.window.width() < camera.window.height();
    if std::mem::replace(&mut *was_upright, is_upright) != is_upright
        && let Some(scene) = board.scene
    {
        camera.fit_scene(scene);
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
    let here = viewpoint_of(origin, translation, scale);
    let offset = Vec2::from(here.offset).as_dvec2();
    let has_moved = following.position.is_some_and(|position| position != here);
    following.is_on &= !has_moved;
    // If the player moves the camera while no panel covers the window, films are centred on the
    // window again.
    if has_moved && camera.room().1 == 0.0 {
        camera.subject_offset.0 = 0.0;
    }
    if !following.is_on || board.is_seeking() {
        return;
    }
    let is_stale = |(_, moment, due)| moment != board.moment() && Instant::now() >= due;
    if following.body.is_none_or(is_stale) {
        let (started, body) = (Instant::now(), board.universe().snapshot().main_body());
        // A search of under half a millisecond needs no rest, since it is negligible in a frame.
        let rest = (started.elapsed().saturating_sub(Duration::from_micros(500))) * REST_PER_SEARCH;
        following.body = body.map(|body| (body, board.moment(), started + rest));
    }
    let Some((body, ..)) = following.body else { return };

    // The lengths below are in cell widths, with y downward.
    let ((room, subject_offset), scale) = (camera.room(), f64::from(scale));
    let (size, lattice) = (camera.extent(body), camera.lattice());
    let middle = lattice.to_plane([
        body.left.saturating_sub(origin.x) as f64 + body.width() as f64 / 2.0,
        body.top.saturating_sub(origin.y) as f64 + body.height() as f64 / 2.0,
    ]);
    let mut away = DVec2::from(middle) + DVec2::X * f64::from(subject_offset) * scale - offset;

    let needed = (size / room.as_dvec2()).max_element().max(1.0 / f64::from(WIDEST_FIT) / 1.2);
    let wanted = scale.clamp(needed * 1.2, needed * 1.2 * SLACK);
    let share = 1.0 - (-time.delta_secs_f64().min(0.1) / EASING).exp();
    let eased = (scale * (wanted / scale).powf(share)).max(needed);
    let new_scale = if following.keeps_zoom { scale } else { eased };
    // However fast the pattern is, it stays in the window.
    let leeway = ((room.as_dvec2() * new_scale - size) / 2.0).max(DVec2::ZERO);
    away -= (away * (1.0 - share)).clamp(-leeway, leeway);

    // Tiny moves are skipped, so that the camera comes to rest and the window can sleep.
    if away.length() > 0.02 * scale || (new_scale / scale - 1.0).abs() > 1e-4 {
        camera.subject_offset.0 += (subject_offset - camera.subject_offset.0) * share as f32;
        let middle = lattice.to_cells((away + offset).into());
        camera.origin.0 = origin.offset(middle[0] as i64, middle[1] as i64);
        camera.camera.0.translation = translation_of(middle.map(f64::fract), lattice);
        *scale_of(&mut camera.camera.1) = (new_scale as f32).min(1.0 / NARROWEST_CELL);
    }
}
