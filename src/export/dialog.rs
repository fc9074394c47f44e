//! What is behind the export dialog: its choices, and a preview of them.

use std::{collections::HashMap, io, mem, sync::Arc};

use bevy::prelude::*;
use lifelapse_core::{Analysis, Identity, Moment, RunId, Speed};
use lifelapse_film::{Estimate, FileSize, FilmFormat, Frame, Look, Preview, View};

use super::{FilmInputs, FilmSpec, Framing, Source, can_loop, new_name};
use crate::{
    board::{
        OtherRunShown,
        timer::{SimulationTimer, TimeCommand},
    },
    command::{Perform, handled_by},
    pace::{AddWork, SHORT_SLEEP},
    platform::{Background, QUICK_FILM},
    schedule::Stage,
    ui::{AddPanel, Slot},
};

/// The preview's size in logical pixels. It is rendered at twice this size.
pub const PREVIEW_SIZE: [u32; 2] = [400, 260];
const PREVIEW_FRAMES: u32 = 24;

/// The longest that a range lasts as a film when the dialog opens, in seconds.
const FIRST_SECONDS: f64 = 10.0;

/// A reversed film covers at least this many generations, which is enough to turn a picture into
/// noise.
const MIN_REVERSED_GENERATIONS: u64 = 75;

pub fn plugin(app: &mut App) {
    app.init_resource::<ExportDialog>().add_systems(Update, update.in_set(Stage::Show));
    app.add_observer(|_: On<OtherRunShown>, mut dialog: ResMut<ExportDialog>| dialog.close());
    app.add_work(|dialog: &ExportDialog| dialog.is_open.then_some(SHORT_SLEEP));
    app.add_panel_if(Slot::Dialog, |dialog: Res<ExportDialog>| dialog.is_open, super::panel::show);
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExportDialogCommand {
    Toggle,
    /// Open the dialog on a backward film, which ends on the board's words or photo if it has any.
    Backwards,
    /// Open the dialog on a film of the board's tour.
    Tour,
    /// Open the dialog on these generations of the run, at a speed and under a title.
    Propose {
        first: u64,
        last: u64,
        speed: Speed,
        title: String,
    },
    /// Change the choices in the dialog.
    Revise(FilmSpec),
}

handled_by!(ExportDialogCommand, on_command);

#[derive(Resource, Default)]
pub struct ExportDialog {
    is_open: bool,
    /// Whether opening the dialog paused the board, which then runs again if no film is made.
    has_paused: bool,
    /// The choices, which are kept while the dialog is closed so that it opens with them again.
    spec: Option<FilmSpec>,
    /// The title that was typed for each run.
    titles: HashMap<RunId, String>,
    /// The choices, moment, view and look that the preview was made for.
    subject: Option<(FilmSpec, Moment, View, Look)>,
    previewing: Option<Background<Preview>>,
    estimating: Option<Background<Estimate>>,
    has_begun_estimate: bool,
    analysing: Option<Background<Analysis>>,
    /// The name of the film's files, with no extension.
    pub name: String,
    /// The estimated size of the film's files, once that is known.
    pub bytes: Option<u64>,
    pub frames: Arc<Vec<Frame>>,
    /// The film's frames and its first and last generation, or why it cannot be made.
    pub summary: Option<Result<(u32, [u64; 2]), String>>,
    /// The board's identity, if the board can be filmed as a loop.
    pub periodic: Option<Identity>,
}

impl ExportDialog {
    /// The choices, while the dialog is open.
    pub fn spec(&self) -> Option<&FilmSpec> {
        self.spec.as_ref().filter(|_| self.is_open)
    }

    /// How far a new preview is, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        self.previewing.as_ref().map(Background::progress)
    }

    /// The choices that were last made, with the range and the title of the board that is shown.
    fn choices_for(&self, inputs: &FilmInputs) -> FilmSpec {
        let quick = FilmSpec::quick(inputs);
        // A phone's film stands upright, as its screen does.
        let [long, short] = QUICK_FILM;
        let usual = if quick.size[0] < quick.size[1] { [short, long] } else { [long, short] };
        let is_larger = (0..2).any(|axis| quick.size[axis] > usual[axis]);
        let size = if is_larger { quick.size } else { usual };
        let [first, mut last] = quick.range;
        if first == last {
            last = first.saturating_add((quick.speed * FIRST_SECONDS) as u64);
        }
        let kept = self.spec.clone().unwrap_or(FilmSpec { size, ..quick });
        let has_no_tour = kept.source == Source::Tour && inputs.board.commentary().stops.is_empty();
        FilmSpec {
            source: if has_no_tour { Source::LastSeconds } else { kept.source },
            is_held: false,
            range: [first, last],
            speed: speed_for([first, last]),
            title: self.titles.get(&inputs.board.moment().run()).cloned().unwrap_or_default(),
            ..kept
        }
    }

    fn open(&mut self, spec: FilmSpec) {
        (self.spec, self.is_open, self.name) = (Some(spec), true, new_name());
    }

    pub(super) fn close(&mut self) {
        self.previewing.iter().for_each(Background::cancel);
        self.estimating.iter().for_each(Background::cancel);
        self.analysing.iter().for_each(Background::cancel);
        *self = Self { spec: self.spec.take(), titles: mem::take(&mut self.titles), ..default() };
    }
}

