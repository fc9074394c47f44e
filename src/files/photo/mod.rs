//! What is behind the dialog for a photo: its choices, and the cells that they give.

mod panel;

use std::{num::NonZeroU32, sync::Arc};

use anyhow::Result;
use bevy::prelude::*;
use lifelapse_core::{Pattern, Photo, ReadOptions, Snapshot};
use lifelapse_files::library::stem_of;

use super::{FileWork, Opened};
use crate::{
    command::{Action, handled_by},
    settings::Settings,
    toasts::Toasts,
    ui::{AddPanel, Slot},
};

/// The longer side of a photo's cells when the dialog opens, and the most that it can be set to.
const FIRST_SIDE: u32 = 240;
const MAX_SIDE: u32 = 1024;

/// With this threshold, dithering leaves the picture as bright as it is.
const EVEN_THRESHOLD: u8 = 128;

pub fn plugin(app: &mut App) {
    app.init_resource::<PhotoDialog>();
    app.add_panel_if(Slot::Dialog, |dialog: Res<PhotoDialog>| dialog.is_some(), panel::show);
}

#[derive(Clone, Debug, PartialEq)]
pub enum PhotoCommand {
    /// Ask how this photo, of this name, is to become cells.
    Show(Arc<Photo>, String),
    Revise(PhotoSpec),
    Accept,
    Cancel,
}

handled_by!(PhotoCommand, on_command);

/// The board has just become a photo's cells.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub struct PhotoOpened;

impl Action for PhotoOpened {
    fn handle(self, commands: &mut Commands) {
        commands.trigger(self);
    }
}

/// The choices that turn a photo into cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhotoSpec {
    /// The width of the result, in cells.
    pub width: u32,
    pub is_dithered: bool,
    /// The least brightness of a light pixel.
    pub threshold: u8,
    /// Whether the light pixels are alive.
    pub is_inverted: bool,
}

#[derive(Resource, Default, Deref)]
pub struct PhotoDialog(Option<Choosing>);

pub struct Choosing {
    photo: Arc<Photo>,
    name: String,
    spec: PhotoSpec,
    cells: Snapshot,
}

impl Choosing {
    fn new(photo: Arc<Photo>, name: String, spec: PhotoSpec) -> Result<Self> {
        let mut options = ReadOptions::default();
        (options.width, options.dither) = (NonZeroU32::new(spec.width), spec.is_dithered);
        (options.threshold, options.invert) = (Some(spec.threshold), Some(spec.is_inverted));
        Ok(Self { cells: photo.pattern(&options)?.snapshot, photo, name, spec })
    }

    /// The result's size in cells, including the dead ones at its edges.
    fn size(&self) -> [u32; 2] {
        let [width, height] = self.photo.size();
        [self.spec.width, ((height * self.spec.width + width / 2) / width).max(1)]
    }

    fn max_width(&self) -> u32 {
        width_for(&self.photo, MAX_SIDE)
    }
}

/// The width that gives the photo a longer side of `side` cells.
fn width_for(photo: &Photo, side: u32) -> u32 {
    let [width, height] = photo.size();
    (width * side / width.max(height)).max(1)
}

fn on_command(
    In(command): In<PhotoCommand>,
    (mut dialog, settings): (ResMut<PhotoDialog>, Res<Settings>),
    mut files: ResMut<FileWork>,
    mut toasts: ResMut<Toasts>,
) {
    let chosen = match (command, dialog.0.take()) {
        (PhotoCommand::Show(photo, name), _) => {
            let spec = PhotoSpec {
                width: width_for(&photo, FIRST_SIDE).min(photo.size()[0]),
                is_dithered: true,
                threshold: EVEN_THRESHOLD,
                // On a dark theme the light parts must be alive, or a face would look like a
                // negative.
                is_inverted: !settings.look().colours.is_light(),
            };
            Choosing::new(photo, name, spec)
        }
        (PhotoCommand::Revise(mut spec), Some(old)) => {
            if spec.is_dithered != old.spec.is_dithered {
                spec.threshold =
                    if spec.is_dithered { EVEN_THRESHOLD } else { old.photo.threshold() };
            }
            spec.width = spec.width.clamp(1, old.max_width());
            Choosing::new(old.photo, old.name, spec)
        }
        (PhotoCommand::Accept, Some(Choosing { name, cells, .. })) => {
            let (mut pattern, settings) = (Pattern::from(cells), *settings);
            pattern.name = Some(stem_of(&name).into());
            let load = move || {
                let mut opened = Opened::of(pattern, &name, &settings)?;
                opened.then.push(PhotoOpened.into());
                Ok(Opened { is_kept: true, ..opened })
            };
            return files.open(load, &mut toasts);
        }
        (PhotoCommand::Cancel, _) | (PhotoCommand::Revise(_) | PhotoCommand::Accept, None) => {
            return;
        }
    };
    dialog.0 = chosen.inspect_err(|error| toasts.report(error)).ok();
}
