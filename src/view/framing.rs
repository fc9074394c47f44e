//! Fitting cells in the board's rectangle, and keeping them there when that rectangle changes.

use std::mem;

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*, window::PrimaryWindow};
use lifelapse_core::{Cell, CellRect, Lattice, commentary::Sight};
use lifelapse_film::Viewpoint;

use super::{
    BoardArea, BoardView, Following, PointedAt,
    camera::{
        BoardCamera, FIRST_CELL_WIDTH, Filming, NARROWEST_CELL, Origin, WIDEST_CELL, scale_of,
        translation_of, update_view, viewpoint_of, within_zoom_limits,
    },
};
use crate::{
    board::{LiveBoard, MAX_BOARD_SIDE, OtherRunShown},
    schedule::Stage,
};

/// For this many frames after a fit, the panels may still be opening and closing for the same
/// command, so the fit is made again whenever the board's rectangle changes.
const SETTLING_FRAMES: u8 = 3;

/// A scene whose cells are this many logical pixels wide is not zoomed in on, since it would no
/// longer fit.
const WIDE_ENOUGH_IN_A_SCENE: f32 = 16.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Subject>().add_observer(forget_subject);
    let systems = (keep_framed.before(update_view), note_position.after(update_view));
    app.add_systems(Update, systems.in_set(Stage::View));
}

/// Cells to frame, and how to frame them.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    cells: CellRect,
    /// The room to leave on each side, as a share of the shorter side of the board's rectangle.
    margin: f32,
    /// The widest that a cell may become, in logical pixels.
    widest: f32,
}

impl Fit {
    pub const MARGIN: f32 = 0.06;
    pub const WIDEST: f32 = 20.0;

    pub fn usual(cells: CellRect) -> Self {
        Self { cells, margin: Self::MARGIN, widest: Self::WIDEST }
    }

    pub fn tight(cells: CellRect) -> Self {
        Self { cells, margin: 0.0, widest: WIDEST_CELL }
    }

    /// A scene has its own margin of cells, and those must be easy to tap.
    fn scene(cells: CellRect) -> Self {
        Self { cells, margin: 0.01, widest: 56.0 }
    }

    fn of_any(cells: Option<CellRect>) -> Self {
        let origin = Self::usual(CellRect::around(Cell::default(), 0, 0));
        cells.map_or(Self { widest: FIRST_CELL_WIDTH, ..origin }, Self::usual)
    }
}

#[derive(Clone, Copy)]
enum Target {
    Cells(Fit),
    Sight(Sight),
}

/// What was last framed, until the player moves the camera or draws.
#[derive(Resource, Default)]
pub(super) struct Subject {
    target: Option<Target>,
    settling_frames: u8,
    /// Where the camera was at the end of the last frame, unless it has been fitted since.
    position: Option<Viewpoint>,
}

#[derive(SystemParam)]
pub(super) struct CameraControl<'w, 's> {
    pub camera: BoardCamera<'w, 's>,
    window: Single<'w, 's, &'static Window, With<PrimaryWindow>>,
    pub origin: ResMut<'w, Origin>,
    pub filming: ResMut<'w, Filming>,
    subject: ResMut<'w, Subject>,
    area: Res<'w, BoardArea>,
    board: Res<'w, LiveBoard>,
    view: Res<'w, BoardView>,
}

impl CameraControl<'_, '_> {
    /// The size of the board's rectangle inside a `margin`, as [`Fit`] gives one.
    pub fn room(&self, margin: f32) -> Vec2 {
        let size = self.area.within(self.window.size()).size();
        size - 2.0 * margin * size.min_element()
    }

    /// How far the middle of the board's rectangle is from the window's, in logical pixels.
    pub fn area_offset(&self) -> Vec2 {
        self.area.within(self.window.size()).center() - self.window.size() / 2.0
    }

    pub fn lattice(&self) -> Lattice {
        self.board.universe().rule().lattice()
    }

    /// The width and height of `rect` as it is drawn, in cell widths.
    pub fn extent(&self, rect: CellRect) -> DVec2 {
        self.lattice().extent([rect.width() as f64, rect.height() as f64]).into()
    }

    /// The camera's position and scale.
    pub fn pose(&mut self) -> (Cell, Vec3, f32) {
        (self.origin.0, self.camera.0.translation, *scale_of(&mut self.camera.1))
    }

