//! The cells in one row of a drawing, and which symbols stand for dead ones.

use crate::format::text;

/// Symbols that can be dead cells, from the faintest to the boldest.
const DEAD: &str = ".·∙‧-_~░□▢▫◻☐○◯⚪⬜b0⚫⬛";

/// The ASCII symbols that can be live cells, besides capital letters.
const LIVE: &str = "o*#x1@+%&";

/// The symbol that stands for any white space in a drawing.
pub const BLANK: char = ' ';

/// Returns the rank of `symbol` in [`DEAD`], where the faintest is 0, or `None` if it cannot be a
/// dead cell.
pub fn faintness(symbol: char) -> Option<usize> {
    DEAD.find(symbol)
}

/// Whether `symbol` is a solid shape, which can be a dead cell beside another symbol but is alive
/// in a drawing that has no other.
pub fn is_solid(symbol: char) -> bool {
    matches!(symbol, '⚫' | '⬛')
}

/// Returns the symbol for a cell that is written as `written`, or `None` if that is not a cell.
/// Characters that people mix in one drawing, such as `O`, `o` and `*`, give the same symbol.
fn symbol_of(written: char) -> Option<char> {
    match written {
        '.' | '0' | '1' | '#' | 'O' => Some(written),
        'o' | '*' => Some('O'),
        'x' => Some('X'),
        _ if written.is_whitespace() => Some(BLANK),
        _ if written.is_ascii_uppercase() || LIVE.contains(written) || DEAD.contains(written) => {
            Some(written)
        }
        // These ranges are geometric shapes, block elements and emoji. Box-drawing characters are
        // left out, since they make frames.
        '•' | '×' | '\u{2580}'..='\u{2bff}' | '\u{1f300}'..='\u{1faff}' => Some(written),
        _ => None,
    }
}

/// Converts a word such as `true` or `0.0` to the symbol `1` or `0`.
fn value_of(word: &str) -> Option<char> {
    let is_fraction = word.starts_with(['0', '1']) && word[1..].starts_with(['.', 'e', 'E']);
    match is_fraction.then(|| word.parse::<f64>().ok()).flatten() {
        Some(0.0) => Some('0'),
        Some(1.0) => Some('1'),
        _ if word.eq_ignore_ascii_case("false") => Some('0'),
        _ if word.eq_ignore_ascii_case("true") => Some('1'),
        _ => None,
    }
}

/// One row of a drawing, as an iterator over its cells.
#[derive(Clone)]
pub struct Row<'a> {
    rest: &'a str,
    /// The character between cells. If there is none, each character is a cell.
    separator: Option<char>,
}

impl<'a> Row<'a> {
    pub fn new(line: &'a str) -> Self {
        const SIDES: [char; 3] = ['|', '│', '║'];
        let line =
            line.trim_end_matches(|end: char| end.is_whitespace() || text::is_invisible(end));
        let framed = line.trim_start().strip_prefix(SIDES).and_then(|row| row.strip_suffix(SIDES));
        let rest = framed.unwrap_or(line);
        let inside = rest.trim_start();
        let first_word = inside.split(' ').next().unwrap_or(inside);
        let separator =
            ([',', ';', '|', '│', '\t'].into_iter().find(|&mark| inside.contains(mark)))
                .or_else(|| value_of(first_word).map(|_| ' '));
        Self { rest, separator }
    }

    pub fn has_separator(&self) -> bool {
        self.separator.is_some()
    }
}

impl<'a> Iterator for Row<'a> {
    /// The text at a cell, for errors to point at, and the cell's symbol, which is `None` if the
    /// text is not a cell.
    type Item = (&'a str, Option<char>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Some(separator) = self.separator else {
            let mut chars = self.rest.trim_start_matches(text::is_invisible).chars();
            let here = chars.as_str();
            let written = chars.next()?;
            self.rest = chars.as_str();
            return Some((here, symbol_of(written)));
        };
        let here = if separator == ' ' { self.rest.trim_start() } else { self.rest };
        let (field, rest) = here.split_once(separator).unwrap_or((here, &here[here.len()..]));
        self.rest = rest;
        let field = text::trim(text::trim(field).trim_matches(['"', '\'']));
        let mut chars = field.chars();
        let symbol = match (chars.next(), chars.next()) {
            (None, _) => Some(BLANK),
            (Some(written), None) => symbol_of(written),
            _ => value_of(field),
        };
        (!here.is_empty()).then_some((field, symbol))
    }
}

/// Whether a line could be the top or bottom of a frame, or underline a title.
pub fn is_border(line: &str) -> bool {
    let is_stroke = |symbol| matches!(symbol, '-' | '=' | '_' | '~' | '\u{2500}'..='\u{257f}');
    let line = text::trim(line);
    let strokes = line.chars().filter(|&symbol| is_stroke(symbol) && symbol != '│').take(3).count();
    line.chars().all(|symbol| is_stroke(symbol) || "+|: ".contains(symbol))
        && (strokes > 2 || (strokes > 0 && line.starts_with('+') && line.ends_with('+')))
}
