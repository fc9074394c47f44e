//! Films, made in the background: at once with E, or as chosen with Shift+E.

mod dialog;
mod looping;
mod picture;
mod populations;
mod recording;
mod spec;

use std::path::PathBuf;

use anyhow::Result;
use bevy::{ecs::system::SystemParam, prelude::*};
use lifelapse_film::{Film, Reel};

use self::recording::Recorder;
pub use self::{
    dialog::{ExportDialog, PREVIEW_SIZE},
    looping::can_loop,
};
use crate::{
    board::LiveBoard,
    command::{ExportCommand, FilmSpec},
    common::film_job::{FilmFormat, FilmJob},
    platform::{self, Background, FilmFiles, SavedFilm},
    schedule::Stage,
    settings::Settings,
    storage::Rescue,
    toasts::Toasts,
    view::{BoardView, draw::WindowPainter},
};

/// Each has threads and a universe of its own.
const MAX_EXPORTS: usize = 3;

/// What chat programs take. A longer film than E's usual one gets a megabyte for each second.
const QUICK_MEGABYTES: u64 = 10;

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

/// The folder that videos go to.
#[derive(Resource)]
pub struct OutputDir(pub PathBuf);

/// The exports under way.
#[derive(Resource)]
pub struct Exports {
    jobs: Vec<Background<FilmJob<SavedFilm>>>,
    rescue: Rescue,
}

impl Exports {
    pub fn new(rescue: Rescue) -> Self {
        Self { jobs: Vec::new(), rescue }
    }

    /// How far each one is, from 0 to 1.
    pub fn progress(&self) -> impl Iterator<Item = f32> + '_ {
        self.jobs.iter().map(Background::progress)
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
        megabytes: Option<f64>,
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
                        format.output(files.file(format.extension())?, megabytes),
                        None,
                    )?,
                });
            }
            Background::start(FilmJob::new(films, || files.publish()))
        };
        let started = begin().map_err(|error| report_failure(&error, &mut self.toasts));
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
                let megabytes = Some(spec.seconds.max(QUICK_MEGABYTES) as f64);
                exporter.start(&new_name(), formats, megabytes, || spec.reel(&inputs));
            } else {
                exporter
                    .toasts
                    .inform("Nothing has moved yet. Press Space to run the board, then E.");
            }
        }
        (ExportCommand::Chosen, Some(spec))
            if exporter
                .start(&dialog.name, &[spec.format], spec.megabytes, || spec.reel(&inputs)) =>
        {
            dialog.close()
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
        (ExportCommand::Cancel, _) => exporter.exports.jobs.iter().for_each(Background::cancel),
        _ => {}
    }
}

fn collect(mut exports: ResMut<Exports>, mut toasts: ResMut<Toasts>) {
    for export in exports.jobs.extract_if(.., |export| export.has_ended()) {
        match export.wait() {
            Ok(Some(SavedFilm { path, frames_failure })) => {
                toasts.saved(path);
                frames_failure
                    .inspect(|cause| toasts.warn(format!("Its frames were not saved: {cause}.")));
            }
            Ok(None) => toasts.inform("Export cancelled."),
            Err(error) => report_failure(&error, &mut toasts),
        }
    }
}

fn report_failure(error: &anyhow::Error, toasts: &mut Toasts) {
    toasts.warn(format!("The video was not saved: {error:#}."));
}

impl Drop for Exports {
    /// Cmd+Q leaves no frame to wait in, so the videos are finished here, once the board is safe.
    /// After an interrupt they stop by themselves, and remove what they have written.
    fn drop(&mut self) {
        self.rescue.save_now();
        for export in self.jobs.drain(..) {
            if !platform::CAN_FINISH_AT_EXIT {
                export.cancel();
            }
            match export.wait() {
                Ok(film) => film.iter().for_each(|film| info!("Saved {}", film.path.display())),
                Err(error) => warn!("The video was not saved: {error:#}."),
            }
        }
    }
}
