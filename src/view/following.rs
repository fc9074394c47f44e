//! A camera that keeps the pattern in the board's rectangle as it moves and grows.

use std::time::Duration;

use bevy::{math::DVec2, prelude::*};
use lifelapse_core::{CellRect, Moment};
use lifelapse_film::Viewpoint;

use super::{
    BoardView,
    camera::{NARROWEST_CELL, scale_of, translation_of, update_view, viewpoint_of},
    framing::{CameraControl, Fit, keep_framed},
};
use crate::{
    board::{LiveBoard, OtherRunShown},
    platform::Instant,
    schedule::Stage,
};

/// A following camera closes about two thirds of the distance in this many seconds.
const EASING: f64 = 0.35;

/// A following camera zooms in only once the pattern has shrunk by this factor, so that it does not
/// pulse with an oscillator.
const SLACK: f64 = 1.6;

/// A search for the main body is followed by a rest, so that searching takes a twentieth of the
/// time.
const REST_PER_SEARCH: u32 = 20;

pub fn plugin(app: &mut App) {
    app.init_resource::<Following>();
    app.add_observer(|_: On<OtherRunShown>, mut following: ResMut<Following>| {
        following.is_on = false;
    });
    let systems = (follow.after(keep_framed).before(update_view), note_position.after(update_view));
    app.add_systems(Update, systems.in_set(Stage::View));
}

#[derive(Resource, Default)]
pub(super) struct Following {
    pub(super) is_on: bool,
    /// While the next step is explained, cells must stay large enough for their numbers.
    pub(super) keeps_zoom: bool,
    /// Where the camera was at the end of the last frame. If it is elsewhere, the player moved it.
    pub(super) position: Option<Viewpoint>,
    /// The main body, the moment that it was found for, and when to look again.
    body: Option<(CellRect, Moment, Instant)>,
}

impl Following {
    pub(super) fn restart(&mut self, is_on: bool) {
        *self = Self { is_on, ..default() };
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
    let (room, subject_offset) = (camera.room(Fit::MARGIN), camera.area_offset());
    let scale = f64::from(scale);
    let (size, lattice) = (camera.extent(body), camera.lattice());
    let middle = lattice.to_plane([
        body.left.saturating_sub(origin.x) as f64 + body.width() as f64 / 2.0,
        body.top.saturating_sub(origin.y) as f64 + body.height() as f64 / 2.0,
    ]);
    let mut away = DVec2::from(middle) - subject_offset.as_dvec2() * scale - offset;

    let needed = (size / room.as_dvec2()).max_element().max(1.0 / f64::from(Fit::WIDEST) / 1.2);
    let wanted = scale.clamp(needed * 1.2, needed * 1.2 * SLACK);
    let share = 1.0 - (-time.delta_secs_f64().min(0.1) / EASING).exp();
    let eased = (scale * (wanted / scale).powf(share)).max(needed);
    let new_scale = if following.keeps_zoom { scale } else { eased };
    // However fast the pattern is, it stays in the window.
    let leeway = ((room.as_dvec2() * new_scale - size) / 2.0).max(DVec2::ZERO);
    away -= (away * (1.0 - share)).clamp(-leeway, leeway);

    // Tiny moves are skipped, so that the camera comes to rest and the window can sleep.
    if away.length() > 0.02 * scale || (new_scale / scale - 1.0).abs() > 1e-4 {
        camera.filming.offset = camera.filming.offset.lerp(subject_offset, share as f32);
        let middle = lattice.to_cells((away + offset).into());
        camera.origin.0 = origin.offset(middle[0] as i64, middle[1] as i64);
        camera.camera.0.translation = translation_of(middle.map(f64::fract), lattice);
        *scale_of(&mut camera.camera.1) = (new_scale as f32).min(1.0 / NARROWEST_CELL);
    }
}
