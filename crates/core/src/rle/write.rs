//! Writing RLE that Golly reads back as the same cells in the same place.

use std::io::{self, Write};

use crate::{Cell, CellRect, Pattern};

const LINE_WIDTH: usize = 70;

/// Writes `pattern` with its name, author, comments, rule, position and generation.
pub fn write(pattern: &Pattern, mut out: impl Write) -> io::Result<()> {
    let snapshot = &pattern.snapshot;
    let bounds = snapshot.bounds().unwrap_or(CellRect { left: 0, top: 0, right: 0, bottom: 0 });

    // Golly looks for this on the first line only.
    write!(out, "#CXRLE Pos={},{}", bounds.left, bounds.top)?;
    match snapshot.generation() {
        0 => writeln!(out)?,
        generation => writeln!(out, " Gen={generation}")?,
    }
    let notes = (pattern.name.iter().map(|name| ("#N", name)))
        .chain(pattern.author.iter().map(|author| ("#O", author)))
        .chain(pattern.comments.iter().map(|comment| ("#C", comment)));
    for (tag, text) in notes {
        // A line break must not let a note be read as cells.
        for line in text.split(['\n', '\r']) {
            writeln!(out, "{}", format!("{tag} {line}").trim_end())?;
        }
    }
    writeln!(out, "x = {}, y = {}, rule = {}", bounds.width(), bounds.height(), snapshot.rule())?;

    let mut lines = Lines { out, line: Vec::new() };
    let mut pen = Cell::new(bounds.left, bounds.top);
    // Live cells just before the pen, not written yet because their run may go on.
    let mut alive = 0;
    for (first, length) in snapshot.runs() {
        if first != pen {
            lines.push(alive, b'o')?;
            lines.push(first.y.abs_diff(pen.y), b'$')?;
            lines
                .push(first.x.abs_diff(if first.y == pen.y { pen.x } else { bounds.left }), b'b')?;
            alive = 0;
        }
        alive += u64::from(length);
        pen = Cell::new(first.x + i64::from(length), first.y);
    }
    lines.push(alive, b'o')?;
    lines.push(1, b'!')?;
    lines.end_line(lines.line.len())
}

/// Wraps runs into lines, never inside a run.
struct Lines<W> {
    out: W,
    line: Vec<u8>,
}

impl<W: Write> Lines<W> {
    fn push(&mut self, count: u64, symbol: u8) -> io::Result<()> {
        let before = self.line.len();
        match count {
            0 => {}
            1 => self.line.push(symbol),
            2..=9 => self.line.extend([b'0' + count as u8, symbol]),
            _ => write!(self.line, "{count}{}", char::from(symbol))?,
        }
        if self.line.len() > LINE_WIDTH { self.end_line(before) } else { Ok(()) }
    }

    fn end_line(&mut self, length: usize) -> io::Result<()> {
        self.out.write_all(&self.line[..length])?;
        self.line.drain(..length);
        self.out.write_all(b"\n")
    }
}
