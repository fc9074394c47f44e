//! Opening the pattern that a command-line argument stands for.

use std::{fmt, path::Path};

use anyhow::{Context, Result};
use lifelapse_core::{Pattern, ReadOptions};

use crate::{
    Tables,
    disk::{UserFolders, read_input},
    library::{self, Entry},
};

/// A file's path, `-` for standard input, a library name, an apgcode or a Catagolue address. An
/// existing file takes precedence over the other meanings. It is displayed as messages name it.
#[derive(Clone, Copy, Debug)]
pub struct InputPath<'a>(pub &'a Path);

impl InputPath<'_> {
    /// Reads the pattern, and searches `tables` if its rule needs one.
    pub fn open(self, options: &ReadOptions, tables: &Tables) -> Result<Pattern> {
        if let Some(entry) = self.entry() {
            return entry.pattern(options);
        }
        let is_code = |text: &&str| {
            Pattern::is_catagolue_address(text)
                || (Pattern::is_apgcode(text) && !text.contains(['.', '\\']))
        };
        let code = self.0.to_str().filter(|_| !self.0.exists()).filter(is_code);
        let bytes = code.map_or_else(|| read_input(self.0), |code| Ok(code.into()));
        let hint = || {
            let near = library::suggestion(self.word()?, &UserFolders::find().library())?;
            Some(format!(" (did you mean the library's {near}?)"))
        };
        let bytes =
            bytes.with_context(|| format!("cannot read {self}{}", hint().unwrap_or_default()))?;
        tables.pattern(&bytes, options).with_context(|| self.to_string())
    }

    /// Returns the library's entry that the argument names, if it names one.
    pub fn entry(self) -> Option<Entry> {
        library::named(self.word()?, &UserFolders::find().library())
    }

    /// Returns the argument as text, if it could be a library name.
    fn word(&self) -> Option<&str> {
        let word = self.0.to_str().filter(|&word| !self.0.exists() && word != "-")?;
        (!word.contains(std::path::is_separator)).then_some(word)
    }
}

impl fmt::Display for InputPath<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 == Path::new("-") {
            true => f.write_str("standard input"),
            false => self.0.display().fmt(f),
        }
    }
}
