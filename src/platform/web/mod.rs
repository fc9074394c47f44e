//! The game in a browser tab: one thread, downloads for files, and local storage.

pub mod background;
pub mod files;
pub mod page;
mod storage;

use std::time::Duration;

pub use self::{
    background::Background,
    files::{
        FilmFiles, OutputFile, ask_what_to_open, ask_where_to_save, default_video_folder, open,
        read_input,
    },
    page::{is_for_fingers, link_base},
    storage::{OwnFolder, Storage},
};

/// Whether saved files have folders that can be shown.
pub const HAS_FOLDERS: bool = false;

/// The largest film that E makes, in pixels.
pub const QUICK_FILM: [u32; 2] = [1280, 720];

/// The most that the settings may give the engine, or history. A tab has 4 GiB for everything.
pub const MAX_MEBIBYTES: u64 = 1024;

/// How long a changed board of this population may go unsaved. A tab can close with no time to save,
/// so that is done as often as it is cheap.
pub fn save_interval(population: u128) -> Duration {
    Duration::from_secs((1 + population / 10_000).min(30) as u64)
}
