//! Films, made in the background: at once with E, or as chosen with Shift+E.

mod dialog;
mod looping;
mod outcome;
mod picture;
mod populations;
mod recording;
mod spec;

use anyhow::{Context, Result};
use bevy::{ecs::system::SystemParam, prelude::*};
use lifelapse_files::SavedFilm;
use lifelapse_film::{FileSize, Film, FilmFormat, FilmJob, Reel};

pub use self::{
    dialog::{ExportDialog, PREVIEW_SIZE},
    looping::can_loop,
};
use self::{
    outcome::{SENDABLE_MEGABYTES, Spare, failure},
    recording::Recorder,
};
use crate::{
    board::LiveBoard,
    command::{ExportCommand, FilmSpec},
    files::OutputDir,
    platform::{self, Background, FilmFiles},
    schedule::Stage,
    settings::Settings,
    storage::Rescue,
    toasts::Toasts,
    view::{BoardView, draw::WindowPainter},
};

/// Each has threads and a universe of its own.
const MAX_EXPORTS: usize = 3;

/// E aims at this share of the size that can be sent, since its films may go a little over their aim.
const AIM: f64 = 0.96;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, collect.in_set(Stage::Show));
    app.add_observer(on_command).add_plugins((
        dialog::plugin,
        looping::plugin,
        picture::plugin,
        populations::plugin,
        recording::plugin,
    ));
}

/// A film that is being made.
struct Export {
    size: FileSize,
    job: Background<FilmJob<SavedFilm>>,
    spare: Option<Spare>,
}

/// The exports under way.
#[derive(Resource)]
pub struct Exports {
    jobs: Vec<Export>,
    /// The finished films of which a toast is offering a smaller copy.
    spares: Vec<Spare>,
    rescue: Rescue,
}

impl Exports {
    pub fn new(rescue: Rescue) -> Self {
        Self { jobs: Vec::new(), spares: Vec::new(), rescue }
    }

    /// How far each one is, from 0 to 1.
    pub fn progress(&self) -> impl Iterator<Item = f32> + '_ {
        self.jobs.iter().map(|export| export.job.progress())
    }

    pub fn is_empty(&self) -> bool {
        self.jobs.is_empty()
    }
}

/// What there is to film.
#[derive(SystemParam)]
struct FilmInputs<'w> {
    board: Res<'w, LiveBoard>,
    recorder: Res<'w, Recorder>,
    view: Res<'w, BoardView>,
    painter: Res<'w, WindowPainter>,
    settings: Res<'w, Settings>,
}

#[derive(SystemParam)]
struct Exporter<'w> {
    exports: ResMut<'w, Exports>,
    folder: Res<'w, OutputDir>,
    toasts: ResMut<'w, Toasts>,
}

impl Exporter<'_> {
    /// Starts making a reel in each of `formats`, one after the other. Says whether it has.
    fn start(
        &mut self,
        name: &str,
        formats: &[FilmFormat],
        size: FileSize,
        reel: impl Fn() -> Result<Reel>,
    ) -> bool {
        if self.exports.jobs.len() >= MAX_EXPORTS {
            self.toasts.inform("Let the videos that are being made finish first.");
            return false;
        }
        let begin = || {
            let (mut files, mut films) = (FilmFiles::new(&self.folder.0, name.into())?, Vec::new());
            for &format in formats {
                films.push(match format {
                    FilmFormat::Pngs => FilmFormat::numbered(reel()?, |count| files.frames(count))?,
                    _ => Film::new(
                        reel()?,
                        format.output(files.file(format.extension())?, size),
                        None,
                    )?,
                });
            }
            let spare = matches!(size, FileSize::Near(_)).then(&reel).transpose()?;
            let job = Background::start(FilmJob::new(films, || files.publish()))?;
            anyhow::Ok(Export { size, job, spare: spare.map(|reel| Spare::new(name, reel)) })
        };
        let started = begin().map_err(|error| self.toasts.warn(failure(&error)));
        started.map(|export| self.exports.jobs.push(export)).is_ok()
    }
}

/// For a film's files, with no extension.
fn new_name() -> String {
    jiff::Zoned::now().strftime("lifelapse-%Y-%m-%d-%H%M%S").to_string()
}

fn on_command(
    command: On<ExportCommand>,
    inputs: FilmInputs,
    mut exporter: Exporter,
    mut dialog: ResMut<ExportDialog>,
    mut commands: Commands,
) {
    match (&*command, dialog.spec().cloned()) {
        (ExportCommand::LastSeconds, _) => {
            let spec = FilmSpec::quick(&inputs);
            let formats = &[FilmFormat::Mp4, FilmFormat::Pngs]
                [..1 + usize::from(inputs.settings.save_frames)];
            if spec.script(&inputs).is_ok() {
                // A longer film than the usual one is given a megabyte for each second.
                let size = FileSize::Near(AIM * SENDABLE_MEGABYTES.max(spec.seconds as f64));
                exporter.start(&new_name(), formats, size, || spec.reel(&inputs));
            } else {
                exporter
                    .toasts
                    .inform("Nothing has moved yet. Press Space to run the board, then E.");
            }
        }
        (ExportCommand::Chosen, Some(spec)) => {
            let size = FileSize::limited_to(spec.megabytes);
            if exporter.start(&dialog.name, &[spec.format], size, || spec.reel(&inputs)) {
                dialog.close();
            }
        }
        (ExportCommand::SmallerCopy(name), _) => {
            let spare = exporter.exports.spares.extract_if(.., |it| it.name == *name).last();
            let reel = || spare.as_ref().and_then(Spare::take_reel).context("it is forgotten");
            let size = FileSize::AtMost(SENDABLE_MEGABYTES);
            exporter.start(&format!("{name}-small"), &[FilmFormat::Mp4], size, reel);
        }
        (ExportCommand::BoardLoop, Some(_)) => {
            if let Some(identity) = dialog.periodic.clone() {
                commands.trigger(ExportCommand::Loop(
                    inputs.board.universe().snapshot(),
                    identity.into(),
                ));
                commands.trigger(ExportCommand::ToggleDialog);
            }
        }
        (ExportCommand::Cancel, _) => exporter.exports.jobs.iter().for_each(|it| it.job.cancel()),
        _ => {}
    }
}

fn collect(mut exports: ResMut<Exports>, mut toasts: ResMut<Toasts>) {
    let Exports { jobs, spares, .. } = &mut *exports;
    for Export { size, job, spare } in jobs.extract_if(.., |it| it.job.has_ended()) {
        spares.extend(outcome::tell(job.wait(), size, spare, &mut toasts));
    }
    // A reel holds the run's history, so it goes when its offer does.
    spares.retain(|spare| spare.is_on_offer(&toasts));
}

impl Drop for Exports {
    /// Cmd+Q leaves no frame to wait in, so the videos are finished here, once the board is safe.
    /// After an interrupt they stop by themselves, and remove what they have written.
    fn drop(&mut self) {
        self.rescue.save_now();
        for Export { job: export, .. } in self.jobs.drain(..) {
            if !platform::CAN_FINISH_AT_EXIT {
                export.cancel();
            }
            match export.wait() {
                Ok(film) => {
                    film.iter().for_each(|(film, _)| info!("Saved {}", film.path.display()))
                }
                Err(error) => warn!("{}", failure(&error)),
            }
        }
    }
}
