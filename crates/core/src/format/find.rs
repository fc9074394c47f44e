//! Finding the pattern in a text, which may be a file in any format or a post that quotes one.

use super::{
    Cause, Fault, ReadError, RuleChoice, apgcode, embedded, hashsoup,
    informal::{Sheet, columns, coordinates, drawing, states},
    life, macrocell, markup, mcell, plaintext, rle, text,
};
use crate::{Pattern, Warning};

type Reader = for<'a> fn(&'a str, RuleChoice) -> Result<Pattern, Fault<'a>>;

/// The part of a text that holds a pattern, together with the way to read it.
#[derive(Clone, Copy)]
enum Found<'a> {
    Text(&'a str, Reader),
    Coordinates(Sheet<'a>),
    Drawing(Sheet<'a>),
    States(Sheet<'a>),
}

/// The most blocks of code that are searched one by one. Each may take as long as a whole file, so
/// later blocks are searched only as part of the whole text.
const MAX_BLOCKS: usize = 8;

/// The marks that open and close a block of code in BBCode, Markdown and HTML, or a long string in
/// Python.
pub(super) const CODE_MARKS: [(&str, &str); 7] = [
    ("[code", "[/code]"),
    ("[CODE", "[/CODE]"),
    ("```", "```"),
    ("\"\"\"", "\"\"\""),
    ("'''", "'''"),
    ("<code", "</code>"),
    ("<pre", "</pre>"),
];

pub(super) fn read(text: &str, rule: RuleChoice) -> Result<Pattern, ReadError> {
    let (text, Some(table)) = embedded::take_table(text)? else { return read_cells(text, rule) };
    let has_cells =
        declared_reader(&text).is_some() || rle::find(&markup::removed(&text), rule).is_some();
    // Beside a table, only clearly marked cells count, since other text is likelier to describe the
    // table than to be a drawing.
    if !has_cells && !text.contains("[M2]") {
        return Err(Cause::OnlyTable(table.into()).into());
    }
    // The caller's table comes first, since a caller supplies one when the embedded table was not
    // the one that the pattern names.
    read_cells(&text, RuleChoice { table: rule.table.or(Some(table)), ..rule })
}

fn read_cells(text: &str, rule: RuleChoice) -> Result<Pattern, ReadError> {
    if let Some(reader) = declared_reader(text) {
        return reader(text, rule).map_err(|fault| fault.locate(text));
    }
    let text = &*markup::removed(text);
    read_post(text, rule).or_else(|fault| {
        let others = markup::other_readings(text).take_while(|_| !fault.is_limit());
        let mut patterns = others.filter_map(|text| read_post(&text, rule).ok());
        patterns.next().ok_or_else(|| fault.locate(text))
    })
}

fn read_post(text: &str, rule: RuleChoice) -> Result<Pattern, Fault<'_>> {
    let Some(found) = first_in(text, rule) else { return Err(why_not(text, rule)) };
    let (part, mut pattern) = match found {
        Found::Text(part, reader) => (part, reader(part, rule)?),
        Found::Coordinates(sheet) => (sheet.text, coordinates::read(sheet, rule)?),
        Found::Drawing(sheet) => (sheet.text, drawing::read(sheet, rule)?),
        Found::States(sheet) => (sheet.text, states::read(sheet, rule)?),
    };
    let after = text[text::offset_in(text, part) + part.len()..].trim_start_matches('!');
    let after =
        CODE_MARKS.iter().fold(after, |rest, (_, end)| rest.strip_prefix(end).unwrap_or(rest));
    // A pattern of one row does not count as another, since a lone full stop reads as a drawing of
    // one dead cell.
    let is_pattern = |next| !matches!(next, Found::Drawing(Sheet { height: ..2, .. }));
    if first_in(after, rule).is_some_and(is_pattern)
        && !pattern.warnings.contains(&Warning::MorePatterns)
    {
        pattern.warnings.push(Warning::MorePatterns);
    }
    Ok(pattern)
}

/// Returns the reader for the format that the first lines of `text` declare, if they declare one.
fn declared_reader(text: &str) -> Option<Reader> {
    let mut lines = text::filled_lines(text);
    let first = lines.clone().next()?;
    let starts = |prefix| text::strip_prefix(first, prefix).is_some();
    let mut tags = lines.clone().take_while(|line| line.starts_with('#'));
    let has_life_tags =
        tags.any(|line| matches!(line.split_whitespace().next(), Some("#P" | "#R" | "#r")));
    let first_cells = lines.find(|line| !line.starts_with('#')).unwrap_or("");
    let has_life_cells = !first_cells.is_empty()
        && (first_cells.chars().all(|c| ".*Oo".contains(c) || c.is_whitespace())
            || coordinates::pair(first_cells).is_some());
    Some(match () {
        () if starts("[M2]") => macrocell::read,
        // Some RLE files call themselves Life 1.05, or keep the notes that they had in MCell.
        () if rle::is_header(first_cells) => rle::read,
        () if starts("#MCell") || starts("#GAME ") => mcell::read,
        () if starts("#Life 1.0") => life::read,
        () if has_life_tags && has_life_cells && !text.contains('$') => life::read,
        () if starts("!") || plaintext::is_large_and_plain(text) => plaintext::read,
        () => return None,
    })
}

/// Finds the first pattern in `text`, searching its blocks of code before the text as a whole.
fn first_in(text: &str, rule: RuleChoice) -> Option<Found<'_>> {
    let blocks = CODE_MARKS.into_iter().flat_map(|marks| code_blocks(text, marks));
    blocks.take(MAX_BLOCKS).chain([text]).find_map(|part| {
        let declared = declared_reader(part).map(|reader| Found::Text(part, reader));
        declared.or_else(|| among_prose(part, rule))
    })
}

fn code_blocks<'a>(mut rest: &'a str, (start, end): (&str, &str)) -> impl Iterator<Item = &'a str> {
    std::iter::from_fn(move || {
        // The opening mark may name a language or have attributes.
        let (_, opened) = rest.split_once(start)?;
        let (block, after) = opened.split_once(end)?;
        rest = after;
        let body = match start.as_bytes()[0] {
            b'[' => block.split_once(']'),
            b'<' => block.split_once('>'),
            b'`' => block.split_once(['\n', '\r']),
            _ => None,
        };
        Some(body.map_or(block, |(_, body)| body))
    })
}

