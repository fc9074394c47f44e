//! Ctrl+C and termination, turned into a flag so that unfinished files are cleaned up.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};

/// What shells report for a process ended by Ctrl+C.
pub const INTERRUPTED_STATUS: u8 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on an interrupt sets the flag and calls `wake`. A second one ends the process.
pub fn catch_interrupts(wake: impl Fn() + Send + 'static) -> Result<()> {
    let handler = move || {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(INTERRUPTED_STATUS.into());
        }
        wake();
    };
    ctrlc::set_handler(handler).context("cannot listen for Ctrl+C")
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}
