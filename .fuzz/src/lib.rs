//! The game's parsers. It exports nothing, so their files are compiled here again; they use no Bevy.

#[path = "../../src/files/link/fragment.rs"]
pub mod fragment;
#[path = "../../src/storage/saved_board.rs"]
pub mod saved_board;
#[path = "../../src/storage/saved_run.rs"]
pub mod saved_run;
#[path = "../../src/storage/versioned.rs"]
pub mod versioned;

use lifelapse_core::{Options, Snapshot};

/// Little enough that a huge pattern is refused at once.
pub fn options() -> Options {
    let mut options = Options::default();
    (options.memory_mebibytes, options.threads) = (16, Some(std::num::NonZeroUsize::MIN));
    options
}

/// Whether it is quick to write out and to step.
pub fn is_small(cells: &Snapshot) -> bool {
    cells.population() <= 2000
}
