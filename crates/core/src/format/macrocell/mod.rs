//! Golly's macrocell format (`.mc`), which lists a quadtree with one node on each line, children
//! first.
//!
//! A node is written as its level and the line numbers of its four children, with 0 for an empty
//! child. With two states, the leaves are 8 × 8 drawings. With more, the leaves have level 1 and
//! list four states. Files are read and written as trees, never cell by cell.

mod read;
mod write;

pub(super) use self::{read::read, write::write};

/// The level of a leaf that is written as a drawing of 8 × 8 cells.
const DRAWN_LEVEL: u32 = 3;
