//! How much of HashLife's work may go on streams, where there are none or where cutting gains nothing.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::traffic::Axis;

/// Along one axis, one square may be memoised to no purpose for this many results.
const RESULTS_PER_SQUARE: i64 = 1024;

/// No attempt is charged for more squares than this. A longer survey has followed a stream to the
/// machine at its end, and will serve the smaller squares that are cut next.
const MAX_CHARGED_SQUARES: i64 = 128;

/// A cut was worth it if overlaying its results made a new square for each so many cells of their
/// width, and at least `MIN_NEW_SQUARES`. Streams that make fewer repeat, and are quick in any case.
const CELLS_PER_NEW_SQUARE: i64 = 512;
const MIN_NEW_SQUARES: i64 = 8;

/// A cut that was worth it pays for this many squares.
const SQUARES_PER_CUT: i64 = 512;

/// For each axis, the work that may still be wasted on it, in results. The threads share it.
#[derive(Default)]
pub(super) struct Allowance([AtomicI64; Axis::ALL.len()]);

impl Allowance {
    pub fn covers(&self, axis: usize) -> bool {
        self.0[axis].load(Relaxed) >= 0
    }

    pub fn note_results(&self, results: u64) {
        self.0.iter().for_each(|left| _ = left.fetch_add(results as i64, Relaxed));
    }

    /// Records a survey, with any cuts that it led to, which memoised this many `squares`.
    pub fn note_attempt(&self, axis: usize, squares: u64) {
        let squares = (squares as i64).min(MAX_CHARGED_SQUARES);
        self.0[axis].fetch_sub(squares * RESULTS_PER_SQUARE, Relaxed);
    }

    /// Records that overlaying the results of a square of this level memoised this many `squares`.
    pub fn note_overlay(&self, axis: usize, level: u32, squares: u64) {
        if squares as i64 >= ((1 << (level - 1)) / CELLS_PER_NEW_SQUARE).max(MIN_NEW_SQUARES) {
            self.0[axis].fetch_add(SQUARES_PER_CUT * RESULTS_PER_SQUARE, Relaxed);
        }
    }
}
