//! Making a backup and restoring one, off the frame.

use std::sync::Arc;

use anyhow::Context;
use bevy::prelude::*;
use lifelapse_core::{job::AtOnce, numbers::counted};

use super::{FileWork, OutputDir, finish, start};
use crate::{
    command::{Action, Perform},
    open_boards::SettingsCommand,
    platform::FilmFiles,
    schedule::Stage,
    settings::Settings,
    storage::{
        Autosave, Store,
        backup::{self, BackupRestored, Restoration},
        update_rescue,
    },
    toasts::Toasts,
};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, finish_restoring.in_set(Stage::Input));
}

#[derive(Clone, Debug, PartialEq)]
pub enum BackupCommand {
    /// Put all that the player has made into one file.
    BackUp,
    /// Add what a backup file holds to what is stored here.
    Restore(Arc<Vec<u8>>),
}

impl Action for BackupCommand {
    fn handle(self, commands: &mut Commands) {
        commands.run_system_cached(update_rescue);
        commands.run_system_cached_with(on_command, self);
    }
}

fn on_command(
    In(command): In<BackupCommand>,
    (store, folder): (Res<Store>, Res<OutputDir>),
    mut work: ResMut<FileWork>,
    mut toasts: ResMut<Toasts>,
) {
    let storage = store.clone();
    match command {
        _ if work.is_saving() => {
            toasts.inform("Another file is still being written. Try again when it is done.");
        }
        BackupCommand::BackUp => {
            let folder = folder.0.clone();
            let name = jiff::Zoned::now().strftime("lifelapse-backup-%Y-%m-%d").to_string();
            let write = move || {
                // Everything is saved first, so that the backup has the board as it is on screen.
                storage.rescue.save_now();
                let mut files = FilmFiles::new(&folder, name)?;
                backup::write(&storage, files.file("zip")?)?;
                anyhow::Ok((files.publish()?.path, None))
            };
            let job = AtOnce::new(|| write().context("the backup was not made"));
            work.saving = start(job, &mut toasts);
        }
        BackupCommand::Restore(bytes) => {
            let read = move || backup::restore(&storage, &bytes).context("nothing was restored");
            work.restoring = start(AtOnce::new(read), &mut toasts);
        }
    }
}

fn finish_restoring(
    mut work: ResMut<FileWork>,
    (mut autosave, settings): (ResMut<Autosave>, Res<Settings>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let Some(restoration) = finish(&mut work.restoring, &mut toasts) else { return };
    let Restoration { boards, own_files, settings: restored, failures } = restoration;
    if let Some(restored) = restored {
        commands.perform(SettingsCommand::Set(adapted(restored, &settings)));
    }
    autosave.note_boards_added();
    commands.trigger(BackupRestored);
    toasts.inform(format!(
        "Restored the backup. It added {} under Recent, and {} to your library and rules.",
        counted(boards, "board"),
        counted(own_files, "file"),
    ));
    if let Some(first) = failures.first() {
        let count = counted(failures.len() as u64, "file");
        toasts.warn(format!("{count} of the backup could not be restored. {first:#}."));
    }
}

/// The restored settings, but with this machine's memory limits and with any colours that were
/// chosen here.
fn adapted(restored: Settings, current: &Settings) -> Settings {
    let Settings { engine_mebibytes, history_mebibytes, .. } = *current;
    let mut settings = Settings { engine_mebibytes, history_mebibytes, ..restored };
    if current.has_own_colours() {
        settings.set_own_colours(current.own_colours());
    }
    settings
}
