//! Panning and zooming with `bevy_pancam`, on a board far larger than an `f32` can address.
//!
//! World space has one unit to a cell's width, y upward, and its zero at the top-left corner of the
//! [`Origin`] cell. The origin follows the camera, so that world coordinates stay small.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    window::PrimaryWindow,
};
use bevy_pancam::{DirectionKeys, PanCam, PanCamPlugin};
use lifelapse_core::{Cell, CellRect, Commentary, Lattice, commentary::Sight};
use lifelapse_film::{View, Viewpoint};

use super::BoardArea;
use crate::{board::LiveBoard, schedule::Stage};

/// The width of a cell at the first launch, and the two limits of zooming, in logical pixels.
pub(super) const FIRST_CELL_WIDTH: f32 = 10.0;
pub(super) const WIDEST_CELL: f32 = 160.0;
pub(super) const NARROWEST_CELL: f32 = 1.0 / (1u64 << 46) as f32;

pub fn plugin(app: &mut App) {
    app.add_plugins(PanCamPlugin)
        .init_resource::<Origin>()
        .init_resource::<Filming>()
        .init_resource::<BoardView>();
    app.add_systems(Startup, (spawn_camera, update_view).chain());
    app.add_systems(Update, update_view.in_set(Stage::View));
}

#[derive(Resource, Default)]
pub struct Origin(pub Cell);

/// How a film undoes what the panels have done to the view, since it has none beside it.
#[derive(Resource, Default)]
pub struct Filming {
    /// How far from the window's middle the pattern was put, in logical pixels.
    pub offset: Vec2,
    /// The camera's scale before a page made it fit the pattern again.
    pub scale: Option<f32>,
}

/// What the window shows, in physical pixels.
#[derive(Resource, Deref, PartialEq)]
pub struct BoardView {
    #[deref]
    pub view: View,
    /// The view for a film, which is centred on the pattern because a film has no panels beside it.
    pub filmed: View,
    /// The board's rectangle, in logical pixels.
    pub area: Rect,
    /// The number of physical pixels to a logical one.
    pub scale_factor: f32,
    pub lattice: Lattice,
    pub viewpoint: Viewpoint,
    /// The viewpoint as it would be with no sheet open, which is the one to store.
    pub resting: Viewpoint,
}

impl Default for BoardView {
    fn default() -> Self {
        let view = View::new(Cell::default(), [0.0; 2], 1.0, [1, 1]);
        let area = Rect::new(0.0, 0.0, 1.0, 1.0);
        Self {
            view,
            filmed: view,
            area,
            scale_factor: 1.0,
            lattice: default(),
            viewpoint: default(),
            resting: default(),
        }
    }
}

impl BoardView {
    /// The cell under a point given in logical pixels.
    pub fn cell_at(&self, point: Vec2) -> Cell {
        // The point is moved to the middle of its pixel, since that is what decides which cell the
        // pixel shows.
        let pixel = (point * self.scale_factor + 0.01).floor() + 0.5;
        self.view.cell_at(pixel.as_dvec2().to_array())
    }

    /// The cells that are wholly or partly inside the board's rectangle.
    pub fn visible(&self) -> CellRect {
        // A hexagon reaches into the next row and column.
        let spare = i64::from(self.lattice != Lattice::Square);
        let first = self.cell_at(self.area.min).offset(-spare, -spare);
        let last = self.cell_at(self.area.max - 1.0 / self.scale_factor).offset(spare, spare);
        let [right, bottom] = [last.x, last.y].map(|last| last.saturating_add(1));
        CellRect { left: first.x, top: first.y, right, bottom }
    }

    /// Whether all of `cells` are inside the board's rectangle.
    pub fn shows(&self, cells: CellRect) -> bool {
        self.has_within(cells, self.area)
    }

    pub(super) fn has_within(&self, cells: CellRect, area: Rect) -> bool {
        let CellRect { left, top, right, bottom } = cells;
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
        let area = area.inflate(0.5);
        corners.into_iter().all(|(x, y)| area.contains(self.point_of(Cell::new(x, y))))
    }

    /// A cell's middle, in logical pixels.
    pub fn middle_of(&self, cell: Cell) -> Vec2 {
        self.point_of(cell).midpoint(self.point_of(cell.offset(1, 1)))
    }

    /// A cell's top-left corner in logical pixels. For a far cell, it is a point well outside the
    /// window in that direction.
    pub fn point_of(&self, cell: Cell) -> Vec2 {
        Vec2::from_array(self.corner_of(cell).map(|pixels| pixels.clamp(-1e6, 1e6) as f32))
            / self.scale_factor
    }

    /// What the board's rectangle shows, as a stop of `commentary` would have it.
    pub fn sight(&self, commentary: &Commentary) -> Sight {
        let centre = self.spot_at((self.area.center() * self.scale_factor).as_dvec2().into());
        let magnification = commentary.magnification(self.area.size().as_dvec2().into());
        Sight::new(centre, self.viewpoint.cell_width / magnification)
    }

