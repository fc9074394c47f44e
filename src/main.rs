//! Lifelapse: Conway's Game of Life, as a game and as a command.
// On Windows the game is not a console program, so that a double click opens no console.
#![cfg_attr(all(feature = "game", not(test)), windows_subsystem = "windows")]
#![cfg_attr(
    any(target_family = "wasm", not(feature = "game")),
    expect(
        dead_code,
        unused_imports,
        reason = "the game and the command line each use only some things"
    )
)]

#[cfg(not(target_family = "wasm"))]
mod cli;
mod platform;

#[cfg(feature = "game")]
mod app;
#[cfg(feature = "game")]
mod board;
#[cfg(feature = "game")]
mod command;
#[cfg(feature = "game")]
mod commentary;
#[cfg(feature = "game")]
mod controls;
#[cfg(feature = "game")]
mod discover;
#[cfg(feature = "game")]
mod duel;
#[cfg(feature = "game")]
mod editing;
#[cfg(feature = "game")]
mod exit;
#[cfg(feature = "game")]
mod export;
#[cfg(feature = "game")]
mod files;
#[cfg(feature = "game")]
mod input;
#[cfg(feature = "game")]
mod mode;
#[cfg(feature = "game")]
mod open_boards;
#[cfg(feature = "game")]
mod pace;
#[cfg(feature = "game")]
mod puzzles;
#[cfg(feature = "game")]
mod recording;
#[cfg(feature = "game")]
mod schedule;
#[cfg(feature = "game")]
mod search;
#[cfg(feature = "game")]
mod settings;
#[cfg(feature = "game")]
mod storage;
#[cfg(feature = "game")]
mod tabs;
#[cfg(feature = "game")]
mod toasts;
#[cfg(feature = "game")]
mod ui;
#[cfg(feature = "game")]
mod view;
#[cfg(feature = "game")]
mod wonders;
#[cfg(feature = "game")]
mod workbench;

// The game's tests are part of this crate, so that its insides need not be public to be tested.
#[cfg(test)]
#[cfg(feature = "game")]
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
