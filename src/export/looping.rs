//! A GIF of one period, which loops without a jump.

use bevy::prelude::*;
use lifelapse_core::{Board, Identity, Kind, Snapshot};
use lifelapse_film::{FileSize, FilmFormat, Pace, Reel, Script, Staging};

use super::{ExportDialog, Exporter};
use crate::{board::timer::SimulationTimer, command::handled_by, settings::Settings};

/// In pixels. A gun needs room for its stream.
const SIZE: [u32; 2] = [480, 480];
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
    // A frame for each generation, and at most two rounds in a second, so that a blinker is no strobe.
    let rate = timer.speed.per_second().min(2.0 * period as f64).clamp(2.0, 30.0) as u32;
    exporter.start(&super::new_name(), &[FilmFormat::Gif], FileSize::Any, || {
        let (pace, rate) = (Pace::every(1), rate.try_into()?);
        let mut staging = Staging::new(if identity.gun.is_some() { GUN_SIZE } else { SIZE })?;
        (staging.look, staging.explain) =
            (settings.look(), dialog.spec().is_some_and(|spec| spec.is_explained));
        let script = match &identity.gun {
            Some(gun) => Script::of_gun(gun, period, pace, rate, &mut staging)?,
            None => {
                let (board, shift) =
                    (Board::new(cells.clone(), settings.options())?, identity.kind.shift());
                Script::of_loop(
                    &board,
                    period,
                    shift.unwrap_or_default(),
                    pace,
                    staging.look,
                    rate,
                )?
            }
        };
        let reel = Reel::new(script, staging, settings.options());
        match dialog.spec() {
            Some(spec) => spec.titled(reel),
            None => Ok(reel),
        }
    });
}
