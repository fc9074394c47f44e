//! Rules, and the tables that define some of them.

use std::path::PathBuf;

use lifelapse_core::{Grid, Rule};
use pyo3::prelude::*;

use crate::errors::{Result, invalid};

#[pyclass(frozen, name = "Rule", module = "lifelapse._native")]
#[derive(Debug)]
pub struct RuleHandle(pub Rule);

#[pymethods]
impl RuleHandle {
    #[new]
    fn new(text: &str, table: Option<&Self>, marks: bool) -> Result<Self> {
        Ok(Self(Rule::parse_with(text, marks, table.map(|table| table.0))?))
    }

    /// The table called `name`, if a file in `folder` defines it.
    #[staticmethod]
    #[expect(clippy::disallowed_methods, reason = "Python never runs in a browser")]
    fn find_table(py: Python<'_>, name: &str, folder: PathBuf) -> Result<Option<Self>> {
        let found =
            py.detach(|| Rule::find_table(name, |file| std::fs::read(folder.join(file)).ok()));
        let Some((file, rule)) = found else { return Ok(None) };
        let fault = |error| invalid(format!("{}: {error}", folder.join(file).display()));
        Ok(Some(Self(rule.map_err(fault)?)))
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
