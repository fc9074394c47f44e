//! The choices that the export dialog offers.

use std::num::NonZeroU32;

use lifelapse_film::FilmFormat;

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
    /// Whether the film leads up to its last picture, and so stays on that for a moment.
    pub is_held: bool,
    /// Empty for none.
    pub title: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    LastSeconds,
    Range,
    /// A range of the run that the board's words or photo would have alone. It is filmed backwards.
    Finale,
    /// The board's tour, with its own camera and pace.
    Tour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// For a range, which was not all seen, this is the same as `Fixed`.
    AsSeen,
    /// The view stays as it is now, or for a finale, centred on that.
    Fixed,
    Fit,
    Follow,
}
