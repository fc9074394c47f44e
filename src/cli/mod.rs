//! The command line: opens the game, or runs a subcommand with no window.

mod collide;
mod duel;
mod haul;
mod identify;
mod input;
mod library;
mod merge;
mod output;
pub mod play;
mod puzzle;
mod render;
mod run;
mod search;
mod wonders;

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    process::ExitCode,
    time::Duration,
};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand, error::ErrorKind};
use clap_complete::Shell;
use indicatif::{ProgressBar, ProgressStyle};
use lifelapse_core::{
    Deadline,
    job::{Job, Progress},
};

use crate::platform;

/// Long work moves its progress bar and checks for Ctrl+C at this interval.
const SLICE: Duration = Duration::from_millis(50);

/// Conway's Game of Life on an infinite board, with video export.
///
/// In the game: Space pauses, a click flips a cell, C clears, R makes a random board, and E exports
/// the last seconds as a video.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Play,
}

#[derive(Subcommand)]
enum Command {
    /// Step a pattern with no window, and report or save the result
    Run(run::Run),
    /// Say what a pattern is, and what it settles into
    Identify(identify::Identify),
    /// Film a pattern as an MP4, a GIF or PNGs, with no window
    Render(render::Render),
    /// List the collisions of two or three gliders that make an object
    Collide(collide::Collide),
    /// Turn words, a drawing or a photo into gliders that build it in blocks
    Build(wonders::Build),
    /// Turn each cell of a board into a circuit that plays Life, or read such a machine
    Metafy(wonders::Metafy),
    /// List the wonders, or save one with its tour
    Wonder(wonders::SaveWonder),
    /// Run random soups, and count the objects that they leave
    Search(search::SearchSoups),
    /// Add up the hauls of several searches
    Merge(merge::Merge),
    /// List the patterns that can be given by name
    Library(library::Library),
    /// List the puzzles, open one in the game, or judge an answer with no window
    Puzzle(puzzle::Puzzles),
    /// Play Life for two in the game, or print the computer's move with no window
    Duel(duel::PlayDuel),
    /// Print the script that completes these commands in a shell
    Completions { shell: Shell },
}

pub fn main() -> ExitCode {
    let cli = Cli::try_parse();
    if !cli.as_ref().is_ok_and(|cli| cli.command.is_none()) {
        platform::join_terminal();
    }
    let cli = cli.unwrap_or_else(|fault| fault.exit());
    let outcome = match cli.command {
        Some(Command::Run(run)) => run.execute(),
        Some(Command::Render(render)) => render.execute(),
        Some(Command::Identify(identify)) => identify.execute(),
        Some(Command::Collide(collide)) => collide.execute(),
        Some(Command::Build(build)) => build.execute(),
        Some(Command::Metafy(metafy)) => metafy.execute(),
        Some(Command::Wonder(wonder)) => wonder.execute(),
        Some(Command::Search(search)) => search.execute(),
        Some(Command::Merge(merge)) => merge.execute(),
        Some(Command::Library(library)) => library.execute(),
        Some(Command::Puzzle(puzzles)) => puzzles.execute(),
        Some(Command::Duel(duel)) => duel.execute(),
        Some(Command::Completions { shell }) => print_completions(shell),
        None => cli.play.execute(),
    };
    match outcome {
        _ if platform::is_interrupted() => platform::INTERRUPTED_STATUS.into(),
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // A closed pipe means that a reader such as `head` has all that it wants, so no message
            // is needed.
            let is_closed_pipe = error
                .chain()
                .find_map(|cause| cause.downcast_ref::<io::Error>())
                .is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe);
            if !is_closed_pipe {
                platform::show_failure(&printable(format_args!("error: {error:#}")));
            }
            ExitCode::FAILURE
        }
    }
}

fn print_completions(shell: Shell) -> Result<()> {
    // The script is generated in memory because `clap_complete` panics if it writes to a closed
    // pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "lifelapse", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Limits a requested number of threads, so that a huge number cannot exhaust the machine.
fn capped(threads: NonZeroUsize) -> NonZeroUsize {
    NonZeroUsize::new(threads.get().min(256)).unwrap_or(threads)
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// Replaces the control characters in `message`. It may quote a file's name, in which they could be
/// escape sequences for the terminal.
fn printable(message: impl std::fmt::Display) -> String {
    message.to_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// Reports an error in the arguments of `subcommand` and exits with status 2, as clap does.
fn wrong_usage(subcommand: &str, message: impl std::fmt::Display) -> ! {
    let mut cli = Cli::command();
    cli.build();
    let mut command = cli.find_subcommand(subcommand).cloned().unwrap_or(cli);
    command.error(ErrorKind::ValueValidation, message).exit()
}

/// Runs a job on this thread, with a progress bar on a terminal. Ctrl+C cancels it.
fn complete<J: Job>(mut job: J) -> Result<J::Output> {
    const STEPS: f32 = 1000.0;
    let bar = progress_bar(STEPS as u64, "{wide_bar} {percent}%, {elapsed}")?;
    loop {
        check_interrupt()?;
        match job.advance(Deadline::after(SLICE))? {
            Progress::Working(share) => bar.set_position((share * STEPS) as u64),
            Progress::Done(output) => return Ok(output),
        }
    }
}

/// Returns a progress bar with a spinner before `template`. It is drawn only on a terminal.
fn progress_bar(length: u64, template: &str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template(&format!("{{spinner}} {template}"))?;
    Ok(ProgressBar::new(length).with_style(style))
}

/// Fails once Ctrl+C has been pressed.
fn check_interrupt() -> io::Result<()> {
    if platform::is_interrupted() { Err(io::Error::other("interrupted")) } else { Ok(()) }
}
