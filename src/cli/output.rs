//! The pattern file that a subcommand's `-o` names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lifelapse_core::{Format, Pattern};

use super::{tell, wrong_usage};
use crate::platform::OutputFile;

pub struct PatternFile {
    file: OutputFile,
    format: Format,
    path: PathBuf,
}

impl PatternFile {
    /// Checks the file's name and its folder, so that a mistake is found before any work is done.
    pub fn new(subcommand: &str, path: &Path) -> Result<Self> {
        let format = Format::for_file_name(&path.to_string_lossy()).unwrap_or_else(|| {
            wrong_usage(
                subcommand,
                "the extension of -o picks the format: .rle, .cells, .lif or .mc",
            )
        });
        let file =
            OutputFile::new(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { file, format, path: path.into() })
    }

    pub fn write(self, pattern: &Pattern) -> Result<()> {
        let path = self.path.display();
        let warnings = self.file.write(|file| Ok(pattern.write(self.format, file)?));
        let warnings = warnings.with_context(|| format!("cannot write {path}"))?;
        warnings.iter().for_each(|warning| tell(format_args!("warning: {path}: {warning}")));
        Ok(())
    }
}
