//! Finding RLE among other text.

use super::preamble::{MAX_PROSE_LINES, is_header, is_plain_symbol};
use crate::format::{RuleChoice, text};

/// So many exclamation marks are tried as the end of a pattern.
const MAX_ENDS: usize = 1000;

/// The first RLE in `text` that has a header, or that has rows and a closing `!`.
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
            // A few lines of prose are kept, as its name and comments.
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

/// `x = 3, y = 3` and the rest of the line. In a sentence it must also give a rule, or end there.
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

/// `text` up to the first `!` after `header`.
fn up_to_end<'a>(text: &'a str, header: &str) -> &'a str {
    let start = text::offset_in(text, header);
    text[start..].find('!').map_or(text, |length| &text[..=start + length])
}

/// A word such as `bo$2bo$3o!`, with the lines above it that it continues.
fn closed(text: &str) -> Option<&str> {
    text.match_indices('!').take(MAX_ENDS).find_map(|(end, _)| {
        // Going backward, blanks count only at the end of a line.
        let mut is_line_end = false;
        let run = text[..end].trim_end_matches(|c: char| {
            is_line_end = matches!(c, '\n' | '\r') || (is_line_end && c.is_whitespace());
            is_line_end || is_plain_symbol(c)
        });
        let mut start = run.len();
        // The end of a line of prose is not part of it, though `to` and `3` could be.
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
        // This is enough to see how its line starts, unless that is very long.
        let at = text::offset_in(text, cells);
        let before = &text[text.floor_char_boundary(at.saturating_sub(1 << 16))..at];
        // After a letter, or a line of RLE, it is the tail of something in other states.
        let last_word = before.trim_end().rsplit(char::is_whitespace).next().unwrap_or("");
        let is_whole = !before.ends_with(|c: char| c.is_alphanumeric() || c == '.')
            && !last_word.contains('$')
            && !before.rsplit(['\n', '\r']).next().is_some_and(|line| line.starts_with('#'));
        is_whole.then_some(cells)
    })
}
