//! The core crate from outside, against a naive reference and published facts.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod analysis;
mod arrays;
mod editing;
mod engine;
mod families;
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
mod tables;
mod values;

use lifelapse_core::{Pattern, ReadOptions, Snapshot};
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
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
    let mut options = ReadOptions::default();
    options.marks = false;
    Pattern::read_with(text.as_bytes(), &options).unwrap()
}
