//! Everything that differs between the desktop and a browser: files, threads and storage. The
//! two halves export the same names.

#[cfg(not(target_family = "wasm"))]
mod desktop;
mod entropy;
#[cfg(target_family = "wasm")]
pub mod web;

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use lifelapse_core::job::Job;

#[cfg(not(target_family = "wasm"))]
pub use self::desktop::*;
pub use self::entropy::{new_seed, random_root};
#[cfg(target_family = "wasm")]
pub use self::web::*;

/// A clock that also works in a browser.
#[allow(clippy::disallowed_types, reason = "on the desktop this is the standard one")]
pub type Instant = web_time::Instant;

/// Something that [`Storage`] holds.
#[derive(Clone, Copy)]
pub enum Item<'a> {
    Settings,
    /// A feature's stored file, by its name with no extension.
    File(&'a str),
    /// A saved board, by its name.
    Board(&'a str),
}

/// The most memory for each use, in MiB.
#[derive(Clone, Copy)]
pub struct Allowances {
    pub engine: u64,
    pub history: u64,
}

/// The error of a file dialog that could not be shown.
#[derive(Debug)]
pub struct NoDialog;

impl std::fmt::Display for NoDialog {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(
            "no file dialog could be shown; on Linux that needs xdg-desktop-portal or zenity. \
             You can copy a file and paste it here instead",
        )
    }
}

impl<J: Job> Background<J> {
    /// Starts `job` in `slot`, and cancels what was there.
    pub fn restart(slot: &mut Option<Self>, job: J) -> anyhow::Result<()> {
        slot.take().inspect(Self::cancel);
        *slot = Some(Self::start(job)?);
        Ok(())
    }

    /// The output of the job in `slot`, once it has ended without being cancelled.
    pub fn collect(slot: &mut Option<Self>) -> Option<anyhow::Result<J::Output>> {
        slot.take_if(|job| job.has_ended())?.wait().transpose()
    }
}

/// How to make the window draw a frame, once there is a window.
pub static WAKER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Makes a sleeping window draw a frame. Any thread may call this.
pub fn wake() {
    WAKER.get().inspect(|wake| wake());
}

/// Locks a mutex even if a panic has poisoned it, since there may still be something to save.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
