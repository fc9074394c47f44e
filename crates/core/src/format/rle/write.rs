//! Writing RLE that Golly reads back as the same cells in the same place.

use std::io::{self, Write};

use crate::{
    Cell, CellRect, Pattern, WriteError,
    cells::snapshot::CellRun,
    format::{Sink, embedded, notes},
};

const LINE_WIDTH: usize = 70;

pub fn write(pattern: &Pattern, out: &mut Sink) -> Result<(), WriteError> {
    let snapshot = &pattern.snapshot;
    snapshot.ensure_listable()?;
    let bounds = snapshot.bounds().unwrap_or(CellRect::of_square(Cell::default(), 0));

    // Golly looks for `#CXRLE` on the first line only.
    write!(out, "#CXRLE Pos={},{}", bounds.left, bounds.top)?;
    match snapshot.generation() {
        0 => writeln!(out)?,
        generation => writeln!(out, " Gen={generation}")?,
    }
    notes::write(pattern, notes::HASH_TAGS, out)?;
    writeln!(out, "x = {}, y = {}, rule = {}", bounds.width(), bounds.height(), snapshot.rule())?;

    let is_binary = snapshot.rule().states() == 2;
    let mut lines = Lines { out, line: Vec::new() };
    let mut pen = bounds.corner();
    snapshot.try_for_each_run(|CellRun { first, length, state }| {
        lines.push(first.y.abs_diff(pen.y), b"$")?;
        let gap = first.x.abs_diff(if first.y == pen.y { pen.x } else { bounds.left });
        lines.push(gap, if is_binary { b"b" } else { b"." })?;
        let letters = [b'o' + (state - 1) / 24, b'A' + (state - 1) % 24];
        lines.push(length, if is_binary { b"o" } else { &letters[usize::from(state <= 24)..] })?;
        pen = Cell::new(first.x + length as i64, first.y);
        Ok::<_, WriteError>(())
    })?;
    lines.push(1, b"!")?;
    lines.end_line(lines.line.len())?;
    Ok(embedded::write(snapshot.rule(), "", lines.out)?)
}

/// A writer that wraps RLE into lines, and never breaks a line inside a run.
struct Lines<W> {
    out: W,
    line: Vec<u8>,
}

impl<W: Write> Lines<W> {
    #[inline]
    fn push(&mut self, count: u64, symbol: &[u8]) -> io::Result<()> {
        let before = self.line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.extend(symbol);
        if self.line.len() > LINE_WIDTH { self.end_line(before) } else { Ok(()) }
    }

    fn end_line(&mut self, length: usize) -> io::Result<()> {
        self.out.write_all(&self.line[..length])?;
        self.line.drain(..length);
        self.out.write_all(b"\n")
    }
}
