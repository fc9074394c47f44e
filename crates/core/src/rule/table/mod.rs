//! Rules that are given as a table of transitions or as a decision tree, in Golly's `.rule` files.

mod built_in;
mod diagram;
mod legend;
mod sections;
mod transitions;
mod tree;

pub(super) use self::built_in::built_in;
pub(crate) use self::tree::{DecisionTree, FLAT_INPUTS};
use self::{legend::Legend, sections::Sections, tree::Flat};
use super::{Family, Interned, Pool, Rule, RuleError};
use crate::geometry::Transform;

const MAX_TEXT_BYTES: usize = 32 << 20;

pub(crate) struct Table {
    pub name: String,
    pub tree: DecisionTree,
    /// Those that the table declares. A tree declares none.
    pub symmetries: Vec<Transform>,
    /// States among which nothing ever changes.
    pub quiet: Vec<u8>,
    /// Whether an empty cell always stays empty.
    pub has_no_births: bool,
    /// [The tree as lists](DecisionTree::flattened), if they are short.
    pub flat: Vec<Flat>,
    pub legend: Legend,
}

/// A line's number in its file, and its text with no comment.
type Line<'a> = (usize, &'a str);

/// Whether a table can have this name, in a rule's text and as a file's.
pub(super) fn is_name(text: &str) -> bool {
    (1..=200).contains(&text.len())
        && text.starts_with(char::is_alphanumeric)
        // After a rule in a pattern's header, that is a full stop.
        && !text.ends_with('.')
        && text.chars().all(|c| c.is_alphanumeric() || "-_+.".contains(c))
}

impl Table {
    fn read(name: &str, text: &str, first_line: usize) -> Result<Interned<Self>, RuleError> {
        static TABLES: Pool<Table> = Pool::new();
        if text.len() > MAX_TEXT_BYTES {
            return Err(RuleError::new(name, "its table is larger than the limit of 32 MiB"));
        }
        let sections = Sections::of(text, first_line);
        let name = sections.name.unwrap_or(name);
        let make = || {
            if !is_name(name) {
                return Err("a table's name is letters, digits, hyphens and underscores".into());
            }
            let (tree, symmetries) = match sections.is_tree {
                _ if sections.definition.is_empty() => Err("it has no @TABLE and no @TREE")?,
                true => (DecisionTree::parse(&sections.definition)?, vec![Transform::SAME]),
                false => transitions::compile(&sections.definition)?,
            };
            if tree.next_state(|_| 0) != 0 {
                return Err("its table fills empty space, which no board could hold".into());
            }
            let legend = Legend::parse(&sections, tree.states);
            Ok::<_, String>(Self {
                name: name.into(),
                quiet: tree.quiet_states(),
                has_no_births: tree.has_no_births(),
                flat: tree.flattened(),
                tree,
                symmetries,
                legend,
            })
        };
        TABLES.get(sections.to_text(name), make).map_err(|cause| RuleError::new(name, cause))
    }
}

impl Rule {
    /// The rule in a `.rule` file, or in an old `.table` or `.tree` file, which needs a `name`.
    pub fn from_table(name: &str, text: &str) -> Result<Self, RuleError> {
        Self::from_table_at(name, text, 1)
    }

    /// The same for a text that starts on this line of a larger one.
    pub(crate) fn from_table_at(name: &str, text: &str, line: usize) -> Result<Self, RuleError> {
        Table::read(name, text, line).map(|table| Self::of(Family::Table(table)))
    }

    /// The rule's table as a `.rule` file with no comments or icons, if it has one that is not built in.
    pub fn table(self) -> Option<&'static str> {
        let Family::Table(table) = self.family else { return None };
        (built_in(&table.name) != Some(Ok(table))).then(|| table.text())
    }
}
