//! Closing the game once its videos and boards are stored, with the window still answering.

use bevy::{prelude::*, window::WindowCloseRequested};

use crate::{
    board::timer::SimulationTimer,
    export::Exports,
    files::FileWork,
    pace::{AddWork, EVERY_FRAME, SHORT_SLEEP},
    platform::Instant,
    schedule::Stage,
    storage::Saver,
    toasts::Toasts,
};

/// A last save that takes less time than this is not announced.
const UNNOTICED: std::time::Duration = std::time::Duration::from_millis(300);

pub fn plugin(app: &mut App) {
    let systems = (note_close_request, pause, exit_when_stored).chain();
    app.init_resource::<Exit>().add_systems(Update, systems.after(Stage::Show));
    app.add_work(|exit: &Exit| {
        exit.saving_since.map(|_| if exit.is_slow { SHORT_SLEEP } else { EVERY_FRAME })
    });
}

#[derive(Resource, Default)]
pub struct Exit {
    status: Option<AppExit>,
    saving_since: Option<Instant>,
    is_slow: bool,
}

impl Exit {
    pub fn request(&mut self, status: AppExit) {
        self.status = Some(status);
    }

    /// The notice to show while the last save is taking long.
    pub fn activity(&self) -> Option<&'static str> {
        self.is_slow.then_some("Saving the board, and then closing…")
    }
}

fn note_close_request(
    mut requests: MessageReader<WindowCloseRequested>,
    mut exit: ResMut<Exit>,
    exports: Res<Exports>,
    mut toasts: ResMut<Toasts>,
) {
    if requests.read().count() > 0 {
        exit.request(AppExit::Success);
        if !exports.is_empty() {
            toasts.inform("Closing once the video is saved. Cancel it to close now.");
        }
    }
}

/// Pauses the board once the game is closing, since a board that ran on would need saving again.
fn pause(exit: Res<Exit>, exports: Res<Exports>, mut timer: ResMut<SimulationTimer>) {
    if exit.status.is_some() && exports.is_empty() {
        timer.pause();
    }
}

fn exit_when_stored(
    mut exit: ResMut<Exit>,
    (exports, files): (Res<Exports>, Res<FileWork>),
    mut saver: Saver,
    mut messages: MessageWriter<AppExit>,
) {
    let Some(status) = exit.status.clone().filter(|_| exports.is_empty()) else { return };
    let since = *exit.saving_since.get_or_insert_with(Instant::now);
    if saver.finish_for_exit() && !files.is_saving() {
        messages.write(status);
    } else if since.elapsed() > UNNOTICED && !std::mem::replace(&mut exit.is_slow, true) {
        info!("Saving the board before closing. Ctrl+C, twice, closes without it.");
    }
}
