//! Splitting text into rows, and finding the rows of a table among other text.

use crate::format::{plaintext::is_comment, text};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// What marks off a row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Split {
    /// `[[0, 1], [1, 1]]`, however it is spread over lines.
    Brackets,
    /// `[".#", "##"]`.
    Quotes,
    /// `[0 1; 1 1]`.
    Semicolons,
    Lines,
}

impl Split {
    /// Takes the next row from `rest`. Returns what lay before it, and the row.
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

/// Whether only commas, spaces and comments in code lie between two rows.
fn joins(gap: &str) -> bool {
    text::lines(gap).all(|line| {
        let code = line.split(['#', '/']).next().unwrap_or(line);
        code.chars().all(|symbol| symbol.is_whitespace() || matches!(symbol, ',' | ';'))
    })
}

/// Rows that follow one another, with the comments among them.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub text: &'a str,
    split: Split,
    /// The rows of other text that touch its first and last rows.
    pub neighbours: [Option<&'a str>; 2],
    /// The number of rows that are not blank.
    pub height: usize,
}

impl<'a> Table<'a> {
    /// Every line of `text`, whatever it holds.
    pub fn of_lines(text: &'a str) -> Self {
        Self { text, split: Split::Lines, neighbours: [None; 2], height: 0 }
    }

    /// Each longest run of rows in `text` that pass `is_row`. Arrays come before lines.
    pub fn all_in(text: &'a str, is_row: fn(&str) -> bool) -> impl Iterator<Item = Self> {
        let splits = [Split::Brackets, Split::Quotes, Split::Semicolons, Split::Lines];
        splits.into_iter().flat_map(move |split| {
            let (mut rest, mut before) = (text, None);
            std::iter::from_fn(move || Self::next_in(&mut rest, &mut before, split, is_row))
        })
    }

    fn next_in(
        rest: &mut &'a str,
        before: &mut Option<&'a str>,
        split: Split,
        is_row: fn(&str) -> bool,
    ) -> Option<Self> {
        let (mut start, mut height, mut after) = (*rest, 0, None);
        let mut touches_last_row = false;
        loop {
            let mut ahead = *rest;
            let Some((gap, row)) = split.next(&mut ahead) else { break };
            let is_blank = text::trim(row).is_empty();
            if height > 0 && !joins(gap) {
                break;
            } else if split == Split::Lines && (is_blank || is_comment(row)) {
                touches_last_row = false;
                before.take_if(|_| height == 0);
            } else if is_row(row) && (split == Split::Lines || row.chars().nth(1).is_some()) {
                if height == 0 && split != Split::Lines {
                    before.take_if(|_| !joins(gap));
                    start = &rest[gap.len()..];
                }
                (height, touches_last_row) = (height + 1, true);
            } else if height == 0 {
                (start, *before) = (ahead, Some(row));
            } else {
                after = touches_last_row.then_some(row);
                break;
            }
            *rest = ahead;
        }
        // A last row under `Semicolons` needs the mark that ends it.
        let length = start.len() - rest.len() + usize::from(split == Split::Semicolons);
        let neighbours = [before.take(), after];
        (height > 0).then(|| Self { text: &start[..length], split, neighbours, height })
    }

    pub fn is_lines(self) -> bool {
        self.split == Split::Lines
    }

    /// The rows, blank ones too, less comments.
    pub fn rows(self) -> impl Iterator<Item = &'a str> + Clone {
        let mut rest = self.text;
        let rows = std::iter::from_fn(move || Some(self.split.next(&mut rest)?.1));
        rows.filter(move |row| !self.is_lines() || !is_comment(row))
    }

    /// The lines that may hold comments.
    pub fn lines(self) -> &'a str {
        if self.is_lines() { self.text } else { &self.text[..0] }
    }
}