fn on_command(
    In(command): In<ExportDialogCommand>,
    mut dialog: ResMut<ExportDialog>,
    inputs: FilmInputs,
    mut timer: ResMut<SimulationTimer>,
    mut commands: Commands,
) {
    let run = inputs.board.moment().run();
    match command {
        ExportDialogCommand::Toggle if dialog.is_open => {
            if dialog.has_paused && timer.paused {
                commands.perform(TimeCommand::TogglePause);
            }
            dialog.close();
        }
        ExportDialogCommand::Toggle => {
            dialog.has_paused = !timer.paused;
            timer.pause();
            let mut spec = dialog.choices_for(&inputs);
            // The last seconds of a board that has never run would be those of the board before it.
            let timeline = inputs.board.timeline();
            let is_new = timeline.first() == timeline.last() && !inputs.board.is_empty();
            if spec.is_reversed {
                aim_backwards(&mut spec, &inputs);
            } else if is_new || FilmSpec::quick(&inputs).script(&inputs).is_err() {
                (spec.source, spec.framing) = (Source::Range, Framing::Fit);
            }
            dialog.open(spec);
        }
        ExportDialogCommand::Backwards => {
            timer.pause();
            let mut spec = FilmSpec { is_reversed: true, ..dialog.choices_for(&inputs) };
            if spec.format == FilmFormat::Png {
                spec.format = FilmFormat::Mp4;
            }
            aim_backwards(&mut spec, &inputs);
            dialog.open(spec);
        }
        ExportDialogCommand::Tour => {
            timer.pause();
            let spec = FilmSpec {
                source: Source::Tour,
                is_reversed: false,
                ..dialog.choices_for(&inputs)
            };
            let format = if spec.format == FilmFormat::Png { FilmFormat::Mp4 } else { spec.format };
            dialog.open(FilmSpec { format, ..spec });
        }
        ExportDialogCommand::Propose { first, last, speed, ref title } => {
            timer.pause();
            let spec = FilmSpec {
                source: Source::Range,
                range: [inputs.board.timeline().first().max(first), last],
                speed: speed.per_second(),
                framing: Framing::Fixed,
                is_held: true,
                title: dialog.titles.get(&run).unwrap_or(title).clone(),
                ..FilmSpec::quick(&inputs)
            };
            dialog.open(spec);
        }
        ExportDialogCommand::Revise(mut spec) => {
            let Some(old) = dialog.spec.clone() else { return };
            let can_be_aimed =
                spec.source == Source::LastSeconds || inputs.finales.of(&inputs.board).is_some();
            let is_finale_chosen = spec.source == Source::Finale && old.source != Source::Finale;
            if is_finale_chosen || (spec.is_reversed && !old.is_reversed && can_be_aimed) {
                spec.is_reversed = true;
                aim_backwards(&mut spec, &inputs);
            } else if spec.source == Source::Finale && !spec.is_reversed {
                let FilmSpec { range, speed, .. } = dialog.choices_for(&inputs);
                spec = FilmSpec { source: Source::Range, range, speed, ..spec };
            }
            if spec.title != old.title {
                dialog.titles.insert(run, spec.title.clone());
            }
            dialog.spec = Some(spec);
        }
    }
}

