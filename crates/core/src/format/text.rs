//! Small pieces of syntax that several formats share.

use std::str::FromStr;

use super::{Cause, Fault};
pub(super) use crate::lines::{lines, take_line};
use crate::{Cell, Grid, LimitError, Rule};

/// Returns the byte offset in `text` of `part`, which must be a slice of it.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Whether `symbol` is one of the invisible characters that editors, DOS and web pages add to text.
pub(super) fn is_invisible(symbol: char) -> bool {
    matches!(symbol, '\u{1a}' | '\u{ad}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}')
}

/// Removes white space and invisible characters from both ends of `text`.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|symbol: char| symbol.is_whitespace() || is_invisible(symbol))
}

/// Whether `text` holds nothing but white space and invisible characters.
pub(super) fn is_blank(text: &str) -> bool {
    trim(text).is_empty()
}

/// The lines of `text` that are not blank, each one trimmed.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).map(trim).filter(|line| !line.is_empty())
}

/// Returns what follows `prefix` at the start of `text`, ignoring ASCII case.
pub(super) fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

/// Parses the integer at the start of `text`, and returns it with the text that follows.
pub(super) fn number<T: FromStr>(text: &str) -> Option<(T, &str)> {
    let text = text.trim_start();
    let rest = text
        .strip_prefix(['-', '+'])
        .unwrap_or(text)
        .trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// Parses two integers that are separated by spaces or a comma, and returns them as a cell with the
/// text that follows.
pub(super) fn position(text: &str) -> Option<(Cell, &str)> {
    let (x, rest) = number(text)?;
    let (y, rest) = number(rest.trim_start().strip_prefix(',').unwrap_or(rest))?;
    Some((Cell::new(x, y), rest))
}

/// Parses a generation count, whose digits Golly may group with commas.
pub(super) fn generation(text: &str) -> Result<u64, Fault<'_>> {
    let digits = text.split_whitespace().next().unwrap_or(text).replace(',', "");
    digits.parse().map_err(|_| Fault(text, Cause::Expected("a generation from 0 to 2^64 − 1")))
}

/// Returns the rule at the start of `text` without any remark after it, such as the one in
/// `B36/S23 (HighLife)`.
pub(super) fn without_remark(text: &str) -> &str {
    let is_rule = |text: &&str| text.parse::<Rule>().is_ok();
    let unbracketed = trim(text.split(['(', '[', '#']).next().unwrap_or(text));
    let first_word = unbracketed.split_whitespace().next().unwrap_or(text);
    let shorter = [unbracketed, first_word].map(|rule| rule.trim_end_matches([',', ';', '.']));
    let is_table =
        |text: &&str| text.parse::<Rule>().is_err_and(|error| error.missing_table().is_some());
    shorter.into_iter().find(is_rule).or(Some(shorter[0]).filter(is_table)).unwrap_or(text)
}

/// Appends a decimal digit to the count of a run.
#[inline]
pub(super) fn append_digit(count: u64, digit: char) -> Result<u64, Cause> {
    let units = u64::from(digit) - u64::from('0');
    count.checked_mul(10).and_then(|tens| tens.checked_add(units)).ok_or(Cause::Count)
}

/// The state that a capital letter stands for in RLE and MCell, where `A` is 1 and `X` is 24.
pub(super) fn letter_state(letter: char) -> u32 {
    u32::from(letter) - u32::from('A') + 1
}

/// Checks a state from a file against the number of `states` that the rule has.
#[inline]
pub(super) fn checked_state(state: u32, states: u16) -> Result<u8, Cause> {
    if state < states.into() { Ok(state as u8) } else { Err(Cause::State { state, states }) }
}

/// Returns the top-left cell for a pattern of this size whose file gives no position. That is the
/// origin on the infinite plane, and a bounded grid gets the pattern centred.
pub(super) fn centred(rule: Rule, [width, height]: [u64; 2]) -> Cell {
    let half = |length: u64| if rule.grid() == Grid::INFINITE { 0 } else { -((length / 2) as i64) };
    Cell::new(half(width), half(height))
}

/// Works as [`centred`] does, but calls `size` only on a bounded grid, since measuring a pattern
/// can be slow.
pub(super) fn centred_lazily(rule: Rule, size: impl FnOnce() -> [u64; 2]) -> Cell {
    if rule.grid() == Grid::INFINITE { Cell::default() } else { centred(rule, size()) }
}

/// Returns the cell that is `column` cells to the right of `corner` and `row` cells below it, or
/// fails on overflow.
pub(super) fn offset(corner: Cell, column: u64, row: u64) -> Result<Cell, LimitError> {
    let cell = corner.x.checked_add_unsigned(column).zip(corner.y.checked_add_unsigned(row));
    cell.map(|(x, y)| Cell::new(x, y)).ok_or(LimitError::Coordinates)
}

/// Splits prose into words, without the quotes, brackets and punctuation around them.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || "<>\"'`()[]".contains(c));
    words.map(|word| trim(word).trim_end_matches(['.', ',', ';', ':', '!', '?']))
}
