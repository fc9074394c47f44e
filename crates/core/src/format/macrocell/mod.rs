//! Golly's macrocell format (`.mc`): a tree, one node to a line, children first.
//!
//! A node is its level and the line numbers of its four children, with 0 for an empty one. With two
//! states, the leaves are 8 × 8 drawings. With more they have level 1, and list four states.
//! Files are read and written as trees, never cell by cell.

mod read;
mod write;

pub(super) use self::{read::read, write::write};

/// The level of a drawn leaf.
const DRAWN_LEVEL: u32 = 3;