/// Makes a backward film end on the board's words or photo. If it has neither, the film ends on
/// what was last drawn or opened, however long ago that was.
fn aim_backwards(spec: &mut FilmSpec, inputs: &FilmInputs) {
    let shortest_from = |first: u64| [first, first.saturating_add(MIN_REVERSED_GENERATIONS)];
    if let Some(finale) = inputs.finales.of(&inputs.board) {
        (spec.source, spec.framing) = (Source::Finale, Framing::Fixed);
        spec.range = shortest_from(finale.cells().generation());
    } else {
        let timeline = inputs.board.timeline();
        let [first, last] = shortest_from(timeline.edits().last().unwrap_or(timeline.first()));
        (spec.source, spec.range) = (Source::Range, [first, last.max(timeline.last())]);
    }
    spec.speed = speed_for(spec.range);
}

/// The generations in a second of film, for a range that the player has not given a speed.
fn speed_for([first, last]: [u64; 2]) -> f64 {
    ((last - first) as f64 / FIRST_SECONDS).round().max(Speed::NORMAL.per_second())
}

fn estimate(spec: &FilmSpec, inputs: &FilmInputs) -> anyhow::Result<Background<Estimate>> {
    let output = spec.format.output(io::empty(), FileSize::limited_to(spec.megabytes));
    Background::start(Estimate::new(spec.reel(inputs)?, output)?)
}

fn update(mut dialog: ResMut<ExportDialog>, inputs: FilmInputs, timer: Res<SimulationTimer>) {
    let Some(spec) = dialog.spec().cloned() else { return };
    let dialog = &mut *dialog;
    match Background::collect(&mut dialog.previewing) {
        Some(Ok(frames)) => dialog.frames = Arc::new(frames),
        Some(Err(error)) => dialog.summary = Some(Err(format!("{error:#}"))),
        None => {}
    }
    if let Some(Ok(bytes)) = Background::collect(&mut dialog.estimating) {
        dialog.bytes = Some(bytes);
    }
    if let Some(Ok(identity)) = Background::collect(&mut dialog.analysing) {
        dialog.periodic = Some(identity).filter(can_loop);
    }

    let (moment, options) = (inputs.board.moment(), inputs.settings.options());
    let subject = Some((spec.clone(), moment, inputs.view.view, inputs.settings.look()));
    let has_moved = dialog.subject.as_ref().is_none_or(|subject| subject.1 != moment);
    dialog.periodic = dialog.periodic.take().filter(|_| !has_moved);
    if dialog.subject != subject {
        dialog.estimating.take().inspect(Background::cancel);
        (dialog.bytes, dialog.has_begun_estimate) = (None, false);
    } else if dialog.previewing.is_none() && !mem::replace(&mut dialog.has_begun_estimate, true) {
        // An error is ignored here, because the same error stops the film itself and is reported
        // then.
        dialog.estimating = estimate(&spec, &inputs).ok();
    }
    if dialog.subject == subject || !timer.paused || inputs.board.is_seeking() {
        return;
    }
    // A new preview waits for the old one to stop, so that dragging a number does not start a
    // thread in every frame.
    if let Some(outdated) = &dialog.previewing {
        return outdated.cancel();
    }
    dialog.subject = subject;
    let mut start = || -> anyhow::Result<_> {
        if has_moved {
            let analysis = Analysis::new(inputs.board.universe().snapshot(), options);
            Background::restart(&mut dialog.analysing, analysis)?;
        }
        let (script, size) = (spec.script(&inputs)?, PREVIEW_SIZE.map(|side| 2 * side));
        let preview = Preview::new(spec.reel(&inputs)?, size, PREVIEW_FRAMES);
        Background::restart(&mut dialog.previewing, preview)?;
        Ok((script.frame_count(), script.generations()))
    };
    dialog.summary = Some(start().map_err(|error| format!("{error:#}")));
}
