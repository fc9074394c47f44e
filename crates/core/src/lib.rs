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

mod analysis;
mod blocks;
mod board;
mod canvas;
mod clip;
mod cycle;
mod deadline;
mod edit;
mod format;
mod geometry;
mod hashlife;
mod history;
mod kernel;
mod limits;
mod memory;
mod packed;
mod pattern;
mod referee;
mod rule;
mod sample;
mod snapshot;
mod soup;
mod symmetry;
mod tile;
mod tiles;
mod tree;
mod universe;

pub use analysis::{Analysis, Census, Identity, Kind, Outlook, Settled, Settling, Species};
pub use blocks::Blocks;
pub use board::Board;
pub use clip::Clip;
pub use deadline::Deadline;
pub use edit::{Blend, Edit};
pub use format::{Format, ReadError, ReadOptions, WriteError};
pub use geometry::{Cell, CellRect};
pub use history::{History, Moment, Replay, RunId, Timeline};
pub use limits::LimitError;
pub use pattern::{Pattern, Warning};
pub use rule::{Grid, Rule, RuleError, Topology, Transition};
pub use snapshot::Snapshot;
pub use soup::Soup;
pub use symmetry::{Orientation, Symmetry};
pub use universe::{Engine, Options, Universe};
