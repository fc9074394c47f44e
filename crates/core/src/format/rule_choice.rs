//! Which rule a pattern is read under.

use super::{Fault, error::At, text};
use crate::Rule;

/// What is known besides the rule that a file states.
#[derive(Clone, Copy)]
pub(super) struct RuleChoice {
    pub replacement: Option<Rule>,
    /// The rule that the stated one may name.
    pub table: Option<Rule>,
    /// The rule of a pattern that states none.
    pub usual: Rule,
    pub marks: bool,
}

impl RuleChoice {
    /// The replacement, or else the file's, or else the table that came with it, or else the usual rule.
    pub fn choose(self, stated: Option<&str>) -> Result<Rule, Fault<'_>> {
        match (self.replacement, stated) {
            (None, Some(text)) => {
                Rule::parse_with(text::trim(text), self.marks, self.table).at(text)
            }
            _ => Ok(self.replacement.or(self.table).unwrap_or(self.usual)),
        }
    }
}

/// Whether a file's states are marks that the `chosen` rule has no place for.
pub(super) fn drops_marks(stated: Option<&str>, chosen: Rule) -> bool {
    stated.is_some_and(Rule::is_marked_text) && !chosen.has_marks() && chosen.table().is_none()
}
