//! Converting fleets of gliders, and boards of unit cells.

use lifelapse_wonders::{Fleet, FleetPlanner, meta};
use pyo3::prelude::*;

use crate::{
    cells::Cells,
    errors::{Result, invalid},
    finish,
};

/// Returns the gliders, the script of their tour, the blocks, the pitch and the generations.
#[pyfunction]
pub fn build(py: Python<'_>, picture: &Cells) -> Result<(Cells, String, u64, i64, u64)> {
    let fleet = finish(py, FleetPlanner::new(&picture.0).map_err(|it| invalid(it.to_string()))?)?;
    let script = fleet.toured().commentary.to_stored();
    Ok((Cells(fleet.cells), script, fleet.blocks, Fleet::PITCH, fleet.generations))
}

#[pyfunction]
pub fn metafy(py: Python<'_>, cells: &Cells, read: bool) -> Result<Cells> {
    let result = py.detach(|| if read { meta::read(&cells.0) } else { meta::metafy(&cells.0) });
    Ok(Cells(result.map_err(|it| invalid(it.to_string()))?))
}

/// Returns a unit cell's width and period.
#[pyfunction]
pub fn unit_cell() -> (i64, u64) {
    (meta::SIDE, meta::PERIOD)
}
