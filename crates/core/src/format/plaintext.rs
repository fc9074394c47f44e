//! The plaintext format (`.cells`), which has a character for each cell and comments after `!`.
//! This also reads the format of David Bell's dblife, which puts counts before the characters.

use std::io::Write;

use super::{
    Cause, Fault, RuleChoice, Sink,
    error::At,
    informal::{Sheet, drawing},
    notes::{self, Notes},
    text,
};
use crate::{
    Cell, CellRect, Grid, Pattern, Rule, WriteError,
    cells::{builder::SnapshotBuilder, snapshot::CellRun},
};

/// The most characters of cells that a plaintext file is written with.
const MAX_AREA: u64 = 1 << 30;

const LARGE_BYTES: usize = 1 << 16;

pub(super) fn read(text: &str, rule: RuleChoice) -> Result<Pattern, Fault<'_>> {
    if is_large_and_plain(text) {
        read_plain(text, rule)
    } else if has_counts(text) {
        read_counted(text, rule)
    } else {
        drawing::read(Sheet::of_lines(text), rule)
    }
}

/// Whether `text` has only comments and rows of `.` and `O`, and so many that a program must have
/// written them. Such a file takes a fast path, since working out its symbols and spacing would
/// take ten times as long as reading it.
pub(super) fn is_large_and_plain(text: &str) -> bool {
    let is_plain =
        |row: &str| row.bytes().fold(true, |all, byte| all & matches!(byte, b'.' | b'O'));
    text.len() >= LARGE_BYTES
        && text::lines(text).all(|line| line.starts_with('!') || is_plain(line))
}

fn read_plain(text: &str, rule: RuleChoice) -> Result<Pattern, Fault<'_>> {
    let (notes, rule) = read_comments(text, rule)?;
    let rows = text::lines(text::trim(text))
        .filter(|line| !line.starts_with('!'))
        .skip_while(|row| row.is_empty());
    let size =
        || [rows.clone().map(str::len).max().unwrap_or(0), rows.clone().count()].map(|n| n as u64);
    let (corner, mut builder) = (text::centred_lazily(rule, size), SnapshotBuilder::new(rule));
    for (y, row) in (corner.y..).zip(rows.clone()) {
        builder.fill_row(Cell::new(corner.x, y), row.bytes().map(|byte| byte == b'O')).at(row)?;
    }
    notes.finish(builder, 0).at(text)
}

/// Whether `line` is a comment. A line that starts with `#` but has no letters or digits is a row
/// of cells drawn with that symbol.
pub(super) fn is_comment(line: &str) -> bool {
    let line = text::trim(line);
    let is_worded = |rest: &str| rest.contains(char::is_alphanumeric);
    // A spreadsheet's error values are faulty cells, and must be reported instead of skipped as
    // comments.
    let is_error = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"]
        .iter()
        .any(|error| line.starts_with(error));
    line.starts_with('!')
        || (line.strip_prefix('#').is_some_and(is_worded) && !is_error)
        || notes::is_labelled(line)
}

/// Reads the comments of `text`, and returns their notes and the rule to run.
pub(super) fn read_comments(
    text: &str,
    choice: RuleChoice,
) -> Result<(Notes<'_>, Rule), Fault<'_>> {
    let (mut notes, mut stated) = (Notes::default(), None);
    for line in text::lines(text).map(text::trim).filter(|line| is_comment(line)) {
        let comment = line.strip_prefix(['!', '#']).unwrap_or(line);
        let rule = text::strip_prefix(comment.trim_start(), "Rule:").map(str::trim);
        match rule.map(text::without_remark).filter(|rule| is_meant_as_rule(rule)) {
            Some(rule) => stated = Some(rule),
            None if line.starts_with('#') && comment.get(1..2) == Some(" ") => {
                notes.read_tagged(comment)
            }
            None => notes.read_labelled(comment),
        }
    }
    Ok((notes, choice.choose(stated)?))
}

/// Whether the text after `Rule:` is meant as a rule. An unsupported rule must be an error, but
/// `Rule: see the wiki` is only a comment.
fn is_meant_as_rule(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let is_notation =
        |word: &str| word.contains('/') && word.contains(|c: char| c.is_ascii_digit());
    words.next().is_some_and(|first| is_notation(first) || words.next().is_none())
        || text.parse::<Rule>().is_ok()
}

/// Whether a line of a dblife file only moves its author's cursor, as `4k9h@!` does.
fn is_cursor_move(line: &str) -> bool {
    let moves = line.trim_end_matches('!').strip_suffix('@');
    moves.is_some_and(|moves| moves.chars().all(|c| c.is_ascii_digit() || "hjklyubn".contains(c)))
}

/// The rows of a dblife file.
fn counted_rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    let rows = text::lines(text).map(text::trim).skip_while(|row| row.is_empty());
    rows.filter(|row| !is_comment(row) && !is_cursor_move(row))
}