    pub fn fit(&mut self, fit: Fit) {
        let cells = self.extent(fit.cells).as_vec2();
        let cell_width =
            (self.room(fit.margin) / cells).min_element().clamp(NARROWEST_CELL, fit.widest);
        // A cell's width is rounded down to whole physical pixels, since sharpness is worth a
        // looser fit.
        let physical = cell_width * self.window.scale_factor();
        let physical = if physical >= 2.0 { physical.floor() } else { physical };
        self.centre_on(fit.cells, self.window.scale_factor() / physical);
        self.keep(Target::Cells(fit));
    }

    fn keep(&mut self, target: Target) {
        *self.subject =
            Subject { target: Some(target), settling_frames: SETTLING_FRAMES, position: None };
    }

    pub fn centre_on(&mut self, target: CellRect, scale: f32) {
        // The offset is a whole number of cells, which the origin holds exactly at any zoom, and
        // then a remainder of less than one.
        let (lattice, offset) = (self.lattice(), self.area_offset().round());
        let cells = DVec2::from(lattice.to_cells((offset * scale).as_dvec2().into()));
        let odd = DVec2::from([target.width(), target.height()].map(|side| (side % 2) as f64));
        let middle = odd / 2.0 - cells;
        *scale_of(&mut self.camera.1) = scale;
        self.origin.0 = target.centre().offset(middle.x as i64, middle.y as i64);
        self.camera.0.translation = translation_of(middle.fract().into(), lattice);
        *self.filming = Filming { offset, scale: None };
        self.subject.target = None;
    }

    pub fn aim(&mut self, sight @ Sight { centre, zoom }: Sight) {
        let magnification = self.board.commentary().magnification(self.room(0.0).as_dvec2().into());
        let scale = within_zoom_limits((zoom * magnification).recip() as f32);
        self.centre_on(CellRect::around(centre.cell(), 0, 0), scale);
        let within = translation_of(centre.fraction(), self.lattice());
        self.camera.0.translation += within;
        self.keep(Target::Sight(sight));
    }

    /// Frames the scene or a small bounded grid. Otherwise it frames the main body of the pattern, or
    /// everything if the main body is framed already.
    pub fn fit_board(&mut self) {
        let (grid, before) = (self.board.universe().rule().grid(), self.pose());
        if let Some(scene) = self.board.scene {
            self.fit(Fit::scene(scene));
        } else if grid.size().iter().all(|side| (1..=MAX_BOARD_SIDE).contains(side)) {
            self.fit(Fit::usual(grid.rect()));
        } else {
            let cells = self.board.universe().snapshot();
            let body = cells.main_body().map(|body| self.board.commentary().around(body));
            self.fit(Fit::of_any(body));
            if self.pose() == before {
                self.fit(Fit::of_any(cells.bounds()));
            }
        }
    }

    /// From now on a change of the board's rectangle leaves the cells where they are, unless they
    /// are a scene's.
    pub fn release_subject(&mut self) {
        self.subject.target.take_if(|_| self.board.scene.is_none());
    }

    pub fn zoom_in_to(&mut self, cell_width: f32, following: &mut Following) {
        following.keeps_zoom = true;
        following.position = None;
        let enough = if self.board.scene.is_some() { WIDE_ENOUGH_IN_A_SCENE } else { cell_width };
        if self.pose().2 > 1.0 / enough {
            // A pattern that is all in view is what is being looked at, wherever it is.
            let is_subject = |body: &CellRect| following.is_on || self.view.shows(*body);
            let body = self.board.universe().snapshot().main_body().filter(is_subject);
            let middle = CellRect::around(self.view.visible().centre(), 0, 0);
            self.centre_on(body.unwrap_or(middle), 1.0 / cell_width);
        }
        self.release_subject();
    }

    pub fn look_at(&mut self, Viewpoint { cell: [x, y], offset, cell_width }: Viewpoint) {
        *self.filming = Filming::default();
        self.subject.target = None;
        // A viewpoint may come from a damaged file. On hexagons, a row's slant adds half a cell to the offset.
        if offset.iter().all(|cells| cells.abs() <= 1.5) && cell_width > 0.0 {
            *scale_of(&mut self.camera.1) = within_zoom_limits(cell_width.recip() as f32);
            self.origin.0 = Cell::new(x, y);
            self.camera.0.translation = Vec3::new(offset[0], -offset[1], 0.0);
            self.push(self.area.push(self.window.size()));
        }
    }

