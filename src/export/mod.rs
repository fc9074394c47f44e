//! E: the last seconds of running become a video, in the background.

mod video;

use std::path::PathBuf;

use bevy::prelude::*;

use self::video::VideoJob;
use crate::{
    app::Stage, board::LiveBoard, command::Command, platform::Background, recording::Recorder,
    settings::Settings, toasts::Toasts,
};

/// Each has a thread and a universe of its own.
const MAX_EXPORTS: usize = 3;

pub fn plugin(app: &mut App) {
    app.init_resource::<Exports>().add_systems(Update, collect.in_set(Stage::Show));
    app.add_observer(start).add_observer(cancel);
}

/// The folder that videos go to.
#[derive(Resource)]
pub struct OutputDir(pub PathBuf);

/// The exports under way. Closing the window lets them finish.
#[derive(Resource, Default)]
pub struct Exports(Vec<Background<VideoJob>>);

impl Exports {
    /// How far each one is, from 0 to 1.
    pub fn progress(&self) -> impl Iterator<Item = f32> + '_ {
        self.0.iter().map(Background::progress)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn start(
    command: On<Command>,
    recorder: Res<Recorder>,
    board: Res<LiveBoard>,
    settings: Res<Settings>,
    folder: Res<OutputDir>,
    mut exports: ResMut<Exports>,
    mut toasts: ResMut<Toasts>,
) {
    if *command != Command::Export {
        return;
    }
    if exports.0.len() >= MAX_EXPORTS {
        return toasts.inform("Let the videos that are being made finish first.");
    }
    let Some(reel) = recorder.reel(
        board.run(),
        settings.video_length,
        settings.frames_per_second,
        settings.look,
        settings.options(),
    ) else {
        return toasts.inform("Nothing has moved yet. Press Space to run the board, then E.");
    };
    match VideoJob::new(reel, &settings, &folder.0).and_then(Background::start) {
        Ok(export) => exports.0.push(export),
        Err(error) => report_failure(&error, &mut toasts),
    }
}

fn cancel(command: On<Command>, exports: Res<Exports>) {
    if *command == Command::CancelExports {
        exports.0.iter().for_each(Background::cancel);
    }
}

fn collect(mut exports: ResMut<Exports>, mut toasts: ResMut<Toasts>) {
    for export in exports.0.extract_if(.., |export| export.has_ended()) {
        match export.wait() {
            Ok(Some(path)) => toasts.saved(path),
            Ok(None) => toasts.inform("Export cancelled."),
            Err(error) => report_failure(&error, &mut toasts),
        }
    }
}

fn report_failure(error: &anyhow::Error, toasts: &mut Toasts) {
    toasts.warn(format!("The video was not saved: {error:#}."));
}

impl Drop for Exports {
    fn drop(&mut self) {
        // The window has gone, so toasts reach only the log.
        let mut toasts = Toasts::default();
        for export in self.0.drain(..) {
            match export.wait() {
                Ok(Some(path)) => toasts.saved(path),
                Ok(None) => {}
                Err(error) => report_failure(&error, &mut toasts),
            }
        }
    }
}
