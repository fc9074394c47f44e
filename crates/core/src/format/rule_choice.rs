//! Choosing the rule that a pattern is read under, and converting the file's states to it.

use super::{Cause, Fault, error::At, text};
use crate::{Rule, Warning, rule::BOUNDARY};

/// Everything that decides a pattern's rule, apart from the rule that its file states.
#[derive(Clone, Copy)]
pub(super) struct RuleChoice {
    pub replacement: Option<Rule>,
    /// A rule table that the file may refer to by name.
    pub table: Option<Rule>,
    /// The rule of a pattern that states none.
    pub usual: Rule,
    pub marks: bool,
}

impl RuleChoice {
    /// Chooses the rule, given the one that the file has `stated`. In order of preference, it is
    /// the replacement, the stated rule, the table, and the usual rule.
    pub fn choose(self, stated: Option<&str>) -> Result<Rule, Fault<'_>> {
        match (self.replacement, stated) {
            (None, Some(text)) => {
                Rule::parse_with(text::trim(text), self.marks, self.table).at(text)
            }
            _ => Ok(self.replacement.or(self.table).unwrap_or(self.usual)),
        }
    }
}

/// Turns the states in a file into states of the rule that was chosen for it.
///
/// If the file is for a History or Super rule and the chosen rule has no marks, odd states become
/// live cells and even states dead ones.
#[derive(Default)]
pub(super) struct StateConverter {
    pub drops_marks: bool,
    states: u16,
    has_dropped_boundary: bool,
    has_dropped_marks: bool,
}

impl StateConverter {
    pub fn new(stated: Option<&str>, chosen: Rule) -> Self {
        let is_marked = stated.is_some_and(Rule::is_marked_text);
        let drops_marks = is_marked && !chosen.has_marks() && chosen.table().is_none();
        Self { drops_marks, states: chosen.states(), ..Self::default() }
    }

    #[inline]
    pub fn convert(&mut self, state: u32) -> Result<u8, Cause> {
        self.has_dropped_boundary |= self.drops_marks && state == BOUNDARY.into();
        self.has_dropped_marks |= self.drops_marks && state > 1;
        text::checked_state(if self.drops_marks { state % 2 } else { state }, self.states)
    }

    /// The warnings about the marks that have been dropped so far.
    pub fn warnings(&self) -> impl Iterator<Item = Warning> {
        let boundary = self.has_dropped_boundary.then_some(Warning::BoundaryCells);
        boundary.into_iter().chain(self.has_dropped_marks.then_some(Warning::MarksLeftOut))
    }
}
