//! Splitting text into rows, and finding a run of rows, called a [`Sheet`], among other text.

use crate::format::{plaintext::is_comment, text};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// What separates one row from the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Delimiter {
    /// Each row is in brackets, as in `[[0, 1], [1, 1]]`, however the text is spread over lines.
    Brackets,
    /// Each row is in quotes, as in `[".#", "##"]`.
    Quotes,
    /// Semicolons separate the rows, as in `[0 1; 1 1]`.
    Semicolons,
    Lines,
}

impl Delimiter {
    /// Whether `row` can be a row, given the `gap` of text before it. One character in brackets or
    /// quotes is more often an index, or a single cell of a row.
    fn allows(self, gap: &str, row: &str) -> bool {
        match (self, row.chars().nth(1)) {
            (Self::Lines | Self::Semicolons, _) | (_, Some(_)) => true,
            (Self::Brackets, None) => {
                gap.trim_end().ends_with([',', '[', '{']) || gap.contains('\n') || gap.is_empty()
            }
            (Self::Quotes, None) => false,
        }
    }

    fn may_start(self, text: &str) -> bool {
        self != Self::Semicolons || text.starts_with('[')
    }

    /// Removes the next row from `rest`. Returns the text that lay before the row, and the row
    /// itself.
    fn next<'a>(self, rest: &mut &'a str) -> Option<(&'a str, &'a str)> {
        let whole = *rest;
        let (start, end) = match self {
            Self::Lines => return text::take_line(rest).map(|line| (&whole[..0], line)),
            Self::Brackets => {
                let opener = whole.find(OPENERS)?;
                let end = opener + whole[opener..].find(CLOSERS)?;
                (whole[..end].rfind(OPENERS)? + 1, end)
            }
            Self::Quotes => {
                let start = whole.find(['"', '\''])? + 1;
                let length = whole[start..].find(['"', '\'', '\n', '\r'])?;
                (start, start + length)
            }
            Self::Semicolons => {
                let start = whole.find(['[', ';'])? + 1;
                let end = start + whole[start..].find([';', ']', '['])?;
                // The mark that ends this row starts the next.
                *rest = &whole[end..];
                return Some((&whole[..start - 1], &whole[start..end]));
            }
        };
        *rest = &whole[end + 1..];
        Some((&whole[..start - 1], &whole[start..end]))
    }
}

/// Whether two rows belong together, because the `gap` between them holds only commas, semicolons,
/// spaces, an "and" and source-code comments.
fn joins(gap: &str) -> bool {
    text::lines(gap).all(|line| {
        let code = line.split(['#', '/']).next().unwrap_or(line);
        let code = code.trim().strip_suffix("and").unwrap_or(code);
        code.chars().all(|symbol| symbol.is_whitespace() || matches!(symbol, ',' | ';'))
    })
}