    /// Moves the cells by `shift` to make room for a sheet, which a film does not have.
    fn push(&mut self, shift: Vec2) {
        self.pinch(Vec2::ZERO, shift, 1.0);
        self.filming.offset += shift;
    }

    /// Fits the scene again, if there is one and part of it is out of sight.
    pub fn bring_scene_back(&mut self) {
        if let Some(scene) = self.board.scene.filter(|&scene| !self.view.shows(scene)) {
            self.fit(Fit::scene(scene));
        }
    }

    /// Zooms about the place that is pointed at, or else about the middle of the board's rectangle.
    pub fn zoom_about(&mut self, pointed: &PointedAt, factor: f32) {
        let point = pointed.cursor.map(|cell| self.view.middle_of(cell)).or(pointed.point);
        let point = point.filter(|&point| self.view.area.contains(point));
        let point = point.unwrap_or(self.view.area.center());
        self.pinch(point, point, factor);
    }

    /// Pans as little as it takes to have `cell` well inside the board's rectangle.
    pub fn reveal(&mut self, cell: Cell) {
        let (middle, area) = (self.view.middle_of(cell), self.view.area);
        let margin = self.view.cell_width().max(12.0) / 2.0;
        let inside = middle.min(area.max - margin).max(area.min + margin);
        if middle.distance(inside) > area.size().length() {
            let scale = self.pose().2;
            self.centre_on(CellRect::spanning(cell, cell), scale);
        } else if middle != inside {
            self.pinch(middle, middle + (inside - middle).round(), 1.0);
        }
    }

    pub fn pinch(&mut self, from: Vec2, to: Vec2, factor: f32) {
        let middle = self.window.size() / 2.0;
        let from_middle = |point: Vec2| ((point - middle) * Vec2::new(1.0, -1.0)).extend(0.0);
        let old = self.pose().2;
        let new = within_zoom_limits(old / factor);
        self.camera.0.translation += from_middle(from) * old - from_middle(to) * new;
        *scale_of(&mut self.camera.1) = new;
        self.subject.target = None;
    }
}

fn forget_subject(
    _: On<OtherRunShown>,
    mut subject: ResMut<Subject>,
    mut filming: ResMut<Filming>,
) {
    subject.target = None;
    *filming = Filming::default();
}

fn note_position(mut subject: ResMut<Subject>, view: Res<BoardView>) {
    subject.position = Some(view.viewpoint);
}

/// A page, or a new size of window, has the subject fitted again. A bar that comes or goes moves
/// nothing, since the player may be drawing, unless it would hide part of a scene.
pub(super) fn keep_framed(
    mut camera: CameraControl,
    mut following: ResMut<Following>,
    mut last: Local<(BoardArea, Vec2)>,
) {
    let (origin, translation, scale) = camera.pose();
    let here = viewpoint_of(origin, translation, scale);
    if camera.subject.position.is_some_and(|position| position != here) {
        camera.subject.target = None;
    }
    let frames = camera.subject.settling_frames;
    let (area, window) = (*camera.area, camera.window.size());
    let (old_area, old_window) = mem::replace(&mut *last, (area, window));
    let (is_resized, has_other_page) = (window != old_window, area.page != old_area.page);
    let scene = camera.board.scene.map(Fit::scene);
    let is_cut =
        scene.is_some_and(|scene| !camera.view.has_within(scene.cells, area.within(window)));
    let is_due = is_resized || has_other_page || (area != old_area && (frames > 0 || is_cut));
    match camera.subject.target.or(scene.filter(|_| is_resized).map(Target::Cells)) {
        Some(Target::Sight(sight)) if is_due => camera.aim(sight),
        Some(Target::Cells(fit)) if is_due => {
            let filmed = camera.filming.scale.or((frames == 0).then_some(scale));
            camera.fit(fit);
            camera.filming.scale = filmed.filter(|_| !is_resized && scene.is_none());
        }
        // What was in the middle stays in the middle, as a map does above its sheet.
        None if area.push(window) != old_area.push(old_window) => {
            camera.push(area.push(window) - old_area.push(old_window));
        }
        _ => {}
    }
    if camera.subject.target.is_none() {
        camera.filming.scale = None;
    }
    camera.subject.settling_frames = frames.saturating_sub(1);
    if camera.pose() != (origin, translation, scale) {
        // The player did not make this move, so it must not stop the camera from following.
        following.position = None;
    }
}
