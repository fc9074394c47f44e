//! Edits, which change a board's cells or rule by hand and not by stepping.

mod clip;
pub mod drawing;
mod mosaic;
mod soup;
mod symmetry;
mod tree_editor;

use self::tree_editor::TreeEditor;
pub use self::{clip::Clip, mosaic::Mosaic, soup::Soup, symmetry::Symmetry};
use crate::{Cell, CellRect, Grid, LimitError, Rule, Snapshot, Universe};

/// A change to a board. Cells that lie outside the rule's grid, or are in a state that the rule
/// lacks, are left out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Edit {
    /// Puts the given cells in the given state, as [`Universe::set_cells`] does.
    Draw(Vec<Cell>, u8),
    /// Changes the rule, and with it the grid.
    SetRule(Rule),
    /// Empties a rectangle.
    Erase(CellRect),
    /// Empties everything outside a rectangle.
    Crop(CellRect),
    /// Pastes a clip at the position of its frame.
    Paste(Clip, Blend),
}

/// How the cells of a pasted clip combine with those on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// The clip's cells are added to those on the board.
    #[default]
    Add,
    /// Everything inside the clip's frame is replaced, even by empty cells.
    Overwrite,
    /// The clip's cells are added, but a place where both the clip and the board have a cell
    /// becomes empty.
    Xor,
    /// Inside the clip's frame, a cell of the board stays only where the clip has one too.
    And,
}

impl Edit {
    /// Applies all of `edits` to `universe`, or none of them if one fails.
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
    /// Returns the same generation with `edit` applied. The work grows with the number of distinct
    /// quadtree nodes, so a huge regular pattern takes no longer than a small one.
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
                match blend {
                    Blend::Add | Blend::Xor => {}
                    Blend::Overwrite => root = editor.cut(root, clip.frame(), false)?,
                    Blend::And => {
                        // With the clip's cells added, cancelling those that only one of the two has
                        // leaves those that both have.
                        let inside = editor.cut(root, clip.frame(), true)?;
                        let unshared = editor.merge(inside, pasted, true)?;
                        let all = editor.merge(pasted, root, false)?;
                        return editor.merge(all, unshared, true);
                    }
                }
                editor.merge(root, pasted, *blend == Blend::Xor)
            }),
        }
    }
}
