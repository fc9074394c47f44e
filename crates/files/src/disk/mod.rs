//! Everything that touches a real file system. None of it is built for a browser.

pub(crate) mod browsing;
mod film_files;
mod film_output;
mod golly;
mod haul_file;
mod input;
mod output;
mod renaming;
mod store;
mod temporary;
mod user_folders;

pub use self::{
    film_files::FilmFiles,
    film_output::FilmOutput,
    haul_file::{HaulFile, read_haul},
    input::{MAX_INPUT_BYTES, read_file, read_input},
    output::{OutputFile, write_file},
    renaming::rename,
    user_folders::{UserFolders, default_video_folder},
};
pub(crate) use self::{golly::golly_rule_folders, store::Disk};
