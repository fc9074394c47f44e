//! TOML that carries a format version.

use std::fmt;

use anyhow::{Result, anyhow, bail, ensure};
use serde::de::DeserializeOwned;
use toml_edit::{DocumentMut, TomlError, de::from_document};

/// The version of what is written. Every earlier one must stay readable.
pub const FORMAT: i64 = 1;

/// The error for a file whose version is above [`FORMAT`].
#[derive(Debug)]
pub struct LaterFormat(i64);

impl fmt::Display for LaterFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it was written by a later Lifelapse, in format {}", self.0)
    }
}

impl std::error::Error for LaterFormat {}

/// Parses a file and checks its version. A file with no version is taken for version 1.
pub fn parse(text: &str) -> Result<DocumentMut> {
    let file: DocumentMut = text.parse().map_err(|error: TomlError| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
        anyhow!("line {}: {}", before.matches('\n').count() + 1, error.message().trim())
    })?;
    let Some(format @ 1..) = file.get("format").map_or(Some(1), |format| format.as_integer())
    else {
        bail!("its format is not a version number")
    };
    ensure!(format <= FORMAT, LaterFormat(format));
    Ok(file)
}

/// The value that a file holds, unless it has a later version.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    from_document(parse(text)?).map_err(|error| anyhow!("{}", error.message()))
}
