//! Copying cells as text, for other programs.

use lifelapse_core::{Format, Pattern, numbers::counted};

use super::{EditCommand, EditorMut, Outcome};
use crate::command::{ClipboardCommand, Perform};

impl EditorMut<'_, '_> {
    /// With no selection, the whole board is copied.
    pub(super) fn copy(&mut self, is_cut: bool) -> Outcome {
        self.board.cancel_seek()?;
        let pattern = match self.selection.rect {
            Some(rect) => {
                let mut pattern = Pattern::from(self.lift(rect)?.0.cells().clone());
                pattern.commentary = self.board.commentary().within(rect).into();
                pattern
            }
            None if is_cut => return self.change_selection(&EditCommand::Erase),
            None => {
                let mut pattern = self.board.pattern(self.settings.options());
                (pattern.name, pattern.author, pattern.comments) = Default::default();
                pattern
            }
        };
        let cells = &pattern.snapshot;
        if cells.bounds().is_none() {
            self.toasts.inform("There are no live cells to copy.");
            return Ok(());
        }
        let (population, format) = (cells.population(), Format::suited_to(cells));
        let text = text_of(&pattern, format)?;
        let kind = if format == Format::RLE { "RLE" } else { "macrocell text" };
        let mut news = format!("Copied {} as {kind}.", counted(population, "cell"));
        let caveat = self.board.caveat(&pattern).filter(|_| self.selection.rect.is_none());
        news.extend(caveat.map(|caveat| format!(" {caveat}")));
        self.tools.pending_cut =
            self.selection.rect.filter(|_| is_cut).map(|rect| (self.board.moment(), rect));
        self.commands.perform(ClipboardCommand::SetText { text, news });
        Ok(())
    }

    /// A cut erases its cells only once the clipboard has them, and only if they are still there.
    pub(super) fn finish_cut(&mut self, is_copied: bool) -> Outcome {
        let now = self.selection.rect.map(|rect| (self.board.moment(), rect));
        match self.tools.pending_cut.take().is_some_and(|cut| is_copied && Some(cut) == now) {
            true => self.change_selection(&EditCommand::Erase),
            false => Ok(()),
        }
    }
}

fn text_of(pattern: &Pattern, format: Format) -> anyhow::Result<String> {
    let mut text = pattern.to_text(format)?;
    // The line with the position and generation is dropped, since those mean nothing in a forum
    // post.
    if text.starts_with("#CXRLE") {
        text.drain(..text.find('\n').map_or(0, |end| end + 1));
    }
    Ok(text)
}
