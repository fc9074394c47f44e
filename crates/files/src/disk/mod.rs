//! Everything that touches a real file system. None of it is built for a browser.

mod film_files;
mod golly;
mod input;
mod output;
mod renaming;
mod store;
mod temporary;
mod user_folders;

pub(crate) use self::golly::golly_rule_folders;
pub use self::{
    film_files::{FilmFiles, FrameFolder},
    input::{MAX_INPUT_BYTES, read_input},
    output::{Draft, OutputFile},
    renaming::rename,
    store::Disk,
    user_folders::{UserFolders, default_video_folder},
};
