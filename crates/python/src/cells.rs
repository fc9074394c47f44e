//! The native type behind Python's `Pattern`, which holds one generation of cells.

use lifelapse_core::{
    Analysis, Blend, Cell, CellRect, Census, Clip, Edit, Grid, Kind, Lattice, LimitError, Options,
    Orientation, Snapshot, Soup, Split, Universe, library,
};
use numpy::{
    PyArray1, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2,
    PyUntypedArrayMethods,
};
use pyo3::{prelude::*, types::PyDict};

use crate::{abandonable, complete, errors::Result, finish, rules::RuleHandle};

#[pyclass(frozen, eq, hash, module = "lifelapse._native")]
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Cells(pub Snapshot);

type Rect = (i64, i64, i64, i64);

pub fn rect_of((x, y, width, height): Rect) -> CellRect {
    let end = Cell::new(x, y).offset(width, height);
    CellRect { left: x, top: y, right: end.x, bottom: end.y }
}

/// The number of objects that have each apgcode.
pub type Counts = Vec<(Option<String>, usize)>;

pub fn counts_of(census: Census) -> Counts {
    census.species.into_iter().map(|species| (species.apgcode, species.places.len())).collect()
}

impl Cells {
    fn edited(&self, py: Python<'_>, edits: &[Edit]) -> Result<Self> {
        let apply = |cells: Snapshot, edit| cells.edited(edit);
        Ok(Self(py.detach(|| edits.iter().try_fold(self.0.clone(), apply))?))
    }

    fn placed(
        &self,
        py: Python<'_>,
        place: impl FnOnce(Clip) -> std::result::Result<Clip, LimitError> + Send,
    ) -> Result<Self> {
        let Some(clip) = Clip::whole(&self.0) else { return Ok(Self(self.0.clone())) };
        Ok(Self(py.detach(|| place(clip)?.cells().on_grid_of(self.0.rule()))?))
    }
}

#[pymethods]
impl Cells {
    /// Makes cells from a two-dimensional array. A coordinate of `corner` that is `None` means 0,
    /// unless the array would then run off a bounded grid, in which case it is centred along that
    /// axis.
    #[staticmethod]
    fn from_array(
        py: Python<'_>,
        states: PyReadonlyArray2<'_, u8>,
        corner: (Option<i64>, Option<i64>),
        rule: &RuleHandle,
    ) -> Result<Self> {
        let (height, width, states) = (states.shape()[0], states.shape()[1], states.as_slice()?);
        let grid = rule.0.grid().rect();
        let usual = |length: usize, end| if length as i64 > end { -(length as i64 / 2) } else { 0 };
        let corner = Cell::new(
            corner.0.unwrap_or(usual(width, grid.right)),
            corner.1.unwrap_or(usual(height, grid.bottom)),
        );
        let unbounded = rule.0.with_grid(Grid::INFINITE);
        let cells = || Snapshot::from_rows(unbounded, corner, states, width)?.on_grid_of(rule.0);
        Ok(Self(py.detach(cells)?))
    }

    /// Makes cells from rows of x and y, with a state for each. Of two rows for one cell, the first
    /// wins.
    #[staticmethod]
    fn from_list(
        py: Python<'_>,
        places: PyReadonlyArray2<'_, i64>,
        states: PyReadonlyArray1<'_, u8>,
        rule: &RuleHandle,
    ) -> Result<Self> {
        let (places, states) = (places.as_slice()?.chunks_exact(2), states.as_slice()?);
        let cells = places.map(|place| Cell::new(place[0], place[1])).zip(states.iter().copied());
        let unbounded = rule.0.with_grid(Grid::INFINITE);
        let make = || {
            let mut cells = Vec::from_iter(cells);
            // The sort is stable, and takes one pass over cells that are in reading order already.
            cells.sort_by_key(|(cell, _)| (cell.y, cell.x));
            cells.dedup_by_key(|(cell, _)| *cell);
            Snapshot::from_cells(unbounded, cells)?.on_grid_of(rule.0)
        };
        Ok(Self(py.detach(make)?))
    }

    #[staticmethod]
    fn soup(
        py: Python<'_>,
        size: (u32, u32),
        density: f64,
        seed: u64,
        rule: &RuleHandle,
    ) -> Result<Self> {
        let (soup, rule) =
            (Soup::new(CellRect::around(Cell::default(), size.0, size.1), density, seed), rule.0);
        abandonable(py, move || Ok(Self(soup.generate(rule)?)))
    }

    #[getter]
    fn rule(&self) -> RuleHandle {
        RuleHandle(self.0.rule())
    }

    #[getter]
    fn generation(&self) -> u64 {
        self.0.generation()
    }

    #[getter]
    fn population(&self) -> u128 {
        self.0.population()
    }

    #[getter]
    fn bounds(&self) -> Option<(i64, i64, u64, u64)> {
        self.0.bounds().map(|bounds| (bounds.left, bounds.top, bounds.width(), bounds.height()))
    }

    fn state(&self, x: i64, y: i64) -> u8 {
        self.0.state(Cell::new(x, y))
    }

    fn with_generation(&self, generation: u64) -> Self {
        Self(self.0.with_generation(generation))
    }

    fn with_rule(&self, py: Python<'_>, rule: &RuleHandle) -> Result<Self> {
        Ok(Self(py.detach(|| self.0.on_grid_of(rule.0))?))
    }

