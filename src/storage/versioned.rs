//! TOML that carries a format version.

use anyhow::{Result, anyhow, bail, ensure};
use toml_edit::{DocumentMut, TomlError};

/// The version of what is written. Every earlier one must stay readable.
pub const FORMAT: i64 = 1;

/// A file with no version is taken for the first.
pub fn parse(text: &str) -> Result<DocumentMut> {
    let file: DocumentMut = text.parse().map_err(|error: TomlError| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
        anyhow!("line {}: {}", before.matches('\n').count() + 1, error.message().trim())
    })?;
    let Some(format @ 1..) = file.get("format").map_or(Some(1), |format| format.as_integer())
    else {
        bail!("its format is not a version number")
    };
    ensure!(format <= FORMAT, "it was written by a later Lifelapse, in format {format}");
    Ok(file)
}
