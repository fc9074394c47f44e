//! The error for a rule that cannot be parsed or run.

pub(super) const UNKNOWN: &str =
    "it is not a known name, nor a rule such as B3/S23, B2-a/S12 or 345/2/4";

/// The error for a rule or a grid that cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("cannot run the rule \"{text}\": {cause}")]
pub struct RuleError {
    text: String,
    cause: String,
    table: Option<String>,
}

impl RuleError {
    pub(crate) fn new(text: &str, cause: impl Into<String>) -> Self {
        // The text may come from a file and be printed on a terminal, so control characters are
        // escaped.
        let shown = |text: &str, limit| {
            let escaped =
                |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
            text.chars().take(limit).map(escaped).collect()
        };
        Self { text: shown(text.trim(), 80), cause: shown(&cause.into(), 400), table: None }
    }

    pub(super) fn wanting(self, table: Option<&str>) -> Self {
        Self { table: table.map(Into::into), ..self }
    }

    /// The explanation of what is wrong, without the rule's text.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The name of the rule table to look for, if the rule's text is a valid name for one. The name
    /// never holds a path.
    pub fn missing_table(&self) -> Option<&str> {
        self.table.as_deref()
    }
}
