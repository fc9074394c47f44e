//! Plaintext (`.cells`): a character for each cell, and comments after `!`.

use std::io::Write;

use super::{
    Cause, Fault, Sink,
    error::At,
    notes::{self, Notes},
    text,
};
use crate::{Cell, CellRect, Grid, Pattern, Rule, WriteError, canvas::Canvas, snapshot::CellRun};

/// The most characters that are written.
const MAX_AREA: u64 = 1 << 30;

pub(super) fn read(text: &str, rule: Option<Rule>) -> Result<Pattern, Fault<'_>> {
    // A row of `#` is not a comment but cells drawn in a way that is not understood.
    let is_drawing =
        |line: &str| line.len() > 1 && line.chars().all(|symbol| matches!(symbol, '#' | '.'));
    let comment = |line: &str| text::trim(line).starts_with(['!', '#']) && !is_drawing(line.trim());
    let (mut notes, mut stated) = (Notes::default(), None);
    for line in text::lines(text).filter(|line| comment(line)).map(|line| &text::trim(line)[1..]) {
        match text::strip_prefix(line.trim_start(), "Rule:") {
            Some(rule) => stated = Some(rule.trim()),
            None => notes.read_labelled(line),
        }
    }
    let mut canvas = Canvas::new(text::choose_rule(rule, stated)?);

    // A blank line is a row, except before the first that is not.
    let rows = text::lines(text.trim_end())
        .filter(|line| !comment(line))
        .skip_while(|line| line.trim().is_empty());
    let first = rows.clone().next().ok_or(Fault(text, Cause::NoPattern))?;
    let size = || {
        rows.clone().fold([0, 0], |[width, height], row| {
            [width.max(row.trim_end().chars().count() as u64), height + 1]
        })
    };
    let corner = if canvas.rule().grid() == Grid::INFINITE {
        Cell::default()
    } else {
        text::centred(canvas.rule(), size())
    };
    for (y, row) in (corner.y..).zip(rows) {
        draw_row(row, Cell::new(corner.x, y), "plaintext", &mut canvas)?;
    }
    notes.finish(canvas, 0).at(first)
}

/// Draws a row in which `O`, `o` and `*` are alive, and `.` and a space dead.
pub(super) fn draw_row<'a>(
    row: &'a str,
    mut first: Cell,
    format: &'static str,
    canvas: &mut Canvas,
) -> Result<(), Fault<'a>> {
    let (mut word, mut column) = (0, 0);
    for (at, symbol) in row.char_indices() {
        match symbol {
            '.' | 'O' | 'o' | '*' => word |= u64::from(symbol != '.') << column,
            _ if symbol.is_whitespace() => {}
            _ if text::is_invisible(symbol) => continue,
            _ => return Err(Fault(&row[at..], Cause::Unexpected(symbol, format))),
        }
        column += 1;
        if column == u64::BITS {
            canvas.fill_word(first, word).at(&row[at..])?;
            (first.x, word, column) = (first.x.saturating_add(64), 0, 0);
        }
    }
    canvas.fill_word(first, word).at(row)
}

pub(super) fn write(pattern: &Pattern, out: &mut Sink) -> Result<(), WriteError> {
    let snapshot = &pattern.snapshot;
    let bounds = snapshot.bounds().unwrap_or(CellRect::of_square(Cell::default(), 1));
    if snapshot.rule().states() > 2 {
        return Err(WriteError::States);
    } else if (bounds.width() + 1).saturating_mul(bounds.height()) > MAX_AREA {
        return Err(WriteError::TooLarge);
    }
    snapshot.ensure_listable()?;
    notes::write(pattern, ["!Name: ", "!Author: ", "! "], out)?;

    // Rows are written in full, since other programs drop blank lines.
    let mut pen = bounds.corner();
    let mut fill_to = |end: Cell, symbol: u8, out: &mut Sink| {
        while pen != end {
            let stop = if pen.y == end.y { end.x } else { bounds.right };
            (pen.x..stop).try_for_each(|_| out.write_all(&[symbol]))?;
            pen = if pen.y == end.y {
                end
            } else {
                writeln!(out).map(|()| Cell::new(bounds.left, pen.y + 1))?
            };
        }
        Ok::<_, WriteError>(())
    };
    snapshot.try_for_each_run(|CellRun { first, length, .. }| {
        fill_to(first, b'.', out)?;
        fill_to(Cell::new(first.x + length as i64, first.y), b'O', out)
    })?;
    fill_to(Cell::new(bounds.left, bounds.bottom), b'.', out)
}