/// A run of consecutive rows in a text, with any comments among them. The rows may be a drawing, an
/// array of states or a list of coordinates.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub text: &'a str,
    delimiter: Delimiter,
    /// The rows of other text that directly touch the sheet's first and last rows.
    pub neighbours: [Option<&'a str>; 2],
    /// The nearest lines of other text above and below the sheet, even if blank lines lie between.
    pub surroundings: [Option<&'a str>; 2],
    /// The last text in brackets before an array, which may name its columns, as `(row, column)`
    /// does.
    label: Option<&'a str>,
    /// The number of rows that are not blank.
    pub height: usize,
}

impl<'a> Sheet<'a> {
    /// Makes a sheet of every line of `text`, whatever the lines hold.
    pub fn of_lines(text: &'a str) -> Self {
        let (neighbours, surroundings, label) = Default::default();
        Self { text, delimiter: Delimiter::Lines, neighbours, surroundings, label, height: 0 }
    }

    /// Finds each maximal run of rows in `text` that pass `is_row`. Arrays are found before plain
    /// lines.
    pub fn all_in(text: &'a str, is_row: fn(&str) -> bool) -> impl Iterator<Item = Self> {
        let delimiters =
            [Delimiter::Brackets, Delimiter::Quotes, Delimiter::Semicolons, Delimiter::Lines];
        delimiters.into_iter().flat_map(move |delimiter| {
            let (mut rest, mut before) = (text, None);
            std::iter::from_fn(move || Self::next_in(&mut rest, &mut before, delimiter, is_row))
        })
    }

    fn next_in(
        rest: &mut &'a str,
        before: &mut Option<&'a str>,
        delimiter: Delimiter,
        is_row: fn(&str) -> bool,
    ) -> Option<Self> {
        let (mut start, mut height, mut after) = (*rest, 0, None);
        let (mut touches_last_row, mut label, mut surroundings) = (false, None, [None; 2]);
        loop {
            let mut ahead = *rest;
            let Some((gap, row)) = delimiter.next(&mut ahead) else { break };
            let is_blank = text::is_blank(row);
            if height > 0 && !joins(gap) {
                break;
            } else if delimiter == Delimiter::Lines && (is_blank || is_comment(row)) {
                touches_last_row = false;
                before.take_if(|_| height == 0);
            } else if is_row(row)
                && delimiter.allows(gap, row)
                && (height > 0 || delimiter.may_start(&rest[gap.len()..]))
            {
                if height == 0 && delimiter != Delimiter::Lines {
                    label = before.take_if(|_| !joins(gap));
                    start = &rest[gap.len()..];
                }
                height += 1;
                touches_last_row = true;
            } else if height == 0 {
                start = ahead;
                *before = Some(row);
                surroundings[0] = Some(row);
            } else {
                after = touches_last_row.then_some(row);
                surroundings[1] = Some(row);
                break;
            }
            *rest = ahead;
        }
        // When semicolons separate the rows, the text must include the mark that ends the last row.
        let length = start.len() - rest.len() + usize::from(delimiter == Delimiter::Semicolons);
        let neighbours = [before.take(), after];
        let surroundings = if delimiter == Delimiter::Lines { surroundings } else { [None; 2] };
        let text = || &start[..length];
        (height > 0).then(|| Self {
            text: text(),
            delimiter,
            neighbours,
            surroundings,
            label,
            height,
        })
    }

    pub fn is_lines(self) -> bool {
        self.delimiter == Delimiter::Lines
    }

    /// Whether the sheet is an array in brackets, where blanks only separate cells and are never
    /// dead cells.
    pub fn is_array(self) -> bool {
        matches!(self.delimiter, Delimiter::Brackets | Delimiter::Semicolons)
    }

    /// Returns the sheet without the `#` comments at its start, or the lines of `#` that decorate
    /// them.
    pub fn without_banner(self) -> Self {
        let is_rule = |line: &str| text::trim(line).bytes().all(|byte| byte == b'#');
        let head = text::lines(self.lines()).take_while(|line| is_comment(line) || is_rule(line));
        let comments = head.filter(|line| is_comment(line) && text::trim(line).starts_with('#'));
        let Some(last) = comments.last() else { return self };
        let (banner, mut rest) = self.text.split_at(text::offset_in(self.text, last));
        text::take_line(&mut rest);

        // A line of `#` after the comments is a row of cells, unless it matches a line that opened
        // the banner or its width differs from that of all the other rows.
        let mut after = rest;
        let next = text::trim(text::take_line(&mut after).unwrap_or(""));
        let mut widths = text::lines(after).map(|row| text::trim(row).len()).filter(|&n| n > 0);
        let is_odd = widths.next().is_some_and(|n| n != next.len() && widths.all(|m| m == n));
        let is_closing = text::lines(banner).any(|line| text::trim(line) == next);
        let is_decoration = is_rule(next) && (is_closing || (is_odd && after.contains('.')));
        Self { text: if is_decoration { after } else { rest }, ..self }
    }

    /// The line above the first row, which may name the columns.
    pub fn heading(self) -> Option<&'a str> {
        let lines = text::lines(self.lines()).filter(|line| !text::is_blank(line));
        lines.take_while(|line| is_comment(line)).last().or(self.neighbours[0]).or(self.label)
    }

    /// Returns the sheet's rows, including blank ones but not comments.
    pub fn rows(self) -> impl Iterator<Item = &'a str> + Clone {
        let mut rest = self.text;
        let rows = std::iter::from_fn(move || Some(self.delimiter.next(&mut rest)?.1));
        rows.filter(move |row| !self.is_lines() || !is_comment(row))
    }

    /// Returns the text in which to look for comments. It is empty unless the sheet's rows are
    /// lines.
    pub fn lines(self) -> &'a str {
        if self.is_lines() { self.text } else { &self.text[..0] }
    }
}
