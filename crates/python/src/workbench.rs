//! Converting the collisions of gliders.

use lifelapse_core::workbench::Target;
use lifelapse_files::{RememberedSearch, UserFolders};
use pyo3::prelude::*;

use crate::{
    cells::{Cells, Counts, counts_of},
    errors::{Result, invalid},
    finish,
};

/// Returns each collision's cells, gliders, generations and census.
#[pyfunction]
pub fn collisions(
    py: Python<'_>,
    target: Option<&Cells>,
    has_three: bool,
) -> Result<Vec<(Cells, usize, u64, Counts)>> {
    let target = target
        .map(|cells| Target::of(&cells.0))
        .transpose()
        .map_err(|it| invalid(it.to_string()))?;
    let found =
        finish(py, RememberedSearch::new(target, has_three, &UserFolders::find().library()))?;
    Ok(found
        .into_iter()
        .map(|it| (Cells(it.cells), it.gliders, it.generations, counts_of(it.census)))
        .collect())
}
