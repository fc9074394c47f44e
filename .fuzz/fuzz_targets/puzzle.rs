//! A puzzle that opens can be judged.
#![no_main]

use std::time::Duration;

use lifelapse_core::{Deadline, job::Job};
use lifelapse_puzzle::{Judge, Puzzle, is_puzzle_file};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = is_puzzle_file(bytes);
    let Ok(puzzle) = Puzzle::read(bytes) else { return };
    let drawing = puzzle.answer.clone().unwrap_or_default();
    assert_eq!(puzzle.fault_in(&drawing), None);
    let _ = Judge::new(puzzle.into(), drawing).advance(Deadline::after(Duration::from_millis(5)));
});
