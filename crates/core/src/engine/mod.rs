//! Stepping: two engines, the kernel that they share, and the choice between them.

mod chooser;
mod cycle;
pub(crate) mod hashlife;
mod kernel;
pub(crate) mod options;
mod sample;
pub(crate) mod sparse;
mod tiled;
pub(crate) mod universe;
