//! What is behind the export dialog: its choices, and a preview of them.

use std::sync::Arc;

use bevy::prelude::*;
use lifelapse_core::{Analysis, Kind, Moment};
use lifelapse_film::{Frame, Look, Preview, View};

use super::FilmInputs;
use crate::{
    board::{RunStarted, timer::SimulationTimer},
    command::{ExportCommand, FilmSpec, Framing, Source},
    platform::{Background, QUICK_FILM},
    schedule::Stage,
};

/// In logical pixels. It is drawn at twice that.
pub const PREVIEW_SIZE: [u32; 2] = [400, 260];
const PREVIEW_FRAMES: u32 = 24;

/// How long a range lasts when the dialog opens, at most.
const FIRST_SECONDS: f64 = 10.0;

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<RunStarted>, mut dialog: ResMut<ExportDialog>| dialog.close());
    app.init_resource::<ExportDialog>()
        .add_observer(on_command)
        .add_systems(Update, update.in_set(Stage::Show));
}

#[derive(Resource, Default)]
pub struct ExportDialog {
    is_open: bool,
    /// Kept while the dialog is closed, for next time.
    spec: Option<FilmSpec>,
    /// What the preview is of.
    subject: Option<(FilmSpec, Moment, View, Look)>,
    previewing: Option<Background<Preview>>,
    analysing: Option<Background<Analysis>>,
    pub frames: Arc<Vec<Frame>>,
    /// The film's frames and its first and last generation, or why it cannot be made.
    pub summary: Option<Result<(u32, [u64; 2]), String>>,
    /// What the board is, if that is an oscillator or a spaceship.
    pub periodic: Option<Kind>,
}

impl ExportDialog {
    /// The choices, while the dialog is open.
    pub fn spec(&self) -> Option<FilmSpec> {
        self.spec.filter(|_| self.is_open)
    }

    /// How far a new preview is, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        self.previewing.as_ref().map(Background::progress)
    }

    pub(super) fn close(&mut self) {
        self.previewing.iter().for_each(Background::cancel);
        self.analysing.iter().for_each(Background::cancel);
        *self = Self { spec: self.spec, ..default() };
    }
}

fn on_command(
    command: On<ExportCommand>,
    mut dialog: ResMut<ExportDialog>,
    inputs: FilmInputs,
    mut timer: ResMut<SimulationTimer>,
) {
    match *command {
        ExportCommand::ToggleDialog if dialog.is_open => dialog.close(),
        ExportCommand::ToggleDialog => {
            timer.pause();
            let quick = FilmSpec::quick(&inputs);
            let mut spec = FilmSpec {
                range: quick.range,
                ..dialog.spec.unwrap_or(FilmSpec { size: QUICK_FILM, ..quick })
            };
            let [first, last] = spec.range;
            spec.speed = ((last - first) as f64 / FIRST_SECONDS).round().max(quick.speed);
            if first == last {
                spec.range[1] = first.saturating_add((quick.speed * FIRST_SECONDS) as u64);
            }
            if quick.script(&inputs).is_err() {
                (spec.source, spec.framing) = (Source::Range, Framing::Fit);
            }
            (dialog.spec, dialog.is_open) = (Some(spec), true);
        }
        ExportCommand::Revise(spec) => dialog.spec = Some(spec),
        _ => {}
    }
}

fn update(mut dialog: ResMut<ExportDialog>, inputs: FilmInputs, timer: Res<SimulationTimer>) {
    let Some(spec) = dialog.spec() else { return };
    let dialog = &mut *dialog;
    match Background::collect(&mut dialog.previewing) {
        Some(Ok(frames)) => dialog.frames = Arc::new(frames),
        Some(Err(error)) => dialog.summary = Some(Err(format!("{error:#}"))),
        None => {}
    }
    if let Some(Ok(identity)) = Background::collect(&mut dialog.analysing) {
        dialog.periodic = Some(identity.kind)
            .filter(|kind| matches!(kind, Kind::Oscillator { .. } | Kind::Spaceship { .. }));
    }

    let (moment, options) = (inputs.board.moment(), inputs.settings.options());
    let subject = Some((spec, moment, inputs.view.view, inputs.settings.look()));
    let has_moved = dialog.subject.is_none_or(|subject| subject.1 != moment);
    dialog.periodic = dialog.periodic.filter(|_| !has_moved);
    if dialog.subject == subject || !timer.paused || inputs.board.is_seeking() {
        return;
    }
    // One at a time, so that dragging a number does not start a thread in every frame.
    if let Some(outdated) = &dialog.previewing {
        return outdated.cancel();
    }
    dialog.subject = subject;
    let mut start = || -> anyhow::Result<_> {
        if has_moved {
            Background::restart(
                &mut dialog.analysing,
                Analysis::new(inputs.board.universe().snapshot(), options),
            )?;
        }
        let (script, size) = (spec.script(&inputs)?, PREVIEW_SIZE.map(|side| 2 * side));
        Background::restart(
            &mut dialog.previewing,
            Preview::new(spec.reel(&inputs)?, size, PREVIEW_FRAMES),
        )?;
        Ok((script.frame_count(), script.generations()))
    };
    dialog.summary = Some(start().map_err(|error| format!("{error:#}")));
}
