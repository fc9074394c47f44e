//! Conway's Game of Life and its relatives, on an infinite board.
//!
//! A [`Universe`] steps cells. A [`Snapshot`] is one frozen generation, and is what soups, files
//! and history exchange. A [`Board`] is a universe that remembers its [`Run`], so that a
//! [`Replay`] can show any earlier [`Moment`] again.
//!
//! ```
//! use lifelapse_core::{Deadline, Options, Universe, rle};
//!
//! let r_pentomino = rle::read(b"b2o$2o$bo!", None)?;
//! let mut universe = Universe::new(&r_pentomino.snapshot, Options::default())?;
//! universe.advance(1103, Deadline::NEVER)?;
//! assert_eq!(universe.population(), 116);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod deadline;
mod geometry;
mod history;
mod limits;
mod pattern;
pub mod rle;
mod rule;
mod sample;
mod settling;
mod snapshot;
mod soup;
mod tile;
mod tiles;
mod universe;

pub use board::Board;
pub use deadline::Deadline;
pub use geometry::{Cell, CellRect};
pub use history::{Moment, Replay, Run};
pub use limits::LimitError;
pub use pattern::{Pattern, Warning};
pub use rule::{Rule, RuleError};
pub use sample::Blocks;
pub use settling::{Settled, Settling};
pub use snapshot::Snapshot;
pub use soup::Soup;
pub use universe::{Options, Universe};
