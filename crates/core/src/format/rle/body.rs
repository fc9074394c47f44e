//! The cells of an RLE pattern: counts, state letters, `$` and `!`.

use crate::{
    Cell, LimitError,
    cells::{builder::SnapshotBuilder, snapshot::CellRun},
    format::{Cause, Fault, StateConverter, error::At, text},
};

/// What reading the cells of an RLE pattern found out about the file.
#[derive(Default)]
pub(super) struct Body<'a> {
    pub width: u64,
    pub height: u64,
    /// The text that follows the closing `!`, if there is one.
    pub after_end: Option<&'a str>,
    /// Whether the cells are certainly RLE even without a header, and not a word or a list of
    /// numbers.
    pub stands_alone: bool,
}

/// The position at which the next run is drawn, and the count that has been read for it.
#[derive(Default)]
struct Pen {
    column: u64,
    row: u64,
    /// The value of the digits read so far, or 0 if there are none.
    count: u64,
}

/// Draws the RLE cells in `text` into `builder`, with their top-left corner at `corner`.
pub(super) fn parse<'a>(
    text: &'a str,
    corner: Cell,
    converter: &mut StateConverter,
    builder: &mut SnapshotBuilder,
) -> Result<Body<'a>, Fault<'a>> {
    let (mut body, mut pen, mut rest) = (Body::default(), Pen::default(), text);
    let (states, mut has_rare_letters) = (builder.rule().states(), false);
    loop {
        let (start, here) = (pen.column, rest);
        let word = read_short_runs(&mut rest, &mut pen);
        if word != 0 {
            text::offset(corner, start, pen.row)
                .and_then(|first| builder.fill_word(first, word))
                .at(here)?;
        }
        if pen.column > 0 {
            body.width = body.width.max(pen.column);
            body.height = pen.row.saturating_add(1);
        }

        let (here, mut chars) = (rest, rest.chars());
        let Some(symbol) = chars.next() else { break };
        rest = chars.as_str();
        let state = match symbol {
            '0'..='9' => {
                pen.count = text::append_digit(pen.count, symbol).at(here)?;
                continue;
            }
            'b' | '.' => 0,
            'o' => 1,
            '$' => {
                pen = Pen { row: pen.row.saturating_add(pen.count.max(1)), ..Pen::default() };
                continue;
            }
            '!' => {
                body.after_end = Some(rest);
                break;
            }
            'A'..='X' => text::letter_state(symbol),
            'p'..='y'
                if rest.trim_start().starts_with(|c| matches!(c, 'A'..='X'))
                    && (converter.drops_marks || states > 25 || symbol < 'x') =>
            {
                let low = chars.find(|c| !c.is_whitespace()).map_or(0, text::letter_state);
                rest = chars.as_str();
                24 * (u32::from(symbol) - u32::from('o')) + low
            }
            // Some two-state files use these letters to highlight live cells.
            'x' | 'y' | 'z' => 1,
            'p'..='w' => {
                has_rare_letters = true;
                1
            }
            '#' if is_line_start(text, here) => {
                rest = here.trim_start_matches(|c| !matches!(c, '\n' | '\r'));
                continue;
            }
            _ if symbol.is_whitespace() || text::is_invisible(symbol) => continue,
            _ => return Err(Fault(here, Cause::Unexpected(symbol, "RLE"))),
        };
        let state = converter.convert(state).at(here)?;
        let length = std::mem::take(&mut pen.count).max(1);
        let run = |first| CellRun { first, length, state };
        if state != 0 {
            text::offset(corner, pen.column, pen.row)
                .and_then(|first| builder.fill(run(first)))
                .at(here)?;
        }
        pen.column = pen.column.checked_add(length).ok_or(LimitError::Coordinates).at(here)?;
    }
    let has_count = || text.bytes().any(|byte| byte.is_ascii_digit());
    // `sorry!` and `top 10!` are made of letters that could be cells.
    let cells = &text[..text.len() - rest.len()];
    let is_words = has_rare_letters
        && (cells.trim().contains(' ')
            || !cells.contains(|c: char| c.is_ascii_digit() || c == '$'));
    body.stands_alone = body.width > 0
        && !is_words
        && (body.after_end.is_some() || pen.row > 0 || (has_count() && pen.count == 0));
    Ok(body)
}

/// Reads digits, `b` and `o` for as long as their runs fit in 63 cells, and returns those cells as
/// bits.
///
/// This is the fast path for two-state RLE. The processor cannot predict which of the three comes
/// next, so the loop never branches on that.
#[inline(always)]
fn read_short_runs(text: &mut &str, pen: &mut Pen) -> u64 {
    const OTHER: u8 = 0xff;
    /// For each byte, its value if it is a digit, 16 for `b`, 48 for `o`, and otherwise `OTHER`.
    /// Bit 4 therefore marks a letter, and bit 5 a live one.
    const MEANINGS: [u8; 256] = {
        let mut meanings = [OTHER; 256];
        let mut digit = 0;
        while digit < 10 {
            meanings[(b'0' + digit) as usize] = digit;
            digit += 1;
        }
        (meanings[b'b' as usize], meanings[b'o' as usize]) = (16, 48);
        meanings
    };
    let (mut word, mut filled, mut count, mut taken) = (0u64, 0, pen.count, 0);
    for byte in text.bytes() {
        let meaning = u64::from(MEANINGS[usize::from(byte)]);
        let [is_letter, is_alive] = [4, 5].map(|bit| (meaning >> bit & 1).wrapping_neg());
        let length = count.max(1) & is_letter;
        if meaning == OTHER.into() || count >= 64 || filled + length >= 64 {
            break;
        }
        word |= (((1 << length) - 1) & is_alive) << filled;
        filled += length;
        count = (count * 10 + meaning) & !is_letter;
        taken += 1;
    }
    pen.column = pen.column.saturating_add(filled);
    pen.count = count;
    *text = &text[taken..];
    word
}

/// Whether `rest`, which is a suffix of `text`, starts a line apart from any indentation.
fn is_line_start(text: &str, rest: &str) -> bool {
    text[..text.len() - rest.len()].trim_end_matches([' ', '\t', '\u{a0}']).ends_with(['\n', '\r'])
}
