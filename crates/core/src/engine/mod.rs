//! Stepping: two engines, the kernel that they share, and the choice between them.

mod chooser;
mod cycle;
pub(crate) mod hashlife;
mod kernel;
mod sample;
pub(crate) mod sparse;
mod tiled;
pub(crate) mod universe;
