//! Stepping: two engines, the kernel that they share, and the choice between them.

pub(crate) mod array;
mod chooser;
mod cycle;
mod handover;
pub(crate) mod hashlife;
pub(crate) mod kernel;
pub(crate) mod options;
mod sample;
pub(crate) mod sparse;
mod tiled;
pub(crate) mod universe;
pub(crate) mod workers;

/// A square soup centred on the origin, in which two cells in five are alive.
#[cfg(test)]
pub(crate) fn random_cells(rule: crate::Rule, side: i64) -> crate::Snapshot {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    let (mut rng, span) = (Xoshiro256PlusPlus::seed_from_u64(1), -side / 2..side / 2);
    let square = span.clone().flat_map(|y| span.clone().map(move |x| (crate::Cell::new(x, y), 1)));
    crate::Snapshot::from_cells(rule, square.filter(|_| rng.random_bool(0.4))).unwrap()
}
