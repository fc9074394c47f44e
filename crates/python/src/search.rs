//! Soup search and its hauls, for Python's `search` and `Haul`.

use std::num::NonZeroUsize;

use lifelapse_core::{Haul, Search};
use pyo3::prelude::*;

use crate::{complete, errors::Result, rules::RuleHandle};

#[pyclass(frozen, eq, name = "Haul", module = "lifelapse._native")]
#[derive(Debug, PartialEq)]
pub struct HaulHandle(Haul);

#[pymethods]
impl HaulHandle {
    #[new]
    fn new(root: &str, rule: &RuleHandle, symmetry: &str) -> Result<Self> {
        Ok(Self(Haul::new(root, rule.0, symmetry.parse()?)?))
    }

    #[staticmethod]
    fn read(content: &[u8]) -> Result<Self> {
        Ok(Self(Haul::read(content)?))
    }

    fn searched(
        &self,
        py: Python<'_>,
        first: u64,
        end: u64,
        threads: Option<NonZeroUsize>,
    ) -> Result<Self> {
        let mut search = Search::new(self.0.clone(), first..end, threads);
        complete(py, |deadline| Ok(search.advance(deadline)?.then(|| Self(search.haul().clone()))))
    }

    fn merged(&self, other: &Self) -> Result<Self> {
        let mut sum = self.0.clone();
        sum.merge(&other.0)?;
        Ok(Self(sum))
    }

    #[getter]
    fn text(&self) -> String {
        self.0.to_string()
    }

    /// Returns the rule, the symmetry, the number of soups and the number of objects.
    #[getter]
    fn header(&self) -> (String, String, u64, u64) {
        (self.0.rule().to_string(), self.0.symmetry().to_string(), self.0.soups(), self.0.objects())
    }

    #[getter]
    fn roots(&self) -> Vec<&str> {
        self.0.roots().collect()
    }

    #[getter]
    fn census(&self) -> Vec<(&str, u64)> {
        self.0.census()
    }

    fn samples(&self, root: &str, apgcode: &str) -> Vec<u64> {
        self.0.samples(root, apgcode).into()
    }

    fn unresolved(&self, root: &str) -> Vec<u64> {
        self.0.unresolved(root).into()
    }

    fn address(&self, root: &str, index: u64) -> String {
        self.0.address(root, index)
    }
}
