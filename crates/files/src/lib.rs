//! The parts of Lifelapse that need files: reading a path, finding the table that a rule names, the
//! player's own library, and writing a file atomically.
//!
//! A browser has no disk. There the crate only offers what works on an [`OwnFolder`], whose files
//! the game keeps in a [`FileStore`] of its own.
#![cfg_attr(
    not(target_family = "wasm"),
    expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "files belong here")
)]

mod collisions;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod film_names;
pub mod library;
#[cfg(not(target_family = "wasm"))]
mod opening;
mod own_folder;
mod tables;

pub use collisions::RememberedSearch;
#[cfg(not(target_family = "wasm"))]
pub use disk::*;
pub use film_names::{SavedFilm, frame_name};
#[cfg(not(target_family = "wasm"))]
pub use opening::InputPath;
pub use own_folder::{FileStore, OwnFolder};
pub use tables::Tables;
