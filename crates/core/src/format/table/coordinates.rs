//! A list of the live cells' coordinates, with no line that says so.

use super::Table;
use crate::{
    Cell, Pattern, Rule, Warning,
    canvas::Canvas,
    format::{Cause, Fault, error::At, plaintext, text},
};

/// Fewer pairs of numbers are as likely to be anything else.
pub const MIN_PAIRS: usize = 3;

/// The lists in `text`, however short. Rows of 0 and 1 that repeat are a drawing instead.
pub fn all_in(text: &str) -> impl Iterator<Item = Table<'_>> {
    Table::all_in(text, |row| pair(row).is_some()).filter(|&table| {
        let first = || cells(table).take(5).map(|(_, cell)| cell);
        let has_repeats = first().any(|cell| first().filter(|&other| other == cell).count() > 1);
        !is_binary(table) || (table.height >= MIN_PAIRS && !has_repeats)
    })
}

pub fn read(table: Table<'_>, rule: Option<Rule>) -> Result<Pattern, Fault<'_>> {
    let heading = table.neighbours[0].unwrap_or("").to_lowercase();
    let names: Vec<_> = words(&heading).take(3).collect();
    let is_y_first = matches!(names[..], ["y" | "row", "x" | "col" | "column"]);
    if is_binary(table) && !is_y_first && names != ["x", "y"] {
        return Err(Cause::Ambiguous(
            "these could be rows of cells or coordinates; put the line \"x y\" above coordinates, \
             or draw the cells with . and O",
        ))
        .at(table.text.trim_start());
    }
    // A line with a slip in it must not be left out as prose.
    for line in table.neighbours.into_iter().flatten() {
        if words(line).take(2).filter_map(whole_number).count() == 2 {
            return Err(Cause::Expected("two coordinates, as in -7 20")).at(text::trim(line));
        }
    }

    let (notes, rule) = plaintext::read_comments(table.lines(), rule)?;
    let turned = |Cell { x, y }| if is_y_first { Cell::new(y, x) } else { Cell::new(x, y) };
    let listed: Vec<Cell> = cells(table).map(|(_, cell)| turned(cell)).collect();
    let may_start_with_size = listed.split_first().is_some_and(|(size, rest)| {
        rest.iter().all(|cell| (0..size.x).contains(&cell.x) && (0..size.y).contains(&cell.y))
    });
    let mut canvas = Canvas::new(rule);
    canvas.fill_cells(listed).at(table.text)?;
    let mut pattern = notes.finish(canvas, 0).at(table.text)?;
    pattern.warnings.extend(
        may_start_with_size.then_some(Warning::Guessed(
            "the first pair could be a size, but was taken for a cell",
        )),
    );
    Ok(pattern)
}

fn cells(table: Table<'_>) -> impl Iterator<Item = (&str, Cell)> {
    table.rows().filter_map(|row| Some((row, pair(row)?)))
}

fn is_binary(table: Table) -> bool {
    cells(table).all(|(_, Cell { x, y })| (x | y) & !1 == 0)
}

fn words(row: &str) -> impl Iterator<Item = &str> {
    let is_punctuation =
        |c: char| c.is_whitespace() || text::is_invisible(c) || ",;:=\"'".contains(c);
    row.split(is_punctuation).filter(|word| !word.is_empty())
}

/// `-7 20`, `-7, 20`, `"x": -7, "y": 20` and the like.
pub fn pair(row: &str) -> Option<Cell> {
    let mut words = words(row);
    match std::array::from_fn(|_| words.next()) {
        [Some(x), Some(y), None, None, None]
        | [Some("x"), Some(x), Some("y"), Some(y), None]
        | [Some("y"), Some(y), Some("x"), Some(x), None] => {
            Some(Cell::new(whole_number(x)?, whole_number(y)?))
        }
        _ => None,
    }
}

/// Also `2.0` and `2.0e+00`, as arrays of floats are printed, but not `010`, which is cells.
fn whole_number(word: &str) -> Option<i64> {
    if word.starts_with('0') && word[1..].starts_with(|next: char| next.is_ascii_digit()) {
        return None;
    }
    let float = || word.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && n.abs() < 1e15);
    word.parse().ok().or_else(|| float().map(|number| number as i64))
}
