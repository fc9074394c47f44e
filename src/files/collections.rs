//! Adding a folder or an archive of patterns to the library.

use std::{path::PathBuf, sync::Arc};

use anyhow::Context;
use bevy::prelude::*;
use lifelapse_files::library::collection;

use super::file_name;
use crate::{command::handled_by, storage::Store, toasts::Toasts};

#[derive(Clone, Debug, PartialEq)]
pub enum CollectionCommand {
    AddFolder(PathBuf),
    /// Add the archive that has this name and these contents.
    AddArchive(String, Arc<Vec<u8>>),
}

handled_by!(CollectionCommand, add);

/// The library has a new collection, which is stored in this file.
#[derive(Event)]
pub struct CollectionAdded(pub String);

fn add(
    In(command): In<CollectionCommand>,
    store: Res<Store>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let (name, added) = match command {
        CollectionCommand::AddFolder(path) => {
            (file_name(&path), collection::add_folder(&path, &store.library()))
        }
        CollectionCommand::AddArchive(name, bytes) => {
            let added = collection::add_archive(&name, &bytes, &store.library());
            (name, added)
        }
    };
    match added.with_context(|| format!("{name} was not added to your library")) {
        Ok(file) => commands.trigger(CollectionAdded(file)),
        Err(error) => toasts.report(&error),
    }
}
