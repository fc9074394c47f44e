//! Rules that are given as a table of transitions or as a decision tree, in Golly's `.rule` files.

mod built_in;
mod diagram;
mod legend;
mod list;
mod program;
mod sections;
mod transitions;
mod tree;

use std::sync::Arc;

pub(super) use self::built_in::built_in;
use self::{legend::Legend, program::ProgramSlot, sections::Sections};
pub(crate) use self::{
    program::{Lookup, TableProgram},
    transitions::table_words,
    tree::{DecisionTree, FLAT_INPUTS},
};
use super::{Family, Interned, Pool, Rule, RuleError};
use crate::{Lattice, geometry::Transform};

const MAX_TEXT_BYTES: usize = 32 << 20;

/// The extensions of a table's file. The later two are Golly's older formats.
const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// The cells that a table looks at, as offsets from the cell that is being stepped.
type Inputs = &'static [(i64, i64)];

/// What is known of a table for as long as the process runs. Its compiled form can be a thousand
/// times as large as its text, so that is kept only while it is in use.
pub(crate) struct Table {
    pub name: String,
    pub states: usize,
    pub lattice: Lattice,
    /// The symmetries that the table declares. A tree declares none.
    pub symmetries: Vec<Transform>,
    pub legend: Legend,
    program: ProgramSlot,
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

/// Whether a `.rule` file says how cells change. One that does not only gives colours or icons to
/// a rule that is defined elsewhere.
pub(crate) fn has_definition(text: &str) -> bool {
    !Sections::of(text, 1).definition.is_empty()
}

fn lattice_of(inputs: Inputs) -> Lattice {
    if inputs.len() == 7 { Lattice::Hexagonal } else { Lattice::Square }
}

impl Table {
    /// As in Golly, the rule is called `name` whatever its `@RULE` line says. That line names it
    /// only if `name` is empty, or differs from it in nothing but case.
    fn read(name: &str, text: &str, first_line: usize) -> Result<Interned<Self>, RuleError> {
        static TABLES: Pool<Table> = Pool::new();
        if text.len() > MAX_TEXT_BYTES {
            return Err(RuleError::new(name, "its table is larger than the limit of 32 MiB"));
        }
        let sections = Sections::of(text, first_line);
        let own = sections.name.filter(|own| name.is_empty() || own.eq_ignore_ascii_case(name));
        let name = own.unwrap_or(name);
        let make = || {
            if !is_name(name) {
                return Err("a table's name is letters, digits, hyphens and underscores".into());
            }
            let (program, symmetries) = TableProgram::compile(&sections)?;
            Ok::<_, String>(Self {
                name: name.into(),
                states: program.states,
                lattice: lattice_of(program.inputs),
                symmetries,
                legend: Legend::parse(&sections, program.states),
                program: ProgramSlot::holding(program),
            })
        };
        TABLES.get(sections.to_text(name), make).map_err(|cause| RuleError::new(name, cause))
    }
}

impl Interned<Table> {
    /// The table, ready to step cells. It is compiled again if it has not been used lately.
    pub(crate) fn program(self) -> Arc<TableProgram> {
        self.program.get_or_compile(|| {
            let compiled = TableProgram::compile(&Sections::of(self.text(), 1));
            compiled.expect("the same lines compiled when the table was read").0
        })
    }
}

impl Rule {
    /// The rule called `name` in the text of a `.rule` file, or of an old `.table` or `.tree` file.
    /// With an empty `name`, it is called what its `@RULE` line says.
    pub fn from_table(name: &str, text: &str) -> Result<Self, RuleError> {
        Self::from_table_at(name, text, 1)
    }

    /// As [`from_table`](Self::from_table), for a text that starts on this line of a larger one.
    pub(crate) fn from_table_at(name: &str, text: &str, line: usize) -> Result<Self, RuleError> {
        Table::read(name, text, line).map(|table| Self::of(Family::Table(table)))
    }

    /// Looks for the table called `name` in one folder, whose files `read` gives by their names.
    /// Returns the name of the file that defines it, and the rule or the fault in that file.
    ///
    /// As in Golly, a `.rule` file that has only colours or icons is passed over.
    pub fn find_table(
        name: &str,
        mut read: impl FnMut(&str) -> Option<Vec<u8>>,
    ) -> Option<(String, Result<Self, RuleError>)> {
        EXTENSIONS.into_iter().find_map(|extension| {
            let file = format!("{name}.{extension}");
            let bytes = read(&file)?;
            let text = encoding_rs::UTF_8.decode(&bytes).0;
            has_definition(&text).then(|| (file, Self::from_table(name, &text)))
        })
    }

    /// The name of the rule that a file of this name would define, if it is a table's file.
    pub fn table_name_of(file: &str) -> Option<&str> {
        let (name, extension) = file.rsplit_once('.')?;
        EXTENSIONS.contains(&extension).then_some(name)
    }

    /// The rule's table as a `.rule` file with no comments or icons, if it has one that is not built in.
    pub fn table(self) -> Option<&'static str> {
        let Family::Table(table) = self.family else { return None };
        (built_in(&table.name) != Some(Ok(table))).then(|| table.text())
    }
}
