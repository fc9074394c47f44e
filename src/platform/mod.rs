//! Everything that needs an operating system: files, threads, signals and the display.
#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is their one home")]

mod background;
mod dialogs;
mod files;
mod film_files;
mod graphics;
mod interrupts;
mod own_folder;
mod storage;

pub use self::{
    background::Background,
    dialogs::{ask_what_to_open, ask_where_to_save},
    files::{OutputFile, open, read_input},
    film_files::{FilmFiles, FrameFolder, default_video_folder},
    graphics::{check_graphics, guard_start_up},
    interrupts::{INTERRUPTED_STATUS, catch_interrupts, is_interrupted},
    own_folder::OwnFolder,
    storage::{Item, Storage},
};

/// A clock that also works in a browser.
pub type Instant = web_time::Instant;
