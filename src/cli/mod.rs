//! The command line: opens the game, or runs a subcommand with no window.

mod input;
mod run;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Result;
use bevy::app::AppExit;
use clap::{Args, Parser, Subcommand};
use lifelapse_core::{Board, Options, Rule, Snapshot};

use self::input::Input;
use crate::{files::About, launch::Launch, platform, speed::Speed, window};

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
    play: Play,
}

#[derive(Subcommand)]
enum Command {
    /// Step a pattern with no window, and report or save the result
    Run(run::Run),
}

#[derive(Args)]
struct Play {
    #[command(flatten)]
    input: Input,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Generations per second, or max
    #[arg(long, value_name = "GENERATIONS_PER_SECOND", default_value = "15")]
    speed: Speed,
    /// Where E saves videos [default: your Videos folder, or else the current one]
    #[arg(long, value_name = "DIR")]
    output_dir: Option<PathBuf>,
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        Some(Command::Run(run)) => run.execute(),
        None => cli.play.execute(),
    };
    match outcome {
        _ if platform::is_interrupted() => platform::INTERRUPTED_STATUS.into(),
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // A reader such as `head` has had all it wants.
            let is_closed_pipe = error
                .chain()
                .find_map(|cause| cause.downcast_ref::<io::Error>())
                .is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe);
            if !is_closed_pipe {
                tell(format_args!("error: {error:#}"));
            }
            ExitCode::FAILURE
        }
    }
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

impl Play {
    fn execute(self) -> Result<()> {
        let pattern = self.input.load(rand::random())?;
        let start = match &pattern {
            Some(pattern) => pattern.snapshot.clone(),
            None => Snapshot::empty(self.input.rule()?.unwrap_or(Rule::LIFE)),
        };
        let launch = Launch {
            board: Board::new(start, Options::default())?,
            randomize: pattern.is_none(),
            about: pattern.as_ref().map(About::of).unwrap_or_default(),
            warnings: pattern.map(|pattern| self.input.warnings(&pattern)).unwrap_or_default(),
            paused: self.paused,
            speed: self.speed,
            output_dir: self.output_dir.unwrap_or_else(platform::default_video_folder),
        };
        anyhow::ensure!(
            window::play(launch)? == AppExit::Success,
            "the window closed after an error"
        );
        Ok(())
    }
}
