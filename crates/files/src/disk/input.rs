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
    if path == Path::new("-") { read_all(io::stdin()) } else { read_file(path) }
}

/// Returns the bytes of a file. One that is too large gives [`io::ErrorKind::FileTooLarge`].
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    read_all(File::open(path)?)
}

fn read_all(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)?;
    let too_large =
        || io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than the limit of 512 MiB");
    ensure!(bytes.len() as u64 <= MAX_INPUT_BYTES, too_large());
    Ok(bytes)
}
