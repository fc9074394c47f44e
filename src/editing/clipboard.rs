//! Patterns as text, to and from other programs.

use bevy::prelude::*;
use lifelapse_core::{Format, Pattern, Snapshot};

use super::{EditorMut, Outcome, PickUp};
use crate::{
    command::Command,
    common::{about::About, numbers::grouped},
    files::link::{Fragment, OpenLink},
    toasts::Toasts,
};

/// Text for the system's clipboard.
#[derive(Event)]
pub struct Copied(pub String);

/// What the system's clipboard held when [`Command::Paste`] asked.
#[derive(Event)]
pub struct Pasted(pub String);

impl EditorMut<'_, '_> {
    /// With no selection, the whole board is copied.
    pub(super) fn copy(&mut self, is_cut: bool) -> Outcome {
        self.board.cancel_seek()?;
        let cells = match self.selection.rect {
            Some(rect) => self.lift(rect)?.0.cells().clone(),
            None if is_cut => return self.change_selection(Command::Erase),
            None => self.board.universe().snapshot(),
        };
        if cells.population() == 0 {
            self.toasts.inform("There are no live cells to copy.");
            return Ok(());
        }
        let (population, format) = (cells.population(), Format::suited_to(&cells));
        match text_of(cells, format) {
            Ok(text) => self.commands.trigger(Copied(text)),
            Err(error) => {
                self.toasts.warn(format!("Cannot copy: {error}."));
                return Ok(());
            }
        }
        let plural = if population == 1 { "" } else { "s" };
        let kind = if format == Format::RLE { "RLE" } else { "macrocell text" };
        self.toasts.inform(format!("Copied {} cell{plural} as {kind}.", grouped(population)));
        if is_cut { self.change_selection(Command::Erase) } else { Ok(()) }
    }
}

fn text_of(cells: Snapshot, format: Format) -> anyhow::Result<String> {
    let mut text = Pattern::from(cells).to_text(format)?;
    // Where it was and when means nothing in a forum post.
    if text.starts_with("#CXRLE") {
        text.drain(..text.find('\n').map_or(0, |end| end + 1));
    }
    Ok(text)
}

pub(super) fn paste(pasted: On<Pasted>, mut toasts: ResMut<Toasts>, mut commands: Commands) {
    if pasted.0.trim().is_empty() {
        return toasts.inform("There is no text on the clipboard to paste.");
    }
    if Fragment::is_in(&pasted.0) {
        return commands.trigger(OpenLink { text: pasted.0.clone(), may_run: false });
    }
    match Pattern::read(pasted.0.as_bytes(), None) {
        Ok(pattern) => {
            pattern
                .all_warnings()
                .for_each(|warning| toasts.warn(format!("Pasted, but {warning}.")));
            commands.trigger(PickUp(pattern.snapshot.clone(), About::of(&pattern)));
        }
        Err(error) => toasts.warn(format!("The text on the clipboard is no pattern: {error}.")),
    }
}