/// Whether the text is in dblife's format, with rows such as `2.3O` or a line that moves the cursor.
pub(super) fn has_counts(text: &str) -> bool {
    let is_count = |two: &[u8]| two[0].is_ascii_digit() && b".O*".contains(&two[1]);
    let rows = counted_rows(text);
    let is_counted = |row: &str| row.bytes().all(|c| c.is_ascii_digit() || b".Oo*".contains(&c));
    rows.clone().all(is_counted)
        && (rows.clone().any(|row| row.as_bytes().windows(2).any(is_count))
            || text::lines(text).map(text::trim).any(is_cursor_move))
        && rows.clone().any(|row| row.contains(['O', '*']))
}

fn read_counted(text: &str, rule: RuleChoice) -> Result<Pattern, Fault<'_>> {
    let (notes, rule) = read_comments(text, rule)?;
    let width =
        |row| runs(row).map(|run| run.map_or(0, |(length, _)| length)).fold(0, u64::saturating_add);
    let size = || {
        let rows = counted_rows(text);
        [rows.clone().map(width).max().unwrap_or(0), rows.count() as u64]
    };
    let (corner, mut builder) = (text::centred_lazily(rule, size), SnapshotBuilder::new(rule));
    for (y, row) in (0..).zip(counted_rows(text)) {
        let mut x = 0u64;
        for run in runs(row) {
            let (length, is_alive) = run.at(row)?;
            let first = text::offset(corner, x, y).at(row)?;
            builder.fill(CellRun { first, length, state: is_alive.into() }).at(row)?;
            x = x.saturating_add(length);
        }
    }
    notes.finish(builder, 0).at(text)
}

/// The length of each run in a dblife row, and whether it is alive.
fn runs(row: &str) -> impl Iterator<Item = Result<(u64, bool), Cause>> {
    row.split_inclusive(|symbol: char| !symbol.is_ascii_digit()).map(|run| {
        let Some(count) = run.strip_suffix(['.', 'O', 'o', '*']) else {
            return Err(Cause::Expected("a . or an O after each count"));
        };
        let length = if count.is_empty() { 1 } else { count.parse().map_err(|_| Cause::Count)? };
        Ok((length, !run.ends_with('.')))
    })
}

pub(super) fn write(pattern: &Pattern, out: &mut Sink) -> Result<(), WriteError> {
    let snapshot = &pattern.snapshot;
    let rule = snapshot.rule();
    let mut bounds = snapshot.bounds().unwrap_or(CellRect::of_square(Cell::default(), 1));
    if rule.grid() != Grid::INFINITE && !rule.grid().is_plain_torus() {
        // On this grid the pattern's position matters, and a reader centres the rows on the grid.
        // So the rows are padded until they are symmetric about the origin.
        let mirrored = Cell::new(-bounds.left, -bounds.top);
        let far_corner = Cell::new(1 - bounds.right, 1 - bounds.bottom);
        bounds = bounds.union(CellRect::spanning(far_corner, mirrored));
    }
    if (bounds.width() + 1).saturating_mul(bounds.height()) > MAX_AREA {
        return Err(WriteError::TooLarge);
    }
    snapshot.ensure_listable()?;
    notes::write(pattern, ["!Name: ", "!Author: ", "! ", "!Comment: "], out)?;
    if rule != Rule::LIFE {
        writeln!(out, "!Rule: {rule}")?;
    }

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
