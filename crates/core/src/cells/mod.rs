//! How the cells of one generation are stored: as bit-packed tiles, or as a quadtree whose leaves
//! are parts of tiles.

pub(crate) mod builder;
pub(crate) mod bytes;
mod convert;
mod difference;
pub(crate) mod level;
pub(crate) mod memory;
pub(crate) mod packed;
mod rows;
pub(crate) mod snapshot;
pub(crate) mod tile;
pub(crate) mod tree;
