//! The game with its real plugins and no window or GPU, driven through the events a window sends.

mod backup;
mod camera;
mod controls;
mod discovery;
mod editing;
mod ending;
mod export;
mod files;
mod first_minute;
mod framing;
mod interface;
mod keys;
mod links;
mod monkey;
mod pace;
mod photos;
mod player;
mod puzzles;
mod resuming;
mod rules;
mod search;
mod storage;
mod storage_model;
mod time;
mod touch;
mod words;
