//! Reading the bytes of an input file.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Result, ensure};

/// The size of the largest file that is read. The limit also ends the reading of an endless stream.
pub const MAX_INPUT_BYTES: u64 = 512 << 20;

/// Returns the bytes of a file, or of standard input if `path` is `-`.
pub fn read_input(path: &Path) -> Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_INPUT_BYTES, "it is larger than the limit of 512 MiB");
    Ok(bytes)
}
