//! Life 1.05, which draws blocks of cells at given places, and Life 1.06, which lists coordinates.

use std::io::Write;

use super::{
    Cause, Fault, RuleChoice, Sink,
    error::At,
    notes::{self, Notes},
    text,
};
use crate::{
    Cell, CellRect, LimitError, Pattern, Rule, WriteError,
    cells::{builder::SnapshotBuilder, snapshot::CellRun},
};

/// The largest population that is written as Life 1.06, which takes a line for each cell.
const MAX_CELLS: u128 = 1 << 27;

/// Reads Life 1.05 or 1.06. Like Golly, it accepts the lines of either version, whichever the file
/// claims to be.
pub(super) fn read(text: &str, choice: RuleChoice) -> Result<Pattern, Fault<'_>> {
    let lines = text::filled_lines(text);
    let stated = lines.clone().filter_map(stated_rule).last();
    let stated = stated.map(|rule| text::without_remark(rule.trim()));
    let (mut notes, mut builder) = (Notes::default(), SnapshotBuilder::new(choice.choose(stated)?));

    let (mut pen, mut listed) = (Cell::default(), Vec::new());
    for line in lines {
        let tagged = line.strip_prefix('#');
        match tagged.map(|tagged| tagged.split_at_checked(1).unwrap_or(("", tagged))) {
            Some(("P", "")) => {}
            // Words may follow the position, as in `#P -1 -1 glider`.
            Some(("P", place)) => {
                pen = text::position(place).map_or_else(|| coordinates(place), |(at, _)| Ok(at))?
            }
            // In Life 1.05, a bare `#N` means the normal rule, which is Life.
            Some(("N", "")) => {}
            Some(("N", name)) if name.starts_with(' ') => notes.name = Some(name.trim()),
            Some(_) if stated_rule(line).is_some() => {}
            Some(("D" | "C", comment)) => notes.read_labelled(comment),
            Some(_) if text::strip_prefix(line, "#Life").is_some() => {}
            Some(_) => notes.read_labelled(&line[1..]),
            None if line.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+') => {
                let cell = Some(coordinates(line)?).filter(|&cell| CellRect::WORLD.contains(cell));
                listed.push(cell.ok_or(LimitError::Coordinates).at(line)?);
            }
            None => {
                draw_row(line, pen, &mut builder)?;
                pen.y = pen.y.saturating_add(1);
            }
        }
    }
    builder.fill_cells(listed).at(text)?;
    notes.finish(builder, 0).at(text)
}

/// Reads a text that is two coordinates and nothing else.
fn coordinates(text: &str) -> Result<Cell, Fault<'_>> {
    match text::position(text) {
        Some((cell, "")) => Ok(cell),
        _ => Err(Fault(text, Cause::Expected("two coordinates, as in -7 20"))),
    }
}

/// Draws a row in which `O`, `o` and `*` are alive, and `.` and a space dead.
fn draw_row<'a>(row: &'a str, first: Cell, builder: &mut SnapshotBuilder) -> Result<(), Fault<'a>> {
    let is_alive = |symbol| matches!(symbol, 'O' | 'o' | '*');
    let cells = row.char_indices().filter(|&(_, symbol)| !text::is_invisible(symbol));
    match cells.clone().find(|&(_, c)| !is_alive(c) && c != '.' && !c.is_whitespace()) {
        Some((at, symbol)) => {
            Err(Fault(&row[at..], Cause::Unexpected(symbol, "Life 1.05 or 1.06")))
        }
        None => builder.fill_row(first, cells.map(|(_, symbol)| is_alive(symbol))).at(row),
    }
}

fn stated_rule(line: &str) -> Option<&str> {
    text::strip_prefix(line, "#R")
        .filter(|rule| rule.contains('/') || rule.starts_with(char::is_whitespace))
}

pub(super) fn write(pattern: &Pattern, out: &mut Sink) -> Result<(), WriteError> {
    let snapshot = &pattern.snapshot;
    if snapshot.population() > MAX_CELLS {
        return Err(WriteError::TooLarge);
    }
    snapshot.ensure_listable()?;
    writeln!(out, "#Life 1.06")?;
    // Notes and the `#R` line belong to Life 1.05, but Golly also reads them in a 1.06 file.
    notes::write(pattern, ["#D Name: ", "#D Author: ", "#D ", "#D Comment: "], out)?;
    if snapshot.rule() != Rule::LIFE {
        writeln!(out, "#R {}", snapshot.rule())?;
    }
    snapshot.try_for_each_run(|CellRun { first, length, .. }| {
        Ok((first.x..first.x + length as i64).try_for_each(|x| writeln!(out, "{x} {}", first.y))?)
    })
}
