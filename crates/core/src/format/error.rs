//! The errors for patterns that cannot be read or written.

use std::{fmt, io};

use crate::{LimitError, Rule, RuleError};

/// The error for bytes that cannot be loaded as a pattern. For a text, it also says where the fault
/// is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// The line and column of the fault, both counted from 1.
    place: Option<(usize, usize)>,
    cause: Cause,
}

impl ReadError {
    /// The line of the fault, counted from 1, if the input is a text.
    pub fn line(&self) -> Option<usize> {
        match &self.cause {
            Cause::InFile(_, error) => error.line(),
            _ => self.place.map(|(line, _)| line),
        }
    }

    /// The explanation of what is wrong, without the line and column.
    pub fn cause(&self) -> String {
        match &self.cause {
            Cause::InFile(_, error) => error.cause(),
            cause => cause.to_string(),
        }
    }

    /// The name of the rule table that the pattern needs, if that was not found. Reading may
    /// succeed once the table is given as [`ReadOptions::table`](super::ReadOptions::table).
    pub fn missing_table(&self) -> Option<&str> {
        match &self.cause {
            Cause::Rule(error) => error.missing_table(),
            Cause::InFile(_, error) => error.missing_table(),
            _ => None,
        }
    }

    /// The rule that the bytes define, if they are a `.rule` file with no cells.
    pub fn table(&self) -> Option<Rule> {
        if let Cause::OnlyTable(rule) = &self.cause { Some(**rule) } else { None }
    }

    /// The limit that was reached, if the bytes are a pattern that is too large.
    pub fn limit(&self) -> Option<LimitError> {
        match &self.cause {
            Cause::Limit(limit) => Some(*limit),
            Cause::PictureSize(..) => Some(LimitError::PatternSize),
            Cause::InFile(_, error) => error.limit(),
            _ => None,
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some((line, column)) => write!(f, "line {line}, column {column}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { place: None, cause }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("there is no Life pattern here")]
    NoPattern,
    #[error(
        "there is no Life pattern here: a list of coordinates needs three cells, or #Life 1.06 above it"
    )]
    FewPairs,
    #[error("this is the table of the rule {0}, with no pattern")]
    OnlyTable(Box<Rule>),
    /// The text has two readings. The message gives both, and says how to choose one.
    #[error("{0}")]
    Ambiguous(&'static str),
    /// The file is a picture in an unsupported format, which is named in capitals.
    #[error("{0} pictures cannot be read; save this one as PNG, JPEG, GIF, WebP, BMP or Netpbm")]
    OtherPicture(String),
    /// The file is neither a pattern nor a picture. Its format is named in capitals.
    #[error("{0} files cannot be read, only pattern files and pictures, perhaps in gzip or zip")]
    OtherFile(String),
    #[error("this is a NumPy array; in Python, give lifelapse.Pattern what numpy.load returns")]
    NumPy,
    #[error("this is a binary file of no known kind, or text that is not saved as UTF-8")]
    NotText,
    #[error("this character is not valid UTF-8; save the file with that encoding")]
    NotUtf8,
    /// The given character is not valid in the named format.
    #[error("the symbol {0:?} has no meaning in {1}")]
    Unexpected(char, &'static str),
    #[error("this cell is in state {state}, but the rule has only {states} states")]
    State { state: u32, states: u16 },
    #[error("expected {0}")]
    Expected(&'static str),
    #[error(transparent)]
    Symmetry(#[from] super::hashsoup::UnknownSymmetry),
    #[error("this count is too large")]
    Count,
    /// The named format's decoder failed with the given message.
    #[error("the {0} data cannot be read: {1}")]
    Damaged(&'static str, String),
    #[error("the {0} data inflates to more than the limit of 512 MiB")]
    Inflates(&'static str),
    /// A picture with this width and height has too many pixels.
    #[error("a picture of {0} × {1} is too large: the limit is 134 million pixels")]
    PictureSize(u64, u64),
    #[error("the zip archive holds no pattern file")]
    NoFile,
    /// An archive holds this many patterns, of which two are named as examples.
    #[error("the zip archive holds {0} patterns, such as {first:?} and {second:?}; unpack it to choose one", first = .1[0], second = .1[1])]
    SeveralFiles(usize, [String; 2]),
    /// The named file in an archive has the given error.
    #[error("{0:?}: {1}")]
    InFile(String, Box<ReadError>),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Limit(#[from] LimitError),
}

/// An error whose line and column are not yet worked out. It holds the slice of the text that
/// starts at the fault, and the cause.
pub(super) struct Fault<'a>(pub &'a str, pub Cause);

impl Fault<'_> {
    /// Whether the text is a pattern, but one that is too large.
    pub fn is_limit(&self) -> bool {
        matches!(self.1, Cause::Limit(_))
    }

    pub fn locate(self, text: &str) -> ReadError {
        let offset = self.0.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        let before = text.get(..offset).unwrap_or(text);
        let (earlier, line) = before.split_at(before.rfind(['\n', '\r']).map_or(0, |at| at + 1));
        let breaks = earlier.bytes().filter(|byte| matches!(byte, b'\n' | b'\r')).count()
            - earlier.matches("\r\n").count();
        let cause = match self.1 {
            Cause::Unexpected(char::REPLACEMENT_CHARACTER, _) => Cause::NotUtf8,
            cause => cause,
        };
        ReadError { place: Some((breaks + 1, line.chars().count() + 1)), cause }
    }
}

/// Turns the error in a `Result` into a [`Fault`] at a given place in the text.
pub(super) trait At<T> {
    fn at(self, place: &str) -> Result<T, Fault<'_>>;
}

impl<T, E: Into<Cause>> At<T> for Result<T, E> {
    fn at(self, place: &str) -> Result<T, Fault<'_>> {
        self.map_err(|cause| Fault(place, cause.into()))
    }
}

/// The error for a pattern that could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The rule has more than two states, and the format holds only two.
    #[error("this format holds only two states; RLE and macrocell hold more")]
    States,
    /// The pattern would take too long to write in this format, or make too large a file.
    #[error("the pattern is too large for this format; macrocell (.mc) holds any size")]
    TooLarge,
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<LimitError> for WriteError {
    fn from(_: LimitError) -> Self {
        Self::TooLarge
    }
}
