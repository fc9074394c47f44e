//! The cells of an RLE pattern: counts, state letters, `$` and `!`.

use super::{Cause, Fault};
use crate::{Cell, LimitError, snapshot::Canvas};

/// LifeHistory's state that kills its neighbours.
const BOUNDARY_STATE: u32 = 6;

/// What the cells showed about the file.
#[derive(Default)]
pub(super) struct Body {
    pub width: u64,
    pub height: u64,
    /// It ended with `!`.
    pub is_closed: bool,
    /// It is RLE beyond doubt, even with no header: not a word, a list of numbers or plaintext.
    pub stands_alone: bool,
    pub has_boundary_cells: bool,
}

/// Draws the cells in `text` with their top-left at `corner`. With `has_history`, odd states are
/// alive and even ones dead.
pub(super) fn parse<'a>(
    text: &'a str,
    corner: Cell,
    has_history: bool,
    canvas: &mut Canvas,
) -> Result<Body, Fault<'a>> {
    let mut body = Body::default();
    let (mut column, mut row) = (0u64, 0u64);
    let mut count: Option<u64> = None;
    let mut has_count = false;
    let mut chars = text.chars();
    loop {
        let here = chars.as_str();
        let fault = |cause: Cause| Fault(here, cause);
        let Some(symbol) = chars.next() else { break };
        let state = match symbol {
            '0'..='9' => {
                let digit = u64::from(symbol) - u64::from('0');
                let longer =
                    count.unwrap_or(0).checked_mul(10).and_then(|tens| tens.checked_add(digit));
                count = Some(longer.ok_or_else(|| fault(Cause::Count))?);
                continue;
            }
            'b' | '.' => 0,
            'o' => 1,
            '$' => {
                (column, row) = (0, row.saturating_add(count.take().unwrap_or(1).max(1)));
                continue;
            }
            '!' => {
                body.is_closed = true;
                break;
            }
            'A'..='X' => letter_state(symbol),
            'p'..='y' if chars.as_str().starts_with(|c| matches!(c, 'A'..='X')) => {
                let low = chars.next().map_or(0, letter_state);
                24 * (u32::from(symbol) - u32::from('o')) + low
            }
            // Marked live cells, in two-state files.
            'x' | 'y' | 'z' => 1,
            '#' if is_line_start(text, here) => {
                chars = here.trim_start_matches(|c| !matches!(c, '\n' | '\r')).chars();
                continue;
            }
            _ if symbol.is_whitespace() => continue,
            // DOS's end of file, and the invisible characters that web pages add to long lines.
            '\u{1a}' | '\u{200b}' | '\u{feff}' | '\u{ad}' => continue,
            _ => return Err(fault(Cause::Unexpected(symbol))),
        };
        if state > 1 && !has_history {
            return Err(fault(Cause::State(state)));
        }
        body.has_boundary_cells |= state == BOUNDARY_STATE;

        has_count |= count.is_some();
        let length = count.take().unwrap_or(1).max(1);
        if state % 2 == 1 {
            let first =
                corner.x.checked_add_unsigned(column).zip(corner.y.checked_add_unsigned(row));
            let (x, y) = first.ok_or_else(|| fault(LimitError::Coordinates.into()))?;
            canvas.fill_run(Cell::new(x, y), length).map_err(|limit| fault(limit.into()))?;
        }
        column = column.saturating_add(length);
        (body.width, body.height) = (body.width.max(column), row.saturating_add(1));
    }
    body.stands_alone = body.width > 0 && (body.is_closed || row > 0 || has_count);
    Ok(body)
}

fn letter_state(letter: char) -> u32 {
    u32::from(letter) - u32::from('A') + 1
}

/// Whether only indentation lies between a line break in `text` and its tail `rest`.
fn is_line_start(text: &str, rest: &str) -> bool {
    text[..text.len() - rest.len()].trim_end_matches([' ', '\t', '\u{a0}']).ends_with(['\n', '\r'])
}
