//! Parsing rules for Python, and finding the tables that define some of them.

use std::path::PathBuf;

use lifelapse_core::{Grid, Rule};
use lifelapse_files::{Tables, UserFolders};
use pyo3::prelude::*;

use crate::errors::Result;

/// Returns the places in which the command line looks for tables, with Python's iterable of
/// `folders` first.
pub fn tables(folders: &Bound<'_, PyAny>) -> PyResult<Tables> {
    let folders = folders.try_iter()?.map(|folder| folder?.extract());
    let folders: Vec<PathBuf> = folders.collect::<PyResult<_>>()?;
    Ok(Tables::new(UserFolders::find().rules()).first_in(None, &folders))
}

#[pyclass(frozen, name = "Rule", module = "lifelapse._native")]
#[derive(Debug)]
pub struct RuleHandle(pub Rule);

#[pymethods]
impl RuleHandle {
    #[new]
    fn new(py: Python<'_>, text: &str, marks: bool, folders: &Bound<'_, PyAny>) -> Result<Self> {
        // `step` parses its rule on every call, so the folders are listed only if a table is needed.
        if let Ok(rule) = Rule::parse_with(text, marks, None) {
            return Ok(Self(rule));
        }
        let tables = tables(folders)?;
        Ok(Self(py.detach(|| tables.rule(text, marks))?))
    }

    #[getter]
    fn text(&self) -> String {
        self.0.to_string()
    }

    #[getter]
    fn states(&self) -> u16 {
        self.0.states()
    }

    #[getter]
    fn is_bounded(&self) -> bool {
        self.0.grid() != Grid::INFINITE
    }
}
