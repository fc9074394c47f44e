//! Failure in a codec, with the codec's own types kept private.

use std::fmt::Display;

/// A frame could not be encoded.
#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot encode the picture: {0}")]
pub struct EncodeError(String);

impl EncodeError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}
