//! Reading and writing patterns, with what their files say about them.

use std::num::NonZeroU32;

use lifelapse_core::{Format, Pattern, ReadOptions, library};
use pyo3::prelude::*;

use crate::{
    abandonable,
    cells::Cells,
    errors::{Result, invalid},
    rules::RuleHandle,
};

/// A pattern's name, author and comments.
type Notes = (Option<String>, Option<String>, Vec<String>);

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
    (Cells(pattern.snapshot), (pattern.name, pattern.author, pattern.comments))
}

/// Returns the pattern and the reader's warnings.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    content: &[u8],
    rule: Option<&RuleHandle>,
    table: Option<&RuleHandle>,
    reading: Reading,
) -> Result<((Cells, Notes), Vec<String>)> {
    let (content, mut options) = (content.to_vec(), ReadOptions::default());
    (options.rule, options.table) = (rule.map(|it| it.0), table.map(|it| it.0));
    (options.marks, options.invert) = (reading.marks, reading.invert);
    (options.cell_pixels, options.width) = (reading.cell_pixels, reading.width);
    options.dither = reading.dither;
    let pattern = abandonable(py, move || Ok(Pattern::read_with(&content, &options)?))?;
    let warnings = pattern.warnings.iter().map(|warning| warning.to_string()).collect();
    Ok((parts(pattern), warnings))
}

/// Writes in the format of a file of this name, or with none in one that suits. Returns the bytes
/// and any warning.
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
    (pattern.name, pattern.author, pattern.comments) = notes;
    abandonable(py, move || {
        let mut bytes = Vec::new();
        let warning = pattern.write(format, &mut bytes)?;
        Ok((bytes, warning.map(|warning| warning.to_string())))
    })
}

#[pyfunction]
pub fn from_library(name: &str) -> Result<Option<(Cells, Notes)>> {
    Ok(library::named(name).map(|entry| entry.pattern(None)).transpose()?.map(parts))
}

#[pyfunction]
pub fn library_names() -> Vec<&'static str> {
    library::all().iter().map(|entry| entry.name.as_str()).collect()
}
