//! The kinds of file and link that hold something other than a board, such as a puzzle.

use std::sync::Arc;

use anyhow::{Context, Result};
use bevy::prelude::*;
use lifelapse_core::Photo;
use lifelapse_files::{Tables, library::collection};

use super::{BackupCommand, CollectionCommand, photo::PhotoCommand, rules::RuleCommand};
use crate::{
    command::{Command, Perform, handled_by},
    storage,
    toasts::Toasts,
};

/// A feature that has its own kind of file or link adds an opener here.
#[derive(Resource, Clone, Default)]
pub struct Openers {
    pub files: Vec<FileOpener>,
    pub links: Vec<LinkOpener>,
}

#[derive(Clone)]
pub struct FileOpener {
    /// What such a file holds, for messages.
    pub noun: &'static str,
    pub recognises: fn(&[u8]) -> bool,
    /// Reads the file off the frame, and returns the command that shows it.
    pub open: fn(&[u8]) -> Result<Command>,
}

#[derive(Clone)]
pub struct LinkOpener {
    /// The start of the link's fragment, such as `#puzzle=`.
    pub prefix: &'static str,
    /// Reads what follows the prefix off the frame, and returns the command that shows it.
    pub open: fn(&str) -> Result<Command>,
}

impl Openers {
    pub fn for_file(&self, bytes: &[u8]) -> Option<&FileOpener> {
        self.files.iter().find(|opener| (opener.recognises)(bytes))
    }

    /// The command that opens a photo, a backup, a collection, a rule or a feature's file, or `None` for a board.
    pub fn command_for(&self, bytes: &[u8], name: &str) -> Result<Option<Command>> {
        let copy = || Arc::new(bytes.into());
        Ok(match Photo::read(bytes)? {
            Some(photo) => Some(PhotoCommand::Show(photo.into(), name.into()).into()),
            None if storage::backup::is_one(bytes) => Some(BackupCommand::Restore(copy()).into()),
            None if collection::is_archive_of_patterns(bytes) => {
                Some(CollectionCommand::AddArchive(name.into(), copy()).into())
            }
            None if let Some(opener) = self.for_file(bytes) => Some((opener.open)(bytes)?),
            None => {
                Tables::alone_in(bytes, name)?.map(|rule| RuleCommand::Keep(rule, copy()).into())
            }
        })
    }
}

/// Open these bytes with the file opener that has this noun, whether or not it would recognise them.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenAs(pub &'static str, pub Vec<u8>);

handled_by!(OpenAs, open_as);

fn open_as(
    In(OpenAs(noun, bytes)): In<OpenAs>,
    openers: Res<Openers>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let opener = openers.files.iter().find(|opener| opener.noun == noun);
    let opener = opener.with_context(|| format!("this build cannot open a {noun}"));
    match opener.and_then(|opener| (opener.open)(&bytes)) {
        Ok(command) => commands.perform(command),
        Err(error) => toasts.report(&error),
    }
}
