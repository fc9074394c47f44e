//! Catching Ctrl+C and termination signals. An interrupt only sets a flag, so that the program can
//! clean up its unfinished files before it exits.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

/// The exit status that shells report for a process that Ctrl+C has ended.
pub const INTERRUPTED_STATUS: u8 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

static INSISTED: AtomicBool = AtomicBool::new(false);
static ANSWERED: AtomicBool = AtomicBool::new(false);

/// How long after the first interrupt a further one does not force an exit. One interrupt can
/// arrive twice, as it does from `timeout`, and cleaning up takes a moment.
const GRACE: Duration = Duration::from_secs(2);

/// Installs a handler, so that an interrupt makes [`is_interrupted`] true and calls `wake`. Another
/// interrupt, more than two seconds after the first, ends the process at once.
pub fn catch_interrupts(wake: impl Fn() + Send + 'static) -> Result<()> {
    let mut first = None;
    let handler = move || {
        INTERRUPTED.store(true, Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > GRACE {
            INSISTED.store(true, Relaxed);
            std::process::exit(INTERRUPTED_STATUS.into());
        }
        wake();
    };
    ctrlc::set_handler(handler).context("cannot listen for Ctrl+C")
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// Returns whether a repeated interrupt is forcing the process to exit without cleaning up.
pub(super) fn has_insisted() -> bool {
    INSISTED.load(Relaxed)
}

/// Records that the game's main loop has seen the interrupt and is handling it.
pub fn answer_interrupt() {
    ANSWERED.store(true, Relaxed);
}

/// Sleeps for `patience`, and then calls `instead` unless [`answer_interrupt`] has been called.
pub fn unless_answered(patience: Duration, instead: impl FnOnce()) {
    std::thread::sleep(patience);
    if !ANSWERED.load(Relaxed) {
        instead();
    }
}
