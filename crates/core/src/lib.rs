//! Conway's Game of Life and its relatives, on an infinite board.
//!
//! A [`Universe`] steps cells. A [`Snapshot`] is one frozen generation, and is what soups, files
//! and history exchange. A [`Board`] is a universe that remembers its [`History`], so that it can
//! undo any [`Edit`] and show any earlier [`Moment`] again.
//!
//! ```
//! use lifelapse_core::{Deadline, Options, Pattern, Universe};
//!
//! let r_pentomino = Pattern::read(b"b2o$2o$bo!", None)?;
//! let mut universe = Universe::new(&r_pentomino.snapshot, Options::default())?;
//! universe.advance(1 << 40, Deadline::NEVER)?;
//! assert_eq!(universe.population(), 116);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod about;
mod analysis;
mod cells;
mod deadline;
pub mod description;
mod edit;
mod engine;
pub mod finds;
mod format;
mod geometry;
mod grid_placement;
mod history;
pub mod job;
pub mod library;
mod limits;
mod lines;
pub mod numbers;
pub mod periodic;
mod rule;
mod search;
pub mod soup_spec;
mod speed;

pub use about::About;
pub use analysis::{
    Analysis, Census, Gun, Identity, Kind, Outlook, Settled, Settling, Species, Split,
};
pub use cells::snapshot::Snapshot;
pub use deadline::Deadline;
pub use edit::{Blend, Clip, Edit, Soup, Symmetry};
pub use engine::{
    array::ArrayRun,
    options::{Engine, Options},
    universe::Universe,
};
pub use format::{
    Format, Pattern, Photo, ReadError, ReadOptions, SoupSymmetry, UnknownSymmetry, Warning,
    WriteError,
};
pub use geometry::{Blocks, Cell, CellRect, Lattice, Orientation};
pub use history::{Board, Change, History, Moment, Replay, RunId, StoredRun, Timeline};
pub use limits::LimitError;
pub use rule::{Grid, Rule, RuleError, StateRole, Topology, Transition};
pub use search::{Haul, Lifespan, Search, SearchError};
pub use speed::Speed;
