//! Removing the markup that mail, web pages, source code and spreadsheets put around a pattern.

use std::borrow::Cow;

use super::text;

/// Markup and its replacement, applied in order. Only a `<br>` in the middle of a line adds a line
/// break, so errors otherwise keep their line numbers.
const REPLACEMENTS: [(&str, &str); 13] = [
    ("…", "..."),
    ("<br />", "<br>"),
    ("<br/>", "<br>"),
    ("<br>\r", "\r"),
    ("<br>\n", "\n"),
    ("<br>", "\n"),
    ("&nbsp;", " "),
    ("&#36;", "$"),
    ("&gt;", ">"),
    ("\\*", "*"),
    ("\\_", "_"),
    ("\\#", "#"),
    ("vec![", "    ["),
];

/// Cells that are drawn as check boxes, each with the plain symbol that replaces it.
const BOXES: [(&str, &str); 5] =
    [("[ ]", "."), ("[X]", "X"), ("[x]", "X"), ("[#]", "X"), ("[*]", "X")];

/// The HTML tags that only style their content, and so can be removed.
const STYLES: [&str; 9] = ["b", "i", "u", "p", "em", "div", "font", "span", "strong"];

pub(super) fn removed(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    let has_boxes = text.contains("[ ][") || text.contains("][ ]");
    for (from, to) in REPLACEMENTS.into_iter().chain(BOXES.into_iter().filter(|_| has_boxes)) {
        if text.contains(from) {
            text = text.replace(from, to).into();
        }
    }
    for remove in [without_styles, without_quote_marks, without_comment_margin] {
        text = remove(&text).map_or(text, Cow::Owned);
    }
    text
}

/// Returns `text` cleaned in further ways, to be tried only if no pattern was found in it. Each of
/// them could spoil a pattern that is readable as it is.
pub(super) fn other_readings(text: &str) -> impl Iterator<Item = String> {
    let grey_levels = |text: &str| text.contains("255").then(|| text.replace("255", "1"));
    let readings: [fn(&str) -> Option<String>; 4] =
        [without_row_numbers, within_brackets, within_walls, grey_levels];
    readings.into_iter().filter_map(move |reading| reading(text))
}

fn without_styles(text: &str) -> Option<String> {
    let mut parts = text.split('<');
    let first = parts.next().filter(|_| text.contains("</"))?;
    let without_tag = |part| {
        let (tag, rest) = str::split_once(part, '>')?;
        let name = tag.trim_start_matches('/').split(' ').next()?;
        STYLES.contains(&name).then_some(["", rest])
    };
    let rest = parts.flat_map(|part| without_tag(part).unwrap_or(["<", part]));
    Some([first].into_iter().chain(rest).collect())
}

/// Returns `text` with the start of each line replaced by spaces. `margin` gives the number of
/// bytes to replace in a line.
fn blanked(text: &str, mut margin: impl FnMut(&str) -> usize) -> String {
    let mut result = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        let length = margin(line);
        result.extend(std::iter::repeat_n(' ', length));
        result.push_str(&line[length..]);
    }
    result
}

fn without_quote_marks(text: &str) -> Option<String> {
    let is_quoted = |line: &str| line.trim_start().starts_with('>') || line.starts_with("//");
    let margin = |line: &str| match is_quoted(line) {
        true => line.len() - line.trim_start_matches(['>', '/', ' ']).len(),
        false => 0,
    };
    // The quote marks become spaces and are not deleted, so that a drawing's columns stay aligned.
    text::lines(text).any(is_quoted).then(|| blanked(text, margin))
}

/// Blanks out the asterisks down the side of a C block comment, if `text` has such a comment.
fn without_comment_margin(text: &str) -> Option<String> {
    let (before, rest) = text.split_once("/*")?;
    let (comment, after) = rest.rsplit_once("*/")?;
    let (opening, comment) = comment.split_at(comment.find(['\n', '\r'])?);
    let star = |line: &str| line.find('*').filter(|&at| line[..at].trim().is_empty());
    let mut stars = text::lines(comment).filter(|line| !line.trim().is_empty()).map(star);
    let column = stars.next()??;
    let margin = |line: &str| star(line).map_or(0, |at| at + 1);
    let is_margin = stars.all(|star| star == Some(column));
    is_margin.then(|| format!("{before}/*{opening}{}end{after}", blanked(comment, margin)))
}

/// Blanks out the row numbers and the separator after each, if three or more rows are numbered from
/// 0 or 1.
fn without_row_numbers(text: &str) -> Option<String> {
    let label = |line: &str| {
        let (number, rest) = text::number::<usize>(line)?;
        let rest = rest.strip_prefix([',', ';', ':', '|', '\t', ' '])?;
        Some((number, line.len() - rest.len()))
    };
    // A heading may number the columns, and so start with a number too.
    let labels: Vec<_> = text::lines(text).filter_map(label).map(|(number, _)| number).collect();
    let counts = |rows: &[usize]| {
        rows.len() > 2 && rows[0] < 2 && rows.array_windows().all(|[one, next]| one + 1 == *next)
    };
    let mut headings = (0..2).find(|&skip| labels.get(skip..).is_some_and(counts))?;
    Some(blanked(text, |line| match label(line) {
        Some((_, length)) if headings == 0 => length,
        other => {
            headings -= usize::from(other.is_some());
            0
        }
    }))
}

/// Extracts the rows of a matrix that has one pair of brackets around it and a line for each row.
fn within_brackets(text: &str) -> Option<String> {
    let (_, rest) = text.split_once('[')?;
    let (rows, after) = rest.split_once(']')?;
    (!rows.contains('[') && !after.contains('[') && rows.trim().contains('\n')).then(|| rows.into())
}

/// Extracts the inside of a board that has a wall of one symbol drawn all around it.
fn within_walls(text: &str) -> Option<String> {
    let mut lines = text::lines(text::trim(text)).map(text::trim);
    let top = lines.next()?;
    let wall = top.chars().next().filter(|&wall| top.chars().all(|symbol| symbol == wall))?;
    let rows = lines.take_while(|&line| line != top);
    let inside = |row: &str| Some(format!("{}\n", row.strip_prefix(wall)?.strip_suffix(wall)?));
    rows.map(inside).collect()
}
