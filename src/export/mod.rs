//! Films, made in the background: at once with E, or as chosen with Shift+E.

mod choices;
mod dialog;
mod finale;
mod looping;
mod outcome;
mod panel;
mod picture;
mod populations;

mod spec;

use anyhow::{Context, Result};
use bevy::{ecs::system::SystemParam, prelude::*};
use lifelapse_files::SavedFilm;
use lifelapse_film::{FileSize, Film, FilmFormat, FilmJob, Reel};

use self::outcome::{SENDABLE_MEGABYTES, Spare, failure};
pub use self::{
    choices::{FilmSpec, Framing, Source},
    dialog::{ExportDialog, ExportDialogCommand},
    finale::Finales,
    looping::{ExportLoop, can_loop},
    picture::CopyPicture,
    populations::ExportPopulations,
};
use crate::{
    board::LiveBoard,
    command::{AddBindings, Group, Perform, Shortcut, bind, handled_by},
    files::OutputDir,
    pace::{AddWork, SHORT_SLEEP},
    platform::{self, Background, FilmFiles},
    recording::Recorder,
    schedule::Stage,
    settings::Settings,
    storage::{Rescue, Store},
    toasts::Toasts,
    view::{BoardView, draw::WindowPainter},
};

/// The most films that are made at once. Each has threads and a universe of its own.
const MAX_EXPORTS: usize = 3;

/// E aims at this share of the size that can be sent, since its films may go a little over their aim.
const AIM: f64 = 0.96;

pub fn plugin(app: &mut App) {
    let rescue = app.world().resource::<Store>().rescue.clone();
    app.insert_resource(Exports { jobs: Vec::new(), spares: Vec::new(), rescue });
    app.add_plugins((dialog::plugin, finale::plugin, picture::plugin));
    app.add_systems(Update, collect.in_set(Stage::Show));
    app.add_work(|exports: &Exports| exports.jobs.first().map(|_| SHORT_SLEEP));
    const E: Shortcut = Shortcut::Letter('e');
    let choice = "Export a video, GIF or picture of your choice";
    let keys = [
        bind(ExportCommand::LastSeconds, &[E], "Export the last seconds as a video"),
        bind(ExportDialogCommand::Toggle, &[Shortcut::Shift(&E)], choice),
    ];
    app.add_bindings(Group::Playing, keys);
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExportCommand {
    LastSeconds,
    /// Make the film that the export dialog describes.
    Chosen,
    /// Make a GIF of one period, if the dialog has found the board to have one.
    BoardLoop,
    /// Make the film of this name again, small enough to send.
    SmallerCopy(String),
    Cancel,
}

handled_by!(ExportCommand, on_command);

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
    /// The share of each export that is done, from 0 to 1.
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
    finales: Res<'w, Finales>,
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
    /// Starts a job that encodes the reel in each of `formats` in turn. Returns whether it has
    /// started.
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
                    _ => {
                        let reel = reel()?;
                        Film::new(reel, format.output(files.file(format.extension())?, size), None)?
                    }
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

/// A name for a new film's files, with no extension.
fn new_name() -> String {
    jiff::Zoned::now().strftime("lifelapse-%Y-%m-%d-%H%M%S").to_string()
}

fn on_command(
    In(command): In<ExportCommand>,
    inputs: FilmInputs,
    mut exporter: Exporter,
    mut dialog: ResMut<ExportDialog>,
    mut commands: Commands,
) {
    match (&command, dialog.spec().cloned()) {
        (ExportCommand::LastSeconds, _) => {
            let spec = FilmSpec::quick(&inputs);
            let formats = &[FilmFormat::Mp4, FilmFormat::Pngs]
                [..1 + usize::from(inputs.settings.save_frames)];
            if spec.script(&inputs).is_ok() {
                // A longer film than the usual one is given a megabyte for each second.
                let size = FileSize::Near(AIM * SENDABLE_MEGABYTES.max(spec.seconds as f64));
                exporter.start(&new_name(), formats, size, || spec.reel(&inputs));
            } else {
                exporter.toasts.inform(
                    "Nothing has moved yet. Let the board play first, and then make the video.",
                );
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
                commands.perform(ExportLoop(inputs.board.universe().snapshot(), identity));
                commands.perform(ExportDialogCommand::Toggle);
            }
        }
        (ExportCommand::Cancel, _) => exporter.exports.jobs.iter().for_each(|it| it.job.cancel()),
        (ExportCommand::Chosen | ExportCommand::BoardLoop, None) => {}
    }
}

fn collect(mut exports: ResMut<Exports>, mut toasts: ResMut<Toasts>) {
    let Exports { jobs, spares, .. } = &mut *exports;
    for Export { size, job, spare } in jobs.extract_if(.., |it| it.job.has_ended()) {
        spares.extend(outcome::tell(job.wait(), size, spare, &mut toasts));
    }
    // A spare reel keeps the run's history in memory, so it is dropped as soon as its toast has
    // gone.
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
