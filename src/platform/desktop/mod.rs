//! What needs an operating system: files, threads and signals.
#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is their one home")]

mod background;
#[cfg(feature = "game")]
mod dialogs;
mod files;
mod film_files;
mod interrupts;
mod own_folder;
mod storage;
mod temporary;

use std::time::Duration;

#[cfg(feature = "game")]
pub use self::dialogs::{ask_what_to_open, ask_where_to_save};
pub use self::{
    background::Background,
    files::{OutputFile, open, read_input},
    film_files::{FilmFiles, FrameFolder, default_video_folder},
    interrupts::{INTERRUPTED_STATUS, catch_interrupts, is_interrupted},
    own_folder::OwnFolder,
    storage::Storage,
};

/// Whether saved files have folders that can be shown.
pub const HAS_FOLDERS: bool = true;

/// The largest film that E makes, in pixels.
pub const QUICK_FILM: [u32; 2] = [1920, 1080];

/// The most that the settings may give the engine, or history.
pub const MAX_MEBIBYTES: u64 = 1 << 20;

/// How long a changed board of this population may go unsaved.
pub fn save_interval(_population: u128) -> Duration {
    Duration::from_secs(30)
}

/// The page that shared links lead to.
pub fn link_base() -> String {
    option_env!("LIFELAPSE_WEB_URL").unwrap_or("http://localhost:8000/").into()
}

/// Whether the main pointer is a finger.
pub fn is_for_fingers() -> bool {
    false
}
