//! Lifelapse: Conway's Game of Life, as a game and as a command.
#![cfg_attr(
    target_family = "wasm",
    expect(dead_code, unused_imports, reason = "only the command line uses some things")
)]

mod about;
mod app;
mod board;
mod camera;
mod canvas;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod command;
mod editing;
mod exit;
mod export;
mod fate;
mod files;
mod findings;
mod frame_cost;
mod input;
mod job;
mod launch;
mod library;
mod link;
mod numbers;
mod platform;
mod plot;
mod recipe;
mod recording;
mod settings;
mod simulation;
mod soup;
mod speed;
mod storage;
mod time_travel;
mod toasts;
mod ui;
mod verdict;
mod viewpoint;
mod window;

// Part of this crate, so that the game's insides need not be public to be tested.
#[cfg(test)]
#[path = "../tests/game/mod.rs"]
mod game_tests;

#[cfg(target_family = "wasm")]
fn main() {
    platform::main();
}

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    cli::main()
}
