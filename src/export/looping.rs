//! Exporting a GIF of one period of a pattern, which loops without a jump.

use bevy::prelude::*;
use lifelapse_core::{Identity, Kind, Snapshot};
use lifelapse_film::{FileSize, FilmFormat, FilmRequest};

use super::{ExportDialog, Exporter};
use crate::{board::timer::SimulationTimer, command::handled_by, settings::Settings};

/// The size of a loop in pixels.
const SIZE: [u32; 2] = [480, 480];
/// A gun's loop is larger, to leave room for its stream of spaceships.
const GUN_SIZE: [u32; 2] = [800, 560];

/// Make a GIF of one period of these cells, which have this identity.
#[derive(Clone, Debug, PartialEq)]
pub struct ExportLoop(pub Snapshot, pub Identity);

handled_by!(ExportLoop, film);

pub fn can_loop(identity: &Identity) -> bool {
    matches!(identity.kind, Kind::Oscillator { .. } | Kind::Spaceship { .. } | Kind::Gun { .. })
}

fn film(
    In(command): In<ExportLoop>,
    (settings, timer, dialog): (Res<Settings>, Res<SimulationTimer>, Res<ExportDialog>),
    mut exporter: Exporter,
) {
    let ExportLoop(cells, identity) = &command;
    let Some(period) = identity.kind.period().filter(|_| can_loop(identity)) else { return };
    // Each generation gets one frame. The loop plays at most twice a second, so that a blinker does
    // not strobe.
    let rate = timer.speed.per_second().min(2.0 * period as f64).clamp(2.0, 30.0) as u32;
    exporter.start(&super::new_name(), &[FilmFormat::Gif], FileSize::Any, || {
        let request = FilmRequest {
            format: FilmFormat::Gif,
            size: if identity.gun.is_some() { GUN_SIZE } else { SIZE },
            fps: rate.try_into()?,
            title: dialog.spec().map(|spec| spec.title.clone()).unwrap_or_default(),
            explain: dialog.spec().is_some_and(|spec| spec.is_explained),
            ..FilmRequest::looking_like(settings.look())
        };
        Ok(request.loop_reel(cells.clone(), identity, settings.options())?)
    });
}
