//! What the game and the command line share. None of it uses Bevy.

pub mod about;
pub mod colour;
pub mod compass;
pub mod description;
pub mod film_job;
pub mod finds;
pub mod library;
pub mod numbers;
pub mod periodic;
pub mod puzzle;
pub mod soup_spec;
pub mod speed;
pub mod tables;
pub mod viewpoint;
pub mod words;
