//! Copying a picture of the board to the clipboard.

use bevy::prelude::*;
use lifelapse_film::{FilmFormat, Preview};

use super::{ExportDialog, FilmInputs};
use crate::{
    command::{ClipboardCommand, ExportCommand, FilmSpec},
    platform::Background,
    toasts::Toasts,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Copying>().add_observer(start).add_systems(Update, finish);
}

#[derive(Resource, Default)]
struct Copying(Option<Background<Preview>>);

fn start(
    command: On<ExportCommand>,
    (inputs, dialog): (FilmInputs, Res<ExportDialog>),
    mut copying: ResMut<Copying>,
    mut toasts: ResMut<Toasts>,
) {
    if *command != ExportCommand::CopyPicture {
        return;
    }
    let window = || FilmSpec { size: inputs.view.size(), ..FilmSpec::quick(&inputs) };
    let spec =
        FilmSpec { format: FilmFormat::Png, ..dialog.spec().cloned().unwrap_or_else(window) };
    match spec
        .reel(&inputs)
        .and_then(|reel| Background::restart(&mut copying.0, Preview::new(reel, spec.size, 1)))
    {
        // This also keeps the window awake until the picture is drawn.
        Ok(()) => toasts.inform(COPYING),
        Err(error) => toasts.report(&error.context("the picture was not copied")),
    }
}

const COPYING: &str = "Copying the picture…";

fn finish(mut copying: ResMut<Copying>, mut toasts: ResMut<Toasts>, mut commands: Commands) {
    let Some(outcome) = Background::collect(&mut copying.0) else { return };
    toasts.dismiss(COPYING);
    match outcome {
        Ok(frames) => frames
            .into_iter()
            .for_each(|frame| commands.trigger(ClipboardCommand::SetPicture(frame.into()))),
        Err(error) => toasts.report(&error.context("the picture was not copied")),
    }
}
