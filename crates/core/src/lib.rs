//! Conway's Game of Life and its relatives, on an infinite board.
//!
//! A [`Pattern`] is what a file holds, and a [`Rule`] says how its cells change. A [`Snapshot`] is
//! one immutable generation, and is the form in which soups, files and history exchange cells. A
//! [`Universe`] steps a snapshot forward. A [`Board`] is a universe that remembers its [`History`],
//! so that it can undo any [`Edit`] and show any earlier [`Moment`] again. An [`Analysis`] finds
//! out what a pattern is.
//!
//! This example runs the R-pentomino for 2^40 generations, long after it has settled:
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
pub mod commentary;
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
pub mod workbench;

pub use about::About;
pub use analysis::{
    Analysis, Census, Gun, Identity, Kind, Outlook, Settled, Settling, Species, Split, Vitals,
};
pub use cells::snapshot::Snapshot;
pub use commentary::Commentary;
pub use deadline::Deadline;
pub use edit::{Blend, Clip, Edit, Mosaic, Soup, Symmetry, drawing};
pub use engine::{
    array::{ArrayRun, Boards, Output},
    kernel::two_colours,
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
