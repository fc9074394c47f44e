//! What the game and the command line share. None of it uses Bevy.

pub mod about;
pub mod description;
pub mod film_job;
pub mod library;
pub mod numbers;
pub mod soup_spec;
pub mod speed;
pub mod viewpoint;
