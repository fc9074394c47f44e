//! Reading a list of the live cells' coordinates that has no header to declare its format.

use super::Sheet;
use crate::{
    Cell, Pattern, Warning,
    cells::builder::SnapshotBuilder,
    format::{Cause, Fault, RuleChoice, error::At, plaintext, text},
};

/// The fewest pairs of numbers that count as a list of coordinates. Fewer are as likely to be
/// anything else.
pub const MIN_PAIRS: usize = 3;

/// Finds every list of coordinates in `text`, however short. Rows of 0 and 1 that repeat are left
/// to be read as a drawing.
pub fn all_in(text: &str) -> impl Iterator<Item = Sheet<'_>> {
    let with_states = Sheet::all_in(text, |row| triple(row).is_some())
        .filter(|&sheet| is_y_first(sheet).is_some() && has_state_column(sheet));
    let pairs = Sheet::all_in(text, |row| pair(row).is_some()).filter(|&sheet| {
        let first = || cells(sheet).take(5);
        let has_repeats = first().any(|cell| first().filter(|&other| other == cell).count() > 1);
        // The first pair is skipped in this test, since it may be the size of a drawing.
        let is_drawing = has_repeats && cells(sheet).skip(1).all(is_bit);
        !is_drawing && (!is_binary(sheet) || sheet.height >= MIN_PAIRS)
    });
    with_states.chain(pairs)
}

/// Whether the list gives y before x, if its heading names both axes.
fn is_y_first(sheet: Sheet) -> Option<bool> {
    let heading = sheet.heading()?.to_lowercase();
    let names = heading.split(|c: char| !c.is_alphanumeric()).filter(|name| !name.is_empty());
    let axes = names.map(is_y_axis);
    axes.clone().zip(axes.skip(1)).find_map(|(one, other)| one.filter(|_| other == one.map(|y| !y)))
}

pub(super) fn is_y_axis(name: &str) -> Option<bool> {
    match name {
        "x" | "c" | "col" | "cols" | "column" | "columns" => Some(false),
        "y" | "r" | "row" | "rows" => Some(true),
        _ => None,
    }
}

fn has_state_column(sheet: Sheet) -> bool {
    let last = sheet.heading().and_then(|heading| words(heading).last());
    last.is_some_and(|name| is_state_column(&name.to_lowercase()))
}

pub(super) fn is_state_column(name: &str) -> bool {
    ["alive", "live", "is_alive", "state", "status", "value"].contains(&name)
}

pub fn read(sheet: Sheet<'_>, rule: RuleChoice) -> Result<Pattern, Fault<'_>> {
    let order = is_y_first(sheet);
    let is_named = |row: &str| words(row).next().and_then(is_y_axis).is_some();
    let is_y_first = order == Some(true) && !sheet.rows().any(is_named);
    if is_binary(sheet) && order.is_none() && !sheet.rows().any(is_named) {
        return Err(Cause::Ambiguous(
            "these could be rows of cells or coordinates; put the line \"x y\" above coordinates, \
             or draw the cells with . and O",
        ))
        .at(sheet.text.trim_start());
    }
    if let Some(line) = sheet.neighbours.into_iter().flatten().find(|line| is_like_a_pair(line)) {
        return Err(Cause::Expected("two coordinates, as in -7 20")).at(text::trim(line));
    }

    let (notes, rule) = plaintext::read_comments(sheet.lines(), rule)?;
    let turned = |Cell { x, y }| if is_y_first { Cell::new(y, x) } else { Cell::new(x, y) };
    let listed: Vec<Cell> = cells(sheet).map(turned).collect();
    let may_start_with_size = listed.split_first().is_some_and(|(size, rest)| {
        rest.iter().all(|cell| (0..size.x).contains(&cell.x) && (0..size.y).contains(&cell.y))
    });
    let mut builder = SnapshotBuilder::new(rule);
    builder.fill_cells(listed).at(sheet.text)?;
    let mut pattern = notes.finish(builder, 0).at(sheet.text)?;
    let guess = "the first pair could be a size, but was taken for a cell";
    pattern.warnings.extend(may_start_with_size.then_some(Warning::Guessed(guess)));
    Ok(pattern)
}

/// Whether a line beside a list looks like a pair with a typo or a missing value. Such a line must
/// be reported, and not skipped as prose.
fn is_like_a_pair(line: &str) -> bool {
    let is_number = |word: &str| word.trim().parse::<f64>().is_ok();
    let words: Vec<_> = words(line).collect();
    let ends = [words.first_chunk::<2>(), words.last_chunk()];
    let is_one_of_two = line
        .split_once([',', ';', '\t'])
        .is_some_and(|(one, other)| words.len() <= 2 && (is_number(one) || is_number(other)));
    is_one_of_two || ends.into_iter().flatten().any(|two| two.iter().all(|word| is_number(word)))
}

fn cells(sheet: Sheet<'_>) -> impl Iterator<Item = Cell> {
    sheet.rows().filter_map(|row| {
        let live = || triple(row).filter(|&(_, is_alive)| is_alive).map(|(cell, _)| cell);
        pair(row).or_else(live)
    })
}

fn is_binary(sheet: Sheet) -> bool {
    cells(sheet).all(is_bit)
}

fn is_bit(Cell { x, y }: Cell) -> bool {
    (x | y) & !1 == 0
}

fn words(row: &str) -> impl Iterator<Item = &str> {
    let is_punctuation =
        |c: char| c.is_whitespace() || text::is_invisible(c) || ",;:=\"'".contains(c);
    row.split(is_punctuation).filter(|word| !word.is_empty())
}

/// Parses a pair of coordinates such as `-7 20`, `-7, 20` or `"x": -7, "y": 20`.
pub fn pair(row: &str) -> Option<Cell> {
    let mut words = words(row.split(" #").next().unwrap_or(row));
    match std::array::from_fn(|_| words.next()) {
        [Some(x), Some(y), None, None, None] => Some(Cell::new(whole_number(x)?, whole_number(y)?)),
        [Some(name), Some(one), Some(other_name), Some(other), None] => {
            let (one, other) = (whole_number(one)?, whole_number(other)?);
            match (is_y_axis(name)?, is_y_axis(other_name)?) {
                (false, true) => Some(Cell::new(one, other)),
                (true, false) => Some(Cell::new(other, one)),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Parses a pair of coordinates followed by a 0, 1, `false` or `true` that says whether the cell is
/// alive.
fn triple(row: &str) -> Option<(Cell, bool)> {
    let (coordinates, state) = text::trim(row).rsplit_once([' ', '\t', ',', ';'])?;
    let is_any = |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(state));
    let is_alive = is_any(["1", "true"]);
    (is_alive || is_any(["0", "false"])).then_some((pair(coordinates)?, is_alive))
}

/// Parses a whole number. It accepts `2.0` and `2.0e+00`, since arrays of floats are printed so,
/// but refuses `010`, which is a row of cells.
pub(super) fn whole_number(word: &str) -> Option<i64> {
    if word.starts_with('0') && word[1..].starts_with(|next: char| next.is_ascii_digit()) {
        return None;
    }
    let float = || word.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && n.abs() < 1e15);
    word.parse().ok().or_else(|| float().map(|number| number as i64))
}
