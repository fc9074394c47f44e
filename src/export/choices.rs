//! The plain values that commands carry.

use std::num::NonZeroU32;

use lifelapse_core::Symmetry;
use lifelapse_film::FilmFormat;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Select,
    Pan,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    /// Its width in cells, up to [`Brush::WIDEST`].
    pub size: u8,
    /// What it paints, under a rule with more than two states.
    pub state: u8,
    /// Whether it draws straight lines even without Shift.
    pub is_straight: bool,
    /// Soups take this too.
    pub symmetry: Symmetry,
}

impl Default for Brush {
    fn default() -> Self {
        Self { size: 1, state: 1, is_straight: false, symmetry: Symmetry::None }
    }
}

impl Brush {
    pub const WIDEST: u8 = 32;
}

/// The choices that describe a film of the board.
#[derive(Clone, Debug, PartialEq)]
pub struct FilmSpec {
    pub format: FilmFormat,
    pub source: Source,
    /// For the last seconds.
    pub seconds: u64,
    /// For a range: its first and last generation, and the generations in a second of film.
    pub range: [u64; 2],
    pub speed: f64,
    pub size: [u32; 2],
    pub frames_per_second: NonZeroU32,
    /// The most that an MP4 may take.
    pub megabytes: Option<f64>,
    pub framing: Framing,
    pub has_caption: bool,
    pub is_explained: bool,
    pub is_reversed: bool,
    /// Empty for none.
    pub title: String,
}

/// The choices that turn a photo into cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhotoSpec {
    /// In cells.
    pub width: u32,
    pub is_dithered: bool,
    /// The least brightness of a light pixel.
    pub threshold: u8,
    /// Whether the light pixels are alive.
    pub is_inverted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    LastSeconds,
    Range,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// For a range, which was not all seen, this is the same as `Fixed`.
    AsSeen,
    Fixed,
    Fit,
    Follow,
}

/// A page of the drawer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    Library,
    Puzzles,
    Search,
    /// What was identified. It has no tab.
    Identification,
    Settings,
    Rule,
    Look,
    Pattern,
}
