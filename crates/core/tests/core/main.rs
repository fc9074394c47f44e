//! Tests of the core crate through its public interface, against a naive reference and published
//! facts.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod analysis;
mod arrays;
mod collisions;
mod commentary;
mod editing;
mod engine;
mod families;
mod foresight;
mod formats;
mod history;
mod informal;
mod known_answers;
mod library;
mod naive;
mod photos;
mod pictures;
mod rle;
mod rules;
mod sampling;
mod search;
mod soups;
mod streams;
mod tables;
mod values;
mod vitals;

use lifelapse_core::{Pattern, ReadOptions, Snapshot};
use proptest::test_runner::{Config, RngSeed};

/// Gosper's glider gun, which has 36 cells and period 30.
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// The cells of the glider `bo$2bo$3o!`, in reading order.
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// Configures a property test with a fixed seed, so that it tries the same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

/// Reads a pattern with the default options, and panics with the input if it is refused.
#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Pattern {
    let bytes = bytes.as_ref();
    Pattern::read(bytes, None).unwrap_or_else(|error| panic!("{}: {error}", bytes.escape_ascii()))
}

/// Reads only the cells of a pattern, without its notes and warnings.
fn cells_of(text: &str) -> Snapshot {
    read(text).snapshot
}

/// Reads only the live cells of a History or Super pattern.
fn without_marks(text: &str) -> Pattern {
    read_with(text.as_bytes(), |options| options.marks = false)
}

/// Reads a pattern after `change` has altered the default options.
fn read_with(bytes: &[u8], change: impl FnOnce(&mut ReadOptions)) -> Pattern {
    let mut options = ReadOptions::default();
    change(&mut options);
    Pattern::read_with(bytes, &options).unwrap()
}
