//! Rules that are given as a table of transitions or as a decision tree, in Golly's `.rule` files.

mod built_in;
mod diagram;
mod legend;
mod list;
mod program;
mod sections;
mod transitions;
mod tree;

use std::sync::{Arc, Mutex, PoisonError};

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

/// The extensions that a table's file can have. The last two are Golly's older formats.
const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// The cells that a table looks at, as offsets from the cell that is being stepped.
type Inputs = &'static [(i64, i64)];

/// The parts of a rule table that are kept for as long as the process runs. The compiled program
/// can be a thousand times as large as the table's text, so it is kept only while it is in use.
pub(crate) struct Table {
    pub name: String,
    pub states: usize,
    pub lattice: Lattice,
    /// The symmetries that the table declares. A tree declares none.
    pub symmetries: Vec<Transform>,
    pub legend: Legend,
    /// Whether each state is a live cell of Life, and differs from the others only in its colour.
    pub is_in_colours: bool,
    program: ProgramSlot,
}

/// A line's number in its file, and its text with any comment removed.
type Line<'a> = (usize, &'a str);

/// Whether `text` is a valid name for a table, which must be safe both in a rule's text and as a
/// file name.
pub(super) fn is_name(text: &str) -> bool {
    (1..=200).contains(&text.len())
        && text.starts_with(char::is_alphanumeric)
        // In a pattern's header, a dot at the end of the rule is read as a full stop.
        && !text.ends_with('.')
        && text.chars().all(|c| c.is_alphanumeric() || "-_+.".contains(c))
}

/// Whether a `.rule` file has a `@TABLE` or a `@TREE`. A file with neither only gives colours or
/// icons to a rule that is defined elsewhere.
pub(crate) fn has_definition(text: &str) -> bool {
    !Sections::of(text, 1).definition.is_empty()
}

fn lattice_of(inputs: Inputs) -> Lattice {
    if inputs.len() == 7 { Lattice::Hexagonal } else { Lattice::Square }
}

impl Table {
    /// Compiles and interns the table in `text`. As in Golly, the rule is called `name` whatever
    /// its `@RULE` line says. That line is used only if `name` is empty, or differs from it in
    /// nothing but case.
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
                is_in_colours: built_in::is_in_colours(&sections),
                program: ProgramSlot::holding(program),
            })
        };
        TABLES.get(sections.to_text(name), make).map_err(|cause| RuleError::new(name, cause))
    }
}

impl Interned<Table> {
    /// Returns the compiled table, which steps cells. It is compiled again if the cache has dropped
    /// it.
    pub(crate) fn program(self) -> Arc<TableProgram> {
        self.program.get_or_compile(|| {
            let compiled = TableProgram::compile(&Sections::of(self.text(), 1));
            compiled.expect("the same lines compiled when the table was read").0
        })
    }
}

impl Rule {
    /// Makes a rule called `name` from the text of a `.rule` file, or of an old `.table` or `.tree`
    /// file. If `name` is empty, the rule takes its name from the `@RULE` line.
    pub fn from_table(name: &str, text: &str) -> Result<Self, RuleError> {
        Self::from_table_at(name, text, 1)
    }

    /// Works as [`from_table`](Self::from_table) does, for a text that starts at `line` of a larger
    /// one, so that errors give the right line numbers.
    pub(crate) fn from_table_at(name: &str, text: &str, line: usize) -> Result<Self, RuleError> {
        Table::read(name, text, line).map(|table| Self::of(Family::Table(table)))
    }

    /// Looks for the table called `name` in one folder. `read` is given a file's name, and returns
    /// its bytes if it exists. Returns the name of the file that defines the table, with the rule
    /// or the error in that file.
    ///
    /// As in Golly, a `.rule` file that has only colours or icons is skipped.
    pub fn find_table(
        name: &str,
        mut read: impl FnMut(&str) -> Option<Vec<u8>>,
    ) -> Option<(String, Result<Self, RuleError>)> {
        // A program may name the same table at every step, so the last one is not parsed again.
        static LAST: Mutex<Option<(String, Vec<u8>, Rule)>> = Mutex::new(None);
        let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
        EXTENSIONS.into_iter().find_map(|extension| {
            let file = format!("{name}.{extension}");
            let bytes = read(&file)?;
            if let Some((.., rule)) = last().as_ref().filter(|it| it.0 == file && it.1 == bytes) {
                return Some((file, Ok(*rule)));
            }
            let text = encoding_rs::UTF_8.decode(&bytes).0;
            let rule = has_definition(&text).then(|| Self::from_table(name, &text))?;
            *last() = rule.as_ref().ok().map(|&rule| (file.clone(), bytes, rule));
            Some((file, rule))
        })
    }

    /// Returns the name of the rule that a file called `file` would define, if it has the extension
    /// of a table.
    pub fn table_name_of(file: &str) -> Option<&str> {
        let (name, extension) = file.rsplit_once('.')?;
        EXTENSIONS.contains(&extension).then_some(name)
    }

    /// Returns the rule's table as the text of a `.rule` file, without comments or icons. It is
    /// `None` if the rule is not a table or is built in.
    pub fn table(self) -> Option<&'static str> {
        let Family::Table(table) = self.family else { return None };
        (built_in(&table.name) != Some(Ok(table))).then(|| table.text())
    }
}
