//! Cells together with what a file says about them.

use std::{fmt, sync::Arc};

use crate::{Commentary, Snapshot};

/// The content of a pattern file: its cells, and the notes that came with them.
///
/// ```
/// use lifelapse_core::{Format, Pattern};
///
/// let glider: Pattern = "#N Glider\nbo$2bo$3o!".parse()?;
/// assert_eq!(glider.snapshot.population(), 5);
/// assert_eq!(glider.to_text(Format::PLAINTEXT)?, "!Name: Glider\n.O.\n..O\nOOO\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pattern {
    /// The cells, rule and generation.
    pub snapshot: Snapshot,
    /// What the pattern is called.
    pub name: Option<String>,
    /// Who found the pattern, and often when.
    pub author: Option<String>,
    /// The file's comments, with one string for each line.
    pub comments: Vec<String>,
    /// The labels, opening view and tour of the file's `[[ ]]` script, which is not among `comments`.
    pub commentary: Arc<Commentary>,
    /// What the reader guessed, changed or left out. Warnings are never written to a file.
    pub warnings: Vec<Warning>,
}

impl From<Snapshot> for Pattern {
    fn from(snapshot: Snapshot) -> Self {
        let (name, author, comments, commentary, warnings) = Default::default();
        Self { snapshot, name, author, comments, commentary, warnings }
    }
}

/// A reason why a pattern that was read or written may not be what was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warning {
    /// The RLE has no closing `!` and fewer cells than its header says, so it may be cut short.
    Truncated,
    /// This many live cells were outside the bounded grid.
    OutsideGrid(u128),
    /// LifeHistory's state 6, which kills its neighbours, was read as dead.
    BoundaryCells,
    /// Golly will open the file as Life, since the format has only a comment for the rule.
    LifeInGolly,
    /// The format cannot hold the generation, and that matters because the generation is odd and
    /// the rule has B0 with a flashing background.
    GenerationNotSaved,
    /// The format cannot hold the named part of the pattern, but the loss makes no difference to
    /// how the cells run.
    NotSaved(&'static str),
    /// Golly will read other cells, since the coordinates written do not fit in 32 bits.
    TooFarForGolly,
    /// Golly will read other cells, since it breaks rows that are as long as those written.
    TooWideForGolly,
    /// Golly will refuse the macrocell file, since the background of its rule flashes.
    RuleNotForGolly,
    /// The text can be read in two ways, and the message says which was chosen.
    Guessed(&'static str),
    /// Some bytes of the text were not valid UTF-8, and became U+FFFD.
    NotUtf8,
    /// A picture's dark pixels were read as alive, but the light ones could equally be the cells.
    UnclearGround,
    /// The marks of a rule such as LifeHistory were read as plain live and dead cells.
    MarksLeftOut,
    /// The text holds another pattern after the one that was read.
    MorePatterns,
    /// The named part of the file was left out, since a pattern cannot hold it.
    LeftOut(&'static str),
    /// The picture looks like a photo, and its many tones were reduced to two.
    ManyTones,
    /// Golly will refuse the macrocell file, since it does not store longer-range rules as
    /// quadtrees.
    RangeNotForGolly,
    /// The `[[ ]]` script is over the limits, and stays among the comments.
    ScriptTooLong,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truncated => f.write_str(
                "the pattern is smaller than its header says and has no closing '!'; \
                 it may be cut short",
            ),
            Self::OutsideGrid(1) => f.write_str("1 live cell outside the grid was left out"),
            Self::OutsideGrid(cells) => {
                write!(f, "{cells} live cells outside the grid were left out")
            }
            Self::LifeInGolly => f.write_str(
                "this format holds the rule only in a comment, so Golly will open the pattern \
                 as Life; every program reads the rule in RLE (.rle)",
            ),
            Self::GenerationNotSaved => f.write_str(
                "this format cannot hold the generation, and this rule runs differently from an \
                 even one; RLE (.rle) holds it",
            ),
            Self::NotSaved(what) => write!(f, "this format cannot hold {what}; RLE (.rle) can"),
            Self::TooFarForGolly => f.write_str(
                "the coordinates do not fit in 32 bits, so Golly will read other cells; \
                 macrocell (.mc) holds any size",
            ),
            Self::TooWideForGolly => f.write_str(
                "Golly breaks rows of 20,000 cells or more, so it will read other cells; \
                 RLE (.rle) holds any width",
            ),
            Self::RuleNotForGolly => f.write_str(
                "Golly refuses a macrocell file under a B0 rule whose background flashes; \
                 it opens the same pattern as RLE (.rle)",
            ),
            Self::RangeNotForGolly => f.write_str(
                "Golly refuses a macrocell file under a longer-range rule; \
                 it opens the same pattern as RLE (.rle)",
            ),
            Self::ScriptTooLong => f.write_str(
                "the [[ ]] script has more than 1,000 labels, 500 stops or 4 MiB, so it was kept as \
                 comments and is not shown",
            ),
            Self::Guessed(what) => f.write_str(what),
            Self::NotUtf8 => f.write_str(
                "the text is not valid UTF-8, so some letters of its name, author or comments \
                 became \u{fffd}; it may be in an older encoding such as Latin-1, and saving it \
                 as UTF-8 keeps them",
            ),
            Self::UnclearGround => {
                f.write_str("dark pixels were read as alive, but the light ones could be")
            }
            Self::ManyTones => {
                f.write_str("the picture has many tones, and they were cut down to two")
            }
            Self::MarksLeftOut => f.write_str(
                "the History or Super marks were dropped, and only the live cells were kept",
            ),
            Self::MorePatterns => {
                f.write_str("the text holds more than one pattern, and only the first was read")
            }
            Self::LeftOut(what) => write!(f, "{what} were left out"),
            Self::BoundaryCells => f.write_str(
                "boundary cells (state 6) were read as dead, so the pattern may run differently",
            ),
        }
    }
}
