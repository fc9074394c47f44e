//! A pattern's name, author and comments.

use std::io::{self, Read, Write};

use flate2::bufread::GzDecoder;

use super::{decode, text};
use crate::{
    CellRect, Commentary, LimitError, Pattern, Rule, Snapshot, Warning,
    cells::builder::SnapshotBuilder, commentary::Anchor,
};

/// The most lines of comments that are kept, so that comments cannot take more memory than cells.
const MAX_COMMENTS: usize = 100_000;

/// The longest line of a note. A longer note is split over several lines, since Golly would read
/// the end of a very long line as cells.
const MAX_LINE_BYTES: usize = 9_000;

/// The labels that give a meaning to a line of free text. `Comment:` escapes a comment that would
/// otherwise start with one of the others.
const LABELS: [&str; 4] = ["Name:", "Author:", "Rule:", "Comment:"];

pub(super) fn is_labelled(line: &str) -> bool {
    LABELS.iter().any(|label| text::strip_prefix(line.trim_start(), label).is_some())
}

#[derive(Default)]
pub(super) struct Notes<'a> {
    pub name: Option<&'a str>,
    pub author: Option<&'a str>,
    /// The rectangle that the file gives its cells, from which a script's places count.
    pub frame: Option<CellRect>,
    comments: Vec<&'a str>,
    has_more_comments: bool,
}

/// A format's prefixes for the line of a name, of an author, of a comment, and of a comment that
/// would otherwise be read as labelled.
pub(super) type Tags = [&'static str; 4];

pub(super) const HASH_TAGS: Tags = ["#N ", "#O ", "#C ", "#C "];

impl<'a> Notes<'a> {
    /// Reads the text after a `#` in RLE or macrocell, whose first letter says what kind of note it
    /// is.
    pub fn read_tagged(&mut self, line: &'a str) {
        let mut chars = line.chars();
        match (chars.next(), chars.as_str()) {
            (Some('N'), name) if self.name.is_none() => self.name = Some(name.trim()),
            (Some('O'), author) if self.author.is_none() => self.author = Some(author.trim()),
            (Some('C' | 'c' | 'D' | 'N' | 'O'), comment) => self.comment(comment),
            _ => self.comment(line),
        }
    }

    /// Reads a line of free text, which is a comment unless it starts with `Name:` or `Author:`.
    pub fn read_labelled(&mut self, line: &'a str) {
        let labelled = |label| text::strip_prefix(line.trim_start(), label).map(str::trim);
        match (labelled("Name:"), labelled("Author:")) {
            (Some(name), _) if self.name.is_none() => self.name = Some(name),
            (_, Some(author)) if self.author.is_none() => self.author = Some(author),
            _ => self.comment(line.trim_start().strip_prefix("Comment:").unwrap_or(line)),
        }
    }

    /// Reads a line as a tagged note if it starts with `#`, and otherwise as a comment.
    pub fn read_free(&mut self, line: &'a str) {
        match line.strip_prefix('#') {
            Some(tagged) => self.read_tagged(tagged),
            None => self.comment(line),
        }
    }

    fn comment(&mut self, line: &'a str) {
        if self.comments.len() < MAX_COMMENTS {
            self.comments.push(line.strip_prefix(' ').unwrap_or(line).trim_end());
        } else {
            self.has_more_comments = true;
        }
    }

    /// Makes a pattern from these notes and the cells in `builder`.
    pub fn finish(self, builder: SnapshotBuilder, generation: u64) -> Result<Pattern, LimitError> {
        let (snapshot, outside) = builder.finish(generation)?;
        Ok(self.attach(snapshot, outside))
    }

    /// Makes a pattern from these notes and `snapshot`. `outside` is the number of cells that the
    /// grid cut off, which becomes a warning.
    pub fn attach(self, snapshot: Snapshot, outside: u128) -> Pattern {
        // Control characters are removed, since notes get printed on terminals.
        let printable = |text: &str| text.replace(|c: char| c.is_control() && c != '\t', "");
        let owned = |text: Option<&str>| text.map(printable).filter(|text| !text.is_empty());
        let cut = (outside > 0).then_some(Warning::OutsideGrid(outside));
        let more = Warning::LeftOut("comments past the first 100,000 lines");
        let mut comments = self.comments.into_iter().map(printable).collect();
        let commentary = Commentary::take_from(&mut comments, || Anchor::of(&snapshot, self.frame));
        let unread = commentary.is_none().then_some(Warning::ScriptTooLong);
        Pattern {
            snapshot,
            name: owned(self.name),
            author: owned(self.author),
            comments,
            commentary: commentary.unwrap_or_default().into(),
            warnings: [cut, self.has_more_comments.then_some(more), unread]
                .into_iter()
                .flatten()
                .collect(),
        }
    }
}

impl Pattern {
    /// Makes an empty pattern with the notes that a file starts with. `head` may be compressed with
    /// gzip, and cut off anywhere.
    pub(crate) fn notes_at_start_of(head: &[u8]) -> Self {
        let mut inflated = Vec::new();
        // A stream that is cut off ends in an error, after giving all that it can.
        let _ = GzDecoder::new(head).take(4 * head.len() as u64).read_to_end(&mut inflated);
        let text = decode::text_of(if inflated.is_empty() { head } else { &inflated });
        let (text, mut notes) = (text.map(|it| it.0).unwrap_or_default(), Notes::default());
        for line in text::lines(&text).map(str::trim) {
            match line.split_at_checked(1) {
                Some(("!", note)) => notes.read_labelled(note),
                Some(("#", note))
                    if note.starts_with(' ')
                        || ["N ", "O ", "C ", "c ", "D "]
                            .iter()
                            .any(|tag| note.starts_with(tag)) =>
                {
                    notes.read_tagged(note)
                }
                _ => {}
            }
        }
        notes.attach(Snapshot::empty(Rule::LIFE), 0)
    }
}

pub(super) fn write(
    pattern: &Pattern,
    [name, author, comment, labelled_comment]: Tags,
    out: &mut impl Write,
) -> io::Result<()> {
    let script = match pattern.commentary.is_empty() {
        true => Vec::new(),
        false => pattern.commentary.script(Anchor::of(&pattern.snapshot, None)),
    };
    let notes = (pattern.name.iter().map(|text| (name, text)))
        .chain(pattern.author.iter().map(|text| (author, text)))
        .chain(pattern.comments.iter().chain(&script).map(|text| (comment, text)));
    for (tag, text) in notes {
        // A line break must not let a note be read as cells.
        for mut rest in text.split(['\n', '\r']) {
            loop {
                let line;
                (line, rest) = rest.split_at(rest.floor_char_boundary(MAX_LINE_BYTES));
                let tag = if tag == comment && is_labelled(line) { labelled_comment } else { tag };
                writeln!(out, "{}", format!("{tag}{line}").trim_end())?;
                if rest.is_empty() {
                    break;
                }
            }
        }
    }
    Ok(())
}
