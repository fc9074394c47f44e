//! Changes made from outside the rule.

mod clip;
mod soup;
mod symmetry;
mod tree_editor;

use self::tree_editor::TreeEditor;
pub use self::{clip::Clip, soup::Soup, symmetry::Symmetry};
use crate::{Cell, CellRect, Grid, LimitError, Rule, Snapshot, Universe};

/// A change to a board. Cells that the rule has no place or state for are left out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Edit {
    /// Puts these cells in this state, as [`Universe::set_cells`] does.
    Draw(Vec<Cell>, u8),
    /// Changes the rule, and with it the grid.
    SetRule(Rule),
    /// Empties a rectangle.
    Erase(CellRect),
    /// Empties all but a rectangle.
    Crop(CellRect),
    /// Puts a clip down where it is.
    Paste(Clip, Blend),
}

/// How pasted cells meet those on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// Its live cells are added.
    #[default]
    Add,
    /// All of its frame is replaced.
    Overwrite,
    /// Where both have a cell, neither is left.
    Xor,
}

impl Edit {
    /// Makes all of `edits`, or none.
    pub(crate) fn apply(edits: &[Self], universe: &mut Universe) -> Result<(), LimitError> {
        if let [Self::Draw(cells, state)] = edits {
            return universe.set_cells(cells, *state);
        }
        let edited =
            edits.iter().try_fold(universe.snapshot(), |cells, edit| cells.edited(edit))?;
        universe.restart(&edited)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Draw(cells, _) => cells.capacity() * size_of::<Cell>(),
                Self::Paste(clip, _) => clip.cells().bytes(),
                _ => 0,
            }
    }
}

impl Snapshot {
    /// The same generation after `edit`. The work follows the distinct squares of a pattern, so a
    /// huge regular one takes no longer than a small one.
    pub fn edited(&self, edit: &Edit) -> Result<Self, LimitError> {
        let (rule, grid) = (self.rule(), self.rule().grid().rect());
        let rework = |work: &dyn Fn(&mut TreeEditor, _) -> Result<_, LimitError>| {
            let (mut editor, root) = TreeEditor::with(self)?;
            let root = work(&mut editor, root)?;
            Ok(self.with_cells(editor.finish(root)))
        };
        match edit {
            Edit::Draw(cells, state) => {
                let mut universe = Universe::new(self, Default::default())?;
                universe.set_cells(cells, *state)?;
                Ok(universe.snapshot())
            }
            Edit::SetRule(rule) => self.with_rule(*rule),
            Edit::Erase(rect) => rework(&|editor, root| editor.cut(root, *rect, false)),
            Edit::Crop(rect) => rework(&|editor, root| editor.cut(root, *rect, true)),
            Edit::Paste(clip, blend) => rework(&|editor, mut root| {
                let pasted =
                    editor.add(&clip.cells().with_rule(rule.with_grid(Grid::INFINITE))?)?;
                let pasted = editor.cut(pasted, grid, true)?;
                if *blend == Blend::Overwrite {
                    root = editor.cut(root, clip.frame(), false)?;
                }
                editor.merge(root, pasted, *blend == Blend::Xor)
            }),
        }
    }
}
