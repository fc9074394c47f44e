//! Why a film cannot be made.

use std::{fmt::Display, io};

use lifelapse_core::LimitError;

/// A film was refused, or could not be finished.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FilmError {
    /// The film would have no frames, or too many.
    #[error("a film has from 1 to 216,000 frames, and lasts at most three hours")]
    Length,
    /// The width or the height is 0, or the picture is too large.
    #[error("a picture has from 1 to 7,680 pixels each way, and at most as many as 7680x4320")]
    Size,
    /// The frame rate is above this limit of the format.
    #[error("this format has at most {0} frames a second")]
    FrameRate(u32),
    /// The board could not be stepped.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The output could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A codec failed, for this reason.
    #[error("cannot encode the picture: {0}")]
    Codec(String),
    /// A film was advanced again after it had failed.
    #[error("the film has already failed")]
    Failed,
    /// A title has a character that no font has.
    #[error("no font here has {0:?} (U+{code:04X}) for the title", code = u32::from(*.0))]
    Letter(char),
    /// The film cannot be made small enough for its size limit.
    #[error("the size limit is too small for a film of this length and so many pixels")]
    TooLarge,
    /// The options of a [`FilmRequest`](crate::FilmRequest) are invalid, for this reason.
    #[error("{0}")]
    Request(String),
}

impl FilmError {
    pub(crate) fn request(reason: impl Display) -> Self {
        Self::Request(reason.to_string())
    }

    pub(crate) fn codec(cause: impl Display) -> Self {
        Self::Codec(cause.to_string())
    }
}
