//! Stepping NumPy arrays.

use lifelapse_core::{ArrayRun, Boards, Options, Output};
use numpy::{PyReadonlyArray3, PyReadwriteArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::{complete, errors::Result, rules::RuleHandle};

/// Boards in C order, with the generations to make, the rule, and whether their edges are joined.
#[derive(FromPyObject)]
pub struct Run<'py>(PyReadonlyArray3<'py, u8>, u64, PyRef<'py, RuleHandle>, bool);

impl Run<'_> {
    fn write(&self, output: Output<'_>) -> Result<()> {
        let &Self(ref states, generations, ref rule, wraps) = self;
        let (py, size) = (states.py(), [states.shape()[2], states.shape()[1]]);
        let boards = Boards { rule: rule.0, states: states.as_slice()?, size, wraps };
        let mut run =
            py.detach(|| ArrayRun::new(boards, generations, output, Options::default()))?;
        complete(py, |deadline| Ok(run.advance(deadline)?.then_some(())))
    }
}

#[pyfunction]
pub fn step(run: Run<'_>, mut last: PyReadwriteArrayDyn<'_, u8>) -> Result<()> {
    run.write(Output::Last(last.as_slice_mut()?))
}

#[pyfunction]
pub fn trajectory(run: Run<'_>, mut every: PyReadwriteArrayDyn<'_, u8>) -> Result<()> {
    run.write(Output::Every(every.as_slice_mut()?))
}

/// Fills `counts`, whose last axis is the generation.
#[pyfunction]
pub fn populations(run: Run<'_>, mut counts: PyReadwriteArrayDyn<'_, i64>) -> Result<()> {
    run.write(Output::Populations(counts.as_slice_mut()?))
}
