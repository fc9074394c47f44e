//! Machines that are made of Life's small parts.
//!
//! A [`Fleet`] is gliders that collide into a picture. The [`adder`] and the unit cell of [`meta`] are
//! circuits of guns, eaters and reflectors. The [`shelf`] shows these and more as tours.

pub mod adder;
mod circuit;
mod fleet;
pub mod meta;
pub mod shelf;
mod track;

pub use fleet::{Fleet, FleetPlanner};
