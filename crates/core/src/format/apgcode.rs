//! apgcodes such as `xq4_153`, Catagolue's names for still lifes, oscillators and spaceships.
//!
//! After the underscore come strips of five rows, with a base-32 digit for each column.

use super::{Cause, Fault, error::At, notes::Notes, text};
use crate::{Cell, Pattern, Rule, canvas::Canvas, snapshot::CellRun};

const STRIP_ROWS: i64 = 5;

pub(super) fn is_one(line: &str) -> bool {
    let number = ["xs", "xp", "xq"]
        .into_iter()
        .find_map(|kind| line.strip_prefix(kind))
        .and_then(text::number::<u64>);
    number.is_some_and(|(_, rest)| rest.starts_with('_'))
}

pub(super) fn read(text: &str, rule: Option<Rule>) -> Result<Pattern, Fault<'_>> {
    let code = text.trim();
    let digits = &code[code.find('_').map_or(0, |at| at + 1)..];
    let mut size = [0, 0];
    for_each_cell(digits, |Cell { x, y }| {
        size = [size[0].max(x as u64 + 1), size[1].max(y as u64 + 1)];
        Ok(())
    })?;
    if size == [0, 0] && digits != "0" {
        return Err(Fault(digits, Cause::NoPattern));
    }

    let mut canvas = Canvas::new(rule.unwrap_or(Rule::LIFE));
    let corner = text::centred(canvas.rule(), size);
    for_each_cell(digits, |Cell { x, y }| {
        Ok(canvas.fill(CellRun {
            first: Cell::new(corner.x + x, corner.y + y),
            length: 1,
            state: 1,
        })?)
    })?;
    let mut notes = Notes::default();
    notes.name = Some(code);
    notes.finish(canvas, 0).at(code)
}

fn for_each_cell(
    digits: &str,
    mut visit: impl FnMut(Cell) -> Result<(), Cause>,
) -> Result<(), Fault<'_>> {
    let (mut pen, mut symbols) = (Cell::default(), digits.char_indices());
    let value =
        |symbol: char| symbol.to_digit(36).filter(|_| !symbol.is_ascii_uppercase()).map(i64::from);
    while let Some((at, symbol)) = symbols.next() {
        let here = &digits[at..];
        match (symbol, value(symbol)) {
            ('w', _) => pen.x += 2,
            ('x', _) => pen.x += 3,
            ('y', _) => {
                pen.x += 4 + symbols
                    .next()
                    .and_then(|(_, more)| value(more))
                    .ok_or(Cause::Expected("a digit after y"))
                    .at(here)?
            }
            ('z', _) => pen = Cell::new(0, pen.y + STRIP_ROWS),
            (_, Some(column)) => {
                let mut rows = (0..STRIP_ROWS).filter(|row| column >> row & 1 == 1);
                rows.try_for_each(|row| visit(Cell::new(pen.x, pen.y + row))).at(here)?;
                pen.x += 1;
            }
            (_, None) => return Err(Fault(here, Cause::Unexpected(symbol, "an apgcode"))),
        }
    }
    Ok(())
}