    fn advance(&self, py: Python<'_>, mut generations: u64) -> Result<Self> {
        let mut universe = py.detach(|| Universe::new(&self.0, Options::default()))?;
        complete(py, |deadline| {
            generations -= universe.advance(generations, deadline)?;
            Ok((generations == 0).then(|| Self(universe.snapshot())))
        })
    }

    /// Fills `counts` with the population of this generation and of those after it.
    fn populations(&self, py: Python<'_>, mut counts: PyReadwriteArray1<'_, i64>) -> Result<()> {
        let mut universe = py.detach(|| Universe::new(&self.0, Options::default()))?;
        let (counts, mut seen) = (counts.as_slice_mut()?, 0);
        complete(py, |deadline| {
            while seen < counts.len() {
                if seen > 0 && (deadline.has_passed() || universe.advance(1, deadline)? == 0) {
                    return Ok(None);
                }
                counts[seen] = universe.population().try_into().or(Err(LimitError::PatternSize))?;
                seen += 1;
            }
            Ok(Some(()))
        })
    }

    fn crop(&self, py: Python<'_>, rect: Rect) -> Result<Self> {
        self.edited(py, &[Edit::Crop(rect_of(rect))])
    }

    fn shift(&self, py: Python<'_>, right: i64, down: i64) -> Result<Self> {
        self.placed(py, |clip| clip.moved_to(clip.frame().corner().offset(right, down)))
    }

    fn rotate(&self, py: Python<'_>, turns: i64) -> Result<Self> {
        let turns =
            turns.rem_euclid(if self.0.rule().lattice() == Lattice::Hexagonal { 6 } else { 4 });
        self.placed(py, |clip| {
            (0..turns).try_fold(clip, |clip, _| clip.turned(Orientation::CLOCKWISE))
        })
    }

    fn flip(&self, py: Python<'_>, is_x: bool) -> Result<Self> {
        self.placed(py, |clip| {
            clip.turned(if is_x { Orientation::FLIP_X } else { Orientation::FLIP_Y })
        })
    }

    /// Pastes `other` with OR if `adds`, and then with XOR if `cancels`. Doing both subtracts it.
    fn combine(&self, py: Python<'_>, other: &Self, adds: bool, cancels: bool) -> Result<Self> {
        let blends =
            [adds.then_some(Blend::Add), cancels.then_some(Blend::Xor)].into_iter().flatten();
        let edits = Vec::from_iter(
            blends.filter_map(|blend| Some(Edit::Paste(Clip::whole(&other.0)?, blend))),
        );
        self.edited(py, &edits)
    }

    fn write_array(
        &self,
        py: Python<'_>,
        corner: (i64, i64),
        mut states: PyReadwriteArray2<'_, u8>,
    ) -> Result<()> {
        let (width, corner) = (states.shape()[1], Cell::new(corner.0, corner.1));
        let states = states.as_slice_mut()?;
        Ok(py.detach(|| self.0.write_rows(corner, states, width))?)
    }

    /// Returns the x, y and state of each cell in turn, as one flat array.
    fn to_list<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray1<i64>>> {
        let cells = self.0.clone();
        let flat = |(cell, state): (Cell, u8)| [cell.x, cell.y, state.into()];
        let list = move || Ok(cells.cells()?.into_iter().flat_map(flat).collect());
        Ok(PyArray1::from_vec(py, abandonable(py, list)?))
    }

    fn split(&self, py: Python<'_>, generations: u64) -> Result<Vec<Self>> {
        let mut split = py.detach(|| Split::new(self.0.clone(), generations))?;
        Ok(complete(py, |deadline| Ok(split.advance(deadline)?))?.into_iter().map(Self).collect())
    }

    fn find(&self, py: Python<'_>, part: &Self, is_alone: bool) -> Result<Vec<(i64, i64)>> {
        let (cells, part) = (self.0.clone(), part.0.clone());
        abandonable(py, move || {
            Ok(cells.places_of(&part, is_alone)?.into_iter().map(|it| (it.x, it.y)).collect())
        })
    }

    /// Returns the fields of the package's `Identity`, and a `census` entry if one was asked for
    /// and the pattern settled.
    fn identify<'py>(
        &self,
        py: Python<'py>,
        with_census: bool,
        limit: Option<u64>,
    ) -> Result<Bound<'py, PyDict>> {
        let analysis = Analysis::new(self.0.clone(), Options::default()).with_vitals();
        let analysis = limit.into_iter().fold(analysis, Analysis::with_patience);
        let identity = finish(py, if with_census { analysis.with_census()? } else { analysis })?;
        let (kind, fields) = (identity.kind, PyDict::new(py));
        fields.set_item("kind", kind.keyword())?;
        fields.set_item("period", kind.period())?;
        fields.set_item("shift", kind.shift().map(<(i64, i64)>::from))?;
        fields.set_item("speed", kind.speed().map(|speed| speed.to_string()))?;
        fields.set_item("name", py.detach(|| library::name_for(&identity, &self.0)))?;
        fields.set_item("apgcode", identity.apgcode)?;
        if let Kind::Dies { generation } | Kind::Settles { generation, .. } = kind {
            fields.set_item("generation", generation)?;
        }
        if let Some(vitals) = identity.vitals {
            fields.set_item("heat", vitals.heat())?;
            fields.set_item("rotor", vitals.rotor())?;
            fields.set_item("stator", vitals.stator())?;
            fields.set_item("volatility", vitals.volatility())?;
            fields.set_item("least_population", vitals.populations[0])?;
            fields.set_item("most_population", vitals.populations[1])?;
        }
        if let Some(census) = identity.census {
            fields.set_item("census", counts_of(census))?;
        }
        Ok(fields)
    }
}
