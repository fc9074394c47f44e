//! Converting a snapshot's cells to another rule.

use super::{
    builder::SnapshotBuilder,
    snapshot::Cells,
    tile::{Tile, convert_states, counted, in_state, occupied},
};
use crate::{
    Grid, LimitError, Rule, Snapshot,
    rule::{BOUNDARY, KILLER},
};

impl Snapshot {
    /// The same generation under another rule. Cells outside the new rule's grid, or in a state
    /// that it lacks, are left out. When converting to or from a rule that [has
    /// marks](Rule::has_marks), live cells stay alive.
    pub fn with_rule(&self, rule: Rule) -> Result<Self, LimitError> {
        let marks = [self.rule(), rule].map(Rule::has_marks);
        let keeps_states = marks[0] == marks[1]
            && rule.planes() == self.rule().planes()
            && rule.states() >= self.rule().states();
        let fits = rule.grid() == Grid::INFINITE
            || self.bounds().is_none_or(|bounds| rule.grid().rect().encloses(bounds));
        if keeps_states && fits {
            return Ok(self.relabelled(rule));
        }
        self.converted(rule, |from, to| match marks {
            [false, false] => convert_states(from, to, rule.states()),
            [false, true] => to[0] = from[0].clone(),
            [true, false] => to[0] = counted(from, true).into_owned(),
            [true, true] => {
                convert_states(from, to, rule.states());
                let mut lost = counted(from, true).into_owned();
                lost.combine(&occupied(to), |alive, kept| alive & !kept);
                to[0].combine(&lost, |a, b| a | b);
            }
        })
    }

    /// Removes the marks, leaving cells that evolve as this snapshot's live cells do. Boundary
    /// cells kill their neighbours, so they are kept, as the Investigator state that does the same.
    pub(crate) fn unmarked(&self) -> Result<Self, LimitError> {
        if !self.rule().has_marks() {
            return Ok(self.clone());
        }
        self.ensure_listable()?;
        let mut has_boundary = false;
        self.for_each_tile(|_, planes| has_boundary |= !in_state(planes, BOUNDARY).is_empty());
        self.converted(self.rule().unmarked(has_boundary), |from, to| {
            to[0] = counted(from, true).into_owned();
            if has_boundary {
                to[1 + (KILLER - 1).ilog2() as usize] = in_state(from, BOUNDARY);
            }
        })
    }

    /// Builds a snapshot under `rule`. For each tile, `convert` takes the old planes and fills the
    /// new ones, which start empty.
    fn converted(
        &self,
        rule: Rule,
        convert: impl Fn(&[Tile], &mut [Tile]),
    ) -> Result<Self, LimitError> {
        Ok(match &self.cells {
            Cells::Tree(tree) => {
                Self::from_tree(rule, self.generation(), tree.mapped(rule, convert)?)
            }
            Cells::Packed(packed) => {
                let mut builder = SnapshotBuilder::new(rule);
                for (pos, planes) in packed.tiles() {
                    convert(planes, builder.tile(pos)?);
                }
                builder.finish(self.generation())?.0
            }
        })
    }
}
