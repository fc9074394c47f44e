//! Stepping a NumPy array.

use lifelapse_core::{ArrayRun, Options};
use numpy::{PyReadonlyArray2, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::{complete, errors::Result, rules::RuleHandle};

/// Steps `states` and writes the result to `after`. Both arrays must be in C order and have the
/// same shape.
#[pyfunction]
pub fn step(
    py: Python<'_>,
    states: PyReadonlyArray2<'_, u8>,
    mut after: PyReadwriteArray2<'_, u8>,
    generations: u64,
    rule: &RuleHandle,
    wraps: bool,
) -> Result<()> {
    let (width, states, after) = (states.shape()[1], states.as_slice()?, after.as_slice_mut()?);
    let mut run =
        py.detach(|| ArrayRun::new(rule.0, states, width, wraps, generations, Options::default()))?;
    complete(py, |deadline| Ok(run.advance(deadline)?.then(|| run.write(after)).transpose()?))
}
