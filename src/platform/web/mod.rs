//! The platform layer for a browser tab, which has one thread, saves files as downloads, and stores
//! data in IndexedDB.

mod background;
pub mod controls;
pub mod files;
pub mod lettering;
pub mod page;
mod storage;

use std::time::Duration;

pub use self::{
    background::Background,
    files::{
        FilmFiles, OutputFile, ask_what_to_open, ask_where_to_save, default_video_folder,
        is_folder, open, pasted_file, read_input,
    },
    page::{has_mac_keys, is_for_fingers, link_base},
    storage::Storage,
};
use super::Allowances;

/// Whether saved files have folders that can be shown.
pub const HAS_FOLDERS: bool = false;

/// Whether background jobs can be finished after the window has closed. In a browser, that would
/// freeze the tab as it closes.
pub const CAN_FINISH_AT_EXIT: bool = false;

/// The size in pixels to which the quick export (the E key) scales a larger window down, as far as
/// it can without losing cells.
pub const QUICK_FILM: [u32; 2] = [1280, 720];

/// The most memory, in MiB, that the settings may give to the engine or to the history. A tab has 4
/// GiB for everything.
pub const MAX_MEBIBYTES: u64 = 1024;

/// Returns the engine's default memory limit, in MiB.
pub fn usual_mebibytes() -> u64 {
    512
}

/// Returns the memory limits that this device can bear, in MiB, which cap those in the settings.
/// They are low on a phone, which kills a large tab with no warning, and they leave room for the
/// separate engine that a save or an export uses.
pub fn allowances() -> Allowances {
    match page::has_little_memory() {
        true => Allowances { engine: 128, history: 32 },
        false => Allowances { engine: MAX_MEBIBYTES, history: MAX_MEBIBYTES },
    }
}

/// The function that shows the licence notices of the game's third-party parts.
pub const SHOW_NOTICES: Option<fn()> = Some(page::show_notices);

pub fn takes_drops() -> bool {
    true
}

/// Returns how long a changed board of this population may go unsaved. A tab can be killed with no
/// warning, so a small board, which is cheap to save, is saved every second.
pub fn save_interval(population: u128) -> Duration {
    Duration::from_secs((1 + population / 10_000).min(30) as u64)
}
