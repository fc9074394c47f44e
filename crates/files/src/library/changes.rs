//! Adding, renaming and deleting the player's own patterns.

use std::{fmt, path::PathBuf, sync::Arc};

use anyhow::{Result, bail, ensure};
use lifelapse_core::{Format, Pattern, ReadOptions, Snapshot};

use super::{Entry, Source, slug, stem_of, tables_for};
use crate::{OwnFolder, Tables};

/// Saves `cells` in the player's own `folder` under `name`, and returns the new file's path. It
/// never replaces a file.
pub fn add(cells: Snapshot, name: &str, folder: &OwnFolder) -> Result<PathBuf> {
    ensure!(cells.population() > 0, "there are no live cells to save");
    let (name, stem) = name_and_stem(name)?;
    let (format, mut pattern) = (Format::suited_to(&cells), Pattern::from(cells));
    pattern.name = Some(name);
    folder.add(&format!("{stem}.{}", format.extension()), pattern.to_text(format)?)
}

/// Returns a typed name as one line, and the stem of a file for it.
fn name_and_stem(typed: &str) -> Result<(String, String)> {
    let stem = slug(typed);
    ensure!(!stem.is_empty(), "a name needs a letter or a digit");
    Ok((typed.replace(char::is_control, " ").trim().into(), stem))
}

impl Entry {
    /// Gives one of the player's own patterns another name, both inside its file and as the file's
    /// name. It never replaces another pattern, and the old file stays until the new one is stored.
    pub fn rename(&self, name: &str) -> Result<()> {
        let ((folder, file), (name, stem)) = (self.own_file()?, name_and_stem(name)?);
        let (bytes, tables) = (folder.read(file)?, tables_for(folder));
        let pattern = tables.pattern(&bytes, &ReadOptions::default()).ok();
        let has_name = pattern.as_ref().is_some_and(|pattern| pattern.name.is_some());
        let contents = match pattern.and_then(|it| rewritten(it, name, file, &tables)) {
            Some(contents) => contents,
            None if has_name => bail!("{file} cannot be written again without losing part of it"),
            // With no name inside, the pattern is listed by the name of its file.
            None => bytes,
        };
        let old_stem = stem_of(file);
        if slug(old_stem) == stem {
            return folder.write(file, contents).map(drop);
        }
        folder.add(&format!("{stem}{}", &file[old_stem.len()..]), contents)?;
        folder.remove(file)
    }

    /// Deletes one of the player's own patterns, and returns what can bring it back.
    pub fn delete(&self) -> Result<Deleted> {
        let (folder, file) = self.own_file()?;
        Deleted::from(folder, file)
    }

    fn own_file(&self) -> Result<(&OwnFolder, &str)> {
        match &self.source {
            Source::Own(folder, file) => Ok((folder, file)),
            _ => bail!("only your own patterns can be changed"),
        }
    }
}

/// Writes `pattern` under another name, in the format of its `file`. Returns `None` if that format
/// cannot be written, or if anything would be lost in reading or in writing.
fn rewritten(mut pattern: Pattern, name: String, file: &str, tables: &Tables) -> Option<Vec<u8>> {
    pattern.name = Some(name);
    let mut bytes = Vec::new();
    pattern.write(Format::for_file_name(file)?, &mut bytes).ok()?;
    let again = tables.pattern(&bytes, &ReadOptions::default()).ok()?;
    // The warnings are compared too, so this also fails if the first reading left something out.
    (again == pattern).then_some(bytes)
}

/// The file of a deleted pattern or collection.
#[derive(Clone, PartialEq)]
pub struct Deleted {
    folder: OwnFolder,
    file: String,
    contents: Arc<[u8]>,
}

impl Deleted {
    /// Deletes `file` from `folder`.
    pub(super) fn from(folder: &OwnFolder, file: &str) -> Result<Self> {
        let contents = folder.read(file)?.into();
        folder.remove(file)?;
        Ok(Self { folder: folder.clone(), file: file.into(), contents })
    }

    /// Puts the file back. If another has taken its name, it gets a number after that name.
    pub fn restore(&self) -> Result<()> {
        let Self { folder, file, contents } = self;
        if folder.read(file).is_ok_and(|present| *present == **contents) {
            return Ok(());
        }
        folder.add(&folder.free_name(file)?, contents).map(drop)
    }
}

impl fmt::Debug for Deleted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deleted").field("file", &self.file).finish_non_exhaustive()
    }
}
