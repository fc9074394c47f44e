//! Reading a CSV file whose heading names columns for x and y among others, such as
//! `id,x,y,remarks`.

use super::coordinates::{is_state_column, is_y_axis, whole_number};
use crate::{
    Cell, Pattern,
    cells::{builder::SnapshotBuilder, snapshot::CellRun},
    format::{Cause, Fault, RuleChoice, error::At, notes::Notes, text},
};

/// The names of a column that says which of several generations or layers a row belongs to.
const LAYERS: [&str; 9] =
    ["gen", "generation", "step", "t", "time", "tick", "frame", "iteration", "z"];

/// The longest line that can be a heading, in bytes.
const MAX_HEADING_BYTES: usize = 4096;

/// The separator of a CSV file, and the index of each column that matters.
struct Heading {
    separator: u8,
    axes: [usize; 2],
    state: Option<usize>,
    layer: Option<usize>,
}

impl Heading {
    fn of(line: &str) -> Option<Self> {
        if line.len() > MAX_HEADING_BYTES || line.starts_with(['#', '!']) {
            return None;
        }
        [b',', b';', b'\t'].into_iter().find_map(|separator| {
            let fields = line.split(char::from(separator));
            // A list of two columns has a reader of its own, which needs no heading.
            fields.clone().nth(2)?;
            let names = Vec::from_iter(fields.map(|it| it.trim().trim_matches('"').to_lowercase()));
            let column = |is_it: &dyn Fn(&str) -> bool| names.iter().position(|name| is_it(name));
            // A column called `c` or `r` is not an axis beside ones called `x` and `y`.
            let axis = |letter: &str, is_y: bool| {
                column(&|name| name == letter).or(column(&|name| is_y_axis(name) == Some(is_y)))
            };
            Some(Self {
                separator,
                axes: [axis("x", false)?, axis("y", true)?],
                state: column(&is_state_column),
                layer: column(&|name| LAYERS.contains(&name)),
            })
        })
    }
}

/// Finds a heading that names columns for x and y and is followed by a row with the same separator.
/// Returns the text from that heading on.
pub fn find(text: &str) -> Option<&str> {
    let mut lines = text::lines(text).filter(|line| !text::is_blank(line));
    let (line, heading) = lines.find_map(|line| Some((line, Heading::of(line)?)))?;
    let next = lines.next()?;
    let is_row = next.contains(char::from(heading.separator)) && !next.contains(['[', '(', '{']);
    is_row.then(|| &text[text::offset_in(text, line)..])
}

pub fn read(text: &str, rule: RuleChoice) -> Result<Pattern, Fault<'_>> {
    let heading =
        text::lines(text).next().and_then(Heading::of).ok_or(Cause::NoPattern).at(text)?;
    let mut builder = SnapshotBuilder::new(rule.choose(None)?);
    let mut options = csv::ReaderBuilder::new();
    options.delimiter(heading.separator).flexible(true).trim(csv::Trim::All);

    let (mut prose, mut first_layer, mut cells) = (None, None, Vec::new());
    for record in options.from_reader(text.as_bytes()).into_records() {
        let record = record.map_err(|error| Cause::Damaged("CSV", error.to_string())).at(text)?;
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let here = text[start..].trim_start_matches(['\r', '\n']);
        let field = |column: usize| text::trim(record.get(column).unwrap_or(""));
        let expected = Cause::Expected("whole numbers in the columns for x and y");
        let first = match (heading.axes.map(|column| whole_number(field(column))), prose) {
            _ if record.iter().all(str::is_empty) => continue,
            ([Some(x), Some(y)], None) => Cell::new(x, y),
            // Prose may follow the last row. Prose between two rows could be a damaged row, so it
            // becomes an error if another row follows.
            ([None, None], _) if first_layer.is_some() => {
                prose = prose.or(Some(here));
                continue;
            }
            _ => return Err(Fault(prose.unwrap_or(here), expected)),
        };
        let layer = heading.layer.map_or("", field);
        if *first_layer.get_or_insert_with(|| layer.to_owned()) != layer {
            let cause = "these rows are of several generations or layers; keep those of one";
            return Err(Fault(here, Cause::Ambiguous(cause)));
        }
        let state = heading.state.map_or(Some(1), |column| state_of(field(column)));
        let state = state.ok_or(Cause::Expected("a state, such as 0, 1, true or dead")).at(here)?;
        match text::checked_state(state, builder.rule().states()).at(here)? {
            0 => {}
            1 => cells.push(first),
            state => builder.fill(CellRun { first, length: 1, state }).at(here)?,
        }
    }
    builder.fill_cells(cells).at(text)?;
    Notes::default().finish(builder, 0).at(text)
}

fn state_of(word: &str) -> Option<u32> {
    match &*word.to_lowercase() {
        "true" | "yes" | "alive" | "live" | "on" => Some(1),
        "false" | "no" | "dead" | "off" => Some(0),
        number => whole_number(number)?.try_into().ok(),
    }
}
