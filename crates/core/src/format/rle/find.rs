//! Finding RLE among other text.

use super::preamble::{MAX_PROSE_LINES, is_header, is_plain_symbol};
use crate::format::{RuleChoice, text};

/// The most exclamation marks that are tried as the end of a pattern with no header.
const MAX_ENDS: usize = 1000;

/// Finds the first RLE in `text` that has a header, or that has several rows and a closing `!`.
pub fn find(text: &str, rule: RuleChoice) -> Option<&str> {
    let whole = || (text.contains('$') && is_bare(text, rule)).then_some(text);
    with_header(text).or_else(whole).or_else(|| closed(text))
}

pub(super) fn is_in(text: &str) -> bool {
    with_header(text).is_some() || closed(text).is_some()
}

/// Whether the whole text is RLE with no header and perhaps no end, such as `3o` or `bo$2bo$3o`.
pub fn is_bare(text: &str, rule: RuleChoice) -> bool {
    super::read(text, rule).map_or_else(|fault| fault.is_limit(), |_| true)
}

fn with_header(text: &str) -> Option<&str> {
    let (mut comments, mut prose_lines) = (None, 0);
    for line in text::filled_lines(text) {
        if line.starts_with('#') {
            comments = comments.or(Some(line));
            continue;
        }
        match header_in(line) {
            // If only a few lines of prose come before the header, they are kept as the pattern's
            // name and comments.
            Some(header) if header.len() == line.len() && prose_lines <= MAX_PROSE_LINES => {
                return Some(text);
            }
            Some(header) => {
                let first = comments.filter(|_| header.len() == line.len()).unwrap_or(header);
                return Some(up_to_end(&text[text::offset_in(text, first)..], header));
            }
            None => {
                comments = None;
                prose_lines += 1;
            }
        }
    }
    None
}

/// Finds a header such as `x = 3, y = 3` in `line`, and returns the line from there on. A header in
/// the middle of a sentence counts only if a rule, cells or the end of the line follows its size.
fn header_in(line: &str) -> Option<&str> {
    line.match_indices(['x', 'X']).map(|(at, _)| &line[at..]).find(|rest| {
        let after_size = || {
            let (_, rest) = text::number::<u64>(rest.split_once('=')?.1)?;
            let rest = text::strip_prefix(rest.trim_start_matches([',', ' ', '\u{a0}']), "y")?;
            Some(text::number::<u64>(rest.trim_start().strip_prefix('=')?)?.1)
        };
        is_header(rest)
            && after_size().is_some_and(|after| {
                let after = after.trim_start_matches([',', ' ', '\u{a0}']);
                rest.len() == line.len()
                    || after.is_empty()
                    || text::strip_prefix(after, "rule").is_some()
                    || after
                        .trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.')
                        .starts_with('$')
            })
    })
}

/// Returns `text` up to and including the first `!` after `header`, which is a slice of it.
fn up_to_end<'a>(text: &'a str, header: &str) -> &'a str {
    let start = text::offset_in(text, header);
    text[start..].find('!').map_or(text, |length| &text[..=start + length])
}

/// Finds RLE with no header by its closing `!`, such as `bo$2bo$3o!`, including any earlier lines
/// that it was wrapped from.
fn closed(text: &str) -> Option<&str> {
    text.match_indices('!').take(MAX_ENDS).find_map(|(end, _)| {
        // The search goes backward from the `!`, and accepts white space only at the end of a line.
        let mut is_line_end = false;
        let run = text[..end].trim_end_matches(|c: char| {
            is_line_end = matches!(c, '\n' | '\r') || (is_line_end && c.is_whitespace());
            is_line_end || is_plain_symbol(c)
        });
        let mut start = run.len();
        // The end of a line of prose above is left out, even if it looks like cells, as the `o` of
        // "to" does.
        if let Some((stub, _)) = text[start..end].split_once(['\n', '\r'])
            && start > 0
            && !stub.contains('$')
        {
            start += stub.len();
        }
        let cells = text[start..=end].trim_start();
        if !(cells.contains('$') && cells.contains('o')) {
            return None;
        }
        // Only the last 64 KiB before the cells are examined, which is enough to see how any
        // ordinary line starts.
        let at = text::offset_in(text, cells);
        let before = &text[text.floor_char_boundary(at.saturating_sub(1 << 16))..at];
        // Cells that follow a letter or more RLE are only the tail of a pattern with further
        // states, so they are refused.
        let last_word = before.trim_end().rsplit(char::is_whitespace).next().unwrap_or("");
        let is_whole = !before.ends_with(|c: char| c.is_alphanumeric() || c == '.')
            && !last_word.contains('$')
            && !before.rsplit(['\n', '\r']).next().is_some_and(|line| line.starts_with('#'));
        is_whole.then_some(cells)
    })
}
