//! E: the last seconds of running become a video, in the background.

mod video;

use std::{path::PathBuf, time::Duration};

use bevy::{prelude::*, window::WindowCloseRequested};

use self::video::VideoJob;
use crate::{
    app::Stage, board::LiveBoard, command::Command, platform::Background, recording::Recorder,
    settings::Settings, toasts::Toasts,
};

/// Each has a thread and a universe of its own.
const MAX_EXPORTS: usize = 3;

pub fn plugin(app: &mut App) {
    app.init_resource::<Exports>()
        .add_systems(Update, (collect, close_when_done).chain().in_set(Stage::Show));
    app.add_observer(start).add_observer(cancel);
}

/// The folder that videos go to.
#[derive(Resource)]
pub struct OutputDir(pub PathBuf);

/// The exports under way.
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
        board.history(),
        Duration::from_secs(settings.video_seconds),
        settings.frames_per_second,
        settings.look(),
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

/// A window that is asked to close stays, with its progress bar, until the videos are saved.
fn close_when_done(
    mut requests: MessageReader<WindowCloseRequested>,
    mut is_closing: Local<bool>,
    exports: Res<Exports>,
    mut toasts: ResMut<Toasts>,
    mut exit: MessageWriter<AppExit>,
) {
    let is_asked = requests.read().count() > 0;
    *is_closing |= is_asked;
    if *is_closing && exports.is_empty() {
        exit.write(AppExit::Success);
    } else if is_asked {
        toasts.inform("Closing once the video is saved. Cancel it to close now.");
    }
}

fn report_failure(error: &anyhow::Error, toasts: &mut Toasts) {
    toasts.warn(format!("The video was not saved: {error:#}."));
}

impl Drop for Exports {
    /// After an interrupt, gives each export the time to remove what it has written.
    fn drop(&mut self) {
        for export in self.0.drain(..) {
            export.cancel();
            drop(export.wait());
        }
    }
}