    /// A cell's width in logical pixels.
    pub fn cell_width(&self) -> f32 {
        self.viewpoint.cell_width as f32
    }

    /// Whether single cells can be pointed at.
    pub fn can_draw(&self) -> bool {
        self.pixels_per_cell() >= 1.0
    }
}

pub type BoardCamera<'w, 's> =
    Single<'w, 's, (&'static mut Transform, &'static mut Projection), With<PanCam>>;

/// The camera's scale, which is the number of cells to a logical pixel.
pub fn scale_of(projection: &mut Projection) -> &mut f32 {
    match projection {
        Projection::Orthographic(orthographic) => &mut orthographic.scale,
        _ => unreachable!("the camera is spawned orthographic"),
    }
}

pub(super) fn within_zoom_limits(scale: f32) -> f32 {
    scale.clamp(1.0 / WIDEST_CELL, 1.0 / NARROWEST_CELL)
}

/// How many columns and rows from the origin a point of world space is.
fn cells_of(translation: Vec3, lattice: Lattice) -> [f64; 2] {
    lattice.to_cells([translation.x, -translation.y].map(f64::from))
}

pub(super) fn translation_of(cells: [f64; 2], lattice: Lattice) -> Vec3 {
    let [right, down] = lattice.to_plane(cells);
    Vec3::new(right as f32, -down as f32, 0.0)
}

/// The viewpoint of a camera with this origin, position and scale.
pub(super) fn viewpoint_of(origin: Cell, translation: Vec3, scale: f32) -> Viewpoint {
    let offset = [translation.x, -translation.y];
    Viewpoint { cell: [origin.x, origin.y], offset, cell_width: 1.0 / f64::from(scale) }
}

fn spawn_camera(window: Single<&Window, With<PrimaryWindow>>, mut commands: Commands) {
    // A cell starts a whole number of physical pixels wide, so that the first picture is sharp.
    let scale = window.scale_factor() / (FIRST_CELL_WIDTH * window.scale_factor()).round();
    commands.spawn((
        PanCam {
            // The game handles the arrow keys itself. `PanCam`'s stop when the pointer leaves the
            // window, and jump after an idle spell.
            move_keys: DirectionKeys::NONE,
            min_scale: 1.0 / WIDEST_CELL,
            max_scale: 1.0 / NARROWEST_CELL,
            ..default()
        },
        Projection::Orthographic(OrthographicProjection {
            scale,
            ..OrthographicProjection::default_2d()
        }),
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
}

pub fn update_view(
    camera: BoardCamera,
    window: Single<&Window, With<PrimaryWindow>>,
    (mut origin, filming): (ResMut<Origin>, Res<Filming>),
    (board, area): (Res<LiveBoard>, Res<BoardArea>),
    mut board_view: ResMut<BoardView>,
) {
    // A minimised window has no size, and a film should not shrink to it.
    let size = window.physical_size();
    if size.min_element() == 0 {
        return;
    }
    let (mut transform, mut projection) = camera.into_inner();
    let lattice = board.universe().rule().lattice();
    let whole = cells_of(transform.translation, lattice).map(f64::trunc);
    transform.translation -= translation_of(whole, lattice);
    let world = CellRect::WORLD;
    origin.0.x = origin.0.x.saturating_add(whole[0] as i64).clamp(world.left, world.right);
    origin.0.y = origin.0.y.saturating_add(whole[1] as i64).clamp(world.top, world.bottom);

    let centre = cells_of(transform.translation, lattice);
    let scale_factor = window.scale_factor();
    let pixels_per_cell = f64::from(scale_factor) / f64::from(*scale_of(&mut projection));
    let view = View::new(origin.0, centre, pixels_per_cell, size.to_array()).on(lattice);
    let offset = (filming.offset * scale_factor).round().as_dvec2() / pixels_per_cell;
    let offset = lattice.to_cells(offset.into());
    let subject = [centre[0] + offset[0], centre[1] + offset[1]];
    let filmed_width =
        filming.scale.map_or(pixels_per_cell, |it| f64::from(scale_factor) / f64::from(it));
    let filmed = View::new(origin.0, subject, filmed_width, size.to_array()).on(lattice);
    let scale = *scale_of(&mut projection);
    let viewpoint = viewpoint_of(origin.0, transform.translation, scale);
    let unpushed = transform.translation
        + (area.push(window.size()) * scale * Vec2::new(1.0, -1.0)).extend(0.0);
    let cells = cells_of(unpushed, lattice);
    let rest = unpushed - translation_of(cells.map(f64::trunc), lattice);
    let resting = viewpoint_of(origin.0.offset(cells[0] as i64, cells[1] as i64), rest, scale);
    let area = area.within(window.size());
    board_view.set_if_neq(BoardView {
        view,
        filmed,
        area,
        scale_factor,
        lattice,
        viewpoint,
        resting,
    });
}
