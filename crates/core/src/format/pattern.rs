//! Cells together with what a file says about them.

use std::fmt;

use crate::Snapshot;

/// What a pattern file holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pattern {
    /// The cells, rule and generation.
    pub snapshot: Snapshot,
    /// What the pattern is called.
    pub name: Option<String>,
    /// Who found it, and often when.
    pub author: Option<String>,
    /// Free text, a line each.
    pub comments: Vec<String>,
    /// What the reader doubted or had to change. Never written.
    pub warnings: Vec<Warning>,
}

impl From<Snapshot> for Pattern {
    fn from(snapshot: Snapshot) -> Self {
        Self { snapshot, name: None, author: None, comments: Vec::new(), warnings: Vec::new() }
    }
}

/// A reason why a pattern that was read or written may not be what was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warning {
    /// The cells stop early, with no end mark.
    Truncated,
    /// This many live cells were outside the bounded grid.
    OutsideGrid(u128),
    /// LifeHistory's state 6, which kills its neighbours, was read as dead.
    BoundaryCells,
    /// Golly will open the file as Life, since the format has only a comment for the rule.
    LifeInGolly,
    /// The format has no place for the generation, which is odd under a B0 rule whose background
    /// flashes.
    GenerationNotSaved,
    /// The format has no place for this, which makes no difference to how the cells run.
    NotSaved(&'static str),
    /// Golly will read other cells, since the coordinates written do not fit in 32 bits.
    TooFarForGolly,
    /// Golly will read other cells, since it breaks the rows written.
    TooWideForGolly,
    /// Golly will refuse the macrocell file, since the background of its rule flashes.
    RuleNotForGolly,
    /// The text can be read in two ways. This says which was taken.
    Guessed(&'static str),
    /// Some bytes of the text were not valid UTF-8, and became U+FFFD.
    NotUtf8,
    /// Dark pixels were read as alive, and the picture does not show whether they are.
    UnclearGround,
    /// The marks of a rule such as LifeHistory were read as plain live and dead cells.
    MarksLeftOut,
    /// The text holds another pattern after the one that was read.
    MorePatterns,
    /// This was in the file, and a pattern has no place for it.
    LeftOut(&'static str),
    /// The picture looks like a photo, and its tones were cut down to two.
    ManyTones,
    /// Golly will refuse the macrocell file, since it has no tree for a longer-range rule.
    RangeNotForGolly,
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
