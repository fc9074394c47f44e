//! Reading an array of numbers as the states of a rule that has more than two.

use super::{Sheet, coordinates::whole_number, drawing};
use crate::{
    Cell, Pattern,
    cells::{builder::SnapshotBuilder, snapshot::CellRun},
    format::{Cause, Fault, RuleChoice, error::At, plaintext, text},
};

/// Splits a row into words, each with its value if it is a number. In a row that has no separators,
/// each digit is a number.
fn numbers(row: &str) -> impl Iterator<Item = (&str, Option<u32>)> {
    let is_separator = |c: char| c.is_whitespace() || ",;".contains(c);
    let row = text::trim(row);
    let is_packed = !row.contains(is_separator);
    let words = row.split_inclusive(move |c| is_packed || is_separator(c));
    let words = words.map(move |word| word.trim_matches(is_separator));
    let number = |word: &str| whole_number(word.trim_matches(['"', '\'']))?.try_into().ok();
    words.filter(|word| !word.is_empty()).map(move |word| (word, number(word)))
}

fn is_row(row: &str) -> bool {
    numbers(row).all(|(_, number)| number.is_some())
}

/// The rows of cells, without a first line that gives their size or numbers their columns.
fn rows_of(sheet: Sheet<'_>, states: u16) -> impl Iterator<Item = &str> + Clone {
    let rows = sheet.rows().filter(|row| numbers(row).next().is_some());
    let [first, second] = [0, 1].map(|index| rows.clone().nth(index).unwrap_or(""));
    let [length, width] = [first, second].map(|row| numbers(row).count());
    let could_be_cells = length == width && width <= states.into();
    let has_heading = !could_be_cells
        && (length < 3 || length == width)
        && drawing::is_heading(first, rows.clone().skip(1));
    rows.skip(has_heading.into())
}

/// Finds the first array in `text` that has a state above 1, if the rule has such states. Rows of
/// two numbers are left to be read as coordinates.
pub fn find(text: &str, rule: RuleChoice) -> Option<Sheet<'_>> {
    let states = plaintext::read_comments(text, rule).ok()?.1.states();
    let mut sheets = (states > 2).then(|| Sheet::all_in(text, is_row))?;
    sheets.find(|&sheet| {
        let rows = rows_of(sheet, states);
        rows.clone().any(|row| numbers(row).nth(2).is_some())
            && rows.flat_map(numbers).any(|(_, state)| state > Some(1))
            && (sheet.height > 1 || !sheet.is_lines() || sheet.text.len() == text.len())
    })
}

pub fn read<'a>(sheet: Sheet<'a>, rule: RuleChoice) -> Result<Pattern, Fault<'a>> {
    let (notes, rule) = plaintext::read_comments(sheet.lines(), rule)?;
    let (states, rows) = (rule.states(), rows_of(sheet, rule.states()));
    let (width, height) = (rows.clone().take(1).flat_map(numbers).count(), rows.clone().count());
    let is_like_a_row = |line: &&str| 2 * numbers(line).flat_map(|it| it.1).count() > width;
    let wrong_neighbour = sheet.neighbours.into_iter().flatten().find(is_like_a_row);
    let wrong_row = rows.clone().find(|row| numbers(row).count() != width);
    if let Some(row) = wrong_row.or(wrong_neighbour) {
        return Err(Cause::Expected("a row of as many states as the others have")).at(row);
    }
    let ends_in_a_state = |row| numbers(row).last().is_some_and(|(_, state)| state > Some(0));
    if width == 3 && height > 3 && rows.clone().all(ends_in_a_state) {
        return Err(Cause::Ambiguous(
            "these could be rows of cells or coordinates with their states; put the line \
             \"x,y,state\" above coordinates, or add a column of zeros to cells",
        ))
        .at(sheet.text.trim_start());
    }

    let corner = text::centred(rule, [width as u64, height as u64]);
    let mut builder = SnapshotBuilder::new(rule);
    for (y, row) in (corner.y..).zip(rows) {
        for (x, (word, state)) in (corner.x..).zip(numbers(row)) {
            let state = text::checked_state(state.unwrap_or(0), states).at(word)?;
            builder.fill(CellRun { first: Cell::new(x, y), length: 1, state }).at(word)?;
        }
    }
    notes.finish(builder, 0).at(sheet.text)
}