/// Finds a pattern anywhere in `text`. The formats with the surest signs are tried first, since
/// prose often holds something that looks like a small drawing.
fn among_prose(text: &str, rule: RuleChoice) -> Option<Found<'_>> {
    let as_text = |part: Option<_>, reader: Reader| part.map(|part| Found::Text(part, reader));
    let tagged = || {
        let mut lines = text::lines(text).map(text::trim);
        let first = lines
            .find(|line| ["[M2]", "#Life 1.0", "#MCell"].iter().any(|tag| line.starts_with(tag)))?;
        let part = &text[text::offset_in(text, first)..];
        Some(Found::Text(part, declared_reader(part)?))
    };
    let list = || coordinates::all_in(text).find(|list| list.height >= coordinates::MIN_PAIRS);
    let lone_soup = Some(text::trim(text)).filter(|line| hashsoup::is_address(line));
    as_text(lone_soup, hashsoup::read)
        .or_else(|| as_text(rle::find(text, rule), rle::read))
        .or_else(tagged)
        .or_else(|| as_text(Some(text).filter(|text| plaintext::has_counts(text)), plaintext::read))
        .or_else(|| as_text(columns::find(text), columns::read))
        .or_else(|| states::find(text, rule).map(Found::States))
        .or_else(|| list().map(Found::Coordinates))
        .or_else(|| drawing::all_in(text).next().map(Found::Drawing))
        .or_else(|| as_text(apgcode::find(text), apgcode::read))
        .or_else(|| {
            as_text(text::words(text).find(|word| hashsoup::is_address(word)), hashsoup::read)
        })
        .or_else(|| as_text(Some(text).filter(|text| rle::is_bare(text, rule)), rle::read))
        .or_else(|| drawing::lone_row_in(text).map(Found::Drawing))
}

/// Explains why no pattern was found in `text`, with the fault that the likeliest reader finds in
/// it.
fn why_not(text: &str, rule: RuleChoice) -> Fault<'_> {
    let mut lines = text::lines(text).map(text::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or("");
    let read: Reader = match () {
        () if coordinates::all_in(text).any(|list| list.height > 1) => {
            return Fault(text, Cause::FewPairs);
        }
        () if first.starts_with(['.', '*', 'O']) && drawing::is_row(first) => plaintext::read,
        () if first.contains(['t', 'H']) && drawing::is_row_of_circuit(first) => plaintext::read,
        () => rle::read,
    };
    match read(text, rule).err().unwrap_or(Fault(text, Cause::NoPattern)) {
        Fault(place, Cause::Unexpected(symbol, "RLE")) if !text.contains(['$', '!']) => {
            Fault(place, Cause::Unexpected(symbol, "RLE, a drawing or a list of coordinates"))
        }
        fault => fault,
    }
}
