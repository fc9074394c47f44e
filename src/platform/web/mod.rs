//! The game in a browser tab: one thread, downloads for files, and a database.

pub mod background;
pub mod files;
pub mod page;
mod storage;

use std::time::Duration;

pub use self::{
    background::Background,
    files::{
        FilmFiles, OutputFile, ask_what_to_open, ask_where_to_save, default_video_folder, open,
        pasted_file, read_input,
    },
    page::{has_mac_keys, is_for_fingers, link_base},
    storage::Storage,
};
use super::Allowances;

/// Whether saved files have folders that can be shown.
pub const HAS_FOLDERS: bool = false;

/// Whether work can go on once the window has gone. Here it would freeze a tab that is closing.
pub const CAN_FINISH_AT_EXIT: bool = false;

/// The size that E scales a larger window down to, as far as that keeps its cells.
pub const QUICK_FILM: [u32; 2] = [1280, 720];

/// The most that the settings may give the engine, or history. A tab has 4 GiB for everything.
pub const MAX_MEBIBYTES: u64 = 1024;

/// The engine's memory unless another is chosen.
pub fn usual_mebibytes() -> u64 {
    512
}

/// What the device can bear, whatever the settings say. A phone kills a tab that takes much, with no
/// warning, and a save or an export has an engine of its own.
pub fn allowances() -> Allowances {
    match page::has_little_memory() {
        true => Allowances { engine: 128, history: 32 },
        false => Allowances { engine: MAX_MEBIBYTES, history: MAX_MEBIBYTES },
    }
}

/// Shows the licences of what the game is made from.
pub const SHOW_NOTICES: Option<fn()> = Some(page::show_notices);

pub fn takes_drops() -> bool {
    true
}

/// How long a changed board of this population may go unsaved. A tab can be killed with no warning,
/// so that is done as often as it is cheap.
pub fn save_interval(population: u128) -> Duration {
    Duration::from_secs((1 + population / 10_000).min(30) as u64)
}
