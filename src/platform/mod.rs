//! Everything that differs between the desktop and a browser: files, threads and storage. The
//! two halves export the same names.

#[cfg(not(target_family = "wasm"))]
mod desktop;
pub mod job;
#[cfg(target_family = "wasm")]
pub mod web;

#[cfg(not(target_family = "wasm"))]
pub use self::desktop::*;
use self::job::Job;
#[cfg(target_family = "wasm")]
pub use self::web::*;

/// A clock that also works in a browser.
#[allow(clippy::disallowed_types, reason = "on the desktop this is the standard one")]
pub type Instant = web_time::Instant;

/// Something that [`Storage`] holds.
#[derive(Clone, Copy)]
pub enum Item<'a> {
    Settings,
    /// By its name.
    Board(&'a str),
}

/// The error of a file dialog that could not be shown.
#[derive(Debug)]
pub struct NoDialog;

impl std::fmt::Display for NoDialog {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(
            "no file dialog could be shown; on Linux that needs xdg-desktop-portal or zenity. \
             You can drop a file on the window instead",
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

/// Numbers have four digits, or as many as `count` needs, so that the names sort.
pub fn frame_name(number: u32, count: u32) -> String {
    format!("{number:0digits$}.png", digits = count.to_string().len().max(4))
}
