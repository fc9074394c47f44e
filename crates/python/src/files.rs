//! Reading and writing patterns and files.

use std::{num::NonZeroU32, path::PathBuf};

use anyhow::Context;
use lifelapse_core::{Commentary, Format, Pattern, ReadOptions, library};
use lifelapse_files::{library::nearest, read_file, write_file};
use pyo3::prelude::*;

use crate::{
    abandonable,
    cells::Cells,
    errors::{Result, invalid},
    rules::{RuleHandle, tables},
};

/// A pattern's name, author and comments, and its commentary as it is stored.
type Notes = (Option<String>, Option<String>, Vec<String>, String);

pub fn commentary_of(script: &str) -> Commentary {
    Commentary::from_stored(script).unwrap_or_default()
}

/// Returns the stored commentary of a pattern that has been moved.
#[pyfunction]
pub fn moved_script(script: &str, right: i64, down: i64) -> String {
    commentary_of(script).moved([right, down]).to_stored()
}

/// The arguments of the package's `read`, as the items of a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    marks: bool,
    invert: Option<bool>,
    cell_pixels: Option<NonZeroU32>,
    width: Option<NonZeroU32>,
    dither: bool,
}

fn parts(pattern: Pattern) -> (Cells, Notes) {
    (
        Cells(pattern.snapshot),
        (pattern.name, pattern.author, pattern.comments, pattern.commentary.to_stored()),
    )
}

/// Reads a pattern from `content`, and returns it with the reader's warnings. Its rule's table is
/// looked for in `folders` first.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    content: &[u8],
    rule: Option<&RuleHandle>,
    folders: &Bound<'_, PyAny>,
    reading: Reading,
) -> Result<((Cells, Notes), Vec<String>)> {
    let (content, mut options) = (content.to_vec(), ReadOptions::default());
    let tables = tables(folders)?;
    (options.marks, options.invert) = (reading.marks, reading.invert);
    (options.cell_pixels, options.width) = (reading.cell_pixels, reading.width);
    (options.dither, options.rule) = (reading.dither, rule.map(|rule| rule.0));
    let pattern = abandonable(py, move || Ok(tables.pattern(&content, &options)?))?;
    let warnings = pattern.warnings.iter().copied().map(|warning| warning.to_string()).collect();
    Ok((parts(pattern), warnings))
}

/// Encodes a pattern in the format that the file name `name` implies, or without a name in a format
/// that suits the pattern. Returns the bytes and any warning.
#[pyfunction]
pub fn write(
    py: Python<'_>,
    cells: &Cells,
    notes: Notes,
    name: Option<&str>,
) -> Result<(Vec<u8>, Option<String>)> {
    let format = name.map_or(Some(Format::suited_to(&cells.0)), Format::for_file_name);
    let format = format
        .ok_or_else(|| invalid("the formats are rle, cells, lif and mc, each perhaps with .gz"))?;
    let mut pattern = Pattern::from(cells.0.clone());
    let script;
    (pattern.name, pattern.author, pattern.comments, script) = notes;
    pattern.commentary = commentary_of(&script).into();
    abandonable(py, move || {
        let mut bytes = Vec::new();
        let warning = pattern.write(format, &mut bytes)?;
        Ok((bytes, warning.map(|warning| warning.to_string())))
    })
}

#[pyfunction]
pub fn load(py: Python<'_>, path: PathBuf) -> Result<Vec<u8>> {
    abandonable(py, move || {
        Ok(read_file(&path).with_context(|| format!("cannot read {}", path.display()))?)
    })
}

#[pyfunction]
pub fn save(py: Python<'_>, path: PathBuf, content: &[u8]) -> Result<()> {
    Ok(py.detach(|| write_file(&path, content))?)
}

#[pyfunction]
pub fn from_library(name: &str) -> Result<(Cells, Notes)> {
    let entry = library::named(name).ok_or_else(|| {
        let near = nearest(name, library_names().into_iter().map(Into::into));
        let hint = near.map(|near| format!("; did you mean '{near}'?")).unwrap_or_default();
        invalid(format!("the library has no '{name}'{hint}"))
    })?;
    Ok(parts(entry.pattern(None)?))
}

#[pyfunction]
pub fn library_names() -> Vec<&'static str> {
    library::all().iter().map(|entry| entry.name.as_str()).collect()
}
