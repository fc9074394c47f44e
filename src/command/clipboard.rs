//! Commands for the system's clipboard, which the window's host observes and carries out.

use std::sync::Arc;

use bevy::prelude::*;
use lifelapse_film::Frame;

use super::Action;

#[derive(Event, Clone, Debug, PartialEq)]
pub enum ClipboardCommand {
    /// The host answers with `ReadPasted`, or for a picture with `FileCommand::OpenBytes`.
    Paste,
    /// The host tells the player the `news` only if the clipboard takes the `text`. Either way, it
    /// answers with `EditCommand::ClipboardAnswered`.
    SetText {
        text: String,
        news: String,
    },
    /// The host offers the `link` in the system's share sheet. Where there is none, it copies the link
    /// and tells the player the `news`.
    Share {
        link: String,
        news: String,
    },
    SetPicture(Arc<Frame>),
}

impl Action for ClipboardCommand {
    fn handle(self, commands: &mut Commands) {
        commands.trigger(self);
    }
}
