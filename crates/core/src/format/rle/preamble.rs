//! The preamble of an RLE file, which is the comments, position and header that come before the
//! cells.

use crate::{
    Cell, Rule,
    format::{
        Cause, Fault,
        notes::Notes,
        text::{self, number},
    },
};

/// The most lines of prose that may come before a header, as when part of a forum post is copied
/// with a pattern.
pub(super) const MAX_PROSE_LINES: usize = 10;

#[derive(Default)]
pub(super) struct Preamble<'a> {
    pub notes: Notes<'a>,
    pub rule: Option<&'a str>,
    /// The header's width and height, if there is a header.
    pub size: Option<[u64; 2]>,
    /// The position of the top-left cell, if a `#CXRLE` line gives one.
    pub position: Option<Cell>,
    pub generation: u64,
}

/// Returns the preamble and the text after it.
pub(super) fn parse(text: &str) -> Result<(Preamble<'_>, &str), Fault<'_>> {
    let mut preamble = Preamble::default();
    let rest_from = |line: &str| &text[text::offset_in(text, line)..];
    // These lines are the start of the cells, unless a header follows and shows them to be prose.
    let mut prose: Vec<&str> = Vec::new();
    for line in text::filled_lines(text) {
        if let Some(comment) = line.strip_prefix('#') {
            preamble.read_comment(comment)?;
        } else if preamble.size.is_some() {
            return Ok((preamble, rest_from(line)));
        } else if is_header(line) {
            let cells_on_this_line = preamble.read_header(line)?;
            let mut prose = prose.drain(..);
            preamble.notes.name = preamble.notes.name.or_else(|| prose.next());
            prose.for_each(|line| preamble.notes.read_labelled(line));
            if !cells_on_this_line.is_empty() {
                return Ok((preamble, rest_from(cells_on_this_line)));
            }
        } else {
            prose.push(line);
            if prose.len() > MAX_PROSE_LINES || is_closed_pattern(line) {
                break;
            }
        }
    }
    Ok((preamble, prose.first().map_or(&text[text.len()..], |line| rest_from(line))))
}

pub fn is_header(line: &str) -> bool {
    line.strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Whether `line` is complete two-state RLE that ends in `!`. Whatever follows such a line is free
/// text, even if it looks like a header.
fn is_closed_pattern(line: &str) -> bool {
    line.strip_suffix('!').is_some_and(|cells| cells.chars().all(is_plain_symbol))
}

/// Whether `symbol` can occur in the cells of two-state RLE.
pub(super) fn is_plain_symbol(symbol: char) -> bool {
    matches!(symbol, '0'..='9' | 'b' | 'o' | '$')
}

impl<'a> Preamble<'a> {
    fn read_comment(&mut self, comment: &'a str) -> Result<(), Fault<'a>> {
        if let Some(fields) = comment.strip_prefix("CXRLE") {
            return self.read_extension(fields);
        }
        // `#RULE` is MCell's tag, and survives in files that were converted from that format. A
        // rule in the header replaces it.
        if let Some(rule) = comment.strip_prefix("RULE ").filter(|it| it.parse::<Rule>().is_ok()) {
            self.rule = Some(rule.trim());
        }
        let is_position = |text| text::position(text).is_some_and(|(_, rest)| rest.is_empty());
        match comment.split_at_checked(1) {
            // Only XLife ever used the positions on these lines, so they are ignored.
            Some(("P" | "R", text)) if is_position(text) => {}
            Some(("r", rule)) if rule.starts_with(char::is_whitespace) => {
                self.rule = Some(text::without_remark(rule.trim()))
            }
            Some(("r" | "R", rule)) if rule.contains('/') && rule.parse::<Rule>().is_ok() => {
                self.rule = Some(rule.trim())
            }
            _ => self.notes.read_tagged(comment),
        }
        Ok(())
    }

    /// Reads the fields of Golly's extended RLE line, `#CXRLE Pos=x,y Gen=n`.
    fn read_extension(&mut self, fields: &'a str) -> Result<(), Fault<'a>> {
        if let Some(value) = field(fields, "Pos") {
            let expected = Cause::Expected("a position such as Pos=-5,12");
            self.position = Some(text::position(value).ok_or(Fault(value, expected))?.0);
        }
        if let Some(value) = field(fields, "Gen") {
            self.generation = text::generation(value)?;
        }
        Ok(())
    }

    /// Reads a header such as `x = 3, y = 3, rule = B3/S23`. Returns any cells that follow on the
    /// same line, as they do when a paste has lost its line breaks.
    fn read_header(&mut self, line: &'a str) -> Result<&'a str, Fault<'a>> {
        let size = |text: &'a str, key, expected| {
            value_of(text, key).and_then(number).ok_or(Fault(text, Cause::Expected(expected)))
        };
        let (width, rest) = size(line, "x", "a width, as in x = 3")?;
        let (height, rest) = size(skip_separators(rest), "y", "a height, as in y = 3")?;
        self.size = Some([width, height]);

        let rest = skip_separators(rest);
        let end = if is_field(rest) { start_of_cells(rest) } else { 0 };
        let (fields, cells) = rest.split_at(end);
        // As in Golly, other fields such as `h = 5` are ignored.
        let mut starts = fields
            .split([',', ' ', '\t', '\u{a0}'])
            .map(|word| &fields[text::offset_in(fields, word)..]);
        if let Some(value) = starts.find_map(|start| value_of(start, "rule")) {
            let mut later = starts.filter(|start| start.len() < value.len());
            let next_field = later.find(|start| is_field(start)).map_or(0, str::len);
            let rule = value[..value.len() - next_field]
                .trim_end_matches(|c: char| c == ',' || c.is_whitespace());
            self.rule =
                Some(text::without_remark(rule)).filter(|rule| !rule.is_empty()).or(self.rule);
        }
        Ok(cells)
    }
}

/// Returns the offset in `rest` at which cells follow a header's fields, or the length of `rest` if
/// none do.
fn start_of_cells(rest: &str) -> usize {
    let is_cells = |word: &&str| {
        word.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o'..='z' | 'A'..='X' | '.' | '$' | '!'))
            && !word.chars().all(|c| matches!(c, 'p'..='z' | 'A'..='X'))
    };
    let after_fields = rest.rsplit_once('=').map_or(rest, |(_, last)| last);
    let first = after_fields.split_whitespace().skip(1).find(is_cells);
    let start = first.map(|word| text::offset_in(rest, word));
    start.filter(|&start| rest[start..].contains(['$', '!'])).unwrap_or(rest.len())
}

/// Whether `text` starts as `key = value` does.
fn is_field(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    rest.len() < text.len() && rest.trim_start().starts_with('=')
}

fn skip_separators(text: &str) -> &str {
    text.trim_start_matches(|c: char| c == ',' || c.is_whitespace())
}

/// Returns what follows `key =` at the start of `text`, ignoring case and spacing.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    Some(text::strip_prefix(text, key)?.trim_start().strip_prefix('=')?.trim_start())
}

/// Returns what follows the first `key =` anywhere in `text`.
fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.char_indices().find_map(|(start, _)| value_of(&text[start..], key))
}
