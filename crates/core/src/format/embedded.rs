//! Rule tables that are embedded in the same text as a pattern. A forum post usually has the table
//! before the cells, this crate's RLE has it after them, and its macrocell files have it in
//! comments.

use std::{
    borrow::Cow,
    collections::HashSet,
    io::{self, Write},
    ops::Range,
};

use super::{Cause, find::CODE_MARKS, rle, text};
use crate::{
    Rule,
    rule::{has_definition, table_words},
};

const HEADING: &str = "@RULE";

/// The prefix of each line of a table in a macrocell file.
pub(super) const MACROCELL_TAG: &str = "#T ";

/// The most tables that are taken out of one text. Any further ones are left in it.
const MAX_TABLES: usize = 16;

/// Takes the rule tables out of `text`, leaving blank lines so that errors keep their line numbers.
/// Returns that text, with the table that it names, or else the first. A `@RULE` that has only
/// colours or icons is ignored.
pub(super) fn take_table(text: &str) -> Result<(Cow<'_, str>, Option<Rule>), Cause> {
    let starts = memchr::memmem::find_iter(text.as_bytes(), HEADING);
    let tables = starts.filter_map(|start| table_at(text, start)).take(MAX_TABLES);
    let tables: Vec<Range<usize>> = tables.collect();
    let Some(first) = tables.first() else { return Ok((text.into(), None)) };
    let text_of = |table: &Range<usize>| {
        let lines = text::lines(&text[table.clone()]);
        Vec::from_iter(lines.map(|line| line.strip_prefix(MACROCELL_TAG).unwrap_or(line)))
            .join("\n")
    };

    let (mut rest, mut end) = (String::new(), 0);
    for table in &tables {
        rest += &text[end..table.start];
        rest.extend(text[table.clone()].matches(['\n', '\r']));
        end = table.end;
    }
    rest += &text[end..];

    let is_named = |table: &&Range<usize>| {
        let words = text[table.start..].split_whitespace();
        let name = words.skip_while(|&word| word != HEADING).nth(1);
        let continues_name = |c: char| c.is_alphanumeric() || "-_".contains(c);
        let is_whole = |after: &str| !after.starts_with(continues_name);
        name.is_some_and(|name| rest.split(name).skip(1).any(is_whole))
    };
    let mut defined = tables.iter().filter(|table| has_definition(&text_of(table)));
    let table = match defined.clone().find(is_named).or(defined.next()) {
        Some(table) => table,
        // If the text holds nothing but a `@RULE` with no definition, that is the error to report.
        None if text::is_blank(&rest) => first,
        None => return Ok((rest.into(), None)),
    };
    let first_line = text::lines(&text[..=table.start]).count();
    Ok((rest.into(), Some(Rule::from_table_at("", &text_of(table), first_line)?)))
}

/// Returns the range of the table whose `@RULE` is at `start`, or `None` if that word is only part
/// of a sentence.
fn table_at(text: &str, start: usize) -> Option<Range<usize>> {
    let before = text[..start].trim_end_matches([' ', '\t', '\u{feff}']);
    let name = text::lines(&text[start + HEADING.len()..]).next()?;
    if !name.starts_with(char::is_whitespace) || name.split_whitespace().count() != 1 {
        return None;
    }
    let end_of = |line: &str| text::offset_in(text, line) + line.len();
    if let Some(earlier) = text[..start].strip_suffix(MACROCELL_TAG) {
        let lines = text::lines(&text[earlier.len()..]);
        let own = lines.enumerate().take_while(|(index, line)| {
            line.starts_with(MACROCELL_TAG) && (*index == 0 || !line.contains(HEADING))
        });
        return Some(earlier.len()..end_of(own.last()?.1));
    } else if !before.is_empty() && !before.ends_with(['\n', '\r', ']', '>', '`']) {
        return None;
    }
    let open = Vec::from_iter(CODE_MARKS.iter().filter(|(opening, _)| before.contains(opening)));
    let (mut end, mut variables) = (end_of(name), HashSet::new());
    for line in text::lines(&text[end..]) {
        let closing = open.iter().filter_map(|(_, mark)| line.find(mark)).min();
        let own = text::trim(&line[..closing.unwrap_or(line.len())]);
        let mut words = table_words(own);
        // A line that starts with four states or variables is a transition, however it is spaced
        // and whatever follows them. No neighbourhood has shorter transitions.
        let is_entry = |word: &&str| variables.contains(word) || word.parse::<u8>().is_ok();
        let is_transition = words.clone().take_while(is_entry).nth(3).is_some();
        if words.next() == Some("var") {
            variables.extend(words.next());
        }
        if line.contains(HEADING) || rle::is_header(own) || own.starts_with("[M2]") {
            break;
        } else if is_transition || is_table_line(own) {
            end = end_of(own);
        }
        if closing.is_some() {
            break;
        }
    }
    Some(start..end)
}

/// Whether a line looks like part of a table, and not like a comment, prose or the cells after it.
fn is_table_line(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or(line).trim_end();
    let is_words = |part: &str| part.trim().contains(' ') && part.contains(char::is_alphabetic);
    match line.chars().next() {
        // A line of `@NAMES` is a number followed by any text, so it can look like prose.
        Some('0'..='9') if line.contains([' ', '\t']) => true,
        _ if line.contains('$') || line.ends_with(['!', '?', ':', '.']) => false,
        Some('@' | '"' | '0'..='9') => true,
        Some(_) => {
            line.starts_with("var ")
                || (line.contains([',', ':', '=']) && !line.split([',', ':']).any(is_words))
        }
        None => false,
    }
}

/// Writes the table of `rule`, if it needs one, with `tag` before each line.
pub(super) fn write(rule: Rule, tag: &str, out: &mut impl Write) -> io::Result<()> {
    rule.table().unwrap_or("").lines().try_for_each(|line| writeln!(out, "{tag}{line}"))
}
