//! The file in which a soup search keeps its haul.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lifelapse_core::Haul;

use super::{read_input, write_file};

/// Reads the haul at `path`, or returns `None` if the file holds only white space.
pub fn read_haul(path: &Path) -> Result<Option<Haul>> {
    let bytes = read_input(path).with_context(|| format!("cannot read {}", path.display()))?;
    let is_blank = encoding_rs::UTF_8.decode(&bytes).0.trim().is_empty();
    let haul = (!is_blank).then(|| Haul::read(&bytes)).transpose();
    haul.with_context(|| path.display().to_string())
}

/// A haul's file, which a search saves repeatedly without overwriting another program's work.
#[derive(Debug)]
pub struct HaulFile {
    /// Where the haul is saved.
    pub path: PathBuf,
    /// The haul that was last read from the file or written to it.
    pub stored: Option<Haul>,
}

impl HaulFile {
    /// Reads the haul that is already at `path`, if there is one.
    pub fn open(path: &Path) -> Result<Self> {
        let stored = path.is_file().then(|| read_haul(path)).transpose()?.flatten();
        Ok(Self { path: path.into(), stored })
    }

    /// Saves `haul`. If another program has changed the file since it was last seen, this and later
    /// saves go to a free name beside it, and `on_move` is told that name.
    pub fn save(&mut self, haul: &Haul, on_move: impl FnOnce(&Path)) -> Result<()> {
        let is_ours = |now: Self| now.stored.is_none() || now.stored == self.stored;
        if !Self::open(&self.path).is_ok_and(is_ours) {
            let mut names = (2..).map(|number| self.path.with_added_extension(number.to_string()));
            self.path = names.find(|name| !name.exists()).context("there is no free name")?;
            on_move(&self.path);
        }
        write_file(&self.path, haul.to_string().as_bytes())?;
        self.stored = Some(haul.clone());
        Ok(())
    }
}
