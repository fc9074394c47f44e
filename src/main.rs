//! Lifelapse: Conway's Game of Life, as a game and as a command.
#![cfg_attr(
    target_family = "wasm",
    expect(dead_code, unused_imports, reason = "only the command line uses some things")
)]

mod app;
mod board;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod command;
mod common;
mod discover;
mod editing;
mod exit;
mod export;
mod files;
mod input;
mod platform;
mod schedule;
mod settings;
mod storage;
mod toasts;
mod ui;
mod view;

// Part of this crate, so that the game's insides need not be public to be tested.
#[cfg(test)]
#[path = "../tests/game/mod.rs"]
mod game_tests;

#[cfg(target_family = "wasm")]
fn main() {
    app::host::main();
}

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    cli::main()
}
