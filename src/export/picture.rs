//! Copying a picture of the board to the clipboard.

use bevy::prelude::*;
use lifelapse_film::{FilmFormat, Preview};

use super::{ExportDialog, FilmInputs, FilmSpec};
use crate::{
    command::{ClipboardCommand, Perform, handled_by},
    pace::{AddWork, SHORT_SLEEP},
    platform::Background,
    toasts::Toasts,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Copying>().add_systems(Update, finish);
    app.add_work(|copying: &Copying| copying.0.as_ref().map(|_| SHORT_SLEEP));
}

/// Put one picture of the board as it is now on the clipboard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CopyPicture;

handled_by!(CopyPicture, start);

#[derive(Resource, Default)]
struct Copying(Option<Background<Preview>>);

fn start(
    _: In<CopyPicture>,
    (inputs, dialog): (FilmInputs, Res<ExportDialog>),
    mut copying: ResMut<Copying>,
    mut toasts: ResMut<Toasts>,
) {
    let window = || FilmSpec { size: inputs.view.size(), ..FilmSpec::quick(&inputs) };
    let spec =
        FilmSpec { format: FilmFormat::Png, ..dialog.spec().cloned().unwrap_or_else(window) };
    let preview = spec.reel(&inputs).map(|reel| Preview::new(reel, spec.size, 1));
    match preview.and_then(|preview| Background::restart(&mut copying.0, preview)) {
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
            .for_each(|frame| commands.perform(ClipboardCommand::SetPicture(frame.into()))),
        Err(error) => toasts.report(&error.context("the picture was not copied")),
    }
}
