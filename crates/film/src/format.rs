//! The kinds of file that a film can be, and their limits.

use std::path::{self, Path};

use crate::FilmError;

/// The kind of file that a film is saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilmFormat {
    /// An H.264 video.
    Mp4,
    /// An animated GIF that loops.
    Gif,
    /// A numbered PNG file for each frame.
    Pngs,
    /// A single PNG picture.
    Png,
}

/// How large an MP4 may be, in millions of bytes.
#[derive(Clone, Copy, Debug)]
pub enum FileSize {
    /// The film keeps every picture and every cell, however large that makes it.
    Any,
    /// The film keeps within this size only as far as that loses no picture and no cell.
    Near(f64),
    /// The film keeps within this size, by coarser colours and then by fewer pictures if need be.
    AtMost(f64),
}

impl FileSize {
    /// Returns a strict limit of so many `megabytes`, or no limit for `None`.
    pub fn limited_to(megabytes: Option<f64>) -> Self {
        megabytes.map_or(Self::Any, Self::AtMost)
    }
}

impl FilmFormat {
    /// Returns the format that the extension of `path` names. A path that ends in a separator
    /// stands for numbered PNGs.
    pub fn for_path(path: &Path) -> Option<Self> {
        if path.to_string_lossy().ends_with(path::is_separator) {
            return Some(Self::Pngs);
        }
        let extension = path.extension()?;
        let mut formats = [Self::Mp4, Self::Gif, Self::Png].into_iter();
        formats.find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// Returns the extension of the format's files, without a dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::Gif => "gif",
            Self::Pngs | Self::Png => "png",
        }
    }

    /// Fails if the format cannot have this frame rate. A GIF's is lower than the others' because
    /// its delays are whole hundredths of a second.
    pub(crate) fn check_rate(self, frames_per_second: u32) -> Result<(), FilmError> {
        let most = if self == Self::Gif { 100 } else { 240 };
        (frames_per_second <= most).then_some(()).ok_or(FilmError::FrameRate(most))
    }
}
