//! Text from the clipboard, as a link or a file to open, or a pattern to put down.

use bevy::prelude::*;
use lifelapse_core::{Grid, ReadOptions};
use lifelapse_files::Tables;

use super::{
    FileCommand, Openers,
    link::{
        LinkCommand,
        fragment::{self, Fragment},
    },
    rules::{OwnRules, RuleCommand},
};
use crate::{
    board::LiveBoard,
    command::{Perform, handled_by},
    editing::EditCommand,
    platform,
    toasts::Toasts,
};

/// Text from the clipboard, which may be a link, a path, a pattern or another kind of file.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadPasted(pub String);

handled_by!(ReadPasted, read);

fn read(
    In(ReadPasted(text)): In<ReadPasted>,
    (own, board, openers): (Res<OwnRules>, Res<LiveBoard>, Res<Openers>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    if text.trim().is_empty() {
        return toasts.inform("There is no text or picture on the clipboard to paste.");
    }
    let is_link = |text: &str| {
        Fragment::is_in(text) || openers.links.iter().any(|it| fragment::is_link(text, it.prefix))
    };
    if is_link(&text) {
        return commands.perform(LinkCommand::Open { text, may_run: false });
    }
    if let Some(path) = platform::pasted_file(&text) {
        return commands.perform(FileCommand::Open(path));
    }
    if let Some(opener) = openers.for_file(text.as_bytes()) {
        let name = format!("the pasted {}", opener.noun);
        return commands.perform(FileCommand::OpenBytes(name, text.into_bytes().into()));
    }
    if let Ok(Some(rule)) = Tables::alone_in(text.as_bytes(), "") {
        return commands.perform(RuleCommand::Keep(rule, text.into_bytes().into()));
    }
    // Text that names no rule is read under the board's, so that pasting it does not change the
    // rule.
    let mut options = ReadOptions::default();
    options.usual_rule = board.universe().rule().with_grid(Grid::INFINITE);
    match own.tables.pattern(text.as_bytes(), &options) {
        Ok(pattern) => {
            toasts.warn_all(
                pattern.warnings.iter().map(|why| format!("The pattern was pasted, but {why}.")),
            );
            commands.perform(EditCommand::PickUpPattern(pattern.into()));
        }
        // A link often arrives inside a message. A pattern's comments may have one too, so it is looked for last.
        Err(_) if let Some(link) = text.split_whitespace().find(|word| is_link(word)) => {
            commands.perform(LinkCommand::Open { text: link.into(), may_run: false })
        }
        Err(error) => toasts.warn(format!("The text on the clipboard is no pattern: {error:#}.")),
    }
}
