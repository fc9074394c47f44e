//! Reading a pattern's bytes, and writing a file wholly or not at all.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::{
    renaming,
    temporary::{sweep, temporary_file},
};

/// Also what stops a stream that never ends.
pub(super) const MAX_INPUT_BYTES: u64 = 512 << 20;

/// The bytes of a file, or of standard input if `path` is `-`.
pub fn read_input(path: &Path) -> Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_INPUT_BYTES, "it is larger than the limit of 512 MiB");
    Ok(bytes)
}

/// The file that pasted text names, as it does after copying one in a file manager.
#[cfg(feature = "game")]
pub fn pasted_file(text: &str) -> Option<PathBuf> {
    let text = text.trim().trim_matches('"');
    let path = PathBuf::from(
        match text.strip_prefix("file://") {
            Some(address) => percent_encoding::percent_decode_str(address).decode_utf8().ok()?,
            None => text.into(),
        }
        .as_ref(),
    );
    // Looking for a network share could stall the frame.
    (path.is_absolute() && !text.starts_with(r"\\") && path.is_file()).then_some(path)
}

/// Shows a file or a folder in the program that the system has for it.
pub fn open(path: &Path) -> Result<()> {
    open::that_detached(path).with_context(|| format!("cannot open {}", path.display()))
}

/// A file that will be written later, in a folder that is known to take it.
pub struct OutputFile(PathBuf);

impl OutputFile {
    pub fn new(path: &Path) -> Result<Self> {
        // A link is written through, not replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        ensure!(!path.is_dir(), "it is a folder");
        // Renaming over a device such as `/dev/null` would destroy it.
        ensure!(path.is_file() || !path.exists(), "it is a device or a pipe, not a file");
        check_writable(folder_of(&path))?;
        Ok(Self(path))
    }

    /// Replaces the file with what `write` writes, unless that fails.
    pub fn write<T>(self, write: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
        let mut draft = self.begin()?;
        let written = write(draft.file.as_file_mut())?;
        draft.finish()?;
        Ok(written)
    }

    pub fn begin(self) -> Result<Draft> {
        let file = temporary_file(folder_of(&self.0))?;
        if let Ok(existing) = fs::metadata(&self.0) {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Draft { file, path: self.0 })
    }
}

/// A file under a hidden name. Dropping it leaves things as they were.
pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    pub fn handle(&self) -> Result<File> {
        Ok(self.file.as_file().try_clone()?)
    }

    pub fn finish(self) -> Result<()> {
        self.file.as_file().sync_all()?;
        Ok(renaming::persist(&mut Some(self.file), &self.path)?)
    }
}

fn folder_of(absolute: &Path) -> &Path {
    absolute.parent().unwrap_or(absolute)
}

/// Also clears away what killed processes left there.
pub(super) fn check_writable(folder: &Path) -> io::Result<()> {
    sweep(folder);
    temporary_file(folder).map(drop)
}
