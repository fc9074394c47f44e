//! Describing a gun: its body without the streams, and the spaceships that it fires.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    body::{MAX_SHIP_PERIOD, cluster},
    shape::Shape,
};
use crate::{Clip, LimitError, Snapshot, engine::sparse::SparseStepper};

/// What is known of a [`Kind::Gun`](super::Kind::Gun) besides its period.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Gun {
    /// One phase of the running gun, without the spaceships that have left it.
    pub body: Snapshot,
    /// The apgcode of each kind of spaceship that the gun fires.
    pub fires: Vec<String>,
}

impl Gun {
    /// Describes the gun in `running`, which must have run long enough to have streams of
    /// spaceships.
    pub(super) fn of(running: &Snapshot) -> Result<Self, LimitError> {
        let (body, cells) = (body_of(running)?, running.cells()?);
        let stepper = SparseStepper::unbounded(running.rule());
        let all: FxHashMap<_, _> = cells.iter().copied().collect();
        let outside = cells.iter().filter(|(cell, _)| !body.frame().contains(*cell));
        let parts = outside
            .filter_map(|&(cell, _)| cluster(cell, 2 * running.rule().family().range(), &all));
        let shapes: BTreeSet<_> = parts.filter_map(|part| Some(Shape::of(part)?.0.0)).collect();
        let code = |shape: Shape| {
            let repeat = shape.repeat(&stepper, running.generation(), MAX_SHIP_PERIOD)?;
            (repeat.shift != [0, 0]).then(|| shape.apgcode(&stepper, running.generation(), repeat))
        };
        let fires: BTreeSet<_> = shapes.into_iter().map(Shape).filter_map(code).collect();
        Ok(Self { body: body.cells().clone(), fires: fires.into_iter().collect() })
    }
}

/// Cuts out the cells inside the bounding box of a pattern's main body.
pub(crate) fn body_of(running: &Snapshot) -> Result<Clip, LimitError> {
    Clip::cut(running, running.main_body().ok_or(LimitError::PatternSize)?)
}
